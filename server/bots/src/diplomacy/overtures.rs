//! What a bot proposes, threatens and protests as a season opens.

use brink_maps::ProvinceId;
use brink_protocol::{Clause, Duty, SeatId};
use brink_rules::Speech;
use rand::Rng;
use rand::seq::IndexedRandom;

use super::{Attitude, Stance};

/// One party's move, with the other's support.
#[derive(Clone, Copy)]
pub(super) struct Assault {
    pub helper: SeatId,
    pub by: ProvinceId,
    pub from: ProvinceId,
    pub to: ProvinceId,
}

impl Assault {
    pub fn clause(self) -> Clause {
        let Self { helper, by, from, to } = self;
        Clause::new(helper, Duty::Support { by, from, to })
    }
}

impl Stance<'_> {
    /// At most one speech for each seat, and for a bot only offers.
    pub(super) fn overtures(&self) -> Vec<Speech> {
        let others = self.outlook(self.seat).rivals().collect::<Vec<_>>().into_iter();
        let mut speeches = Vec::new();
        for other in others {
            let mut offers = self.offers_to(other);
            if !self.briefing.people.contains(&other) {
                speeches.extend(offers.into_iter().take(2));
                continue;
            }
            offers.push(self.remark(other));
            // So that a person does not hear the same thing every season.
            let mut dice = self.dice(other);
            for speech in offers.iter_mut().filter(|it| it.weight > 0) {
                speech.weight += dice.random_range(0..8);
            }
            speeches.extend(offers.into_iter().max_by_key(|it| it.weight));
        }
        speeches
    }

    /// The best first.
    pub(super) fn offers_to(&self, other: SeatId) -> Vec<Speech> {
        if matches!(self.attitude(other), Attitude::Hostile | Attitude::Vengeful) {
            return Vec::new();
        }
        let mut offers = self.favours(other);
        if self.neighbours.contains(&other) && self.board.is_some() {
            offers.extend(self.joint_assault(other));
            offers.extend(self.peace(other));
            if self.briefing.people.contains(&other) {
                offers.extend(self.joint_war(other));
                offers.extend(self.buffer(other));
            }
        }
        let is_new = |it: &Speech| {
            !self.pacts_for(other).any(|pact| pact.is_open() && pact.says(&it.clauses))
        };
        offers.retain(is_new);
        offers.sort_by_key(|it| std::cmp::Reverse(it.weight));
        offers
    }

    pub(super) fn mutual(&self, other: SeatId, duty: Duty) -> [Clause; 2] {
        [other, self.seat].map(|by| Clause::new(by, duty))
    }

    pub(super) fn place(&self, id: ProvinceId) -> &str {
        self.map().and_then(|map| map.province(id)).map_or("", |province| &province.name)
    }

    fn peace(&self, other: SeatId) -> Option<Speech> {
        let target = self.name(self.target?);
        let (text, turns) = match self.menace {
            Some(menace) => {
                let size = self.score(menace);
                (format!("{target} has {size} centres, and wins if we quarrel."), 2)
            }
            None if self.friend == Some(other) => {
                (format!("My quarrel is with {target}, not you."), self.temperament.longest_deal())
            }
            None => return None,
        };
        Some(Speech::new(other, 8, text).offering(self.mutual(other, Duty::Peace), turns))
    }

    /// How many of a seat's units could move or support into a province.
    fn reaching(&self, seat: SeatId, province: ProvinceId) -> usize {
        let (Some(board), Some(map)) = (&self.board, self.map()) else { return 0 };
        let reaches = |&unit: &_| map.steps(unit).any(|step| step.province == province);
        board.units_of(seat).filter(reaches).count()
    }

    /// Every move of one party's that the other could support, with units that no deal has claimed.
    pub(super) fn assaults(&self, other: SeatId) -> Vec<Assault> {
        let (Some(board), Some(map), false) = (&self.board, self.map(), self.foggy) else {
            return Vec::new();
        };
        let mut found = Vec::new();
        for (mover, helper) in [(self.seat, other), (other, self.seat)] {
            for (unit, aide) in board
                .units_of(mover)
                .flat_map(|it| board.units_of(helper).map(move |aide| (it, aide)))
            {
                let goals = map.steps(unit).map(|step| step.province);
                let shared = goals.filter(|&to| map.steps(aide).any(|step| step.province == to));
                let (by, from) = (aide.province(), unit.province());
                found.extend(shared.map(|to| Assault { helper, by, from, to }));
            }
        }
        found.retain(|it| !self.is_claimed(other, [it.by, it.from, it.to]));
        found
    }

    pub(super) fn is_claimed(&self, other: SeatId, places: [ProvinceId; 3]) -> bool {
        let mut clauses = self.pacts_for(other).flat_map(|pact| pact.in_force());
        clauses.any(|(clause, _)| match clause.duty {
            Duty::Support { by, from, to } => [by, from, to].iter().any(|it| places.contains(it)),
            _ => false,
        })
    }

    fn joint_assault(&self, other: SeatId) -> Option<Speech> {
        let (target, board, map) = (self.target?, self.board.as_ref()?, self.map()?);
        // The two of them against the unit there and half of those that could help it.
        let edge = |it: &Assault| {
            let attackers = self.reaching(self.seat, it.to) + self.reaching(other, it.to);
            let defence =
                2 * usize::from(board.has_unit(target, it.to)) + self.reaching(target, it.to);
            (2 * attackers).saturating_sub(defence) * usize::from(defence > 0)
        };
        let is_prize = |it: &Assault| {
            let ours = [self.seat, other].iter().any(|&seat| board.is_held_by(seat, it.to));
            board.is_held_by(target, it.to) && !ours && (map[it.to].centre || self.menace.is_some())
        };
        let mut assaults = self.assaults(other);
        assaults.retain(|it| is_prize(it) && edge(it) > 0);
        let best = *assaults.choose_weighted(&mut self.dice(other), edge).ok()?;
        let (goal, target) = (self.place(best.to), self.name(target));
        let text = match best.helper == other {
            true => format!("With your support I can take {goal} from {target}."),
            false => format!("You can take {goal} from {target} if I back you."),
        };
        Some(Speech::new(other, 12, text).offering([best.clause()], 1))
    }

    /// Whether a seat has a unit beside one of another's centres. In a game of goes, where the
    /// board changes before it can act, it never has.
    pub(super) fn can_attack(&self, by: SeatId, seat: SeatId) -> bool {
        let sealed = !crate::has_goes(self.briefing.rules);
        self.board.as_ref().filter(|_| sealed && !self.foggy).is_some_and(|board| {
            let mut centres = board.owners.keys().filter(|&&centre| board.owns(seat, centre));
            centres.any(|&centre| self.reaching(by, centre) > 0)
        })
    }

    fn joint_war(&self, other: SeatId) -> Option<Speech> {
        let seat = self
            .target
            .filter(|&it| self.can_attack(self.seat, it) && self.can_attack(other, it))?;
        let text = format!("{} cannot hold two fronts.", self.name(seat));
        Some(Speech::new(other, 7, text).offering(self.mutual(other, Duty::Attack { seat }), 2))
    }

    fn buffer(&self, other: SeatId) -> Option<Speech> {
        let (board, map) = (self.board.as_ref()?, self.map()?);
        let is_empty = |at| board.units.iter().all(|piece| piece.unit.province() != at);
        let steps =
            board.units_of(self.seat).flat_map(|unit| map.steps(unit)).map(|it| it.province);
        let guards = |seat, at: ProvinceId| map[at].borders.iter().any(|&it| board.owns(seat, it));
        let between = steps.filter(|&at| {
            !map[at].centre
                && is_empty(at)
                && self.reaching(other, at) > 0
                && guards(other, at)
                && guards(self.seat, at)
        });
        let province = *between.collect::<Vec<_>>().choose(&mut self.dice(other))?;
        let text = format!("A unit in {} would alarm us both.", self.place(province));
        Some(
            Speech::new(other, 5, text).offering(self.mutual(other, Duty::StayOut { province }), 2),
        )
    }

    /// Words with no offer.
    fn remark(&self, other: SeatId) -> Speech {
        let (weight, text) = if let Some(protest) = self.protest(other) {
            (9, protest)
        } else if let Some(home) = self.homes_held_by(other).next() {
            (5, format!("{} is mine, and I mean to have it back.", self.place(home)))
        } else if self.menace == Some(other) {
            (6, "You are too far ahead. Expect no favours from me.".to_owned())
        } else if self.target == Some(other) {
            (4, self.threat(other))
        } else if let Some(target) = self.target {
            (0, format!("My eye is on {}. Keep yours there too.", self.name(target)))
        } else {
            (0, "I have no quarrel with you.".to_owned())
        };
        // Nobody wants to be threatened in every season.
        let is_due = weight > 6 || self.dice(other).random_ratio(1, 3);
        Speech::new(other, if is_due { weight } else { 0 }, text)
    }

    /// It names the centre that most of its units can reach.
    fn threat(&self, other: SeatId) -> String {
        let centres = self
            .board
            .iter()
            .flat_map(|board| board.owners.keys().filter(move |&&it| board.owns(other, it)));
        let pressed =
            centres.map(|&it| (self.reaching(self.seat, it), it)).max().filter(|it| it.0 > 0);
        match pressed.map(|(units, centre)| (units, self.place(centre))) {
            Some((1, centre)) => format!("I have my eye on {centre}."),
            Some((_, centre)) => format!("You cannot hold {centre} for ever."),
            None => "You are in my way, and I am coming for you.".to_owned(),
        }
    }
}
