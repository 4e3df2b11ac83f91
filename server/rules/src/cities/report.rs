//! A turn's events in words, for one viewer.

use brink_protocol::{Report, ReportLine, Tone, Viewer};

use super::names::{city as name, counted, nation};
use super::state::{Event, State, privy};

pub(super) fn report(before: &State, events: &[Event], viewer: Viewer) -> Report {
    let line = |event: &Event| {
        let (tone, text) = tell(before, event, viewer)?;
        Some(ReportLine {
            kind: crate::Event::kind(event).into(),
            text,
            tone,
            ..Default::default()
        })
    };
    let mut lines: Vec<ReportLine> = events.iter().filter_map(line).collect();
    if !events.is_empty() && !events.iter().any(|event| matches!(event, Event::Struck(_))) {
        let text = "Nobody fired.".into();
        lines.push(ReportLine { kind: "quiet".into(), text, ..Default::default() });
    }
    Report { title: format!("Turn {}", before.turn), lines }
}

/// `None` where the viewer may not know that it happened.
fn tell(before: &State, event: &Event, viewer: Viewer) -> Option<(Tone, String)> {
    let knows_centres = |owner| privy(viewer, owner) || before.variant.public_capitals;
    Some(match *event {
        Event::Named { role, centre } => {
            knows_centres(centre.city.nation).then_some(())?;
            let (owner, city) = (nation(centre.city.nation), name(centre.city));
            let wait = match centre.working_from > before.turn {
                true => format!(" Its extra build starts in turn {}.", centre.working_from),
                false => String::new(),
            };
            (Tone::Plain, format!("{owner} makes {city} its {}.{wait}", role.title()))
        }
        Event::Built { by, nukes, defences, by_default } => {
            privy(viewer, by).then_some(())?;
            let (nukes, defences) = (counted(nukes, "nuke"), counted(defences, "defence"));
            let unspent = match by_default {
                0 => String::new(),
                count => format!(" ({count} by default)"),
            };
            (Tone::Plain, format!("{} builds {nukes} and {defences}{unspent}.", nation(by)))
        }
        Event::Launched { from, at, nukes } => {
            privy(viewer, from.nation).then_some(())?;
            let nukes = counted(nukes, "nuke");
            (Tone::Plain, format!("{} launches {nukes} towards {}.", name(from), name(at)))
        }
        Event::Struck(strike) => {
            let (by, nukes) = (nation(strike.by), counted(strike.nukes, "nuke"));
            let (city, owner) = (name(strike.at), nation(strike.at.nation));
            (Tone::Plain, format!("{by} fires {nukes} at {city}, {owner}."))
        }
        Event::Held { city, shot, left } if privy(viewer, city.nation) => {
            let shot = counted(shot, "defence");
            (Tone::Success, format!("{} stands: it loses {shot} and has {left} left.", name(city)))
        }
        Event::Held { city, .. } => (Tone::Plain, format!("{} stands.", name(city))),
        Event::Destroyed { city, lost } => {
            let with = match (privy(viewer, city.nation), lost.nukes) {
                (false, _) => String::new(),
                (true, 0) => format!(" It had {}.", counted(lost.defences, "defence")),
                (true, nukes) => {
                    let defences = counted(lost.defences, "defence");
                    format!(" It had {defences} and {} in store.", counted(nukes, "nuke"))
                }
            };
            (Tone::Alarm, format!("{}, {}, is destroyed.{with}", name(city), nation(city.nation)))
        }
        Event::CentreLost { role, city } => {
            knows_centres(city.nation).then_some(())?;
            let (owner, title) = (nation(city.nation), role.title());
            (
                Tone::Failure,
                format!("{} was {owner}'s {title}: its extra build is lost.", name(city)),
            )
        }
        Event::Eliminated(seat) => (Tone::Alarm, format!("{} is eliminated.", nation(seat))),
    })
}
