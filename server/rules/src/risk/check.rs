//! Whether the viewer may give an order now.

use brink_judge::{Illegal, Order as Standard, Piece};
use brink_maps::{Place, ProvinceId, Unit, UnitKind};
use brink_protocol::SeatId;
use brink_protocol::games::risk::{Action, Brood, Contamination, Prompt};

use super::ground::Ground;
use super::order::Order;
use super::words;

/// The order in full, or why it is refused.
pub(super) type Checked = Result<Order, String>;

pub(super) const NO_SEAT: &str = "Only a seated player can give orders";

/// Checks an order, and fills in what was left out of it, such as a unit's letter or a coast.
pub(super) fn complete(ground: &Ground, order: &Order) -> Checked {
    let view = ground.view;
    let seat = view.you.ok_or(NO_SEAT)?;
    let player = view.players.get(seat.index()).ok_or(NO_SEAT)?;
    let asked = view.prompt.awaited().contains(&seat);
    match (order, &view.prompt) {
        (_, Prompt::Over) => Err("The game is over".into()),
        _ if player.eliminated => Err("You have been eliminated".into()),
        (Order::Nuke(_), _) if player.nukes == 0 => Err("You have no nuke".into()),
        (&Order::Nuke(at), _) => target(ground, at).map(|()| order.clone()),
        (&Order::AlwaysPass(on), _) if on == player.always_passes => {
            Err("That is already so".into())
        }
        (Order::AlwaysPass(true), _) if player.switches_left == 0 => {
            Err("You have changed that too often this season".into())
        }
        (Order::AlwaysPass(_), _) => Ok(order.clone()),
        (Order::Pass, _) | (Order::Answer(_), Prompt::Help(_)) if asked => Ok(order.clone()),
        (Order::Answer(false), Prompt::Mutants { .. }) if asked => Ok(order.clone()),
        (Order::Act(it), Prompt::Go(_)) if asked => action(ground, seat, it).map(Order::Act),
        (&Order::Retreat { unit, to }, Prompt::Retreat(_)) if asked => retreat(ground, unit, to),
        (&Order::Mutant(unit), &Prompt::Mutants { brood, .. }) if asked => {
            mutant(ground, brood, unit)
        }
        (Order::Build(_) | Order::BuildNuke(_) | Order::Disband(_), Prompt::Builds(_)) if asked => {
            adjustment(ground, seat, order)
        }
        _ => {
            let fault = match order {
                Order::Act(_) if view.go == Some(seat) => "You cannot move just now",
                Order::Act(_) => "It is not your go",
                Order::Answer(_) => "Nobody is asking for your help",
                Order::Retreat { .. } => "You have no retreat to choose now",
                Order::Mutant(_) => "You have no mutants to place now",
                Order::Pass => "There is nothing for you to pass",
                _ => "It is not your turn to build or remove",
            };
            Err(format!("{fault}: the table is waiting for {}", words::waiting_for(ground)))
        }
    }
}

fn open(ground: &Ground, at: ProvinceId) -> Result<(), String> {
    ground.position().check_open(at).map_err(|illegal| illegal.reason(ground.map))
}

/// Ruling 9: any land or sea region that is not fully contaminated.
pub(super) fn target(ground: &Ground, at: ProvinceId) -> Result<(), String> {
    let name = || ground.map.place_name(at);
    let region = ground.map.province(at).filter(|it| it.admits(UnitKind::Army) || it.is_water());
    if region.is_none() || ground.view.board.closed.contains(&at) {
        Err(format!("{} is out of play", name()))
    } else if ground.view.contamination.get(&at) == Some(&Contamination::Full) {
        Err(format!("{} is already fully contaminated", name()))
    } else {
        Ok(())
    }
}

fn unused(ground: &Ground, at: ProvinceId) -> Result<Piece, String> {
    let piece = ground.piece(at).ok_or_else(|| Illegal::NoUnit(at).reason(ground.map))?;
    let the = || format!("The {} in {}", piece.unit.kind.name(), ground.map.place_name(at));
    if ground.player_at(at).is_none() {
        Err(format!("{} has no player", the()))
    } else if ground.view.used.contains(&at) {
        Err(format!("{} has been used this season", the()))
    } else {
        Ok(piece)
    }
}

/// Whether the unit in `at` could convoy at all, or support an attack on `to`.
pub(super) fn helper(
    ground: &Ground,
    at: ProvinceId,
    to: ProvinceId,
    convoying: bool,
) -> Result<(), String> {
    let Piece { owner, unit } = unused(ground, at)?;
    match ground.piece(to) {
        _ if convoying && ground.map[at].is_water() => Ok(()),
        _ if convoying => Err(Illegal::CannotConvoy(unit).reason(ground.map)),
        None => Err(format!(
            "There is no unit in {} to attack, so no support is needed",
            ground.map.place_name(to)
        )),
        Some(_) if !ground.reaches(unit, to) => {
            Err(Illegal::SupportOutOfReach { unit, into: to }.reason(ground.map))
        }
        Some(defender) if defender.owner == owner => {
            Err("A unit cannot support an attack on its own power".into())
        }
        Some(_) => Ok(()),
    }
}

pub(super) fn one_part(ground: &Ground, at: ProvinceId) -> String {
    format!("The unit in {} can play only one part", ground.map.place_name(at))
}

pub(super) fn no_route(ground: &Ground, from: ProvinceId, to: ProvinceId) -> String {
    let [from, to] = [from, to].map(|at| ground.map.place_name(at));
    format!("No chain of unused fleets can carry an army from {from} to {to}")
}

/// The exact place that a unit's step to `to` means.
fn step(ground: &Ground, unit: Unit, to: Place) -> Result<Place, String> {
    let steps = ground.map.steps(unit).filter(|step| step.province == to.province);
    let fits = |step: &Place| step.coast.is_none() || to.coast.is_none() || step.coast == to.coast;
    match steps.filter(fits).collect::<Vec<_>>()[..] {
        [] => Err(Illegal::OutOfReach { unit, to }.reason(ground.map)),
        [only] => Ok(only),
        // A cleaner dies on arrival, whichever coast it lands on.
        [first, ..] if !ground.is_clean(to.province) => Ok(first),
        _ => Err(Illegal::WhichCoast(to.province).reason(ground.map)),
    }
}

fn action(ground: &Ground, seat: SeatId, named: &Action) -> Result<Action, String> {
    let (map, from, target) = (ground.map, named.unit.province(), named.to.province);
    if ground.piece(from).is_some() && ground.player_at(from) != Some(seat) {
        return Err(Illegal::NotYours(from).reason(map));
    }
    let Piece { owner, unit } = unused(ground, from)?;
    open(ground, target)?;
    let to = match () {
        () if from == target => return Err(Illegal::AlreadyThere(from).reason(map)),
        () if named.via.is_empty() => step(ground, unit, named.to)?,
        () if unit.kind != UnitKind::Army => {
            return Err(Illegal::CannotBeConvoyed(unit).reason(map));
        }
        () if !map[target].admits(unit.kind) => {
            return Err(Illegal::CannotStand { kind: unit.kind, at: target }.reason(map));
        }
        () => target.into(),
    };
    if ground.piece(target).is_some_and(|defender| defender.owner == owner) {
        return Err(format!(
            "A unit cannot attack its own power's unit in {}",
            map.place_name(target)
        ));
    }
    let mut taking_part = vec![from];
    for at in named.helpers() {
        if taking_part.contains(&at) {
            return Err(one_part(ground, at));
        }
        helper(ground, at, target, named.via.contains(&at))?;
        taking_part.push(at);
    }
    let linked = ground.chains(from, &named.via);
    if let Some(&carrier) = named.via.iter().find(|&sea| !linked.iter().any(|it| it.contains(sea)))
    {
        return Err(Illegal::OffRoute { carrier, from, to: target }.reason(map));
    }
    if !named.via.is_empty() && ground.route(from, target, &named.via).is_none() {
        return Err(format!("Those fleets do not reach {}", map.place_name(target)));
    }
    let action = Action { unit, to, ..named.clone() };
    if ground.view.requests_left == 0 && !ground.other_players(&action).is_empty() {
        return Err(
            "You have been refused help three times, and cannot ask again in this go".into()
        );
    }
    Ok(action)
}

fn retreat(ground: &Ground, named: Unit, to: Place) -> Checked {
    let (map, from) = (ground.map, named.province());
    let loser = ground.view.board.dislodged.iter().find(|loser| loser.unit.province() == from);
    let loser = loser.ok_or_else(|| Illegal::NotDislodged(from).reason(map))?;
    let to = step(ground, loser.unit, to)?;
    open(ground, to.province)?;
    Err(match to.province {
        _ if loser.retreats.contains(&to) => return Ok(Order::Retreat { unit: loser.unit, to }),
        at if !ground.is_clean(at) => format!("{} is contaminated", map.place_name(at)),
        at if ground.piece(at).is_some() => Illegal::Occupied(at).reason(map),
        at => Illegal::AttackerCameFrom(at).reason(map),
    })
}

fn mutant(ground: &Ground, brood: Brood, unit: Unit) -> Checked {
    let (map, at, kind) = (ground.map, unit.province(), unit.kind);
    open(ground, at)?;
    Err(match () {
        () if ground.room_for(brood).contains(&unit) => return Ok(Order::Mutant(unit)),
        () if !map[brood.from].borders.contains(&at) => {
            format!("Mutants appear next to {}", map.place_name(brood.from))
        }
        () if !ground.is_clean(at) => format!("{} is contaminated", map.place_name(at)),
        () if ground.piece(at).is_some() => Illegal::Occupied(at).reason(map),
        () if kind == UnitKind::Fleet && !map[at].coasts.is_empty() => {
            Illegal::WhichCoast(at).reason(map)
        }
        () if !map[at].admits(kind) => Illegal::CannotStand { kind, at }.reason(map),
        () => "A mutant is an army or a fleet, and only a fleet names a coast".into(),
    })
}

fn adjustment(ground: &Ground, seat: SeatId, order: &Order) -> Checked {
    let (power, standard) = match *order {
        Order::Build(unit) if !ground.is_clean(unit.province()) => {
            return Err(format!(
                "Nothing can be built in {}",
                ground.map.place_name(unit.province())
            ));
        }
        Order::Build(unit) => {
            (ground.view.board.owners.get(&unit.province()).copied(), Standard::Build(unit))
        }
        Order::Disband(unit) => {
            (ground.piece(unit.province()).and_then(|piece| piece.owner), Standard::Disband(unit))
        }
        Order::BuildNuke(power) if ground.seat_of(power) == Some(seat) => {
            let obstacle = ground.nuke_obstacle(&ground.allowance(power));
            return obstacle.map_or(Ok(order.clone()), |reason| Err(reason.into()));
        }
        _ => return Err("That is not your power".into()),
    };
    let own = power.filter(|&power| ground.seat_of(power) == Some(seat));
    let allowance = ground.allowance(own.or(ground.powers_of(seat).next()).ok_or(NO_SEAT)?);
    match ground.position().check_adjustment(&allowance, &[], standard) {
        Ok(Standard::Build(unit)) => Ok(Order::Build(unit)),
        Ok(Standard::Disband(unit)) => Ok(Order::Disband(unit)),
        Ok(_) => Ok(Order::Pass),
        Err(illegal) => Err(illegal.reason(ground.map)),
    }
}
