//! The viewer's draft, and what each click would do to it.

use brink_protocol::games::cities::{CitiesView, CityId};
use brink_rules::Game;
use brink_rules::cities::{Cities, Order, Plan};

use crate::model::Ask;

pub(super) struct CityOrders<'a> {
    pub view: &'a CitiesView,
    pub orders: Vec<Order>,
    pub plan: Plan,
    /// Whether the viewer can change it.
    pub open: bool,
}

/// An order to give or withdraw, or why it cannot be done.
pub(super) type Change = Result<Ask, String>;

impl<'a> CityOrders<'a> {
    pub fn new(view: &'a CitiesView, standing: &[String], open: bool) -> Self {
        let orders = standing.iter().filter_map(|line| Cities::parse(view, line).ok());
        let orders: Vec<Order> = orders.collect();
        Self { view, plan: Plan::of(view, &orders), orders, open }
    }

    pub fn give(&self, order: Order) -> Change {
        let others = self.orders.iter().filter(|old| !Cities::replaces(&order, old));
        let checked = Cities::check(self.view, &others.copied().collect::<Vec<_>>(), &order);
        checked.map(|()| Ask::Order(order.to_string())).map_err(|refusal| refusal.0)
    }

    /// Sets an order's count; at zero the order goes.
    fn set(&self, count: u32, order: impl Fn(u32) -> Order) -> Change {
        if count > 0 {
            return self.give(order(count));
        }
        let standing = self.orders.iter().find(|old| Cities::replaces(&order(1), old));
        standing.map(|old| Ask::Withdraw(old.to_string())).ok_or("Nothing to take back".into())
    }

    pub fn defending(&self, city: CityId) -> u32 {
        self.plan.defences.get(&city).copied().unwrap_or(0)
    }

    pub fn defend(&self, city: CityId, by: i32) -> Change {
        let count = self.defending(city).saturating_add_signed(by);
        self.set(count, |count| Order::Defend { city, count })
    }

    fn built(&self, store: Option<CityId>) -> u32 {
        self.plan.nukes.get(&store).copied().unwrap_or(0)
    }

    /// The nukes that a store will hold once this turn's have been built and fired.
    pub fn kept(&self, store: Option<CityId>) -> u32 {
        let fired = self.plan.fired.get(&store).copied().unwrap_or(0);
        (Plan::stored(self.view, store) + self.built(store)).saturating_sub(fired)
    }

    /// Whether this turn builds a nuke there that is not fired.
    pub fn stockpiling(&self, store: Option<CityId>) -> bool {
        self.built(store) > 0 && self.kept(store) > 0
    }

    pub fn stockpile(&self, store: Option<CityId>, by: i32) -> Change {
        if by < 0 && !self.stockpiling(store) {
            return Err("No unfired nuke is being built there".into());
        }
        let count = self.built(store).saturating_add_signed(by);
        self.set(count, |count| Order::Build { store, count })
    }

    fn launches(&self, target: CityId) -> impl Iterator<Item = (Option<CityId>, u32)> {
        self.orders.iter().filter_map(move |order| match *order {
            Order::Fire { at, from, count } if at == target => Some((from, count)),
            _ => None,
        })
    }

    pub fn aimed_at(&self, city: CityId) -> u32 {
        self.launches(city).map(|(_, count)| count).sum()
    }

    /// Aims one more nuke: from the chosen site, or else from wherever most are kept.
    pub fn aim(&self, at: CityId, site: Option<CityId>) -> Change {
        let own = self.view.you.into_iter().flat_map(|you| self.view.standing(you));
        let fullest = own.min_by_key(|&city| std::cmp::Reverse(self.kept(Some(city))));
        let from = site.or(fullest).filter(|_| self.view.variant.nukes_in_cities);
        let count = self.launches(at).find(|launch| launch.0 == from).map_or(0, |launch| launch.1);
        self.give(Order::Fire { at, from, count: count + 1 })
    }

    pub fn stand_down(&self, at: CityId) -> Change {
        let (from, count) = self.launches(at).last().ok_or("Nothing is aimed there")?;
        self.set(count - 1, |count| Order::Fire { at, from, count })
    }
}
