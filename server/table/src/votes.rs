//! Votes to pause, resume, extend, slow down, draw or concede.
//!
//! The voters are the people still in the game who are at their seats. Bots go along with them
//! about the clock, and vote for themselves on ending the game. An abandoned seat blocks nothing.

use std::collections::BTreeSet;

use brink_protocol::{EndingKind, Motion, Pace, Refused, SeatId, Tally};
use brink_rules::Question;

use crate::Table;
use crate::saved::PausedBy;
use crate::saved::{Holder, Presence};
use crate::settings::SMALL_TABLE;

impl Table {
    pub(crate) fn vote(&mut self, seat: SeatId, motion: Motion, yes: bool) -> Result<(), Refused> {
        self.in_play()?;
        let survivors = self.latest().position.survivors();
        if !survivors.contains(&seat) {
            return Err(Refused::forbidden("Only those still in the game vote"));
        }
        if yes {
            self.in_order(seat, motion, &survivors)?;
        }
        self.come_home(seat);
        let (bots, people): (Vec<SeatId>, Vec<SeatId>) =
            self.voters(survivors, motion).into_iter().partition(|&seat| self.is_bot(seat));
        let willing = |&bot: &SeatId| self.bot_agrees(bot, Question::Motion(motion));
        let willing: Vec<SeatId> = bots.iter().copied().filter(willing).collect();
        let votes = &mut self.saved.votes;
        if !votes.iter().any(|(known, _)| *known == motion) {
            votes.push((motion, BTreeSet::new()));
        }
        for (_, ayes) in votes.iter_mut().filter(|(known, _)| *known == motion) {
            if yes {
                ayes.insert(seat)
            } else {
                ayes.remove(&seat)
            };
            // Bots answer a motion, and never keep one alive.
            ayes.retain(|aye| !bots.contains(aye));
            if people.iter().any(|person| ayes.contains(person)) {
                ayes.extend(&willing);
            }
        }
        votes.retain(|(_, ayes)| !ayes.is_empty());
        self.touch();
        Ok(())
    }

    fn in_order(&self, seat: SeatId, motion: Motion, survivors: &[SeatId]) -> Result<(), Refused> {
        let paused = self.saved.pause.is_some();
        let decreed =
            self.saved.pause.as_ref().is_some_and(|pause| pause.by == PausedBy::GameMaster);
        let fault = match motion {
            Motion::Pause if paused => "The game is already paused",
            Motion::Pause if self.pause_budget_left().is_zero() => {
                "This table has used up its time for pauses"
            }
            Motion::Resume if !paused => "The game is not paused",
            Motion::Resume if decreed && self.saved.game_master => {
                "Only the game master can end this pause"
            }
            Motion::Extend if self.in_play()?.deadline.is_none() => {
                "There is no deadline to extend"
            }
            Motion::Slow if self.settings.pace == Pace::Slow => "This is already a slow game",
            Motion::Concede(to) if to == seat => "You cannot concede to yourself",
            Motion::Concede(to) if !survivors.contains(&to) => "That seat is not in the game",
            _ => return Ok(()),
        };
        Err(Refused::invalid(fault))
    }

    /// A bot's own seat, not one that it minds.
    fn is_bot(&self, seat: SeatId) -> bool {
        let seat = &self.saved.seats[seat.index()];
        matches!(seat.holder, Holder::Bot(_)) && seat.presence == Presence::Here
    }

    fn voters(&self, among: Vec<SeatId>, motion: Motion) -> Vec<SeatId> {
        let ends = matches!(motion, Motion::Draw | Motion::Concede(_));
        let votes = |seat: &SeatId| {
            (self.saved.seats[seat.index()].attendant().is_some() || ends && self.is_bot(*seat))
                && motion != Motion::Concede(*seat)
        };
        among.into_iter().filter(votes).collect()
    }

    fn needed(&self, motion: Motion, voters: usize) -> usize {
        let to_pause = if voters > SMALL_TABLE { (2 * voters).div_ceil(3) } else { voters };
        let needed = match motion {
            Motion::Pause | Motion::Extend => to_pause,
            // A pause lasts only while enough want it to have carried.
            Motion::Resume => voters - to_pause + 1,
            Motion::Slow | Motion::Draw | Motion::Concede(_) => voters,
        };
        needed.max(1)
    }

    pub(crate) fn tallies(&self) -> Vec<Tally> {
        let tally = |(motion, ayes): &(Motion, BTreeSet<SeatId>)| {
            let voters = self.voters(self.latest().position.survivors(), *motion);
            let refuses = |seat: &SeatId| self.is_bot(*seat) && !ayes.contains(seat);
            Tally {
                no: voters.iter().copied().filter(refuses).collect(),
                motion: *motion,
                needed: (*motion != Motion::Draw).then(|| self.needed(*motion, voters.len()) as u8),
                yes: voters.into_iter().filter(|seat| ayes.contains(seat)).collect(),
            }
        };
        self.saved.votes.iter().map(tally).filter(|tally| !tally.yes.is_empty()).collect()
    }

    fn carries(&self, motion: Motion, ayes: &BTreeSet<SeatId>) -> bool {
        let position = &self.latest().position;
        let among = match motion {
            Motion::Draw => position.contenders(),
            Motion::Concede(to) if !position.contenders().contains(&to) => return false,
            _ => position.survivors(),
        };
        let voters = self.voters(among, motion);
        voters.iter().filter(|seat| ayes.contains(seat)).count()
            >= self.needed(motion, voters.len())
    }

    /// Also runs when a voter drops out, since that can carry a motion.
    pub(crate) fn carry_votes(&mut self) {
        while let Some(index) =
            self.saved.votes.iter().position(|(motion, ayes)| self.carries(*motion, ayes))
        {
            match self.saved.votes.remove(index).0 {
                Motion::Pause => self.pause(
                    self.pause_budget_left(),
                    "The players have voted to pause.",
                    PausedBy::Vote,
                ),
                Motion::Resume => self.resume("The players have ended the pause."),
                Motion::Extend => self.extend("The players have voted to extend the deadline."),
                Motion::Slow => self.turn_slow("The players have voted to make this a slow game."),
                Motion::Draw => {
                    let sharers = self.latest().position.contenders();
                    self.end(EndingKind::Draw, sharers, "The players agreed to a draw.".to_owned());
                }
                Motion::Concede(to) => {
                    let reason = format!("The players conceded to {}.", self.seat_name(to));
                    self.end(EndingKind::Victory, vec![to], reason);
                }
            }
            self.touch();
        }
    }
}
