//! Orders and prompts in plain words, and as marks on the map.

use brink_maps::{Map, ProvinceId, Unit};
use brink_protocol::Mark;
use brink_protocol::games::risk::{Action, Prompt};

use super::dice::odds;
use super::ground::Ground;
use super::order::Order;

pub(super) fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}

/// `a`, `a and b`, `a, b and c`.
pub(super) fn listed(items: impl IntoIterator<Item = String>) -> String {
    let mut items: Vec<String> = items.into_iter().collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

/// `army in Paris`.
pub(super) fn unit_in(map: &Map, unit: Unit) -> String {
    format!("{} in {}", unit.kind.name(), map.place_name(unit.place))
}

/// `, by convoy through the North Sea, with support from Holland`.
pub(super) fn help(map: &Map, action: &Action) -> String {
    let clause = |words: &str, helpers: &[ProvinceId]| match helpers {
        [] => String::new(),
        _ => format!(", {words} {}", listed(helpers.iter().map(|&at| map.place_name(at)))),
    };
    clause("by convoy through", &action.via) + &clause("with support from", &action.with)
}

/// `2 dice against 1: 58% to win`.
pub fn chances(action: &Action) -> String {
    let dice = 1 + action.with.len();
    let noun = if dice == 1 { "die" } else { "dice" };
    format!("{dice} {noun} against 1: {:.0}% to win", odds(dice) * 100.0)
}

pub(super) fn describe(ground: &Ground, order: &Order) -> String {
    let map = ground.map;
    let subject = |unit: Unit| capitalised(&unit_in(map, unit));
    match *order {
        Order::Act(ref action) => {
            let (mover, to, help) =
                (subject(action.unit), map.place_name(action.to), help(map, action));
            match action.to.province {
                at if ground.piece(at).is_some() => format!("{mover} attacks {to}{help}"),
                at if !ground.is_clean(at) => format!("{mover} dies cleaning up {to}{help}"),
                _ => format!("{mover} moves to {to}{help}"),
            }
        }
        Order::Nuke(at) => format!("Nuke {}", map.place_name(at)),
        Order::Answer(true) => "Agree to help".into(),
        Order::Answer(false) => "Say no".into(),
        Order::Retreat { unit, to } => {
            format!("{} retreats to {}", subject(unit), map.place_name(to))
        }
        Order::Mutant(unit) => format!("Place a mutant {}", unit_in(map, unit)),
        Order::Build(unit) => format!("Build a new {}", unit_in(map, unit)),
        Order::BuildNuke(power) => {
            format!("Build a nuke with two of {}'s centres", map[power].name)
        }
        Order::Disband(unit) => format!("Disband the {}", unit_in(map, unit)),
        Order::Pass => "Pass".into(),
        Order::AlwaysPass(true) => "Always pass in reaction windows".into(),
        Order::AlwaysPass(false) => "Be asked in reaction windows".into(),
    }
}

pub(super) fn action_marks(ground: &Ground, action: &Action) -> Vec<Mark> {
    let (from, to) = (action.unit.province(), action.to.province);
    let place = |at: ProvinceId| ground.piece(at).map_or(at.into(), |piece| piece.unit.place);
    let by_convoy = !action.via.is_empty();
    let mut marks = vec![Mark::Move { from: action.unit.place, to: action.to, by_convoy }];
    marks.extend(action.via.iter().map(|&at| Mark::Convoy { by: place(at), from, to }));
    marks.extend(action.with.iter().map(|&at| Mark::Support { by: place(at), from, to }));
    marks
}

pub(super) fn marks(ground: &Ground, order: &Order) -> Vec<Mark> {
    match *order {
        Order::Act(ref action) => action_marks(ground, action),
        Order::Nuke(at) => vec![Mark::Blast { at }],
        Order::Retreat { unit, to } => vec![Mark::Retreat { from: unit.place, to }],
        Order::Mutant(unit) | Order::Build(unit) => vec![Mark::Build { unit }],
        Order::Disband(unit) => vec![Mark::Remove { at: unit.place }],
        _ => Vec::new(),
    }
}

/// What completes "the table is waiting for".
pub(super) fn waiting_for(ground: &Ground) -> String {
    let name = |&seat| match ground.view.you == Some(seat) {
        true => "you".to_owned(),
        false => ground.seat_name(seat),
    };
    let deed = match ground.view.prompt {
        Prompt::Go(_) => "move",
        Prompt::Help(_) => "answer a request for help",
        Prompt::Window { .. } => "fire or pass",
        Prompt::Retreat(_) => "retreat",
        Prompt::Mutants { .. } => "place mutants",
        Prompt::Builds(_) => "build or remove",
        Prompt::Over => return "nothing".into(),
    };
    format!("{} to {deed}", listed(ground.view.prompt.awaited().iter().map(name)))
}

pub(super) fn guidance(ground: &Ground) -> String {
    let view = ground.view;
    let Some(seat) = view.you.filter(|you| view.prompt.awaited().contains(you)) else {
        return match view.prompt {
            Prompt::Over => "The game is over.".into(),
            _ => format!("Waiting for {}.", waiting_for(ground)),
        };
    };
    match view.prompt {
        Prompt::Go(_)
            if !ground.unused().any(|it| ground.player_at(it.province()) == Some(seat)) =>
        {
            "All your units are used. Fire a nuke, or end your go.".into()
        }
        Prompt::Go(_) => "Your go. Move or attack with each unit once; the rest stay put.".into(),
        Prompt::Help(_) => "Will you help? Your units would be used up. Silence is no.".into(),
        Prompt::Window { .. } => "Fire now, or pass. Silence is a pass.".into(),
        Prompt::Retreat(_) => {
            let loser = view.board.dislodged.first();
            let default = loser.and_then(|loser| loser.retreats.first());
            let default = default.map(|&to| ground.map.place_name(to)).unwrap_or_default();
            format!("Choose where to retreat. Silence is {default}.")
        }
        Prompt::Mutants { brood, .. } => format!(
            "Place mutants next to {}: {} left. Silence places them for you.",
            ground.map.place_name(brood.from),
            brood.left
        ),
        Prompt::Builds(_) | Prompt::Over => {
            let duties = ground.powers_of(seat).filter_map(|power| {
                let name = &ground.map[power].name;
                match ground.allowance(power).balance {
                    0 => None,
                    1 => Some(format!("{name} has 1 spare centre")),
                    spare @ 2.. => Some(format!("{name} has {spare} spare centres")),
                    short => Some(format!("{name} must remove {}", -short)),
                }
            });
            format!("{}. A unit takes one centre, and a nuke two.", listed(duties))
        }
    }
}
