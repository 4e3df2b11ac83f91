//! Orders as people type them.

use brink_judge::{Order, ParseError, Readings, Words};
use brink_maps::{PhaseKind, ProvinceId, Unit, UnitKind, world};
use brink_protocol::games::nwo::{AgentKind, DefaultBuild, Sighting, Trio};

use super::geography::wing_sees;
use super::{Deed, Desk, Hidden, NwoOrder};
use crate::Refusal;

type Read<T = NwoOrder> = Result<Readings<T>, ParseError>;

const BUILD: &[&str] = &["b", "build", "builds", "place", "spawn"];
const DISBAND: &[&str] = &["d", "disband", "disbands", "remove"];
const STRIKE: &[&str] = &["!", "fire", "fires", "strike", "strikes", "nuke", "nukes"];
const HUNT: &[&str] = &["d", "destroy", "destroys", "hunt", "hunts"];
const CREDIT: &[&str] = &["credit", "credits", "bb", "bbs"];
const TECHNOLOGY: &[&str] = &["tech", "technology", "secrets"];

impl Desk<'_> {
    pub(super) fn parse(&self, line: &str) -> Result<NwoOrder, Refusal> {
        let position = self.position();
        let complete = |order| self.complete_on(&position, order);
        let canonical = match line.parse().map(|order| (order, complete(order))) {
            Ok((_, Ok(order))) => return Ok(order),
            Ok((order, Err(refusal))) => Some((order, refusal)),
            Err(_) => None,
        };
        // An id that is no nation's or province's may still begin a name.
        let readings = match (self.read(line), &canonical) {
            (Err(_), Some((_, refusal))) => return Err(refusal.clone()),
            (readings, _) => readings?,
        };
        Ok(readings.settle(|order| match &canonical {
            Some((refused, refusal)) if *refused == order => Err(refusal.0.clone()),
            _ => complete(order).map_err(|refusal| refusal.0),
        })?)
    }

    fn read(&self, line: &str) -> Read {
        let words = &mut Words::new(world(), line);
        let special =
            diplomacy(words).or_else(|| self.unplaced_nuke(words)).or_else(|| economy(words));
        let special = special.or_else(|| self.covert(words));
        let readings = special.unwrap_or_else(|| self.visible(words))?;
        words.finish().map(|()| readings)
    }

    /// `build nuke` starts one, unless it could as well mean the one that waits to be finished.
    fn unplaced_nuke(&self, words: &mut Words<'_>) -> Option<Read> {
        if !phrase(words, &[&["build"], &["a", ""], &["nuke", "n"]]) {
            return None;
        }
        let in_production = self.dossier().is_some_and(|file| file.nukes_in_production > 0);
        if !in_production || self.view.board.phase.kind() != PhaseKind::Adjustments {
            return Some(Ok(Readings::only(NwoOrder::StartNuke)));
        }
        let site = self.supply().find(|&centre| self.piece_at(centre).is_none());
        let site = site.map_or("CITY".into(), |centre| centre.to_string());
        Some(Err(ParseError::Refused(format!(
            "Say where to finish your nuke, as in \"N {site} B\", or order \"start nuke\" to \
             begin another"
        ))))
    }

    /// An order for an army, a fleet, a wing or a nuke.
    fn visible(&self, words: &mut Words<'_>) -> Read {
        let mut ahead = words.clone();
        let marked = ahead.take(&["!", "fire"]);
        if let Ok(unit) = ahead.unit() {
            let from = unit.map(Unit::province);
            let mut aiming = ahead.clone();
            let arrow = aiming.take_arrow();
            if aiming.take(STRIKE) || marked {
                let _ = aiming.take(&["at", "on"]) || !arrow && aiming.take_arrow();
                let to = province(&mut aiming)?;
                aiming.take(&["!"]);
                *words = aiming;
                return Ok(from.and(to).map(|(from, to)| NwoOrder::Strike { from, to }));
            }
            if ahead.take(HUNT) && !ahead.is_done() {
                *words = ahead;
                return self.hunt(from, words);
            }
        }
        let fast_first = words.take(&["fast"]);
        let order = words.order()?;
        let (struck, fast) = (words.take(&["!"]), words.take(&["fast"]) || fast_first);
        if fast {
            phrase(words, &[&["-", ""], &["track", "tracked"]]);
        }
        Ok(order.map(|order| match order {
            Order::Move { unit, to, .. } if struck => {
                NwoOrder::Strike { from: unit.province(), to: to.province }
            }
            Order::Build(unit) if fast && unit.kind == UnitKind::Nuke => {
                NwoOrder::FastNuke(unit.province())
            }
            _ => order.into(),
        }))
    }

    /// The quarry is named by its kind, its place or both.
    fn hunt(&self, wing: Readings<ProvinceId>, words: &mut Words<'_>) -> Read {
        words.take(&["the"]);
        let kind = agent_kind(words);
        words.take(&["in", "at"]);
        let at = if words.is_done() { Readings::only(None) } else { province(words)?.map(Some) };
        Ok(wing.and(at).map(|(wing, at)| {
            let fits = |seen: &Sighting| {
                wing_sees(wing, *seen)
                    && kind.is_none_or(|kind| kind == seen.kind)
                    && at.is_none_or(|at| at == seen.at)
            };
            let named =
                Sighting { kind: kind.unwrap_or(AgentKind::Terrorist), at: at.unwrap_or(wing) };
            let quarry = self.view.sightings.iter().copied().find(fits).unwrap_or(named);
            NwoOrder::Hunt { wing, quarry }
        }))
    }

    fn covert(&self, words: &mut Words<'_>) -> Option<Read> {
        if words.take(&["detonate", "discharge"]) {
            words.take(&["bomb"]);
            words.take(&["in", "at"]);
            return Some(province(words).map(|at| at.map(NwoOrder::Detonate)));
        }
        let mut ahead = words.clone();
        let (builds, disbands) = (ahead.take(BUILD), ahead.take(DISBAND));
        let _ = builds && ahead.take(&["a"]);
        let unit = match agent_kind(&mut ahead) {
            Some(kind) => Hidden::Agent(kind),
            None if ahead.take(&["ctu"]) => Hidden::Ctu(ahead.take_number().map_or(0, narrow)),
            None => return None,
        };
        *words = ahead;
        Some(self.covert_order(unit, builds, disbands, words))
    }

    fn covert_order(
        &self,
        unit: Hidden,
        builds: bool,
        disbands: bool,
        words: &mut Words<'_>,
    ) -> Read {
        words.take(&["in", "at"]);
        // Its place can be left out, since its owner knows it.
        let known = self.hidden_units().find(|&(own, _)| own == unit).map(|(_, at)| at);
        let at = match known {
            Some(at) if words.is_done() || deed(&mut words.clone()).is_ok() => Readings::only(at),
            _ => province(words)?,
        };
        if builds || words.take(BUILD) {
            return Ok(at.map(|at| match unit {
                Hidden::Agent(kind) => NwoOrder::Spawn { kind, at },
                Hidden::Ctu(_) => NwoOrder::BuildCtu(at),
            }));
        }
        let deed = if disbands { Readings::only(Deed::Disband) } else { deed(words)? };
        Ok(at.and(deed).map(|(at, deed)| NwoOrder::Covert { unit, at, deed }))
    }
}

fn narrow(number: u32) -> u16 {
    u16::try_from(number).unwrap_or(u16::MAX)
}

fn province(words: &mut Words<'_>) -> Read<ProvinceId> {
    Ok(words.place()?.map(|place| place.province))
}

fn agent_kind(words: &mut Words<'_>) -> Option<AgentKind> {
    AgentKind::ALL
        .into_iter()
        .find(|kind| words.take(&[&kind.letter().to_lowercase(), kind.name()]))
}

fn deed(words: &mut Words<'_>) -> Read<Deed> {
    if words.take(&["plant", "plants", "lay", "lays", "place", "places"]) {
        words.take(&["a", "an"]);
    }
    Ok(if words.take(&["h", "hold", "holds"]) {
        Readings::only(Deed::Hold)
    } else if words.take(&["bomb"]) {
        Readings::only(Deed::PlantBomb)
    } else if words.take(&["ied", "ieds"]) {
        Readings::only(Deed::LayIeds)
    } else if words.take(DISBAND) {
        Readings::only(Deed::Disband)
    } else if words.take(&["attack", "attacks"]) {
        words.unit()?.map(|fleet| Deed::Attack(fleet.province()))
    } else if words.take(&["raid", "raids"]) {
        province(words)?.map(Deed::Raid)
    } else if words.take_arrow() {
        province(words)?.map(Deed::Move)
    } else {
        return Err(words.expected("what the unit does: H, a move, bomb, IED, attack or raid"));
    })
}

/// Takes a phrase that ends the line. Each part lists its spellings, and `""` makes it optional.
fn phrase(words: &mut Words<'_>, parts: &[&[&str]]) -> bool {
    let mut ahead = words.clone();
    let found = parts.iter().all(|part| ahead.take(part) || part.contains(&"")) && ahead.is_done();
    if found {
        *words = ahead;
    }
    found
}

/// Winter's orders that build no unit.
fn economy(words: &mut Words<'_>) -> Option<Read> {
    let order = if phrase(words, &[&["start", "begin"], &["a", ""], &["nuke", "n"]]) {
        NwoOrder::StartNuke
    } else if phrase(words, &[&["bank", "bb", "pass"], &["a", ""], &["build", "credit", ""]]) {
        NwoOrder::Bank
    } else if phrase(words, &[&["extend", "increase", ""], &["nuclear", "nuke", ""], &["range"]]) {
        NwoOrder::ExtendRange
    } else if words.take(&["default"]) {
        words.take(&["build", "builds"]);
        words.take_arrow();
        match DefaultBuild::ALL.into_iter().find(|build| words.take(&[build.name()])) {
            Some(build) => NwoOrder::SetDefault(build),
            None => return Some(Err(words.expected("army, fleet or bank"))),
        }
    } else if words.take(&["repair"]) {
        let at = province(words);
        let with_credit = phrase(words, &[&["with", ""], &["a", ""], CREDIT]);
        phrase(words, &[&["with", ""], &["a", ""], &["build"]]);
        return Some(at.map(|at| at.map(|at| NwoOrder::Repair { at, with_credit })));
    } else {
        return None;
    };
    Some(Ok(Readings::only(order)))
}

/// Trades, nominations and votes.
fn diplomacy(words: &mut Words<'_>) -> Option<Read> {
    Some(if words.take(&["give", "send", "trade"]) {
        gift(words)
    } else if words.take(&["accept", "receive"]) {
        words.take(&["nuclear"]);
        words.take(TECHNOLOGY);
        words.take(&["from"]);
        words.power().map(|from| from.map(NwoOrder::AcceptTechnology))
    } else if words.take(&["nominate"]) {
        trio(words).map(|members| members.map(NwoOrder::Nominate))
    } else if words.take(&["secret"]) {
        words.take(&["vote"]);
        words.take(&["yes"]);
        trio(words).map(|members| members.map(NwoOrder::SecretVote))
    } else if words.take(&["vote"]) {
        let yes = !words.take(&["no", "against"]);
        if !yes && phrase(words, &[&["to", ""], &["the", ""], &["rest", "all", ""]]) {
            return Some(Ok(Readings::only(NwoOrder::VoteNoToTheRest)));
        }
        let _ = yes && words.take(&["yes"]);
        trio(words).map(|members| members.map(|members| NwoOrder::Vote { members, yes }))
    } else {
        return None;
    })
}

fn gift(words: &mut Words<'_>) -> Read {
    words.take(&["nuclear"]);
    let technology = words.take(TECHNOLOGY);
    words.take(&["a"]);
    let credits = words.take_number().map_or(1, narrow);
    if !technology && !words.take(CREDIT) {
        return Err(words.expected("\"tech\" or a number of credits"));
    }
    words.take_arrow();
    Ok(words.power()?.map(|to| match technology {
        true => NwoOrder::GiveTechnology(to),
        false => NwoOrder::GiveCredits { to, credits },
    }))
}

fn trio(words: &mut Words<'_>) -> Read<Trio> {
    let mut member = || {
        words.take(&["for", "to", "on", "and", "-"]);
        words.take(&["the"]);
        words.power()
    };
    Ok(member()?.and(member()?).and(member()?).map(|((a, b), c)| [a, b, c]))
}
