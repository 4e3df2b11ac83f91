//! Any game, with its orders as text and its views as payloads.

use std::sync::Arc;

use brink_maps::ProvinceId;
use brink_protocol::codec::CodecError;
use brink_protocol::games::board::BoardView;
use brink_protocol::{Mark, Options, Payload, Promise, SeatTitle, Verdict};

use crate::position::{self, Position, Step};
use crate::review::{parse, review};
use crate::{Bargains, Choice, DealKinds, Game, GameInfo, Setup, SetupError, Timing, Witness};

/// Orders in one set that can act at once. Each makes a step, which is stored and sent to everyone.
pub const ACTS: usize = 50;

/// A [`Game`] whose types are hidden. Each method that takes a view fails only if the payload is
/// not this game's.
pub trait Rules: Sync {
    fn info(&self) -> GameInfo;

    /// See [`Game::CASES`].
    fn cases(&self) -> Option<crate::cases::Runner>;

    /// Checks the options and the number of players, and gives the seats.
    fn seats(&self, options: &Options, players: u8) -> Result<Vec<SeatTitle>, SetupError>;

    fn start(&self, setup: &Setup) -> Result<Position, SetupError>;

    /// Opens what [`Position::to_json`] stored.
    fn load(&self, state: &serde_json::Value) -> serde_json::Result<Position>;

    /// Opens a stored step, without adjudicating it again.
    fn load_step(
        &self,
        before: &Position,
        after: &Position,
        events: &serde_json::Value,
    ) -> serde_json::Result<Step>;

    /// Decodes a received view once, so that later calls with it are cheap.
    fn unpack(&self, view: &Payload) -> Result<Payload, CodecError>;

    fn imagine(&self, view: &Payload, seed: u64) -> Result<Position, CodecError>;

    /// Checks a set of orders line by line. A refused line leaves the others standing.
    fn review(&self, view: &Payload, lines: &[String]) -> Result<Review, CodecError>;

    /// When a line would take effect, or `None` if it is no order.
    fn timing(&self, view: &Payload, line: &str) -> Option<Timing>;

    /// When each line would take effect. One that is no order counts as sealed, so that
    /// [`Rules::review`] refuses it. In a game of sealed orders this reads nothing.
    fn timings(&self, view: &Payload, lines: &[String]) -> Vec<Timing> {
        lines.iter().map(|line| self.timing(view, line).unwrap_or(Timing::Sealed)).collect()
    }

    /// The legal orders beside a draft.
    fn choices(&self, view: &Payload, draft: &[String]) -> Result<Vec<Choice<String>>, CodecError>;

    /// A line in plain words and as marks, or `None` if it is no order.
    fn describe(&self, view: &Payload, line: &str) -> Option<Described>;

    /// What the viewer can do now.
    fn guidance(&self, view: &Payload, draft: &[String]) -> Result<String, CodecError>;

    /// See [`Game::DEALS`].
    fn deals(&self) -> DealKinds;

    /// See [`Game::BARGAINS`].
    fn bargains(&self) -> Option<&'static dyn Bargains> {
        None
    }

    /// See [`Game::board_view`].
    fn board_in(&self, view: &Payload) -> Option<BoardView>;

    /// See [`Game::scores`].
    fn scores_in(&self, view: &Payload) -> Vec<u32>;

    /// See [`Game::wasteland`].
    fn wasteland_in(&self, _view: &Payload) -> Vec<ProvinceId> {
        Vec::new()
    }

    /// See [`Game::is_whole`].
    fn is_whole_in(&self, _view: &Payload, _seats: usize) -> bool {
        true
    }

    /// See [`Game::breach`].
    fn breach_in(&self, witness: Witness<'_, Payload>, promise: Promise) -> Option<String>;
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Review {
    /// One a line.
    pub verdicts: Vec<Verdict>,
    /// The accepted orders, in canonical notation and in the order written.
    pub standing: Vec<String>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Described {
    pub words: String,
    pub marks: Vec<Mark>,
}

impl<G: Game> Rules for G {
    fn info(&self) -> GameInfo {
        G::INFO
    }

    fn cases(&self) -> Option<crate::cases::Runner> {
        G::CASES
    }

    fn seats(&self, options: &Options, players: u8) -> Result<Vec<SeatTitle>, SetupError> {
        let info = G::INFO;
        if !info.players.contains(&players) {
            let (min, max) = info.players.into_inner();
            return Err(SetupError::Players { game: info.name, min, max, players });
        }
        G::seats(&options.settle(info.options)?, players)
    }

    fn start(&self, setup: &Setup) -> Result<Position, SetupError> {
        Rules::seats(self, &setup.options, setup.players)?;
        let setup = Setup { options: setup.options.settle(G::INFO.options)?, ..*setup };
        Ok(Position::of::<G>(G::setup(&setup)))
    }

    fn load(&self, state: &serde_json::Value) -> serde_json::Result<Position> {
        let mut state = serde::Deserialize::deserialize(state)?;
        G::mend(&mut state);
        Ok(Position::of::<G>(state))
    }

    fn load_step(
        &self,
        before: &Position,
        after: &Position,
        events: &serde_json::Value,
    ) -> serde_json::Result<Step> {
        position::load_step::<G>(before, after, events)
    }

    fn unpack(&self, view: &Payload) -> Result<Payload, CodecError> {
        Ok(Payload::new(G::INFO.id, Arc::unwrap_or_clone(view.open::<G::View>()?)))
    }

    fn imagine(&self, view: &Payload, seed: u64) -> Result<Position, CodecError> {
        Ok(Position::of::<G>(G::imagine(&*view.open()?, seed)))
    }

    fn review(&self, view: &Payload, lines: &[String]) -> Result<Review, CodecError> {
        let (verdicts, standing) = review::<G>(&*view.open()?, lines);
        Ok(Review { verdicts, standing: standing.iter().map(ToString::to_string).collect() })
    }

    fn timing(&self, view: &Payload, line: &str) -> Option<Timing> {
        parse::<G>(&*view.open().ok()?, line).ok().map(|order| G::timing(&order))
    }

    fn timings(&self, view: &Payload, lines: &[String]) -> Vec<Timing> {
        let timing = |(index, line): (usize, &String)| match index {
            _ if G::ONLY_SEALED => Timing::Sealed,
            ..ACTS => Rules::timing(self, view, line).unwrap_or(Timing::Sealed),
            // A table refuses these, so they are not worth reading.
            _ => Timing::Now,
        };
        lines.iter().enumerate().map(timing).collect()
    }

    fn choices(&self, view: &Payload, draft: &[String]) -> Result<Vec<Choice<String>>, CodecError> {
        let view = view.open()?;
        let choices = G::choices(&view, &review::<G>(&view, draft).1).into_iter();
        Ok(choices
            .map(|Choice { order, path }| Choice { order: order.to_string(), path })
            .collect())
    }

    fn describe(&self, view: &Payload, line: &str) -> Option<Described> {
        let view = view.open().ok()?;
        let order = parse::<G>(&view, line).ok()?;
        Some(Described { words: G::describe(&view, &order), marks: G::marks(&view, &order) })
    }

    fn guidance(&self, view: &Payload, draft: &[String]) -> Result<String, CodecError> {
        let view = view.open()?;
        Ok(G::guidance(&view, &review::<G>(&view, draft).1))
    }

    fn is_whole_in(&self, view: &Payload, seats: usize) -> bool {
        view.open().is_ok_and(|view| G::is_whole(&view, seats))
    }

    fn deals(&self) -> DealKinds {
        G::DEALS
    }

    fn bargains(&self) -> Option<&'static dyn Bargains> {
        G::BARGAINS
    }

    fn board_in(&self, view: &Payload) -> Option<BoardView> {
        G::board_view(&*view.open().ok()?).cloned()
    }

    fn wasteland_in(&self, view: &Payload) -> Vec<ProvinceId> {
        view.open().map(|view| G::wasteland(&view)).unwrap_or_default()
    }

    fn scores_in(&self, view: &Payload) -> Vec<u32> {
        view.open().map(|view| G::scores(&view)).unwrap_or_default()
    }

    fn breach_in(&self, witness: Witness<'_, Payload>, promise: Promise) -> Option<String> {
        let (before, after) = (witness.before.open().ok()?, witness.after.open().ok()?);
        G::breach(Witness { before: &*before, after: &*after, report: witness.report }, promise)
    }
}
