//! A table's options, for reading.

use brink_protocol::{TableInfo, table_options};
use egui::{Label, Ui};

use crate::ui::tip::Tip;
use crate::ui::{layout, theme, wording};

const ALWAYS: [&str; 3] = ["scoring", "press", "delay_seconds"];
const CLOCKS: [(&str, &str); 3] = [
    ("move_seconds", "moves_at"),
    ("retreat_seconds", "retreats_at"),
    ("build_seconds", "builds_at"),
];

/// All of the game's own, the clocks in force, and whatever else is not as usual.
pub(crate) fn list(ui: &mut Ui, table: &TableInfo) {
    let options = &table.options;
    let info = brink_rules::by_id(&table.game).map(|rules| rules.info());
    let (own, idle) = info.map_or((&[][..], &[][..]), |info| (info.options, info.idle_options));
    let shared = table_options::ALL.iter().filter(|spec| {
        match CLOCKS.iter().find(|(span, _)| *span == spec.key) {
            _ if idle.contains(&spec.key) => false,
            Some((_, weekly)) => options.text(weekly).is_empty(),
            None => options
                .get(spec.key)
                .is_some_and(|it| ALWAYS.contains(&spec.key) || it != spec.default),
        }
    });
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().interact_size.y = 20.0;
        for spec in own.iter().filter(|it| !options.text(it.key).is_empty()).chain(shared) {
            let name = |ui: &mut Ui| {
                let name = theme::body(spec.label, theme::palette(ui).text_weak);
                ui.add(Label::new(name).truncate()).tip(spec.help);
            };
            layout::row(ui, 20.0, name, |ui| {
                ui.label(wording::value(spec, options.text(spec.key)))
            });
        }
    });
}
