//! Deals on a map: what can be offered, and what breaks a promise. All of it is judged from one
//! seat's views and report, so it can tell that seat nothing new.

use brink_maps::{Map, ProvinceId, Unit};
use brink_protocol::games::board::BoardView;
use brink_protocol::{
    Deal, Mark, Motion, Payload, Promise, Report, ReportLine, SeatId, Terms, Tone,
};

use crate::{Refusal, Rules};

/// Which kinds of deal make sense in a game.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct DealKinds {
    /// Peace, staying out of a province, and support.
    pub ground: bool,
    pub no_first_strike: bool,
}

impl DealKinds {
    pub const NONE: Self = Self { ground: false, no_first_strike: false };
    pub const GROUND: Self = Self { ground: true, ..Self::NONE };
    pub const STRIKES: Self = Self { no_first_strike: true, ..Self::NONE };
    pub const ALL: Self = Self { ground: true, no_first_strike: true };
}

/// A question for a bot, with all that its seat knows.
#[derive(Clone, Copy)]
pub struct Consultation<'a> {
    pub rules: &'a dyn Rules,
    pub seat: SeatId,
    pub view: &'a Payload,
    pub deals: &'a [Deal],
    /// The same throughout a turn.
    pub seed: u64,
    pub question: Question<'a>,
}

#[derive(Debug, Clone, Copy)]
pub enum Question<'a> {
    Offer(&'a Deal),
    Motion(Motion),
}

/// One step as one seat saw it.
#[derive(Debug)]
pub struct Witness<'a, V> {
    pub before: &'a V,
    pub after: &'a V,
    pub report: &'a Report,
}

/// What a proposer knows when it makes an offer.
pub struct Parley<'a> {
    pub kinds: DealKinds,
    /// The proposer's own view of it.
    pub board: Option<&'a BoardView>,
    pub proposer: SeatId,
    pub asked: SeatId,
}

fn map_of(board: &BoardView) -> Option<&'static Map> {
    brink_maps::by_id(&board.map)
}

fn reaches(map: &Map, unit: Unit, province: ProvinceId) -> bool {
    map.steps(unit).any(|step| step.province == province)
}

impl Parley<'_> {
    /// The terms that pass [`Parley::check`], but for supports of moves by convoy.
    pub fn offers(&self) -> Vec<Terms> {
        let mut offers = vec![Terms::Peace, Terms::NoFirstStrike];
        if let Some((board, map)) = self.board.and_then(|board| Some((board, map_of(board)?))) {
            for province in map.provinces().iter().map(|province| province.id) {
                offers.extend([true, false].map(|both| Terms::StayOut { province, both }));
            }
            for mover in board.units_of(self.proposer) {
                for helper in board.units_of(self.asked) {
                    let shared = map.steps(mover).filter(|to| reaches(map, helper, to.province));
                    let (by, from) = (helper.province(), mover.province());
                    offers.extend(shared.map(|to| Terms::Support { by, from, to: to.province }));
                }
            }
        }
        offers.dedup();
        offers.retain(|&terms| self.check(terms).is_ok());
        offers
    }

    pub fn check(&self, terms: Terms) -> Result<(), Refusal> {
        self.check_from(self.proposer, terms)
    }

    /// With the refusal worded for whichever party has the view.
    pub(crate) fn check_from(&self, viewer: SeatId, terms: Terms) -> Result<(), Refusal> {
        let refuse = |reason: String| Err(Refusal(reason));
        let ground = self.board.filter(|_| self.kinds.ground);
        let (board, map) = match ground.and_then(|board| Some((board, map_of(board)?))) {
            _ if terms == Terms::NoFirstStrike && self.kinds.no_first_strike => return Ok(()),
            Some(ground) if terms != Terms::NoFirstStrike => ground,
            _ => return refuse("This game has no deal of that kind".into()),
        };
        let named = match terms {
            Terms::Peace | Terms::NoFirstStrike => vec![],
            Terms::StayOut { province, .. } => vec![province],
            Terms::Support { by, from, to } => vec![by, from, to],
        };
        if let Some(unknown) = named.into_iter().find(|&id| map.province(id).is_none()) {
            return refuse(format!("This map has no province {unknown}"));
        }
        let Terms::Support { by, from, to } = terms else { return Ok(()) };
        let in_ = |at: ProvinceId| move |unit: &Unit| unit.province() == at;
        let absent = |seat: SeatId, at: ProvinceId| match seat == viewer {
            true => refuse(format!("You have no unit in {}", map[at].name)),
            false => refuse(format!("You see no unit of theirs in {}", map[at].name)),
        };
        let mut helpers = board.units_of(self.asked).filter(in_(by)).peekable();
        if board.units_of(self.proposer).find(in_(from)).is_none() {
            absent(self.proposer, from)
        } else if from == to {
            refuse("A deal supports a move, so name two provinces".into())
        } else if helpers.peek().is_none() {
            absent(self.asked, by)
        } else if !helpers.any(|helper| reaches(map, helper, to)) {
            refuse(format!("The unit in {} cannot reach {}", map[by].name, map[to].name))
        } else {
            Ok(())
        }
    }

    /// Terms that have passed [`Parley::check`], with the two seats' names.
    pub fn words(&self, terms: Terms, proposer: &str, asked: &str) -> String {
        let map = self.board.and_then(map_of);
        let name = |id: ProvinceId| {
            map.and_then(|map| map.province(id)).map_or(id.to_string(), |it| it.name.clone())
        };
        match terms {
            Terms::Peace => format!("Peace between {proposer} and {asked}"),
            Terms::NoFirstStrike => format!("No first strike between {proposer} and {asked}"),
            Terms::StayOut { province, both: true } => {
                format!("{proposer} and {asked} both stay out of {}", name(province))
            }
            Terms::StayOut { province, .. } => format!("{asked} stays out of {}", name(province)),
            Terms::Support { by, from, to } => {
                let (by, from, to) = (name(by), name(from), name(to));
                format!("{asked}, in {by}, supports {proposer} from {from} into {to}")
            }
        }
    }
}

/// Each seat's centres. Where fog hides a count, it is guessed from the year and what is in sight.
pub(crate) fn scores(board: &BoardView) -> Vec<u32> {
    let living = board.powers.iter().filter(|power| !power.eliminated);
    let known: usize = living.clone().filter_map(|power| power.centres).map(usize::from).sum();
    let hidden = living.clone().filter(|power| power.centres.is_none()).count();
    let rest = map_of(board).map_or(0, |map| map.centres().count()).saturating_sub(known);
    let growth = usize::from(board.phase.year().saturating_sub(1901));
    let usual = (rest / hidden.max(1)).min(3 + growth);
    let seats = board.powers.iter().filter_map(|power| power.seat).max();
    let mut scores = vec![0; seats.map_or(0, |last| last.index() + 1)];
    for power in living {
        let seen = || board.owners.values().filter(|&&owner| owner == power.id).count();
        let centres = power.centres.map_or_else(|| seen().max(usual), usize::from);
        if let Some(seat) = power.seat {
            scores[seat.index()] += centres as u32;
        }
    }
    scores
}

impl Witness<'_, BoardView> {
    /// How the promise was broken, if this seat saw that it was.
    pub(crate) fn breach(&self, promise: Promise) -> Option<String> {
        let map = map_of(self.before)?;
        let (deed, at) = match promise.terms {
            Terms::NoFirstStrike => self.strike(promise),
            Terms::Peace => self
                .strike(promise)
                .or_else(|| self.attack(promise))
                .or_else(|| self.theft(promise)),
            Terms::StayOut { province, .. } => {
                let mut entries = self.marks_of(promise.by).filter_map(entry);
                entries.any(|at| at == province).then_some(("moved on", province))
            }
            Terms::Support { by, from, to } => {
                self.withheld(promise, by, from, to).then_some(("gave no support into", to))
            }
        }?;
        Some(format!("{deed} {}", map.province(at)?.name))
    }

    fn author(&self, line: &ReportLine) -> Option<SeatId> {
        self.before.seat_of(line.power?)
    }

    /// The marks of what a seat did. Help that is drawn in another's line belongs to the helper.
    fn marks_of(&self, seat: SeatId) -> impl Iterator<Item = &Mark> {
        self.report.lines.iter().flat_map(move |line| {
            line.marks.iter().filter(move |mark| match mark {
                Mark::Support { by, .. } | Mark::Convoy { by, .. } if line.marks.len() > 1 => {
                    self.before.has_unit(seat, by.province)
                }
                // A blast that answers no order is news of the damage, not of who caused it.
                Mark::Blast { .. } if line.order.is_empty() => false,
                _ => self.author(line) == Some(seat),
            })
        })
    }

    fn strike(&self, promise: Promise) -> Option<(&'static str, ProvinceId)> {
        self.marks_of(promise.by).find_map(|mark| match *mark {
            Mark::Flight { to: at, .. } | Mark::Blast { at } => {
                self.before.is_held_by(promise.to, at).then_some(("fired at", at))
            }
            _ => None,
        })
    }

    /// Following a unit into the province that it leaves is no attack, unless it is its centre.
    fn attack(&self, promise: Promise) -> Option<(&'static str, ProvinceId)> {
        let left = |at: ProvinceId| {
            let own = self.report.lines.iter().filter(|it| self.author(it) == Some(promise.to));
            own.filter(|line| line.tone == Tone::Success)
                .flat_map(|line| &line.marks)
                .any(|mark| matches!(mark, Mark::Move { from, .. } if from.province == at))
        };
        let theirs = |at: ProvinceId| {
            self.before.owns(promise.to, at) || self.before.has_unit(promise.to, at) && !left(at)
        };
        self.marks_of(promise.by).find_map(|mark| match *mark {
            Mark::Support { from, to, .. } | Mark::Convoy { from, to, .. } => {
                let hostile = from != to && !self.before.has_unit(promise.to, from) && theirs(to);
                hostile.then_some(("helped an attack on", to))
            }
            _ => entry(mark).filter(|&at| theirs(at)).map(|at| ("moved on", at)),
        })
    }

    fn theft(&self, promise: Promise) -> Option<(&'static str, ProvinceId)> {
        let mut centres = self.before.owners.keys().copied();
        let taken =
            centres.find(|&at| self.before.owns(promise.to, at) && self.after.owns(promise.by, at));
        taken.map(|at| ("took", at))
    }

    /// Only a move that was made, with the helper in place and in sight, can have been let down.
    fn withheld(&self, promise: Promise, by: ProvinceId, from: ProvinceId, to: ProvinceId) -> bool {
        let moved = self.marks_of(promise.to).any(|mark| {
            matches!(mark, Mark::Move { from: a, to: b, .. } if (a.province, b.province) == (from, to))
        });
        let helped = self.marks_of(promise.by).any(
            |mark| matches!(*mark, Mark::Support { from: a, to: b, .. } if (a, b) == (from, to)),
        );
        let sees = |board: &BoardView, at| board.sight.as_ref().is_none_or(|it| it.contains(&at));
        let in_sight = [from, to].iter().all(|&at| sees(self.before, at) || sees(self.after, at));
        moved && !helped && in_sight && self.before.has_unit(promise.by, by)
    }
}

/// Where a mark shows a unit going, or trying to.
fn entry(mark: &Mark) -> Option<ProvinceId> {
    match mark {
        Mark::Move { to, .. } | Mark::Retreat { to, .. } => Some(to.province),
        Mark::Note { at, text } if text == "arrived" || text == "bounce" => Some(*at),
        _ => None,
    }
}
