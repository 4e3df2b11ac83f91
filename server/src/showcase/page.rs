//! A step as HTML, with no script. It names powers, and never people.

use brink_maps::Map;
use brink_protocol::{Report, Tone};
use brink_rules::telling;

use super::drawing::colour;
use super::{Row, Viewing};

pub(crate) const STYLE: &str = include_str!("page.css");

pub(crate) fn as_text(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    text.replace('"', "&quot;").replace('\'', "&#39;")
}

/// What a chat reads of a pasted link.
pub(crate) fn unfurling(title: &str, description: &str, picture: Option<&str>) -> String {
    let tags =
        [("og:site_name", "Brinkmanship"), ("og:title", title), ("og:description", description)];
    let picture = picture
        .into_iter()
        .flat_map(|it| [("og:image", it), ("twitter:card", "summary_large_image")]);
    let tag = |(name, content)| {
        format!("<meta property=\"{name}\" name=\"{name}\" content=\"{}\">", as_text(content))
    };
    tags.into_iter().chain(picture).map(tag).collect()
}

pub(super) fn body(rows: &[Row], map: Option<&Map>, report: &Report) -> String {
    let row = |row: &Row| {
        let dot = format!(
            "<svg width=\"12\" height=\"12\"><circle cx=\"6\" cy=\"6\" r=\"6\" fill=\"{}\"/></svg>",
            colour(row.colour)
        );
        format!("<li>{dot} {} <b>{}</b></li>", as_text(row.name), row.score)
    };
    let line = |(tone, text): &(Tone, String)| {
        let class = match tone {
            Tone::Alarm => " class=\"alarm\"",
            Tone::Failure => " class=\"failed\"",
            Tone::Plain | Tone::Success => "",
        };
        format!("<li{class}>{}</li>", as_text(text))
    };
    let section = |it: telling::Section| {
        let heading = as_text(it.heading.as_deref().unwrap_or("News"));
        format!(
            "<section><h3>{heading}</h3><ul>{}</ul></section>",
            it.lines.iter().map(line).collect::<String>()
        )
    };
    let sections: String = telling::sections(map, report).into_iter().map(section).collect();
    let standings: String = rows.iter().map(row).collect();
    format!(
        "<ol class=\"standings\">{standings}</ol><h2>{}</h2><div class=\"report\">{sections}</div>",
        as_text(&report.title)
    )
}

impl Viewing {
    /// `origin` is the scheme and host that the reader came by.
    pub fn page(&self, name: &str, origin: &str) -> String {
        let Self { plate, showing, phases } = self;
        let (id, step, game) = (showing.info.id, plate.step, showing.rules.info());
        let link =
            |step: u32, words: &str| format!("<a href=\"/g/{id}/{step}\">{}</a> ", as_text(words));
        let earlier = step.checked_sub(1).map(|it| link(it, "← Earlier")).unwrap_or_default();
        let later =
            if step + 1 < showing.steps { link(step + 1, "Later →") } else { String::new() };
        let phases: String = phases.iter().map(|(step, title)| link(*step, title)).collect();
        let ending = showing.info.ending.as_ref().filter(|_| later.is_empty());
        let ending = ending
            .map(|it| format!("<p class=\"alarm\">{}</p>", as_text(&it.reason)))
            .unwrap_or_default();
        let picture = format!("/g/{id}/{step}/map.png");
        let tags = unfurling(
            &format!("{name} · {}", plate.title),
            &plate.summary,
            Some(&format!("{origin}{picture}")),
        );
        let [name, title, game, credit] = [name, &plate.title, game.name, game.credit].map(as_text);
        format!(
            "<!doctype html><html lang=\"en\"><meta charset=\"utf-8\">\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\
             <title>{name} · {title}</title>{tags}<link rel=\"stylesheet\" href=\"/g/page.css\">\
             <h1>{name}</h1><nav><b>{title}</b> {earlier}{later}<a href=\"/t/{id}\">Watch in the client</a></nav>{ending}\
             <a href=\"{picture}\"><img src=\"{picture}\" alt=\"The position at {title}\"></a>{}\
             <h2>Phases</h2><nav>{phases}</nav><footer>{game}, by {credit}. Played on Brinkmanship.</footer></html>",
            plate.body
        )
    }
}
