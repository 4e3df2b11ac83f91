//! A tournament as a state machine. It holds who sat where; the scores are in the games' results.

use brink_protocol::tournament::{Format, Summary};
use brink_protocol::{Refused, TableId, Time};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

use crate::seating::{History, Seats};
use crate::{Facts, Player};

const ENTRANTS: usize = 256;
const CORRECTIONS: usize = 200;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Entrant {
    pub player: Player,
    /// How many rounds had been seated when they last checked in.
    pub checked_in: Option<usize>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Board {
    pub table: TableId,
    pub top: bool,
    pub seats: Seats,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Round {
    pub boards: Vec<Board>,
    pub byes: Vec<usize>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Correction {
    pub at: Time,
    pub entrant: usize,
    pub round: usize,
    pub points: f64,
    pub reason: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Tournament {
    pub id: TableId,
    pub director: Player,
    pub format: Format,
    /// Whether the latest round's tables have all been made. A restart makes the rest.
    pub opened: bool,
    /// Whether the last result is in.
    pub over: bool,
    pub(crate) titles: Vec<String>,
    pub(crate) entrants: Vec<Entrant>,
    pub(crate) rounds: Vec<Round>,
    pub(crate) corrections: Vec<Correction>,
    pub(crate) called_off: Option<(Player, Time)>,
}

impl Tournament {
    /// `titles` are those of a board's seats.
    pub fn new(id: TableId, director: Player, format: Format, titles: Vec<String>) -> Self {
        let (entrants, rounds, corrections) = Default::default();
        Self {
            id,
            director,
            format,
            opened: true,
            over: false,
            titles,
            entrants,
            rounds,
            corrections,
            called_off: None,
        }
    }

    pub fn players(&self) -> impl Iterator<Item = Player> {
        self.entrants.iter().map(|it| it.player)
    }

    pub fn tables(&self) -> impl DoubleEndedIterator<Item = TableId> {
        self.rounds.iter().flat_map(|round| &round.boards).map(|board| board.table)
    }

    /// At one board.
    pub fn seats(&self) -> usize {
        self.titles.len()
    }

    pub fn rounds_seated(&self) -> usize {
        self.rounds.len()
    }

    /// The latest round's tables, each with its players by seat.
    pub fn latest_boards(&self) -> Vec<(TableId, Vec<Option<Player>>)> {
        let players =
            |seats: &Seats| seats.iter().map(|it| it.map(|it| self.entrants[it].player)).collect();
        let boards = self.rounds.last().into_iter().flat_map(|round| &round.boards);
        boards.map(|board| (board.table, players(&board.seats))).collect()
    }

    /// When the next round is due, if there is one.
    pub fn next_round(&self) -> Option<Time> {
        self.format.rounds.get(self.rounds.len()).copied().filter(|_| self.called_off.is_none())
    }

    /// From when it needs looking at.
    pub fn wake(&self) -> Option<Time> {
        (!self.over).then(|| self.next_round().filter(|_| self.opened).unwrap_or(Time(0)))
    }

    pub fn summary(&self, director: String) -> Summary {
        let (entrants, seated) = (self.entrants.len() as u32, self.rounds.len() as u8);
        Summary {
            id: self.id,
            format: self.format.clone(),
            director,
            entrants,
            seated,
            over: self.over,
        }
    }

    fn number_of(&self, player: Player) -> Result<usize, Refused> {
        let number = self.players().position(|it| it == player);
        number.ok_or_else(|| Refused::invalid("That player has not registered"))
    }

    fn has_a_round_left(&self) -> Result<(), Refused> {
        let over = || Refused::new(Refused::LATE, "This tournament has no round left to seat");
        self.next_round().map(drop).ok_or_else(over)
    }

    /// Someone who withdraws after the first round stays in the standings.
    pub fn register(&mut self, player: Player, yes: bool) -> Result<(), Refused> {
        self.has_a_round_left()?;
        match (self.number_of(player), yes) {
            (Err(_), true) if self.entrants.len() >= ENTRANTS => {
                return Err(Refused::new(
                    Refused::LIMIT,
                    format!("A tournament takes {ENTRANTS} players"),
                ));
            }
            (Err(_), true) => self.entrants.push(Entrant { player, checked_in: None }),
            (Ok(number), false) if self.rounds.is_empty() => drop(self.entrants.remove(number)),
            (Ok(number), false) => self.entrants[number].checked_in = None,
            _ => {}
        }
        Ok(())
    }

    pub fn check_in(&mut self, player: Player, yes: bool) -> Result<(), Refused> {
        self.has_a_round_left()?;
        let number = self.number_of(player)?;
        self.entrants[number].checked_in = yes.then_some(self.rounds.len());
        Ok(())
    }

    pub fn correct(
        &mut self,
        player: Player,
        (round, points): (usize, f64),
        reason: String,
        at: Time,
    ) -> Result<(), Refused> {
        let entrant = self.number_of(player)?;
        if round >= self.rounds.len() {
            return Err(Refused::invalid("That round has not been seated"));
        } else if !(-1000.0..=1000.0).contains(&points) {
            return Err(Refused::invalid("A score is from -1000 to 1000"));
        } else if self.corrections.len() >= CORRECTIONS {
            return Err(Refused::new(
                Refused::LIMIT,
                format!("A tournament takes {CORRECTIONS} corrections"),
            ));
        }
        let last = self.corrections.iter().rfind(|it| (it.entrant, it.round) == (entrant, round));
        // The same again is a retry.
        if last.is_none_or(|it| (it.points, &it.reason) != (points, &reason)) {
            self.corrections.push(Correction { at, entrant, round, points, reason });
        }
        Ok(())
    }

    pub fn call_off(&mut self, by: Player, now: Time) {
        self.called_off = self.called_off.or(self.next_round().map(|_| (by, now)));
    }

    /// Seats those who have checked in, but for any whom the server no longer has.
    pub fn seat_next_round(&mut self, facts: &Facts, seed: [u8; 32]) -> Result<(), Refused> {
        self.has_a_round_left()?;
        let (dice, size) = (&mut rand::rngs::StdRng::from_seed(seed), self.titles.len());
        let mut people = self.ranking(facts);
        people.retain(|&it| {
            self.is_checked_in(it, facts) && !facts.barred.contains(&self.entrants[it].player)
        });
        let is_final = !self.rounds.is_empty() && self.rounds.len() + 1 == self.format.rounds.len();
        let finalists = if is_final && self.format.top_board { size.min(people.len()) } else { 0 };
        let mut rest = people.split_off(finalists);

        rest.shuffle(dice);
        rest.sort_by_key(|who| self.rounds.iter().filter(|it| it.byes.contains(who)).count());
        let spare =
            if self.format.byes && finalists + rest.len() > size { rest.len() % size } else { 0 };
        let byes = rest.drain(..spare).collect();

        let earlier = self.rounds.iter().flat_map(|round| &round.boards).map(|board| &board.seats);
        let history = History::of(earlier, self.entrants.len(), size);
        let mut boards = Vec::new();
        for (top, group) in [(true, people), (false, rest)] {
            for seats in history.seat(group, dice) {
                boards.push(Board {
                    table: TableId::derive(&dice.random::<[u8; 32]>()),
                    top,
                    seats,
                });
            }
        }
        self.rounds.push(Round { boards, byes });
        self.opened = false;
        Ok(())
    }
}
