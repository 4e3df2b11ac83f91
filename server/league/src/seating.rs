//! Seats a round so that powers and opponents repeat as little as possible.

use rand::Rng;
use rand::seq::SliceRandom;

/// By seat: an entrant's number, or none for a bot.
pub(crate) type Seats = Vec<Option<usize>>;

/// The budget of the search, in swaps tried.
const SWAPS: u32 = 400_000;
/// A swap that adds one repeat is kept once in so many, to get out of dead ends.
const DARING: u32 = 200;

/// How often each entrant has met each other one, and has had each seat.
pub(crate) struct History {
    met: Vec<Vec<i32>>,
    sat: Vec<Vec<i32>>,
    seats: usize,
}

impl History {
    pub fn of<'a>(boards: impl Iterator<Item = &'a Seats>, entrants: usize, seats: usize) -> Self {
        let (mut met, mut sat) =
            (vec![vec![0; entrants]; entrants], vec![vec![0; seats]; entrants]);
        for board in boards {
            for (seat, who) in
                board.iter().enumerate().filter_map(|(seat, who)| Some((seat, (*who)?)))
            {
                sat[who][seat] += 1;
                board.iter().flatten().filter(|&&it| it != who).for_each(|&it| met[who][it] += 1);
            }
        }
        Self { met, sat, seats }
    }

    /// What the person in one place repeats. Places run through the boards.
    fn repeats(&self, places: &Seats, place: usize) -> i32 {
        let Some(who) = places[place] else { return 0 };
        let seat = place % self.seats;
        let board = &places[place - seat..][..self.seats];
        self.sat[who][seat] + board.iter().flatten().map(|&it| self.met[who][it]).sum::<i32>()
    }

    /// As few boards as hold everyone, with the bots shared out evenly.
    pub fn seat(&self, mut people: Vec<usize>, dice: &mut impl Rng) -> Vec<Seats> {
        people.shuffle(dice);
        let boards = people.len().div_ceil(self.seats);
        let mut places = vec![None; boards * self.seats];
        for (nth, who) in people.into_iter().enumerate() {
            places[nth % boards * self.seats + nth / boards] = Some(who);
        }
        places.chunks_mut(self.seats).for_each(|board| board.shuffle(dice));
        self.improve(places, dice).chunks(self.seats).map(<[_]>::to_vec).collect()
    }

    fn improve(&self, mut places: Seats, dice: &mut impl Rng) -> Seats {
        let (mut best, mut above_best) = (places.clone(), 0);
        let is_perfect = |places: &Seats| (0..places.len()).all(|it| self.repeats(places, it) == 0);
        for _ in 0..if is_perfect(&places) { 0 } else { SWAPS } {
            let [a, b] = [(); 2].map(|()| dice.random_range(0..places.len()));
            if a / self.seats != b / self.seats && places[a].is_some() != places[b].is_some() {
                continue;
            }
            let before = self.repeats(&places, a) + self.repeats(&places, b);
            places.swap(a, b);
            let change = self.repeats(&places, a) + self.repeats(&places, b) - before;
            if !(0..change).all(|_| dice.random_ratio(1, DARING)) {
                places.swap(a, b);
                continue;
            }
            above_best += change;
            if above_best < 0 {
                (best, above_best) = (places.clone(), 0);
                if is_perfect(&best) {
                    break;
                }
            }
        }
        best
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    fn rounds(people: usize, seed: u64) -> Vec<Seats> {
        let (mut boards, dice) = (Vec::new(), &mut rand::rngs::StdRng::seed_from_u64(seed));
        for _ in 0..3 {
            boards.extend(History::of(boards.iter(), people, 7).seat((0..people).collect(), dice));
        }
        boards
    }

    #[test]
    fn among_49_over_three_rounds_nobody_repeats_a_power_or_an_opponent() {
        for seed in 0..20 {
            let History { met, sat, .. } = History::of(rounds(49, seed).iter(), 49, 7);
            assert!(met.iter().chain(&sat).flatten().all(|&it| it <= 1), "seed {seed}");
            assert!(sat.iter().all(|it| it.iter().sum::<i32>() == 3));
        }
    }

    #[test]
    fn bots_are_shared_out_and_powers_still_do_not_repeat() {
        let boards = rounds(23, 0);
        assert!(boards.iter().all(|it| (5..=6).contains(&it.iter().flatten().count())));
        assert!(History::of(boards.iter(), 23, 7).sat.iter().flatten().all(|&it| it <= 1));
    }
}
