//! Events as lines that a player can read.

use brink_judge::{Illegal, Order, Piece};
use brink_maps::{NuclearRange, Phase, PowerId, ProvinceId, world};
use brink_protocol::games::nwo::{AgentKind, Tally};
use brink_protocol::{Mark, Report, ReportLine, Tone, Viewer};

use super::event::{Fate, Happening, Hazard, News, Secret, Upshot};
use super::geography::{name, nation_name, nation_names};
use super::view::knows;
use super::{Deed, NwoEvent, NwoOrder};
use crate::Event;
use crate::board::{count, news, sorted_report, unit_name, verdict_line};

pub(super) fn report(phase: Phase, events: &[NwoEvent], viewer: Viewer) -> Report {
    let line = |event: &NwoEvent| {
        let line = match &event.0 {
            Happening::Public(news) => public_line(news),
            Happening::Private(power, secret) if knows(viewer, *power) => {
                private_line(*power, secret)
            }
            Happening::Private(..) => return None,
        };
        Some(ReportLine { kind: event.kind().into(), ..line })
    };
    sorted_report(phase.title(), events.iter().filter_map(line).collect())
}

fn line(
    tone: Tone,
    power: impl Into<Option<PowerId>>,
    at: impl Into<Option<ProvinceId>>,
    text: String,
) -> ReportLine {
    ReportLine { tone, ..news("", power, text, at) }
}

fn answer(tone: Tone, power: PowerId, order: NwoOrder, text: String) -> ReportLine {
    let (marks, involved) = (order.marks(), order.provinces());
    ReportLine { order: order.to_string(), marks, involved, ..line(tone, power, None, text) }
}

fn public_line(news: &News) -> ReportLine {
    let damage = |at, what: String| {
        let text = format!("{what}: it supplies nothing for two winters, unless it is relieved");
        let marks = vec![Mark::Note { at, text: "Damaged".into() }];
        ReportLine { marks, ..line(Tone::Alarm, None, at, text) }
    };
    match *news {
        News::Order(ref verdict) => verdict_line(world(), verdict),
        News::Void { power, order, cause } => {
            answer(Tone::Failure, power, order.into(), void_reason(order, cause))
        }
        News::Lost(piece, fate) => loss(piece, fate),
        News::Strike { power, from, to } => {
            let text = format!("{} strikes {} with a nuke", nation_name(power), name(to));
            let mut line = answer(Tone::Alarm, power, NwoOrder::Strike { from, to }, text);
            line.marks.push(Mark::Blast { at: to });
            line
        }
        News::CentreDestroyed { at, owner } => {
            let star = if world()[at].star.is_some() { ", but keeps its vote" } else { "" };
            line(Tone::Alarm, owner, at, format!("{} is no longer a supply centre{star}", name(at)))
        }
        News::Bombed(at) => damage(at, format!("A bomb went off in {}", name(at))),
        News::Raided(at) => damage(at, format!("Pirates raided {}", name(at))),
        News::Bombarded { at, by } => {
            let text =
                format!("A wing bombards {}, which supplies nothing until it leaves", name(at));
            line(Tone::Plain, by, at, text)
        }
        News::Restored(at) => line(Tone::Plain, None, at, format!("{} is back at work", name(at))),
        News::Icebound(Piece { owner, unit }) => {
            let text =
                format!("{} cannot winter there, and must go back", unit_name(world(), unit));
            line(Tone::Failure, owner, unit.province(), text)
        }
        News::Captured { at, by, from, white_star } => {
            let from = from.map(|from| format!(" from {}", nation_name(from))).unwrap_or_default();
            let star = if white_star { "the white star of " } else { "" };
            line(
                Tone::Success,
                by,
                at,
                format!("{} takes {star}{}{from}", nation_name(by), name(at)),
            )
        }
        News::Eliminated(power) => {
            line(Tone::Alarm, power, None, format!("{} is eliminated", nation_name(power)))
        }
        News::Technology { from, to } => {
            let (donor, nation) = (nation_name(from), nation_name(to));
            line(
                Tone::Alarm,
                to,
                None,
                format!("{nation} receives nuclear technology from {donor}"),
            )
        }
        News::Range(power, range) => line(
            Tone::Plain,
            power,
            None,
            match range {
                NuclearRange::Spaces(spaces) => format!("Nuclear range is now {spaces} spaces"),
                NuclearRange::Unlimited => "Nuclear range is now unlimited".into(),
            },
        ),
        News::OnBallot(coalition) => {
            let (names, needs) = (nation_names(&coalition.members), coalition.needs);
            line(Tone::Plain, None, None, format!("On the ballot: {names}, who need {needs} votes"))
        }
        News::Voted { ref tally, ref silent } => result(tally, silent),
    }
}

fn void_reason(order: Order, cause: Illegal) -> String {
    match cause {
        Illegal::NoUnit(at) if order.provinces().next() == Some(at) => {
            "Void: the unit was destroyed before it could act".into()
        }
        Illegal::NoUnit(at) => format!("Void: the unit in {} was gone by then", name(at)),
        Illegal::Closed(at) => format!("Void: a nuke closed {} for the season", name(at)),
        _ => "Void: a unit that its convoy needed was destroyed".into(),
    }
}

fn loss(Piece { owner, unit }: Piece, fate: Fate) -> ReportLine {
    let (tone, fate) = match fate {
        Fate::Nuked => (Tone::Failure, "was destroyed by a nuke"),
        Fate::Bombed => (Tone::Failure, "was destroyed by a bomb"),
        Fate::Sunk => (Tone::Alarm, "was sunk by pirates"),
        Fate::Ieds => (Tone::Alarm, "was destroyed by IEDs as it marched"),
        Fate::NoRetreat if owner.is_none() => {
            (Tone::Plain, "(a garrison) was dislodged, and leaves the board")
        }
        Fate::NoRetreat => (Tone::Failure, "could not retreat, and was disbanded"),
        Fate::Icebound => (Tone::Failure, "could not go back the way it came, and was lost"),
        Fate::Eliminated => (Tone::Failure, "was disbanded with its nation"),
    };
    let text = format!("{} {fate}", unit_name(world(), unit));
    ReportLine {
        marks: vec![Mark::Remove { at: unit.place }],
        ..line(tone, owner, unit.province(), text)
    }
}

fn result(tally: &Tally, silent: &[PowerId]) -> ReportLine {
    let (votes, needs) = (tally.votes(), tally.coalition.needs);
    let spoken: Vec<_> = tally.ayes.iter().copied().filter(|aye| !silent.contains(aye)).collect();
    let mut text =
        format!("Vote on {}: {votes} of {needs} votes.", nation_names(&tally.coalition.members));
    for (heading, voters) in [("Yes", spoken.as_slice()), ("Yes for want of a ballot", silent)] {
        if !voters.is_empty() {
            text += &format!(" {heading}: {}.", nation_names(voters));
        }
    }
    if tally.secret_votes > 0 {
        text += &format!(" {}.", count(tally.secret_votes.into(), "secret vote"));
    }
    text += " All others: no";
    line(if votes >= needs { Tone::Alarm } else { Tone::Plain }, None, None, text)
}

fn private_line(power: PowerId, secret: &Secret) -> ReportLine {
    let harm = |to, by_ctu| match to {
        Hazard::Nuke => "destroyed by a nuke",
        Hazard::Ctu => by_ctu,
        Hazard::Wing => "destroyed by a wing",
    };
    let (tone, at, text) = match *secret {
        Secret::Order(order, upshot) => {
            let tone = if upshot == Upshot::Failed { Tone::Failure } else { Tone::Success };
            // Readers spell out the orders of visible units, but not this game's own.
            let what = if order.site().is_some() { String::new() } else { order.describe() + ": " };
            let text = format!("In secret: {what}{}", upshot_text(order, upshot));
            return answer(tone, power, order, text);
        }
        Secret::Lost { unit, at, to } => {
            let harm = harm(to, "captured by a CTU, whose nation now knows that it was yours");
            (Tone::Alarm, Some(at), format!("your {} in {} was {harm}", unit.noun(), name(at)))
        }
        Secret::DeviceLost { at, bomb, to } => {
            let (device, was) = if bomb { ("bomb", "was") } else { ("IEDs", "were") };
            let harm = harm(to, "disarmed by a CTU");
            (Tone::Failure, Some(at), format!("your {device} in {} {was} {harm}", name(at)))
        }
        Secret::IedsWentOff(at) => {
            (Tone::Success, Some(at), format!("your IEDs in {} went off", name(at)))
        }
        Secret::Captured { agent, controller } => {
            let (kind, at, by) = (agent.kind.name(), name(agent.at), nation_name(controller));
            (
                Tone::Alarm,
                Some(agent.at),
                format!("your CTU captured the {kind} in {at}: {by} ran it"),
            )
        }
        Secret::Disarmed(at) => {
            (Tone::Success, Some(at), format!("your CTU disarmed IEDs in {}", name(at)))
        }
        Secret::Sighted(seen) => {
            let text = format!("your wing sees a {} in {}", seen.kind.name(), name(seen.at));
            (Tone::Alarm, Some(seen.at), text)
        }
        Secret::Formed { kind, at, again } => {
            let again = if again { " again" } else { "" };
            (
                Tone::Success,
                Some(at),
                format!("your {} has formed{again} in {}", kind.name(), name(at)),
            )
        }
        Secret::ProductionLost(nukes) => {
            let nukes = count(nukes.into(), "nuke");
            (Tone::Failure, None, format!("{nukes} in production had no second order, and lapsed"))
        }
        Secret::CreditsReceived { from, credits } => {
            let credits = count(credits.into(), "credit");
            (Tone::Success, None, format!("{} sent you {credits}", nation_name(from)))
        }
    };
    line(tone, power, at, format!("In secret: {text}"))
}

fn upshot_text(order: NwoOrder, upshot: Upshot) -> &'static str {
    use NwoOrder::*;
    match (order, upshot) {
        (Hunt { .. }, Upshot::Failed) => "the wing did not end up with its quarry",
        (Hunt { .. }, _) => "the wing destroyed its quarry",
        (Strike { .. }, _) => "the nuke was destroyed before it could fire",
        (Covert { deed: Deed::Attack(_), .. }, Upshot::Failed) => {
            "the fleet was supported, and beat off the attack"
        }
        (Covert { deed: Deed::PlantBomb, .. }, Upshot::Begun) => {
            "the bomb needs the same order next season"
        }
        (Covert { deed: Deed::PlantBomb, .. }, _) => "the bomb is ready",
        (Covert { deed: Deed::LayIeds, .. }, _) => "the IEDs are live from next season",
        (Spawn { kind: AgentKind::Pirate, .. }, _) => "the pirate forms next winter",
        (StartNuke, _) => "finish it next winter, or it is lost",
        (Standard(_), _) => "production is complete",
        (GiveTechnology(_) | AcceptTechnology(_), _) => "the other nation did not order the trade",
        (_, Upshot::ByDefault) => "done (no order)",
        _ => "done",
    }
}
