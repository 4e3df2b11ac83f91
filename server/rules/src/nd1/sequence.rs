//! The sequence of play.

use std::collections::BTreeSet;

use brink_judge::Order;
use brink_maps::{PhaseKind, PowerId, ProvinceId};
use brink_protocol::Viewer;
use brink_protocol::games::nd1::Nd1View;

use super::{Missile, MissileId, Nd1, Nd1Event, Nd1Order, Nd1State, legal};
use crate::Game;
use crate::board::BoardEvent;

type ByPower<T> = Vec<(PowerId, T)>;
type Orders = [(PowerId, Nd1Order)];

impl Nd1State {
    pub(super) fn play(&mut self, orders: &Orders, events: &mut Vec<Nd1Event>) {
        let (unit_orders, orders) = self.sort_out(orders, events);
        self.name_capitals(&orders, events);
        if std::mem::take(&mut self.opening) {
            return;
        }
        self.promise_gifts(&orders);
        match self.board.phase.kind() {
            PhaseKind::Movement => {
                self.do_accounts(&orders, events);
                self.struck = self.launch(&orders, events);
                self.board.move_units(
                    &legal::conditions(self.struck.clone()),
                    &unit_orders,
                    events,
                );
                if self.board.open_retreats(events) {
                    return self.announce_gifts(events);
                }
            }
            PhaseKind::Retreats => {
                self.board.retreat_units(
                    &legal::conditions(self.struck.clone()),
                    &unit_orders,
                    events,
                );
            }
            PhaseKind::Adjustments => self.do_accounts(&orders, events),
        }
        self.land_strikes(events);
        self.hand_over_gifts(events);
        self.end_season(events);
    }

    /// Parts the orders for the judge from the game's own, and refuses the illegal among those.
    fn sort_out(
        &self,
        orders: &Orders,
        events: &mut Vec<Nd1Event>,
    ) -> (ByPower<Order>, ByPower<Nd1Order>) {
        let view = Nd1::view(self, Viewer::Everything);
        let (desk, mut unit_orders, mut own) = (Nd1::desk(&view), Vec::new(), Vec::new());
        let position = desk.position();
        for (power, order) in number_missiles(&view, orders) {
            match order {
                Nd1Order::Standard(order) if legal::is_for_the_judge(&view) => {
                    unit_orders.push((power, order))
                }
                _ => match legal::check(&view, &desk, &position, power, order) {
                    Ok(order) => own.push((power, order)),
                    Err(reason) => events.push(BoardEvent::refused(power, order, reason).into()),
                },
            }
        }
        (unit_orders, own)
    }

    /// Rules 7 to 9 and 26, and ruling 3.
    fn name_capitals(&mut self, orders: &Orders, events: &mut Vec<Nd1Event>) {
        for &(power, order) in orders {
            if let Nd1Order::Capital { at, .. } = order {
                self.capitals.insert(power, at);
                events.push(Nd1Event::Capital { power, at });
            }
        }
        for power in self.board.powers().filter(|_| self.board.phase.kind() == PhaseKind::Movement)
        {
            let usual = self.opening.then_some(self.board.map()[power].capital);
            if let (None, Some(at)) = (
                self.capitals.get(&power),
                usual.or(legal::default_capital(self.board.centres(power))),
            ) {
                self.capitals.insert(power, at);
                events.push(Nd1Event::Capital { power, at });
            }
        }
    }

    fn promise_gifts(&mut self, orders: &Orders) {
        for &(_, order) in orders {
            if let Nd1Order::Give { missile, to } = order
                && let Some(stack) = self.missiles.get_mut(&missile.at)
            {
                stack[index(missile)].promised = Some(to);
            }
        }
    }

    /// Rules 27 to 30. Takes the fired missiles off the board, and returns where they will land.
    fn launch(&mut self, orders: &Orders, events: &mut Vec<Nd1Event>) -> BTreeSet<ProvinceId> {
        let shot = |&(power, order): &(PowerId, Nd1Order)| match order {
            Nd1Order::Fire { missile, to } => {
                Some((missile.at, index(missile), to, power, missile))
            }
            _ => None,
        };
        let mut shots: Vec<_> = orders.iter().filter_map(shot).collect();
        shots.sort_by_key(|&(from, index, to, ..)| std::cmp::Reverse((from, index, to)));
        shots.dedup();
        let mut flights = Vec::new();
        for targets in shots.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
            if let &[(from, index, to, power, missile)] = targets {
                let fired = self.missiles.entry(from).or_default().remove(index);
                self.lose(fired, from, events);
                flights.push((from, to, power, missile.number));
            } else {
                events.extend(targets.iter().map(|&(_, _, to, power, missile)| {
                    let reason = "The missile was given two different targets";
                    BoardEvent::refused(power, Nd1Order::Fire { missile, to }, reason).into()
                }));
            }
        }
        self.missiles.retain(|_, stack| !stack.is_empty());
        flights.reverse();
        let mut struck = BTreeSet::new();
        for (rank, &(from, to, power, number)) in flights.iter().enumerate() {
            let ahead =
                flights[..rank].iter().filter(|other| (other.0, other.1) == (from, to)).count();
            let oncoming = flights.iter().filter(|other| (other.0, other.1) == (to, from)).count();
            if from != to && ahead < oncoming {
                events.push(Nd1Event::Collided { power, from, number, to });
            } else {
                events.push(Nd1Event::Fired { power, from, number, to });
                struck.insert(to);
            }
        }
        events.extend(struck.iter().map(|&at| Nd1Event::Strike { at }));
        struck
    }

    /// Accounts for a missile that has left the board.
    fn lose(&mut self, missile: Missile, at: ProvinceId, events: &mut Vec<Nd1Event>) {
        self.ledger.missiles -= 1;
        if let Some(to) = missile.promised {
            let gift = Nd1Order::Give { missile: MissileId { at, number: None }, to };
            events.push(Nd1Event::failed(
                missile.owner,
                gift,
                "The missile did not survive the season",
            ));
        }
    }

    fn announce_gifts(&self, events: &mut Vec<Nd1Event>) {
        for (&at, stack) in &self.missiles {
            let gift = |missile: &Missile| {
                Some(Nd1Event::Promised { power: missile.owner, at, to: missile.promised? })
            };
            events.extend(stack.iter().filter_map(gift));
        }
    }

    /// Rules 18 to 20, 24 and 25.
    fn land_strikes(&mut self, events: &mut Vec<Nd1Event>) {
        let struck = std::mem::take(&mut self.struck);
        for &at in &struck {
            events.extend(
                self.board.owners.get(&at).map(|&power| Nd1Event::Neutralised { power, at }),
            );
            for missile in self.missiles.remove(&at).unwrap_or_default() {
                self.lose(missile, at, events);
                events.push(Nd1Event::MissileDestroyed { power: missile.owner, at });
            }
        }
        self.board.blast(&struck, events);
    }

    /// Rule 16.
    fn hand_over_gifts(&mut self, events: &mut Vec<Nd1Event>) {
        for (&at, stack) in &mut self.missiles {
            for missile in stack {
                if let Some(to) = missile.promised {
                    events.push(Nd1Event::Given { power: missile.owner, at, to });
                    *missile = Missile::of(to);
                }
            }
        }
    }

    fn end_season(&mut self, events: &mut Vec<Nd1Event>) {
        if self.board.is_fall() {
            self.take_centres_and_missiles(events);
        }
        let lost =
            self.capitals.extract_if(.., |power, at| self.board.owners.get(at) != Some(power));
        events.extend(lost.map(|(power, at)| Nd1Event::CapitalLost { power, at }));
        // Rule 34 and ruling 10.
        let is_armed =
            |power| self.missiles.values().flatten().any(|missile| missile.owner == power);
        self.board.eliminate(is_armed, events);
        if self.board.is_fall() {
            self.board.end_as_standard();
            self.pay_income(events);
        }
        self.board.next_season(events);
    }

    /// Rule 33.
    fn take_centres_and_missiles(&mut self, events: &mut Vec<Nd1Event>) {
        let mut captures: Vec<BoardEvent> = Vec::new();
        self.board.take_centres(&mut captures);
        for capture in captures {
            if let BoardEvent::Captured { centre: at, by: power, .. } = capture {
                for missile in
                    self.missiles.get_mut(&at).into_iter().flatten().filter(|m| m.owner != power)
                {
                    *missile = Missile::of(power);
                    events.push(Nd1Event::MissileCaptured { power, at });
                }
            }
            events.push(capture.into());
        }
    }

    /// Rules 4, 7 and 10, and ruling 4.
    fn pay_income(&mut self, events: &mut Vec<Nd1Event>) {
        for power in self.board.powers() {
            let credits = self.board.centres(power).count() as u32
                + u32::from(self.capitals.contains_key(&power));
            if credits > 0 {
                *self.credits.entry(power).or_default() += credits;
                self.ledger.credits += u64::from(credits);
                events.push(Nd1Event::Income { power, credits });
            }
        }
    }
}

/// The position in its stack of a missile that has been checked.
fn index(missile: MissileId) -> usize {
    missile.number.map_or(0, |number| number as usize - 1)
}

/// Rule 17 asks which missile is meant. A case file need not say where there is no doubt: where a
/// power's orders with no number use up exactly the missiles that its other orders do not name.
fn number_missiles(view: &Nd1View, orders: &Orders) -> Vec<(PowerId, Nd1Order)> {
    let mut numbered = orders.to_vec();
    for (rank, (power, order)) in numbered.iter_mut().enumerate() {
        let (Nd1Order::Fire { missile, .. } | Nd1Order::Give { missile, .. }) = order else {
            continue;
        };
        let times_named = |orders: &Orders, number| {
            let named = Some(MissileId { number, ..*missile });
            orders.iter().filter(|(by, order)| by == power && order.missile() == named).count()
        };
        let mut free = legal::numbers_of(view, &[*power], missile.at);
        free.retain(|&number| times_named(orders, Some(number)) == 0);
        if missile.number.is_none() && times_named(orders, None) == free.len() {
            missile.number = Some(free[times_named(&orders[..rank], None)]);
        }
    }
    numbered
}
