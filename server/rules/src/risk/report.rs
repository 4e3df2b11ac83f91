//! Events in words. Every viewer reads the same.

use brink_judge::Piece;
use brink_maps::{PowerId, ProvinceId};
use brink_protocol::games::risk::{Action, Contamination};
use brink_protocol::{Mark, ReportLine, SeatId, Tone};

use super::event::{Event, Obstacle, attacker_wins};
use super::ground::Ground;
use super::order::Order;
use super::words::{self, chances, listed};

/// `ground` is the game before the events.
pub(super) fn line(ground: &Ground, event: &Event) -> ReportLine {
    let (power, tone, text) = tell(ground, event);
    let (mut order, mut involved) = (String::new(), Vec::new());
    let mut marks = match *event {
        Event::Retreated { piece, to } => vec![Mark::Retreat { from: piece.unit.place, to }],
        Event::Disbanded { piece, .. } => {
            vec![Mark::Remove { at: piece.unit.place }]
        }
        Event::MutantPlaced(piece) | Event::Built(piece) => vec![Mark::Build { unit: piece.unit }],
        Event::Nuked { at, .. } => vec![Mark::Blast { at }],
        Event::MutantRoll { at, roll, .. } => {
            vec![Mark::Dice { at, attacker: vec![], defender: vec![roll] }]
        }
        _ => Vec::new(),
    };
    match event {
        Event::Moved { action, .. }
        | Event::Cleaned { action, .. }
        | Event::Asked { action, .. }
        | Event::Declared { action, .. }
        | Event::CalledOff { action, .. }
        | Event::Battle { action, .. } => {
            order = Order::Act(action.clone()).to_string();
            involved = vec![action.unit.province(), action.to.province];
            involved.extend(action.helpers());
            marks = words::action_marks(ground, action);
        }
        &Event::Nuked { at, .. } => (order, involved) = (Order::Nuke(at).to_string(), vec![at]),
        &Event::Captured { centre, .. } => involved = vec![centre],
        _ => {}
    }
    if let Event::Battle { action, dice, against, .. } = event {
        let (at, attacker) = (action.to.province, dice.clone());
        marks.push(Mark::Dice { at, attacker, defender: vec![*against] });
    }
    ReportLine { kind: crate::Event::kind(event).into(), power, order, text, tone, marks, involved }
}

fn tell(ground: &Ground, event: &Event) -> (Option<PowerId>, Tone, String) {
    let map = ground.map;
    let name = |power: PowerId| &map[power].name;
    let region = |at: ProvinceId| map.place_name(at);
    let adjective = |owner: Option<PowerId>| owner.map_or("neutral", |owner| &map[owner].adjective);
    let the =
        |piece: Piece| format!("{} {}", adjective(piece.owner), words::unit_in(map, piece.unit));
    let mover = |power, action: &Action| the(Piece::new(power, action.unit));
    let way = |action: &Action| map.place_name(action.to) + &words::help(map, action);
    let of_seat = |seat: SeatId, tone, deed: &str| {
        (ground.powers_of(seat).next(), tone, format!("{}{deed}", ground.seat_name(seat)))
    };
    let (power, tone, text) = match *event {
        Event::Season(phase) => {
            return (None, Tone::Plain, format!("{:?} {} begins.", phase.season(), phase.year()));
        }
        Event::LastChance => return (None, Tone::Plain, "Centres are about to be counted.".into()),
        Event::GoBegan(seat) => return of_seat(seat, Tone::Plain, "'s go."),
        Event::Answered { helper, yes: true } => {
            return of_seat(helper, Tone::Success, " agrees to help.");
        }
        Event::Answered { helper, .. } => return of_seat(helper, Tone::Failure, " does not help."),
        Event::AlwaysPasses { seat, on } => {
            let deed = if on { " will always pass." } else { " will no longer always pass." };
            return of_seat(seat, Tone::Plain, deed);
        }
        Event::Nuked { by, at, victim } => {
            let toll = victim
                .map(|it| format!(", killing the {} {}", adjective(it.owner), it.unit.kind.name()));
            return of_seat(
                by,
                Tone::Alarm,
                &format!(" nukes {}{}.", region(at), toll.unwrap_or_default()),
            );
        }
        Event::Moved { power, ref action } => (
            Some(power),
            Tone::Plain,
            format!("{} moves to {}.", mover(power, action), way(action)),
        ),
        Event::Cleaned { power, ref action, left } => {
            let result = match left {
                Some(Contamination::Half | Contamination::Full) => {
                    "One more unit would finish the job"
                }
                None => "It is clean, and the counter returns to the stockpile",
            };
            let text =
                format!("{} dies cleaning up {}. {result}.", mover(power, action), way(action));
            (Some(power), Tone::Plain, text)
        }
        Event::Asked { power, ref action, helper } => {
            let (from, helper) = (region(action.unit.province()), ground.seat_name(helper));
            let text =
                format!("{} asks {helper} for help from {from} into {}.", name(power), way(action));
            (Some(power), Tone::Plain, text)
        }
        Event::Declared { power, ref action } => {
            let text =
                format!("{} attacks {}. {}.", mover(power, action), way(action), chances(action));
            (Some(power), Tone::Plain, text)
        }
        Event::CalledOff { power, ref action, why } => {
            let why = match why {
                Obstacle::HelpRefused => "it did not get the help",
                Obstacle::MoverNuked => "the unit was nuked",
                Obstacle::TargetNuked => "the region was nuked",
                Obstacle::ConvoyNuked => "its only convoy route was nuked",
                Obstacle::MutantsInTheWay => "mutants have appeared there",
            };
            let (power_name, to) = (name(power), region(action.to.province));
            (Some(power), Tone::Failure, format!("{power_name}'s advance into {to} is off: {why}."))
        }
        Event::Battle { power, ref action, defender, ref dice, against } => {
            let rolls = format!(
                "{} rolls {} against {against}",
                name(power),
                listed(dice.iter().map(u8::to_string))
            );
            let tie = if dice.iter().max() == Some(&against) { " on the tie" } else { "" };
            match attacker_wins(dice, against) {
                true => (
                    Some(power),
                    Tone::Success,
                    format!("{rolls}, and takes {}.", region(action.to.province)),
                ),
                false => (
                    Some(power),
                    Tone::Failure,
                    format!("{rolls}: the {} holds{tie}.", the(defender)),
                ),
            }
        }
        Event::Retreated { piece, to } => (
            piece.owner,
            Tone::Plain,
            format!("{} retreats to {}.", the(piece), map.place_name(to)),
        ),
        Event::Destroyed(piece) => (
            piece.owner,
            Tone::Failure,
            format!("{} cannot retreat, and is destroyed.", the(piece)),
        ),
        Event::MutantRoll { power, at, roll: 6 } => (
            Some(power),
            Tone::Alarm,
            format!("{} rolls a 6: mutants crawl out of {}!", name(power), region(at)),
        ),
        Event::MutantRoll { power, roll, .. } => {
            (Some(power), Tone::Plain, format!("{} rolls a {roll}: no mutants.", name(power)))
        }
        Event::MutantPlaced(piece) => {
            (piece.owner, Tone::Plain, format!("A mutant: a new {}.", the(piece)))
        }
        Event::Captured { power, centre, from } => {
            let from = from.map(|from| format!(" from {}", name(from))).unwrap_or_default();
            (Some(power), Tone::Success, format!("{} gains {}{from}.", name(power), region(centre)))
        }
        Event::Built(piece) => (piece.owner, Tone::Plain, format!("A new {}.", the(piece))),
        Event::BuiltNuke(power) => {
            (Some(power), Tone::Alarm, format!("{} builds a nuke.", name(power)))
        }
        Event::Disbanded { piece, by_default } => {
            let why = if by_default { ", as the farthest from a centre" } else { "" };
            (piece.owner, Tone::Plain, format!("{} is disbanded{why}.", the(piece)))
        }
        Event::Eliminated(power) => {
            (Some(power), Tone::Alarm, format!("{} is eliminated.", name(power)))
        }
        Event::Joined { power, seat } => {
            (Some(power), Tone::Alarm, format!("{} joins {}.", name(power), ground.seat_name(seat)))
        }
    };
    (power, tone, text)
}
