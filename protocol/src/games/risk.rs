//! Nuclear Risk. Its one secret is the dice seed, so every viewer sees the same game.

use std::collections::{BTreeMap, BTreeSet};

use brink_maps::{Place, PowerId, ProvinceId, Unit};
use serde::{Deserialize, Serialize};

use super::board::BoardView;
use crate::SeatId;

super::views!(RiskView);

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct RiskView {
    /// A unit that awaits its retreat is its one `dislodged` unit.
    pub board: BoardView,
    pub you: Option<SeatId>,
    /// One a seat.
    pub players: Vec<Player>,
    /// This season's turn order.
    pub order: Vec<SeatId>,
    /// Whose go it is, even while a prompt waits for someone else. Absent between goes.
    pub go: Option<SeatId>,
    pub prompt: Prompt,
    /// The move or attack that has been proposed or declared, and not yet carried out.
    pub action: Option<Action>,
    /// How many more times the player whose go it is may be refused help.
    pub requests_left: u8,
    /// Where the units stand that have been used this season.
    pub used: BTreeSet<ProvinceId>,
    pub contamination: BTreeMap<ProvinceId, Contamination>,
    /// The counters that are neither in an arsenal nor on the board.
    pub stockpile: u8,
    /// The nukes that each power has built this winter.
    pub nukes_built: BTreeMap<PowerId, u8>,
    pub reaction_seconds: u32,
    pub dice: DiceRecord,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Player {
    pub nukes: u8,
    pub eliminated: bool,
    /// Reaction windows do not wait for this player.
    pub always_passes: bool,
    /// How many more times this season that can be switched on.
    pub switches_left: u8,
}

/// What the game is waiting for.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Prompt {
    /// The next action of a go.
    Go(SeatId),
    /// Whether this player's units will take part in the action.
    Help(SeatId),
    /// A reaction window: before the action's dice, or with no action before centres are counted.
    Window {
        waiting: Vec<SeatId>,
    },
    Retreat(SeatId),
    Mutants {
        seat: SeatId,
        brood: Brood,
    },
    /// This player's builds and removals.
    Builds(SeatId),
    Over,
}

impl Prompt {
    /// The seats that can answer it.
    pub fn awaited(&self) -> &[SeatId] {
        match self {
            Self::Go(seat)
            | Self::Help(seat)
            | Self::Retreat(seat)
            | Self::Mutants { seat, .. }
            | Self::Builds(seat) => std::slice::from_ref(seat),
            Self::Window { waiting } => waiting,
            Self::Over => &[],
        }
    }
}

/// A move or an attack, and the units that help it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Action {
    pub unit: Unit,
    pub to: Place,
    /// The fleets that convoy it.
    pub via: Vec<ProvinceId>,
    /// The units that support it.
    pub with: Vec<ProvinceId>,
}

impl Action {
    /// The convoying fleets and the supporters.
    pub fn helpers(&self) -> impl Iterator<Item = ProvinceId> {
        self.via.iter().chain(&self.with).copied()
    }
}

/// Mutants that are yet to be placed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Brood {
    pub power: PowerId,
    /// The region that was nuked.
    pub from: ProvinceId,
    pub left: u8,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Contamination {
    Full,
    Half,
}

/// The proof that the dice were fixed before the first move.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct DiceRecord {
    /// The SHA-256 of the seed.
    #[serde(with = "hex")]
    #[cfg_attr(feature = "schema", schemars(with = "crate::schema::Hex32"))]
    pub commitment: [u8; 32],
    /// Every die rolled so far, in order: an attack's dice, then its defender's.
    pub rolls: Vec<u8>,
    /// Published once the game has ended.
    pub seed: Option<DiceSeed>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct DiceSeed(
    #[serde(with = "hex")]
    #[cfg_attr(feature = "schema", schemars(with = "crate::schema::Hex32"))]
    pub [u8; 32],
);
