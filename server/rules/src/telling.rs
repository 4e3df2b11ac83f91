//! A report in words, for a person to read or to post elsewhere.

use brink_maps::{Map, Place, UnitKind};
use brink_protocol::{Report, ReportLine, Tone};

/// The lines of one power or, with no heading, the news.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Section {
    pub heading: Option<String>,
    pub lines: Vec<(Tone, String)>,
}

/// The news, and then each power's orders with why any failed.
pub fn sections(map: Option<&Map>, report: &Report) -> Vec<Section> {
    let heading = |line: &ReportLine| {
        let power = line.power.filter(|_| line.tone != Tone::Alarm)?;
        Some(map?.power(power)?.name.clone())
    };
    let words = |line: &ReportLine| match map.and_then(|map| spell_out(map, &line.order)) {
        Some(order) if line.tone == Tone::Failure => format!("{order}: {}", line.text),
        Some(order) => order,
        None => line.text.clone(),
    };
    let mut lines: Vec<_> =
        report.lines.iter().map(|it| (heading(it), (it.tone, words(it)))).collect();
    lines.sort_by(|a, b| a.0.cmp(&b.0));
    let section = |lines: &[(Option<String>, (Tone, String))]| Section {
        heading: lines[0].0.clone(),
        lines: lines.iter().map(|it| it.1.clone()).collect(),
    };
    lines.chunk_by(|a, b| a.0 == b.0).map(section).collect()
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Markup {
    Text,
    Markdown,
    BbCode,
}

impl Markup {
    /// Text that stays text: it makes no tag, link or mention.
    pub fn escape(self, text: &str) -> String {
        let text = text.replace(char::is_control, " ");
        let inert = text
            .replace("://", ":\u{200b}//")
            .replace('@', "@\u{200b}")
            .replace("www.", "www\u{200b}.");
        match self {
            Self::Text => text,
            Self::Markdown => {
                let escaped =
                    |it| "\\*_~`|>#[]<&".contains(it).then_some('\\').into_iter().chain([it]);
                inert.chars().flat_map(escaped).collect()
            }
            // No escape is common to all forums.
            Self::BbCode => inert.replace('[', "(").replace(']', ")"),
        }
    }

    /// Some reports under a table's name.
    pub fn write<'a>(
        self,
        name: &str,
        map: Option<&Map>,
        reports: impl IntoIterator<Item = &'a Report>,
    ) -> String {
        let heading = |level: usize, text: &str| match (self, self.escape(text)) {
            (Self::Text, text) => format!("{text}\n"),
            (Self::Markdown, text) => format!("{} {text}\n", "#".repeat(level)),
            (Self::BbCode, text) => format!("[b]{text}[/b]\n"),
        };
        let mut parts = vec![heading(1, name)];
        for report in reports {
            parts.push(heading(2, &report.title));
            for section in sections(map, report) {
                let lines = section.lines.iter().map(|(tone, text)| {
                    match (self, tone, self.escape(text)) {
                        (Self::Markdown, Tone::Alarm, text) => format!("- **{text}**\n"),
                        (Self::Markdown, _, text) => format!("- {text}\n"),
                        (Self::BbCode, Tone::Alarm, text) => format!("[b]{text}[/b]\n"),
                        (Self::BbCode, Tone::Failure, text) => format!("[i]{text}[/i]\n"),
                        (.., text) => format!("{text}\n"),
                    }
                });
                parts.push(section.heading.iter().map(|it| heading(3, it)).chain(lines).collect());
            }
        }
        parts.join("\n")
    }
}

fn unit(word: &str) -> Option<String> {
    let letters = word.trim_end_matches(|it: char| it.is_ascii_digit());
    let letter = if letters == "NM" { "M" } else { letters };
    let name = UnitKind::ALL.into_iter().find(|kind| kind.letter() == letter)?.name();
    Some(name[..1].to_uppercase() + &name[1..])
}

/// `A par - bur` as `Army Paris → Burgundy`. `None` for an order that concerns no unit. A game can
/// describe only the viewer's own orders, while a report holds everyone's.
pub fn spell_out(map: &Map, order: &str) -> Option<String> {
    let order = order.replace("via convoy", "by convoy");
    let words: Vec<&str> = order.split(' ').collect();
    if let ["give", missile, at, power] = words[..] {
        let power = map.power_named(power)?;
        return Some(format!(
            "{} {} goes to {}",
            unit(missile)?,
            map.place_name(at.parse::<Place>().ok()?),
            power.name
        ));
    }
    unit(words[0])?;
    let spelled = words.iter().enumerate().map(|(index, &word)| match word {
        "-" => "→".to_owned(),
        "H" => "holds".to_owned(),
        "S" => "supports".to_owned(),
        "C" => "convoys".to_owned(),
        "R" => "retreats to".to_owned(),
        "B" => "is built".to_owned(),
        "D" if index + 1 == words.len() => "disbands".to_owned(),
        "D" => "hunts".to_owned(),
        "T" => "the terrorist in".to_owned(),
        "P" => "the pirate in".to_owned(),
        "!" => "fires at".to_owned(),
        _ => {
            let place = word.parse::<Place>().ok().map(|place| map.place_name(place));
            place.or_else(|| unit(word)).unwrap_or_else(|| word.to_owned())
        }
    });
    Some(spelled.collect::<Vec<_>>().join(" "))
}
