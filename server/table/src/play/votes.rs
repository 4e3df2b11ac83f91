//! Votes to pause, resume, extend, slow down, draw or concede.
//!
//! The voters are the people still in the game who are at their seats. Bots go along with them
//! about the clock, and vote for themselves on ending the game. An abandoned seat blocks nothing.

use std::collections::BTreeSet;

use brink_protocol::{Motion, SeatId, TableSettings, Tally};
use serde::{Deserialize, Serialize};

use super::Played;
use crate::seating::Seating;
use crate::stored::{Tracked, part};

/// Who has a vote just now.
#[derive(Clone, Copy)]
pub(crate) struct Electorate<'a> {
    pub seating: &'a Seating,
    pub latest: &'a Played,
}

impl Electorate<'_> {
    fn voters(self, among: &[SeatId], motion: Motion) -> Vec<SeatId> {
        let ends = matches!(motion, Motion::Draw | Motion::Concede(_));
        let votes = |id: &SeatId| {
            let seat = self.seating.seat(*id);
            (seat.attendant().is_some() || ends && seat.is_bots()) && motion != Motion::Concede(*id)
        };
        among.iter().copied().filter(votes).collect()
    }

    /// The server's bots that have a vote on it.
    pub fn bots(self, motion: Motion) -> Vec<SeatId> {
        let mut voters = self.voters(&self.latest.survivors, motion);
        voters.retain(|&seat| self.seating.seat(seat).is_bots());
        voters
    }

    fn carries(self, motion: Motion, ayes: &BTreeSet<SeatId>) -> bool {
        let position = &self.latest.position;
        let voters = match motion {
            Motion::Draw => self.voters(&position.contenders(), motion),
            Motion::Concede(to) if !position.contenders().contains(&to) => return false,
            _ => self.voters(&self.latest.survivors, motion),
        };
        voters.iter().filter(|seat| ayes.contains(seat)).count() >= needed(motion, voters.len())
    }
}

fn needed(motion: Motion, voters: usize) -> usize {
    let many = voters > TableSettings::SMALL_TABLE;
    let to_pause = if many { (2 * voters).div_ceil(3) } else { voters };
    let needed = match motion {
        Motion::Pause | Motion::Extend => to_pause,
        // A pause lasts only while enough want it to have carried.
        Motion::Resume => voters - to_pause + 1,
        Motion::Slow | Motion::Draw | Motion::Concede(_) => voters,
    };
    needed.max(1)
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Votes {
    /// In the order proposed, each with those in favour.
    motions: Tracked<Vec<(Motion, BTreeSet<SeatId>)>>,
}

part!(Votes { motions });

impl Votes {
    /// A person's vote, with the bots that are `willing`. Bots answer a motion, and never keep one
    /// alive.
    pub fn cast(
        &mut self,
        electorate: Electorate<'_>,
        seat: SeatId,
        motion: Motion,
        yes: bool,
        willing: &[SeatId],
    ) {
        let mut motions = self.motions.clone();
        let index = motions.iter().position(|(known, _)| *known == motion).unwrap_or_else(|| {
            motions.push((motion, BTreeSet::new()));
            motions.len() - 1
        });
        let ayes = &mut motions[index].1;
        ayes.retain(|&aye| aye != seat && !electorate.seating.seat(aye).is_bots());
        ayes.extend(yes.then_some(seat));
        if electorate
            .voters(&electorate.latest.survivors, motion)
            .iter()
            .any(|it| ayes.contains(it))
        {
            ayes.extend(willing);
        }
        motions.retain(|(_, ayes)| !ayes.is_empty());
        self.motions.set(motions);
    }

    pub fn tallies(&self, electorate: Electorate<'_>) -> Vec<Tally> {
        let tally = |&(motion, ref ayes): &(Motion, BTreeSet<SeatId>)| {
            let voters = electorate.voters(&electorate.latest.survivors, motion);
            Tally {
                motion,
                no: electorate.bots(motion).into_iter().filter(|bot| !ayes.contains(bot)).collect(),
                needed: (motion != Motion::Draw).then(|| needed(motion, voters.len()) as u8),
                yes: voters.into_iter().filter(|seat| ayes.contains(seat)).collect(),
            }
        };
        self.motions.iter().map(tally).filter(|tally| !tally.yes.is_empty()).collect()
    }

    /// Removes a motion that has enough votes.
    pub fn take_carried(&mut self, electorate: Electorate<'_>) -> Option<Motion> {
        let carried = self.motions.iter().position(|(it, ayes)| electorate.carries(*it, ayes))?;
        Some(self.motions.edit().remove(carried).0)
    }

    /// Whether every person with a vote on a draw is for it. Ask once it has failed to carry.
    pub fn only_bots_play_on(&self, electorate: Electorate<'_>) -> bool {
        self.motions.iter().filter(|(motion, _)| *motion == Motion::Draw).any(|(_, ayes)| {
            let mut people = electorate.latest.position.contenders();
            people.retain(|&seat| electorate.seating.seat(seat).attendant().is_some());
            !people.is_empty() && people.iter().all(|seat| ayes.contains(seat))
        })
    }

    pub fn drop_motions(&mut self, lapses: impl Fn(Motion) -> bool) {
        if self.motions.iter().any(|(motion, _)| lapses(*motion)) {
            self.motions.edit().retain(|(motion, _)| !lapses(*motion));
        }
    }

    pub fn drop_voter(&mut self, seat: SeatId) {
        for (_, ayes) in self.motions.edit() {
            ayes.remove(&seat);
        }
    }
}
