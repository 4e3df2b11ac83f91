//! Which orders can be given, judged from a view.

use brink_judge::{Allowance, BuildSites, Order, Position};
use brink_maps::{PhaseKind, PowerId, ProvinceId, Terrain, Unit, UnitKind, europe};
use brink_protocol::games::nd1::Nd1View;

use super::{Loan, MissileId, Nd1Order};
use crate::Refusal;
use crate::board::{Conditions, Desk, viewers_commander};

/// The most missiles that a refusal names.
const MISSILES_LISTED: usize = 4;

pub(super) fn conditions(struck: impl IntoIterator<Item = ProvinceId>) -> Conditions {
    let struck = struck.into_iter().collect();
    Conditions { struck, winter: Some(open_every_centre), ..Conditions::default() }
}

/// Rules 14 and 15, and ruling 7. Credits limit the builds, so the balance only lets them begin.
fn open_every_centre(position: &Position<'_>, allowance: &mut Allowance) {
    *allowance = position.allowance(allowance.power, &allowance.centres, BuildSites::AnyCentre);
    allowance.builds.extend(allowance.centres.iter().map(|&id| Unit::new(UnitKind::Missile, id)));
    allowance.balance = 1;
}

/// The numbers of the missiles in a province that belong to any of these powers.
pub(super) fn numbers_of(view: &Nd1View, powers: &[PowerId], at: ProvinceId) -> Vec<u32> {
    let stack = (1..).zip(view.missiles.get(&at).into_iter().flatten());
    stack.filter(|(_, owner)| powers.contains(owner)).map(|(number, _)| number).collect()
}

/// The one canonical name of a missile: it has a number only if its province holds several.
pub(super) fn missile_id(view: &Nd1View, at: ProvinceId, number: u32) -> MissileId {
    MissileId { at, number: view.missiles.get(&at).filter(|stack| stack.len() > 1).map(|_| number) }
}

/// Rule 17.
fn own_missile(
    view: &Nd1View,
    powers: &[PowerId],
    named: MissileId,
) -> Result<(PowerId, MissileId), String> {
    let (at, name) = (named.at, &europe()[named.at].name);
    let number = match (&numbers_of(view, powers, at)[..], named.number) {
        ([], _) => return Err(format!("You have no missile in {name}")),
        (&[only], None) => only,
        (own, Some(number)) if own.contains(&number) => number,
        (own, _) => {
            let listed = own.iter().take(MISSILES_LISTED).map(|number| format!("NM{number}"));
            let others = (own.len() > MISSILES_LISTED).then(|| "another".into());
            let names: Vec<_> = listed.chain(others).collect();
            return Err(format!("Say which of your missiles in {name}: {}", names.join(" or ")));
        }
    };
    Ok((view.missiles[&at][number as usize - 1], missile_id(view, at, number)))
}

/// Which of the viewer's powers gives an order that is in full.
pub(super) fn giver(view: &Nd1View, order: Nd1Order) -> Result<PowerId, Refusal> {
    match (order, order.missile()) {
        (_, Some(missile)) => Ok(own_missile(view, &view.board.you, missile).map_err(Refusal)?.0),
        (Nd1Order::Lend(Loan { from: Some(from), .. }), _) if view.board.you.contains(&from) => {
            Ok(from)
        }
        (Nd1Order::Lend(_), _) if view.board.you.len() > 1 => {
            Err(Refusal("Say which of your powers lends, as in: lend 3 germany from france".into()))
        }
        // A centre is its owner's, even while a partner's unit stands in it.
        (Nd1Order::Capital { at, .. }, _) => match view.board.owners.get(&at) {
            Some(owner) if view.board.you.contains(owner) => Ok(*owner),
            _ => viewers_commander(&view.board, None),
        },
        _ => viewers_commander(&view.board, order.site()),
    }
}

/// Checks an order from the viewer by itself, and returns it in full.
pub(super) fn complete(
    view: &Nd1View,
    desk: &Desk<'_>,
    position: &Position<'_>,
    order: Nd1Order,
) -> Result<Nd1Order, Refusal> {
    let power = giver(view, order)?;
    match order {
        Nd1Order::Standard(order) if is_for_the_judge(view) => {
            Ok(desk.check_on(position, &[], order)?.into())
        }
        _ => check(view, desk, position, power, order).map_err(Refusal),
    }
}

/// Whether this phase's standard orders are ordinary moves or retreats.
pub(super) fn is_for_the_judge(view: &Nd1View) -> bool {
    !view.opening && view.board.phase.kind() != PhaseKind::Adjustments
}

/// Checks anything but an ordinary move or retreat, with no regard to its cost.
pub(super) fn check(
    view: &Nd1View,
    desk: &Desk<'_>,
    position: &Position<'_>,
    power: PowerId,
    order: Nd1Order,
) -> Result<Nd1Order, String> {
    let (map, phase) = (desk.map, view.board.phase.kind());
    match order {
        Nd1Order::Capital { at, .. } => check_capital(view, power, at),
        _ if view.opening => Err("Only capitals are chosen in the opening phase".into()),
        Nd1Order::Fire { .. } if phase != PhaseKind::Movement => {
            Err("Missiles are fired with the spring and fall moves".into())
        }
        Nd1Order::Fire { missile, to } => {
            let missile = own_missile(view, &[power], missile)?.1;
            if map[to].terrain == Terrain::Impassable || view.board.closed.contains(&to) {
                return Err(format!("{} cannot be hit: no unit could enter it", map[to].name));
            }
            Ok(Nd1Order::Fire { missile, to })
        }
        Nd1Order::Give { missile, to } => {
            let missile = own_missile(view, &[power], missile)?.1;
            check_partner(view, power, to).map(|()| Nd1Order::Give { missile, to })
        }
        Nd1Order::Lend(loan) => check_loan(view, power, loan).map(Nd1Order::Lend),
        _ if phase != PhaseKind::Adjustments => Err("Units are built in winter".into()),
        Nd1Order::Standard(Order::Waive) => {
            Err("There is nothing to waive: credits carry over".into())
        }
        Nd1Order::Standard(Order::Disband(unit)) if unit.kind == UnitKind::Missile => {
            Err("A missile cannot be disbanded or sold back".into())
        }
        Nd1Order::Standard(Order::Disband(named)) => {
            let unit = position.own_unit(power, named.province());
            Ok(Order::Disband(unit.map_err(|illegal| desk.refuse(illegal).0)?).into())
        }
        Nd1Order::Standard(order) => {
            check_build(desk, position, power, order).map(Nd1Order::Standard)
        }
        Nd1Order::BuildOnLoan(unit) => {
            let build = check_build(desk, position, power, Order::Build(unit))?;
            Ok(Nd1Order::BuildOnLoan(build.unit().unwrap_or(unit)))
        }
    }
}

fn check_build(
    desk: &Desk<'_>,
    position: &Position<'_>,
    power: PowerId,
    order: Order,
) -> Result<Order, String> {
    let allowance = desk.allowance(power);
    match order {
        Order::Build(unit) if !allowance.centres.contains(&unit.province()) => {
            Err(format!("{} is not a centre that you own", desk.map.place_name(unit.province())))
        }
        _ => position
            .check_adjustment(&allowance, &[], order)
            .map_err(|illegal| desk.refuse(illegal).0),
    }
}

/// Ruling 3: the first by name, which is not always the first by id.
pub(super) fn default_capital(centres: impl Iterator<Item = ProvinceId>) -> Option<ProvinceId> {
    centres.min_by_key(|&centre| &europe()[centre].name)
}

/// Rule 8 and ruling 3.
fn check_capital(view: &Nd1View, power: PowerId, at: ProvinceId) -> Result<Nd1Order, String> {
    if view.board.owners.get(&at) != Some(&power) {
        return Err(format!("{} is not a centre that you own", europe()[at].name));
    }
    if !view.capitals.contains_key(&power) && view.board.phase.kind() != PhaseKind::Movement {
        return Err("A lost capital is replaced with the next spring or fall moves".into());
    }
    // Rule 26. The missile has yet to land, but everyone knows where it will.
    if view.capitals.get(&power).is_some_and(|capital| view.struck.contains(capital)) {
        return Err("Your capital has been struck: name a new one with your next moves".into());
    }
    Ok(Nd1Order::Capital { at, of: Some(power) })
}

fn check_partner(view: &Nd1View, power: PowerId, partner: PowerId) -> Result<(), String> {
    if partner == power {
        return Err("A power cannot lend or give to itself".into());
    }
    match view.board.powers.iter().find(|p| p.eliminated && [power, partner].contains(&p.id)) {
        Some(out) => Err(format!("{} is out of the game", europe()[out.id].name)),
        None => Ok(()),
    }
}

/// Rules 31 and 32, and rulings 8 and 9.
fn check_loan(view: &Nd1View, power: PowerId, loan: Loan) -> Result<Loan, String> {
    check_partner(view, power, loan.to)?;
    let could_be_built = |unit: Unit| {
        let site = &europe()[unit.province()];
        site.centre
            && site.admits(unit.kind)
            && !matches!(unit.kind, UnitKind::Wing | UnitKind::Nuke)
    };
    Err(match (view.board.phase.kind(), loan.condition) {
        _ if loan.from.is_some_and(|from| from != power) => "You can only lend your own credits",
        _ if loan.credits == 0 => "A loan is at least one credit",
        (PhaseKind::Retreats, _) => "Loans go with movement or winter orders",
        (PhaseKind::Movement, Some(_)) => "A loan for one build can only be made in winter",
        (_, Some(unit)) if !could_be_built(unit) => "That unit could never be built there",
        _ => return Ok(Loan { from: (view.board.you.len() > 1).then_some(power), ..loan }),
    }
    .into())
}
