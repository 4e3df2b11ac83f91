//! The full state, and the view of it.

use std::collections::{BTreeMap, BTreeSet};

use brink_judge::Piece;
use brink_maps::{PhaseKind, Place, PowerId, ProvinceId};
use brink_protocol::games::board::Dislodged;
use brink_protocol::games::risk::{Action, Brood, Contamination, Player, Prompt, RiskView};
use brink_protocol::{SeatId, Viewer};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use super::dice::Cup;
use crate::board::Board;
use crate::{Seeds, Setup};

/// However many play, and however many centres are contaminated.
pub(super) const CENTRES_TO_WIN: u16 = 18;
/// Refusals of help that one go may collect. Each request costs another player's time.
pub(super) const REQUESTS_A_GO: u8 = 3;
/// Each switch to "always pass" is a step that everyone is sent.
pub(super) const SWITCHES_A_SEASON: u8 = 3;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct State {
    pub(super) board: Board,
    pub(super) players: Vec<Seated>,
    /// The circle of seats, starting from this season's first.
    pub(super) order: Vec<SeatId>,
    /// Whose turn it is in `order`, to move or to build. Past its end in fall, centres are counted.
    pub(super) turn: usize,
    pub(super) serial: u64,
    pub(super) requests_left: u8,
    pub(super) used: BTreeSet<ProvinceId>,
    pub(super) pending: Option<Pending>,
    pub(super) retreat: Option<Retreat>,
    /// Oldest first.
    pub(super) broods: Vec<Brood>,
    /// Who has passed in the open window.
    pub(super) passed: Vec<SeatId>,
    pub(super) contamination: BTreeMap<ProvinceId, Contamination>,
    pub(super) stockpile: u8,
    pub(super) nukes_total: u8,
    pub(super) nukes_built: BTreeMap<PowerId, u8>,
    pub(super) reaction_seconds: u32,
    pub(super) cup: Cup,
}

#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) struct Seated {
    pub nukes: u8,
    pub always_passes: bool,
    pub switches_left: u8,
}

/// An action that waits for helpers, or for its reaction window to close.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Pending {
    pub power: PowerId,
    pub action: Action,
    /// The players who have yet to agree, the next first.
    pub to_ask: Vec<SeatId>,
    /// Whether the present request, or else the attack, has been reported.
    pub announced: bool,
}

/// A unit that has left its region and not yet arrived in another.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct Retreat {
    pub piece: Piece,
    pub attacked_from: ProvinceId,
    pub used: bool,
}

impl State {
    pub(super) fn new(setup: &Setup) -> Self {
        let number = |key| setup.options.number::<u8>(key).unwrap_or(0);
        let board = Board::new(setup);
        let mut order: Vec<SeatId> = board.seating.seats().collect();
        order.shuffle(&mut ChaCha8Rng::from_seed(setup.seeds.draws));
        let (nukes, nukes_total) = (number("nukes_each"), number("nukes_total"));
        let player = Seated { nukes, always_passes: false, switches_left: SWITCHES_A_SEASON };
        Self {
            board,
            players: vec![player; order.len()],
            stockpile: nukes_total - nukes * order.len() as u8,
            order,
            turn: 0,
            serial: 0,
            requests_left: REQUESTS_A_GO,
            used: BTreeSet::new(),
            pending: None,
            retreat: None,
            broods: Vec::new(),
            passed: Vec::new(),
            contamination: BTreeMap::new(),
            nukes_total,
            nukes_built: BTreeMap::new(),
            reaction_seconds: number("reaction_seconds").into(),
            cup: Cup::new(setup.seeds.dice, &[]),
        }
    }

    pub(super) fn piece(&self, at: ProvinceId) -> Option<Piece> {
        self.board.pieces.iter().find(|piece| piece.province() == at).copied()
    }

    pub(super) fn seat_of(&self, power: impl Into<Option<PowerId>>) -> Option<SeatId> {
        self.board.seating.seat_of(power.into()?)
    }

    /// Takes the unit in a region off the board, and says whether it had been used.
    pub(super) fn lift(&mut self, at: ProvinceId) -> Option<(Piece, bool)> {
        let index = self.board.pieces.iter().position(|piece| piece.province() == at)?;
        Some((self.board.pieces.remove(index), self.used.remove(&at)))
    }

    pub(super) fn put(&mut self, piece: Piece, used: bool) {
        self.board.pieces.push(piece);
        self.board.pieces.sort_unstable();
        self.used.extend(used.then_some(piece.province()));
    }

    /// Every unit, one that is choosing its retreat included.
    pub(super) fn all_pieces(&self) -> impl Iterator<Item = Piece> {
        self.board.all_pieces().chain(self.retreat.map(|retreat| retreat.piece))
    }

    /// The survivors with more than nukes. Only they can win or share a draw.
    pub(super) fn contenders(&self) -> Vec<SeatId> {
        self.board.seats_where(|power| {
            self.board.units(power).next().is_some()
                || self.board.centres(power).next().is_some()
                || self.retreat.is_some_and(|retreat| retreat.piece.owner == Some(power))
                || self.broods.iter().any(|brood| brood.power == power)
        })
    }

    pub(super) fn is_winter(&self) -> bool {
        self.board.phase.kind() == PhaseKind::Adjustments
    }

    /// Mutants interrupt anything, and a retreat is chosen before the go goes on.
    pub(super) fn prompt(&self) -> Prompt {
        let mutants = self
            .broods
            .first()
            .and_then(|&brood| Some(Prompt::Mutants { seat: self.seat_of(brood.power)?, brood }));
        let retreat = self.retreat.and_then(|retreat| self.seat_of(retreat.piece.owner));
        let help = self.pending.as_ref().and_then(|pending| pending.to_ask.first().copied());
        let turn = self.order.get(self.turn).copied();
        match mutants.or(retreat.map(Prompt::Retreat)).or(help.map(Prompt::Help)) {
            _ if self.board.ending.is_some() => Prompt::Over,
            Some(prompt) => prompt,
            None => match turn {
                Some(seat) if self.is_winter() => Prompt::Builds(seat),
                Some(seat) if self.pending.is_none() => Prompt::Go(seat),
                mover => Prompt::Window { waiting: self.reactors(mover) },
            },
        }
    }

    /// Ruling 7: the other holders of a nuke who have not passed.
    fn reactors(&self, mover: Option<SeatId>) -> Vec<SeatId> {
        let reacts = |seat: &SeatId| {
            let player = self.players[seat.index()];
            player.nukes > 0 && !player.always_passes && !self.passed.contains(seat)
        };
        let others = self.order.iter().copied().filter(|&seat| Some(seat) != mover);
        others.filter(|seat| self.reaction_seconds > 0 && reacts(seat)).collect()
    }

    /// Ruling 6, with the default first: an own centre, then by name.
    pub(super) fn retreats(&self, Retreat { piece, attacked_from, .. }: Retreat) -> Vec<Place> {
        let map = self.board.map();
        let open = |&Place { province, .. }: &Place| {
            province != attacked_from
                && self.piece(province).is_none()
                && !self.contamination.contains_key(&province)
                && !self.board.closed().contains(&province)
        };
        let mut places: Vec<Place> = map.steps(piece.unit).filter(open).collect();
        places.sort_by_key(|place| {
            let owner = self.board.owners.get(&place.province).copied();
            (owner != piece.owner, &map[place.province].name, place.coast)
        });
        places
    }

    pub(super) fn view(&self, viewer: Viewer) -> RiskView {
        let mut board = self.board.view(&self.board.sight(viewer));
        board.centres_to_win = Some(CENTRES_TO_WIN);
        if let Some(retreat @ Retreat { piece: Piece { owner: Some(owner), unit }, .. }) =
            self.retreat
        {
            let (retreats, attacked_from) = (self.retreats(retreat), Some(retreat.attacked_from));
            board.dislodged.push(Dislodged { owner, unit, retreats, attacked_from });
            for power in board.powers.iter_mut().filter(|power| power.id == owner) {
                power.units = power.units.map(|units| units + 1);
            }
        }
        let (survivors, over) = (self.board.survivors(), self.board.ending.is_some());
        let player = |(seat, &Seated { nukes, always_passes, switches_left })| Player {
            nukes,
            eliminated: !survivors.contains(&seat),
            always_passes,
            switches_left,
        };
        RiskView {
            board,
            you: if let Viewer::Seat(seat) = viewer { Some(seat) } else { None },
            players: self.board.seating.seats().zip(&self.players).map(player).collect(),
            order: self.order.clone(),
            go: self.order.get(self.turn).copied().filter(|_| !over),
            prompt: self.prompt(),
            action: self.pending.as_ref().map(|pending| pending.action.clone()).filter(|_| !over),
            requests_left: self.requests_left,
            used: self.used.clone(),
            contamination: self.contamination.clone(),
            stockpile: self.stockpile,
            nukes_built: self.nukes_built.clone(),
            reaction_seconds: self.reaction_seconds,
            dice: self.cup.record(over),
        }
    }

    /// The view's game, with fresh dice.
    pub(super) fn imagine(view: &RiskView, seed: u64) -> Self {
        let mut board = Board::imagine(&view.board, &BTreeSet::new(), seed);
        board.trapped.clear();
        board.dislodged.clear();
        let retreat = view.board.dislodged.first().map(|loser| Retreat {
            piece: Piece::new(loser.owner, loser.unit),
            attacked_from: loser.attacked_from.unwrap_or(loser.unit.province()),
            used: false,
        });
        let ground = super::Ground::of(view);
        let pending = view.action.clone().and_then(|action| {
            let mut to_ask = ground.other_players(&action);
            let next = to_ask.iter().position(|&seat| view.prompt == Prompt::Help(seat));
            to_ask.drain(..next.unwrap_or(to_ask.len()));
            let power = ground.piece(action.unit.province())?.owner?;
            Some(Pending { power, action, to_ask, announced: true })
        });
        let seated = |&Player { nukes, always_passes, switches_left, .. }| Seated {
            nukes,
            always_passes,
            switches_left,
        };
        let mut state = Self {
            board,
            players: view.players.iter().map(seated).collect(),
            order: view.order.clone(),
            turn: view.order.iter().take_while(|&&seat| Some(seat) != view.go).count(),
            serial: 0,
            requests_left: view.requests_left,
            used: view.used.clone(),
            pending,
            retreat,
            broods: Vec::new(),
            passed: Vec::new(),
            contamination: view.contamination.clone(),
            stockpile: view.stockpile,
            nukes_total: 0,
            nukes_built: view.nukes_built.clone(),
            reaction_seconds: view.reaction_seconds,
            cup: Cup::new(Seeds::from_number(seed).dice, &view.dice.rolls),
        };
        state.nukes_total = state.counters() as u8;
        match &view.prompt {
            Prompt::Mutants { brood, .. } => state.broods.push(*brood),
            Prompt::Window { waiting } => {
                state.passed.extend(view.order.iter().filter(|seat| !waiting.contains(seat)));
            }
            _ => {}
        }
        state
    }

    fn counters(&self) -> usize {
        let arsenals: usize = self.players.iter().map(|player| usize::from(player.nukes)).sum();
        arsenals + self.contamination.len() + usize::from(self.stockpile)
    }

    pub(super) fn invariants(&self) -> Result<(), String> {
        self.board.invariants()?;
        if self.counters() != usize::from(self.nukes_total) {
            return Err(format!(
                "there are {} counters, not {}",
                self.counters(),
                self.nukes_total
            ));
        }
        let in_use =
            |at: &&ProvinceId| self.piece(**at).is_some() || self.board.owners.contains_key(at);
        if let Some(at) = self.contamination.keys().find(in_use) {
            return Err(format!("{at} is contaminated, yet held or owned"));
        }
        if let Some(at) = self.used.iter().find(|&&at| self.piece(at).is_none()) {
            return Err(format!("{at} is marked as used, but holds no unit"));
        }
        if let Some(Pending { action, .. }) = &self.pending {
            let unable = |at: &ProvinceId| self.used.contains(at) || self.piece(*at).is_none();
            if let Some(at) = action.helpers().chain([action.unit.province()]).find(unable) {
                return Err(format!("the unit in {at} is gone or used, yet is about to act"));
            }
        }
        match self.prompt() {
            Prompt::Over => Ok(()),
            prompt if prompt.awaited().is_empty() => Err("the game waits for nobody".into()),
            _ => Ok(()),
        }
    }
}
