//! A season's report, to copy or to save.

use brink_rules::telling::Markup;
use egui::{RichText, Ui};

use crate::model::{Command, SeasonReport};
use crate::platform::files::Download;
use crate::ui::{layout, theme};

const MARKUPS: [(Markup, &str, &str); 3] = [
    (Markup::Text, "Text", "txt"),
    (Markup::Markdown, "Markdown", "md"),
    (Markup::BbCode, "BBCode", "txt"),
];

/// False once it has closed.
pub(super) fn show(season: &mut SeasonReport, ui: &mut Ui, commands: &mut Vec<Command>) -> bool {
    let Some(first) = season.reports.first() else {
        ui.label("Nothing has happened yet.");
        return true;
    };
    ui.horizontal(|ui| {
        layout::segments(ui, &mut season.markup, MARKUPS.map(|(markup, name, _)| (markup, name)))
    });
    if season.is_private {
        theme::notice(
            ui,
            "This is your own report. It may hold what only you know.",
            theme::palette(ui).warning,
        );
    }
    let text = season.markup.write(&season.name, season.map, &season.reports);
    layout::long_part(ui, "report", 320.0, |ui| ui.label(RichText::new(&text).monospace()));
    layout::buttons(ui, |ui| {
        if ui.add(theme::primary_button(ui, "Copy")).clicked() {
            ui.copy_text(text);
            commands.push(Command::Say("Report copied".to_owned()));
        } else if ui.button("Save as a file").clicked() {
            let extension =
                MARKUPS.iter().find(|it| it.0 == season.markup).map_or("txt", |it| it.2);
            let title = format!("{} {}", season.name, first.title);
            commands.push(Command::Save(Download { title, extension, bytes: text.into_bytes() }));
        } else {
            return true;
        }
        false
    })
}
