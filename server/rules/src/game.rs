//! What a game must give.

use std::fmt::{self, Debug, Display};
use std::ops::RangeInclusive;

use brink_maps::ProvinceId;
use brink_protocol::games::board::BoardView;
use brink_protocol::{
    Clock, Ending, Mark, OptionError, OptionKind, OptionSpec, Options, Promise, Report, SeatId,
    SeatTitle, View, Viewer,
};
use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

use crate::{Bargains, DealKinds, Witness};

/// One game's rules.
///
/// Play is a chain of decisions. Sealed orders wait for [`Game::resolve`], which runs at the
/// deadline or when every awaited seat is ready. Orders that show at once go to [`Game::act`], and
/// there `resolve` gives the open go or prompt its default.
///
/// Whatever a player's input can reach takes the view, never the state, so a refusal or a list of
/// choices cannot reveal anything.
pub trait Game: Sync + 'static {
    const INFO: GameInfo;

    /// How it plays the cases of `brink-server judge`, if it does.
    const CASES: Option<crate::cases::Runner> = None;

    /// The deals that its players can offer each other.
    const DEALS: DealKinds = DealKinds::NONE;

    /// The duties that it adds to them.
    const BARGAINS: Option<&'static dyn Bargains> = None;

    /// Whether [`Game::timing`] is always [`Timing::Sealed`], so that no line need be read for it.
    const ONLY_SEALED: bool = false;

    /// Everything, secrets and seeds included. Stored as JSON, which every later release must
    /// open: give a new field a `#[serde(default)]`.
    type State: Debug + Clone + Serialize + DeserializeOwned + Send + Sync + 'static;
    /// Something that happened, with no regard to who may know it. Stored as the state is.
    type Event: Event;
    type View: View;
    /// Prints in the canonical notation, which [`Game::parse`] reads back unchanged. Orders cross
    /// the wire and are stored as that text.
    type Order: Debug + Clone + PartialEq + Display;

    /// The seats for that many players. A game with a fixed set of powers may give more seats
    /// than players. `options` are settled, and `players` is within [`GameInfo::players`].
    fn seats(options: &Options, players: u8) -> Result<Vec<SeatTitle>, SetupError>;

    /// The opening state. [`Game::seats`] has accepted the options and the players.
    fn setup(setup: &Setup) -> Self::State;

    /// Puts right a stored state that a fault of an earlier release left unplayable.
    fn mend(_state: &mut Self::State) {}

    /// Who must decide what now. Every player learns it, so it must not depend on a secret.
    fn decision(state: &Self::State) -> Decision;

    /// Closes the open decision and opens the next one. Whatever was not ordered gets its
    /// default. The orders have passed [`Game::check`], and each seat's are in the order written.
    fn resolve(state: &mut Self::State, orders: &[Sealed<Self::Order>]) -> Vec<Self::Event>;

    /// When an order takes effect.
    fn timing(_order: &Self::Order) -> Timing {
        Timing::Sealed
    }

    /// Carries out an order that is not sealed, and that has passed [`Game::check`].
    fn act(_state: &mut Self::State, _seat: SeatId, _order: &Self::Order) -> Vec<Self::Event> {
        Vec::new()
    }

    /// The seats still in the game. Every player learns it.
    fn survivors(state: &Self::State) -> Vec<SeatId>;

    /// The seats that vote on a draw and share it. May depend on secrets.
    fn contenders(state: &Self::State) -> Vec<SeatId> {
        Self::survivors(state)
    }

    fn ending(state: &Self::State) -> Option<&Ending>;

    /// Ends the game from outside its rules, as a vote does.
    fn end(state: &mut Self::State, ending: Ending);

    /// What must hold of every state. Simulations check it after each step.
    fn invariants(state: &Self::State) -> Result<(), String>;

    /// What must hold of every step that was made from checked orders, such as that no unit is
    /// gained or lost without a cause.
    fn step_invariants(
        _before: &Self::State,
        _after: &Self::State,
        _events: &[Self::Event],
    ) -> Result<(), String> {
        Ok(())
    }

    /// Built up from what the viewer may know, never by deleting from the state.
    fn view(state: &Self::State, viewer: Viewer) -> Self::View;

    /// What the viewer may know of the events that led from one state to the next.
    fn report(
        before: &Self::State,
        after: &Self::State,
        events: &[Self::Event],
        viewer: Viewer,
    ) -> Report;

    /// A full state that fits a seat's view, with what it cannot see drawn from the seed.
    fn imagine(view: &Self::View, seed: u64) -> Self::State;

    /// Reads one order as people type it.
    fn parse(view: &Self::View, line: &str) -> Result<Self::Order, Refusal>;

    /// Whether a later order takes an earlier one's place, as two for one unit do.
    fn replaces(later: &Self::Order, earlier: &Self::Order) -> bool;

    /// Whether the viewer may give this order beside the `standing` ones, which leave out those
    /// that it replaces. A seat that is not awaited may have legal orders too.
    fn check(
        view: &Self::View,
        standing: &[Self::Order],
        order: &Self::Order,
    ) -> Result<(), Refusal>;

    /// The legal orders, each of which passes [`Game::check`]. Orders that are too many to list,
    /// such as every trio of nations, are left to the game's own panel.
    fn choices(view: &Self::View, standing: &[Self::Order]) -> Vec<Choice<Self::Order>>;

    /// An order in plain words: `Army Paris moves to Burgundy`.
    fn describe(view: &Self::View, order: &Self::Order) -> String;

    /// How to draw an order that has not yet resolved.
    fn marks(_view: &Self::View, _order: &Self::Order) -> Vec<Mark> {
        Vec::new()
    }

    /// One line on what the viewer can do now, and what silence will mean.
    fn guidance(view: &Self::View, standing: &[Self::Order]) -> String;

    /// The board in a view, if the game is played on a map.
    fn board_view(_view: &Self::View) -> Option<&BoardView> {
        None
    }

    /// Each seat's centres or cities, as well as the viewer can tell.
    fn scores(view: &Self::View) -> Vec<u32> {
        Self::board_view(view).map(crate::deals::scores).unwrap_or_default()
    }

    /// The provinces that nukes have laid waste.
    fn wasteland(_view: &Self::View) -> Vec<ProvinceId> {
        Vec::new()
    }

    /// Whether a view from elsewhere has all that it refers to, at a table of that many seats.
    /// Provinces, powers and seats have been checked already.
    fn is_whole(_view: &Self::View, _seats: usize) -> bool {
        true
    }

    /// How a promise was broken in a step, if the witness saw that it was: `moved on Burgundy`.
    fn breach(witness: Witness<'_, Self::View>, promise: Promise) -> Option<String> {
        let (before, after) = (Self::board_view(witness.before)?, Self::board_view(witness.after)?);
        Witness { before, after, report: witness.report }.breach(promise)
    }
}

#[derive(Debug, Clone)]
pub struct GameInfo {
    /// What `--rules` takes.
    pub id: &'static str,
    pub name: &'static str,
    /// One sentence for a menu.
    pub summary: &'static str,
    /// Its authors.
    pub credit: &'static str,
    pub players: RangeInclusive<u8>,
    pub usual_players: u8,
    /// Includes [`TURN_LIMIT`].
    pub options: &'static [OptionSpec],
    /// The keys of the table's options that mean nothing in this game.
    pub idle_options: &'static [&'static str],
    /// Its page under `docs/rules/`, in Markdown.
    pub rules_page: &'static str,
}

/// The option that every game has.
pub const TURN_LIMIT: OptionSpec = OptionSpec {
    key: "turn_limit",
    label: "Last year or turn",
    help: "End after this many years or turns: the most centres or cities wins, and ties share.",
    kind: OptionKind::Number { min: 1, max: 1000, or: Some("none") },
    default: "none",
};

#[derive(Debug, Clone)]
pub struct Setup {
    pub options: Options,
    /// As given to [`Game::seats`].
    pub players: u8,
    pub seeds: Seeds,
}

/// A game's chance. The two are unrelated, so that publishing the dice seed betrays no draw.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Seeds {
    pub dice: [u8; 32],
    pub draws: [u8; 32],
}

impl Seeds {
    /// Repeatable seeds, for simulations and tests.
    pub fn from_number(seed: u64) -> Self {
        let derive = |purpose: &str| Sha256::digest(format!("{purpose} {seed}")).into();
        Self { dice: derive("dice"), draws: derive("draws") }
    }
}

impl Debug for Seeds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Seeds(..)")
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    #[error("there is no game {id:?}; the games are {known}")]
    UnknownGame { id: String, known: String },
    #[error("{game} is for {min} to {max} players, not {players}")]
    Players { game: &'static str, min: u8, max: u8, players: u8 },
    #[error(transparent)]
    Option(#[from] OptionError),
}

/// The phase, go or prompt that is open.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Decision {
    /// For programs: `S1901M`. No two phases of a game share it; one phase may hold many decisions.
    pub phase: String,
    /// For people: `Spring 1901 moves`.
    pub title: String,
    /// Grows by one with each season, or each turn. It measures the spectators' delay.
    pub season: u32,
    /// After [`Game::act`], a change here or in `phase` opens a new decision, with a fresh clock
    /// and nobody ready. A game of sealed orders can leave it at 0.
    pub serial: u64,
    pub clock: Clock,
    /// Never empty while the game lasts.
    pub awaited: Vec<SeatId>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Timing {
    /// Kept secret until the decision resolves.
    Sealed,
    /// Carried out at once, if its decision is still open.
    Now,
    /// Carried out at once, even if its decision has passed while it was on the wire.
    AnyTime,
}

/// An order that waited for its decision to resolve.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sealed<O> {
    pub seat: SeatId,
    pub order: O,
    /// Lower for an order that the table received earlier.
    pub received: u64,
}

pub trait Event: Debug + Clone + Serialize + DeserializeOwned + Send + Sync + 'static {
    /// What `simulate` counts it as: `move`, `strike`.
    fn kind(&self) -> &'static str;
}

/// Why an order was not accepted, in words that a player can act on. Any error converts to one.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Refusal(pub String);

impl<E: std::error::Error> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

impl Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// A legal order, and the clicks that give it. Together the paths form a tree that the interface
/// walks, so no path may equal or begin another.
///
/// A move is `[par, bur]`; a hold `[par, "Hold"]`; a support `[mar, "Support", par, bur]`, or
/// `[mar, "Support", par, par]` to hold; a coast adds `"North coast"`; a build is
/// `[par, "Build army"]`. An order with no place on the map starts with a button: `["Waive"]`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Choice<O> {
    pub order: O,
    pub path: Vec<Click>,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Click {
    Province(ProvinceId),
    Button(std::borrow::Cow<'static, str>),
}

impl From<ProvinceId> for Click {
    fn from(province: ProvinceId) -> Self {
        Self::Province(province)
    }
}

impl From<&'static str> for Click {
    fn from(label: &'static str) -> Self {
        Self::Button(label.into())
    }
}

impl From<String> for Click {
    fn from(label: String) -> Self {
        Self::Button(label.into())
    }
}
