//! The view of New World Order. Wings and finished nukes are among the board's units.

use std::collections::{BTreeMap, BTreeSet};

use brink_maps::{NuclearRange, Place, PowerId, ProvinceId};
use serde::{Deserialize, Serialize};

use super::board::BoardView;

super::views!(NwoView);

/// Everything here is public, except `dossiers` and `sightings`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct NwoView {
    pub board: BoardView,
    /// The first winter with nominations.
    pub first_vote_year: u16,
    /// Whether terrorists, pirates, CTUs and secret votes are in play.
    pub hidden_units: bool,
    /// In seat order.
    pub nations: Vec<Nation>,
    /// Centres that a nuke has destroyed.
    pub ruins: BTreeSet<ProvinceId>,
    /// Who holds each ruin that has a star. Neutral ones are left out.
    pub white_stars: BTreeMap<ProvinceId, PowerId>,
    /// In a retreat phase: the provinces that this season's nukes closed.
    pub struck: BTreeSet<ProvinceId>,
    /// Centres that a foreign wing has held since a fall.
    pub bombarded: BTreeSet<ProvinceId>,
    /// Centres hit by a bomb or a raid, each with the last winter in which it supplies nothing.
    pub damaged: BTreeMap<ProvinceId, u16>,
    /// For a pole with a fleet in it, where the fleet came from.
    pub pole_entries: BTreeMap<ProvinceId, Place>,
    /// This spring's ballot, in alphabetical order.
    pub coalitions: Vec<Coalition>,
    /// The result of the latest vote.
    pub last_vote: Vec<Tally>,
    /// The viewer's own secrets.
    pub dossiers: Vec<Dossier>,
    /// What the viewer's wings see.
    pub sightings: Vec<Sighting>,
}

impl AsRef<BoardView> for NwoView {
    fn as_ref(&self) -> &BoardView {
        &self.board
    }
}

/// What everyone knows of a nation.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Nation {
    pub id: PowerId,
    pub votes: u16,
    /// Present if it has nuclear technology.
    pub range: Option<NuclearRange>,
    /// Who gave it the technology.
    pub donor: Option<PowerId>,
    /// Whose nukes have hit its units or centres.
    pub struck_by: BTreeSet<PowerId>,
}

/// What only a nation knows of itself.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Dossier {
    pub power: PowerId,
    pub credits: u16,
    /// The credits that each other nation has sent it.
    pub gifts: BTreeMap<PowerId, u16>,
    pub nukes_in_production: u16,
    pub default_build: DefaultBuild,
    /// Where each counter-terrorism unit is, by its number.
    pub ctus: BTreeMap<u16, ProvinceId>,
    pub agent: Option<Agent>,
    pub bombs: BTreeSet<ProvinceId>,
    pub ieds: BTreeSet<ProvinceId>,
    pub secret_vote: bool,
    /// The coalition that it put on this spring's ballot.
    pub nominated: Option<Trio>,
    /// The nations whose terrorist or pirate its CTUs have captured.
    pub unmasked: BTreeMap<PowerId, AgentKind>,
}

/// What becomes of a build that is given no order.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum DefaultBuild {
    Army,
    Fleet,
    Bank,
}

impl DefaultBuild {
    pub const ALL: [Self; 3] = [Self::Army, Self::Fleet, Self::Bank];

    /// The word that orders use.
    pub fn name(self) -> &'static str {
        ["army", "fleet", "bank"][self as usize]
    }
}

/// A terrorist or a pirate.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Agent {
    pub kind: AgentKind,
    pub status: AgentStatus,
    /// Where it first appeared, and where it forms again.
    pub spawn: Option<ProvinceId>,
    /// Whether it has ever been on the board.
    pub has_formed: bool,
    /// The last year in which it began an action.
    pub acted: Option<u16>,
    /// Whether it spent last season on the first half of a bomb.
    pub bomb_begun: bool,
}

impl Agent {
    /// One whose spawn point is yet to be chosen.
    pub fn unplaced(kind: AgentKind) -> Self {
        let status = AgentStatus::Unplaced;
        Self { kind, status, spawn: None, has_formed: false, acted: None, bomb_begun: false }
    }

    /// Where it is, if it is on the board.
    pub fn at(self) -> Option<ProvinceId> {
        match self.status {
            AgentStatus::At(province) => Some(province),
            _ => None,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum AgentKind {
    Terrorist,
    Pirate,
}

impl AgentKind {
    pub const ALL: [Self; 2] = [Self::Terrorist, Self::Pirate];

    /// The letter that orders use.
    pub fn letter(self) -> &'static str {
        ["T", "P"][self as usize]
    }

    /// The lower-case noun.
    pub fn name(self) -> &'static str {
        ["terrorist", "pirate"][self as usize]
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum AgentStatus {
    Unplaced,
    /// It appears at its spawn point in the winter of this year.
    Forming(u16),
    At(ProvinceId),
    /// Its controller is eliminated, so it will not form again.
    Gone,
}

/// Another nation's terrorist or pirate, as a wing sees it. Several in one place look like one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Sighting {
    pub kind: AgentKind,
    pub at: ProvinceId,
}

/// Three nations, in the order of their ids.
pub type Trio = [PowerId; 3];

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Coalition {
    pub members: Trio,
    /// The votes that make it win.
    pub needs: u16,
}

/// How the vote on one coalition went.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Tally {
    pub coalition: Coalition,
    /// Who voted yes, in seat order. Every other survivor voted no.
    pub ayes: Vec<PowerId>,
    pub public_votes: u16,
    pub secret_votes: u16,
}

impl Tally {
    pub fn votes(&self) -> u16 {
        self.public_votes + self.secret_votes
    }
}
