//! The legal orders, as clicks.

use brink_judge::Order as Standard;
use brink_maps::{Place, Unit, UnitKind};
use brink_protocol::SeatId;
use brink_protocol::games::risk::{Action, Prompt};

use super::check;
use super::ground::Ground;
use super::order::Order;
use super::words::capitalised;
use crate::{Choice, Click};

/// An attack is listed alone and with each single supporter; the client's panel combines them.
pub(super) fn choices(ground: &Ground) -> Vec<Choice<Order>> {
    let view = ground.view;
    let Some(seat) = view.you else { return Vec::new() };
    let mut choices = match view.prompt.awaited().contains(&seat) {
        true => answers(ground, seat),
        false => Vec::new(),
    };
    let buttons = [
        (Order::Answer(true), "Yes"),
        (Order::Answer(false), "No"),
        (Order::Pass, "Pass"),
        (Order::AlwaysPass(true), "Always pass"),
        (Order::AlwaysPass(false), "Always ask"),
    ];
    let buttons = buttons.map(|(order, label)| Choice { order, path: vec![label.into()] });
    let nukes = ground.map.provinces().iter().map(|region| Choice {
        order: Order::Nuke(region.id),
        path: vec!["Nuke".into(), region.id.into()],
    });
    let legal = |choice: &Choice<Order>| check::complete(ground, &choice.order).is_ok();
    choices.extend(buttons.into_iter().chain(nukes).filter(legal));
    choices
}

fn answers(ground: &Ground, seat: SeatId) -> Vec<Choice<Order>> {
    let mut choices = Vec::new();
    let mut offer = |order, path| choices.push(Choice { order, path });
    match ground.view.prompt {
        Prompt::Go(_) => {
            for piece in ground.unused().filter(|it| ground.player_at(it.province()) == Some(seat))
            {
                let actions = ground.actions(piece);
                let places: Vec<Place> = actions.iter().map(|action| action.to).collect();
                for action in actions {
                    let path = way(action.unit, action.to, &places);
                    for (action, ending) in variants(ground, action) {
                        offer(Order::Act(action), [path.clone(), ending].concat());
                    }
                }
            }
        }
        Prompt::Retreat(_) => {
            for loser in &ground.view.board.dislodged {
                for &to in &loser.retreats {
                    let path = way(loser.unit, to, &loser.retreats);
                    offer(Order::Retreat { unit: loser.unit, to }, path[1..].to_vec());
                }
            }
        }
        Prompt::Mutants { brood, .. } => {
            for unit in ground.room_for(brood) {
                offer(Order::Mutant(unit), site(unit, "Mutant"));
            }
        }
        Prompt::Builds(_) => {
            for power in ground.powers_of(seat) {
                let allowance = ground.allowance(power);
                for order in allowance.legal_orders() {
                    match order {
                        Standard::Build(unit) => offer(Order::Build(unit), site(unit, "Build")),
                        Standard::Disband(unit) => {
                            offer(
                                Order::Disband(unit),
                                vec![unit.province().into(), "Disband".into()],
                            );
                        }
                        _ => {}
                    }
                }
                if ground.nuke_obstacle(&allowance).is_none() {
                    let label = format!("Build a nuke for {}", ground.map[power].name);
                    offer(Order::BuildNuke(power), vec![label.into()]);
                }
            }
        }
        Prompt::Help(_) | Prompt::Window { .. } | Prompt::Over => {}
    }
    choices
}

/// The unit, where it goes, and the coast if it has a choice of them.
fn way(unit: Unit, to: Place, all: &[Place]) -> Vec<Click> {
    let several = all.iter().any(|other| other.province == to.province && *other != to);
    let coast = to.coast.filter(|_| several).map(|coast| capitalised(coast.name()).into());
    [unit.province().into(), to.province.into()].into_iter().chain(coast).collect()
}

fn site(unit: Unit, verb: &str) -> Vec<Click> {
    let coast = unit.place.coast.filter(|_| unit.kind == UnitKind::Fleet);
    let coast = coast.map(|coast| format!(", {}", coast.name())).unwrap_or_default();
    vec![unit.province().into(), format!("{verb} {}{coast}", unit.kind.name()).into()]
}

/// Whatever is more than a plain move ends in a button, so that no slip of the mouse gives it.
fn variants(ground: &Ground, action: Action) -> Vec<(Action, Vec<Click>)> {
    let target = action.to.province;
    let ending = match () {
        () if ground.piece(target).is_some() => Some("Attack"),
        () if !ground.is_clean(target) => Some("Clean up"),
        () if !ground.other_players(&action).is_empty() => Some("Ask for a convoy"),
        () => None,
    };
    let supported = ground.supporters(&action).into_iter().map(|supporter| {
        let at = supporter.province();
        (Action { with: vec![at], ..action.clone() }, vec![at.into(), "Attack".into()])
    });
    let mut variants: Vec<_> = supported.collect();
    variants.push((action, ending.map(Click::from).into_iter().collect()));
    variants.retain(|(action, _)| {
        ground.view.requests_left > 0 || ground.other_players(action).is_empty()
    });
    variants
}
