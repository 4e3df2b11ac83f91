//! Standard orders from the player's side: all that is here comes from one view.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::OnceLock;

use brink_judge::{Allowance, Dislodged, Illegal, Order, Piece, Position};
use brink_maps::{Map, PhaseKind, PowerId, ProvinceId};
use brink_protocol::games::board::BoardView;

use super::view::{dislodged_of, pieces_of};
use super::{Board, Conditions, click_path, count, replaces};
use crate::{Choice, Refusal};

/// What one player knows of the board, in the form that the judge takes.
pub struct Desk<'a> {
    pub view: &'a BoardView,
    pub map: &'static Map,
    pieces: Vec<Piece>,
    dislodged: Vec<Dislodged>,
    conditions: Conditions,
    /// One for each of the viewer's powers, worked out when first needed.
    allowances: OnceLock<Vec<Allowance>>,
}

/// Which of a seat's powers an order is for: the one whose unit, centre or homeland it names, or
/// else the first.
fn commander(
    powers: &[PowerId],
    units: impl IntoIterator<Item = Piece>,
    owners: &BTreeMap<ProvinceId, PowerId>,
    at: Option<ProvinceId>,
) -> Option<PowerId> {
    if let &[only] = powers {
        return Some(only);
    }
    let here = units.into_iter().filter(|piece| Some(piece.province()) == at);
    let ground =
        at.into_iter().flat_map(|at| [owners.get(&at).copied(), brink_maps::europe().home_of(at)]);
    let mut claimants = here.map(|piece| piece.owner).chain(ground).flatten();
    claimants.find(|power| powers.contains(power)).or(powers.first().copied())
}

/// Which of the viewer's powers an order in this province is for.
pub(crate) fn viewers_commander(
    view: &BoardView,
    at: Option<ProvinceId>,
) -> Result<PowerId, Refusal> {
    let dislodged = view.dislodged.iter().map(|it| Piece::new(it.owner, it.unit));
    let standing = view.units.iter().map(|it| Piece { owner: it.owner, unit: it.unit });
    let power = commander(&view.you, dislodged.chain(standing), &view.owners, at);
    power.ok_or_else(|| Refusal("Only a seated player can give orders".into()))
}

impl Board {
    /// Which of a seat's powers an order in this province is for.
    pub(crate) fn commander(&self, powers: &[PowerId], at: Option<ProvinceId>) -> Option<PowerId> {
        let dislodged = self.dislodged.iter().map(|dislodged| dislodged.piece);
        commander(powers, dislodged.chain(self.pieces.iter().copied()), &self.owners, at)
    }

    /// The same for a standard order. A waiver changes nothing and names no power, so that of a
    /// seat with several is left out.
    pub(crate) fn commander_of(&self, powers: &[PowerId], order: Order) -> Option<PowerId> {
        let at = order.provinces().next();
        self.commander(powers, at).filter(|_| at.is_some() || powers.len() == 1)
    }
}

impl<'a> Desk<'a> {
    pub(crate) fn new(view: &'a BoardView, conditions: Conditions) -> Self {
        let (pieces, dislodged) = (pieces_of(view), dislodged_of(view));
        Self {
            view,
            map: brink_maps::europe(),
            pieces,
            dislodged,
            conditions,
            allowances: OnceLock::new(),
        }
    }

    pub fn position(&self) -> Position<'_> {
        let provinces = self.map.provinces().iter().map(|province| province.id);
        let unseen =
            provinces.filter(|id| self.view.sight.as_ref().is_some_and(|s| !s.contains(id)));
        let position = Position::new(self.map, &self.pieces).unseen(unseen);
        let position = position.closed(self.view.closed.iter().copied());
        self.conditions.apply(position, self.view.rulebook_1971)
    }

    pub fn is_mine(&self, power: impl Into<Option<PowerId>>) -> bool {
        power.into().is_some_and(|power| self.view.you.contains(&power))
    }

    /// The viewer's units that are not dislodged.
    pub fn my_pieces(&self) -> impl Iterator<Item = Piece> {
        self.pieces.iter().copied().filter(|piece| self.is_mine(piece.owner))
    }

    pub fn my_dislodged(&self) -> impl Iterator<Item = &Dislodged> {
        self.dislodged.iter().filter(|dislodged| self.is_mine(dislodged.piece.owner))
    }

    pub fn centres(&self, power: PowerId) -> impl Iterator<Item = ProvinceId> {
        self.view.owners.iter().filter(move |&(_, &owner)| owner == power).map(|(&id, _)| id)
    }

    /// What each of the viewer's powers may do this winter.
    pub fn allowances(&self) -> Vec<Allowance> {
        self.own_allowances().to_vec()
    }

    fn own_allowances(&self) -> &[Allowance] {
        self.allowances.get_or_init(|| {
            let position = self.position();
            self.view.you.iter().map(|&power| self.allowance_on(&position, power)).collect()
        })
    }

    pub(crate) fn allowance(&self, power: PowerId) -> Cow<'_, Allowance> {
        match self.own_allowances().iter().find(|allowance| allowance.power == power) {
            Some(own) => Cow::Borrowed(own),
            None => Cow::Owned(self.allowance_on(&self.position(), power)),
        }
    }

    fn allowance_on(&self, position: &Position<'_>, power: PowerId) -> Allowance {
        self.conditions.allowance(position, power, self.centres(power))
    }

    pub(crate) fn commander(&self, at: Option<ProvinceId>) -> Result<PowerId, Refusal> {
        viewers_commander(self.view, at)
    }

    pub(crate) fn refuse(&self, illegal: Illegal) -> Refusal {
        Refusal(match illegal {
            Illegal::Closed(at) if self.conditions.closed.contains(&at) => {
                format!("{} is wasteland: nothing can enter it", self.map[at].name)
            }
            // Whatever stands there, the player cannot see it.
            Illegal::NoUnit(at) if self.view.sight.as_ref().is_some_and(|s| !s.contains(&at)) => {
                format!("You have no unit in {}", self.map.place_name(at))
            }
            _ => illegal.reason(self.map),
        })
    }

    /// Checks an order beside the standing ones, and returns it in full.
    pub(crate) fn check(&self, standing: &[Order], order: Order) -> Result<Order, Refusal> {
        self.check_on(&self.position(), standing, order)
    }

    /// The same, for a caller that has many orders to check against [`Desk::position`].
    pub(crate) fn check_on(
        &self,
        position: &Position<'_>,
        standing: &[Order],
        order: Order,
    ) -> Result<Order, Refusal> {
        let power = self.commander(order.provinces().next())?;
        let checked = match self.view.phase.kind() {
            PhaseKind::Movement => position.check_move(power, order),
            PhaseKind::Retreats => position.check_retreat(&self.dislodged, power, order),
            PhaseKind::Adjustments => self.check_adjustment(position, power, standing, order),
        };
        checked.map_err(|illegal| self.refuse(illegal))
    }

    /// Builds belong to a power, but a waiver counts against the seat's total.
    fn check_adjustment(
        &self,
        position: &Position<'_>,
        power: PowerId,
        standing: &[Order],
        order: Order,
    ) -> Result<Order, Illegal> {
        let builds = self.own_allowances().iter().map(|a| a.balance.max(0) as usize).sum::<usize>();
        let used = standing.iter().filter(|order| !matches!(order, Order::Disband(_))).count();
        if matches!(order, Order::Build(_) | Order::Waive) && used >= builds {
            return Err(Illegal::NoBuildsLeft);
        }
        if order == Order::Waive {
            return Ok(order);
        }
        let is_its = |order: &&Order| {
            order.provinces().next().is_some_and(|at| self.commander(Some(at)) == Ok(power))
        };
        let earlier: Vec<_> = standing.iter().filter(is_its).copied().collect();
        position.check_adjustment(&self.allowance(power), &earlier, order)
    }

    /// Every legal order beside the standing ones.
    pub fn legal_orders(&self, standing: &[Order]) -> Vec<Order> {
        match self.view.phase.kind() {
            PhaseKind::Movement => {
                let position = self.position();
                self.my_pieces().flat_map(|piece| position.legal_moves(piece.province())).collect()
            }
            PhaseKind::Retreats => self.my_dislodged().flat_map(Dislodged::legal_orders).collect(),
            PhaseKind::Adjustments => {
                let mut orders: Vec<_> =
                    self.own_allowances().iter().flat_map(Allowance::legal_orders).collect();
                orders.sort_unstable();
                orders.dedup();
                orders.retain(|&order| {
                    let kept = standing.iter().copied().filter(|&old| !replaces(order, old));
                    self.check(&kept.collect::<Vec<_>>(), order).is_ok()
                });
                orders
            }
        }
    }

    pub(crate) fn choices<O: From<Order>>(&self, standing: &[Order]) -> Vec<Choice<O>> {
        let choice =
            |order: Order| Choice { order: order.into(), path: click_path(self.map, order) };
        self.legal_orders(standing).into_iter().map(choice).collect()
    }

    /// What there is to do. `also_ordered` counts units that have one of a game's own orders.
    pub(crate) fn guidance(&self, standing: &[Order], also_ordered: usize) -> String {
        let ordered = standing.len() + also_ordered;
        let progress = |units, noun, silence| super::progress(ordered, units, noun, silence);
        match self.view.phase.kind() {
            PhaseKind::Movement => progress(self.my_pieces().count(), "unit", "holds"),
            PhaseKind::Retreats => {
                progress(self.my_dislodged().count(), "dislodged unit", "disbands")
            }
            PhaseKind::Adjustments => self.winter_guidance(),
        }
    }

    fn winter_guidance(&self) -> String {
        let task = |allowance: &Allowance| {
            let name = &self.map[allowance.power].name;
            match (allowance.builds_possible(), allowance.removals_due()) {
                (0, 0) => None,
                (0, due) => Some(format!(
                    "{name} must remove {}, or loses the farthest from its centres.",
                    count(due, "unit")
                )),
                (builds, _) => Some(format!(
                    "{name} may build {}. Unused builds lapse.",
                    count(builds, "unit")
                )),
            }
        };
        let tasks: Vec<_> = self.own_allowances().iter().filter_map(task).collect();
        if tasks.is_empty() {
            "You have nothing to adjust this winter.".into()
        } else {
            tasks.join(" ")
        }
    }
}
