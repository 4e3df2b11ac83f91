//! Orders, and their notation.

use std::fmt;

use brink_judge::{Order as Standard, ParseError, Readings, Words};
use brink_maps::{Place, PowerId, ProvinceId, Unit, UnitKind};
use brink_protocol::games::risk::{Action, Prompt};

use super::check::{self, Checked};
use super::ground::Ground;

#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Order {
    /// `A par - bur`, `A lon - bel via nth with hol, ruh`.
    Act(Action),
    /// `nuke bur`
    Nuke(ProvinceId),
    /// `yes` or `no` to a request for help. `no` also gives up the mutants not yet placed.
    Answer(bool),
    /// `A bur R par`
    Retreat { unit: Unit, to: Place },
    /// `mutant A bur`
    Mutant(Unit),
    /// `A par B`
    Build(Unit),
    /// `build nuke for fra`
    BuildNuke(PowerId),
    /// `A par D`
    Disband(Unit),
    /// `pass`: ends a go, passes a window, or gives a prompt its default.
    Pass,
    /// `always pass`, `always ask`
    AlwaysPass(bool),
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Act(ref action) => {
                write!(f, "{} - {}", action.unit, action.to)?;
                for (word, helpers) in [("via", &action.via), ("with", &action.with)] {
                    let helpers: Vec<String> = helpers.iter().map(ToString::to_string).collect();
                    if !helpers.is_empty() {
                        write!(f, " {word} {}", helpers.join(", "))?;
                    }
                }
                Ok(())
            }
            Self::Nuke(at) => write!(f, "nuke {at}"),
            Self::Answer(yes) => f.write_str(if yes { "yes" } else { "no" }),
            Self::Retreat { unit, to } => Standard::Retreat { unit, to }.fmt(f),
            Self::Mutant(unit) => write!(f, "mutant {unit}"),
            Self::Build(unit) => Standard::Build(unit).fmt(f),
            Self::BuildNuke(power) => write!(f, "build nuke for {power}"),
            Self::Disband(unit) => Standard::Disband(unit).fmt(f),
            Self::Pass => f.write_str("pass"),
            Self::AlwaysPass(on) => f.write_str(if on { "always pass" } else { "always ask" }),
        }
    }
}

const VIA: &[&str] = &["via", "by"];
const WITH: &[&str] = &["with", "supported"];

/// Reads a line. A unit's order must be legal to be read, since the rules settle its names.
pub(super) fn parse(ground: &Ground, line: &str) -> Result<Order, ParseError> {
    let plain = line.trim().trim_end_matches(['.', '!']).to_lowercase();
    let (head, helpers) = split_helpers(&plain);
    let mut words = Words::new(ground.map, head);
    let readings = if let Some(order) = stock_phrase(&plain) {
        return Ok(order);
    } else if words.take(&["nuke", "fire", "launch", "strike"]) {
        words.take(&["at", "on"]);
        // The name alone settles a target: with Rome contaminated, "rom" must not hit Romania.
        let target = words.place()?.settle(Ok)?.province;
        return words.finish().map(|()| Order::Nuke(target));
    } else if words.take(&["mutant", "mutants", "place"]) {
        words.unit()?.map(|unit| Ok(Order::Mutant(unit)))
    } else if take_build_nuke(&mut words) {
        match words.is_done() {
            true => Readings::only(builder(ground).map(Order::BuildNuke)),
            false => words.power()?.map(|power| Ok(Order::BuildNuke(power))),
        }
    } else {
        let helpers = Words::new(ground.map, helpers);
        words.order()?.map(|order| from_standard(ground, order, helpers.clone()))
    };
    words.finish()?;
    readings.settle(|order| check::complete(ground, &order?))
}

fn stock_phrase(line: &str) -> Option<Order> {
    Some(match &*line.split_whitespace().collect::<Vec<_>>().join(" ") {
        "yes" | "y" | "help" | "accept" => Order::Answer(true),
        "no" | "n" | "refuse" | "no more" => Order::Answer(false),
        "pass" | "done" | "end" | "end go" | "end my go" | "waive" => Order::Pass,
        "always pass" => Order::AlwaysPass(true),
        "always ask" | "never pass" => Order::AlwaysPass(false),
        _ => return None,
    })
}

/// Cuts a line before its first "via" or "with".
fn split_helpers(line: &str) -> (&str, &str) {
    let starts = VIA.iter().chain(WITH).filter_map(|word| line.find(&format!(" {word} ")));
    line.split_at(starts.min().unwrap_or(line.len()))
}

fn take_build_nuke(words: &mut Words) -> bool {
    let mut ahead = words.clone();
    let build = ahead.take(&["build", "b"]);
    ahead.take(&["a"]);
    let found = build && ahead.take(&["nuke", "n"]);
    if found {
        ahead.take(&["for"]);
        *words = ahead;
    }
    found
}

/// The viewer's first power that can build a nuke, or else their first.
fn builder(ground: &Ground) -> Result<PowerId, String> {
    let own = || ground.view.board.you.iter().copied();
    let able = own().find(|&power| ground.nuke_obstacle(&ground.allowance(power)).is_none());
    able.or(own().next()).ok_or(check::NO_SEAT.into())
}

fn from_standard(ground: &Ground, order: Standard, helpers: Words<'_>) -> Checked {
    let retreating =
        matches!(ground.view.prompt, Prompt::Retreat(seat) if Some(seat) == ground.view.you);
    match order {
        Standard::Move { unit, to, via_convoy } if !retreating => {
            let action = Action { unit, to, via: Vec::new(), with: Vec::new() };
            read_helpers(ground, action, via_convoy, helpers)
                .map(Order::Act)
                .map_err(|it| it.to_string())
        }
        _ if !helpers.is_done() => Err("Only a move or an attack can name helpers".into()),
        Standard::Move { unit, to, .. } | Standard::Retreat { unit, to } => {
            Ok(Order::Retreat { unit, to })
        }
        Standard::Build(unit) => Ok(Order::Build(unit)),
        Standard::Disband(unit) => Ok(Order::Disband(unit)),
        Standard::Waive => Ok(Order::Pass),
        Standard::Hold(_) => {
            Err("A unit that stays needs no order: say \"pass\" to end your go".into())
        }
        _ => Err("Name helpers with the move itself: \"A lon - bel via nth with hol\"".into()),
    }
}

fn read_helpers(
    ground: &Ground,
    mut action: Action,
    mut by_sea: bool,
    mut words: Words<'_>,
) -> Result<Action, ParseError> {
    let (from, to) = (action.unit.province(), action.to.province);
    // The check will refuse it whoever helps.
    if ground.player_at(from) != ground.view.you {
        return Ok(action);
    }
    let mut convoying = false;
    while !words.is_done() {
        if words.take(VIA) {
            (convoying, by_sea) = (true, true);
            words.take(&["convoy", "sea"]);
        } else if words.take(WITH) {
            convoying = false;
            words.take(&["support"]);
            words.take(&["by", "from", "of"]);
        } else if !words.take(&["and"]) {
            let helper = words.unit()?.settle(|unit| {
                let at = unit.province();
                check::helper(ground, at, to, convoying).map(|()| at)
            })?;
            if action.helpers().any(|earlier| earlier == helper) {
                return Err(ParseError::Refused(check::one_part(ground, helper)));
            }
            if convoying { &mut action.via } else { &mut action.with }.push(helper);
        }
    }
    let walks = ground.piece(from).is_none_or(|piece| {
        piece.unit.kind != UnitKind::Army || (ground.reaches(piece.unit, to) && !by_sea)
    });
    if action.via.is_empty() && !walks {
        action.via = match ground.best_route(from, to, &action.with) {
            None if by_sea => return Err(ParseError::Refused(check::no_route(ground, from, to))),
            route => route.unwrap_or_default(),
        };
    }
    Ok(action)
}
