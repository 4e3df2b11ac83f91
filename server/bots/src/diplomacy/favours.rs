//! The deals that one game alone has: joint targets, loans, votes and technology.

use brink_maps::{Phase, PowerId};
use brink_protocol::games::cities::{CitiesView, CityId};
use brink_protocol::games::nd1::Nd1View;
use brink_protocol::games::nwo::{NwoView, Trio};
use brink_protocol::{Clause, Duty, SeatId};
use brink_rules::Speech;

use super::Stance;

/// In credits.
pub(super) const PRICE_OF_A_VOTE: u8 = 2;

impl Stance<'_> {
    pub(super) fn favours(&self, other: SeatId) -> Vec<Speech> {
        let all =
            [self.joint_target(other), self.truce(other), self.loan(other), self.canvass(other)];
        all.into_iter().flatten().collect()
    }

    pub(super) fn cities(&self) -> Option<std::sync::Arc<CitiesView>> {
        self.briefing.view.open().ok()
    }

    /// It fired nothing in a turn when others did.
    pub(super) fn is_hoarding(&self, seat: SeatId) -> bool {
        self.cities().is_some_and(|view| {
            !view.strikes.is_empty() && view.strikes.iter().all(|strike| strike.by != seat)
        })
    }

    /// Both fire half of what the smaller builds.
    pub(super) fn volley(&self, other: SeatId, city: CityId) -> [Clause; 2] {
        let nukes = self.score(self.seat).min(self.score(other)).div_ceil(2) as u8;
        self.mutual(other, Duty::Fire { city, nukes })
    }

    pub(super) fn weakest_city(&self, of: SeatId) -> Option<CityId> {
        let view = self.cities()?;
        view.standing(of).max_by_key(|&id| view.city(id).map(|city| city.hits))
    }

    fn joint_target(&self, other: SeatId) -> Option<Speech> {
        let target = self
            .target
            .filter(|_| self.friend == Some(other) || self.briefing.people.contains(&other))?;
        let city = self.weakest_city(target)?;
        let text = format!("{} cannot stop us both.", self.name(target));
        Some(Speech::new(other, 8, text).offering(self.volley(other, city), 1))
    }

    fn truce(&self, other: SeatId) -> Option<Speech> {
        self.cities().filter(|_| self.friend == Some(other) && !self.is_hoarding(other))?;
        let text = format!("Our nukes are better spent on {}.", self.name(self.target?));
        Some(Speech::new(other, 9, text).offering(self.mutual(other, Duty::NoFirstStrike), 2))
    }

    pub(super) fn protest(&self, other: SeatId) -> Option<String> {
        if let Some(view) = self.cities() {
            let strike =
                view.strikes.iter().find(|it| it.by == other && it.at.nation == self.seat)?;
            return Some(format!("You fired at {}. I shall answer.", view.city(strike.at)?.name));
        }
        let view = self.briefing.view.open::<NwoView>().ok()?;
        let struck = view.nations.get(self.seat.index())?.struck_by.contains(&self.power(other)?);
        struck.then(|| "You fired on my people, and shall never have my vote.".to_owned())
    }

    fn power(&self, seat: SeatId) -> Option<PowerId> {
        self.board.as_ref()?.powers.iter().find(|it| it.seat == Some(seat)).map(|it| it.id)
    }

    /// What everyone can see that it has to lend.
    pub(super) fn purse(&self) -> u32 {
        let view = self.briefing.view.open::<Nd1View>().ok().filter(|it| !it.opening);
        view.and_then(|it| it.credits.get(&self.power(self.seat)?).copied()).unwrap_or(0)
    }

    fn loan(&self, other: SeatId) -> Option<Speech> {
        let credits = self.purse().min(2) as u8;
        let seat = self.target.filter(|&it| {
            credits > 0
                && (self.friend == Some(other) || self.menace.is_some())
                && self.can_attack(other, it)
        })?;
        let text = format!("I will pay to see {} attacked.", self.name(seat));
        let clauses = [
            Clause::new(self.seat, Duty::Lend { credits }),
            Clause::new(other, Duty::Attack { seat }),
        ];
        Some(Speech::new(other, 9, text).offering(clauses, 2))
    }

    /// The coalition on this spring's ballot that a seat is in, and that needs fewest votes.
    pub(super) fn coalition_of(&self, seat: SeatId) -> Option<Trio> {
        let (view, power) = (self.briefing.view.open::<NwoView>().ok()?, self.power(seat)?);
        let own = view.coalitions.iter().filter(|it| it.members.contains(&power));
        own.min_by_key(|it| it.needs).map(|it| it.members)
    }

    /// Whether a coalition has the bot in it, and whether it has one of the bot's enemies.
    pub(super) fn view_of(&self, members: Trio) -> (bool, bool) {
        let has = |seat: SeatId| self.power(seat).is_some_and(|it| members.contains(&it));
        let mut seats = SeatId::all(self.briefing.names.len());
        let is_foe = |seat| self.target == Some(seat) || self.protest(seat).is_some();
        (has(self.seat), seats.any(|seat| has(seat) && is_foe(seat)))
    }

    /// Technology for a neighbour's vote or, with no ballot, for a friend's peace.
    fn canvass(&self, other: SeatId) -> Option<Speech> {
        let view = self.briefing.view.open::<NwoView>().ok()?;
        let is_armed =
            |seat: SeatId| view.nations.get(seat.index()).is_some_and(|it| it.range.is_some());
        let is_spring = view.board.phase == Phase::spring(view.board.phase.year());
        if !is_spring || !self.neighbours.contains(&other) {
            return None;
        }
        let gift = Clause::new(self.seat, Duty::GiveTechnology);
        let can_give = is_armed(self.seat) && !is_armed(other) && self.friend == Some(other);
        let vote =
            |by, of| self.coalition_of(of).map(|members| Clause::new(by, Duty::Vote { members }));
        let in_return = vote(self.seat, other).filter(|_| {
            self.coalition_of(other).is_some_and(|it| self.view_of(it) == (false, false))
        });
        let (text, clauses) = match (vote(other, self.seat), in_return) {
            (Some(theirs), _) if can_give => {
                ("Your vote is worth the bomb to me.", vec![theirs, gift])
            }
            (Some(theirs), Some(mine)) => ("A vote for a vote.", vec![theirs, mine]),
            (None, _) if can_give => {
                let peace = self.mutual(other, Duty::Peace);
                (
                    "I would rather have an armed friend than a weak one.",
                    [&peace[..], &[gift]].concat(),
                )
            }
            _ => return None,
        };
        Some(Speech::new(other, 13, text).offering(clauses, 2))
    }
}
