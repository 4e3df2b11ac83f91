//! Which of the report's lines are wanted.

use brink_maps::{Map, PowerId};
use brink_protocol::{ReportLine, Tone};
use egui::Ui;

use crate::ui::layout;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
enum Kind {
    #[default]
    All,
    Mine,
    Failed,
    News,
}

#[derive(Default)]
pub(super) struct Filter {
    text: String,
    kind: Kind,
}

impl Filter {
    /// `has_own`: the viewer has lines of their own to pick out.
    pub fn show(&mut self, ui: &mut Ui, has_own: bool) {
        let field = layout::field(&mut self.text, "Search the whole game", f32::INFINITY);
        ui.add(field.char_limit(60)).accessible_name("Search the reports");
        let kinds = [
            (Kind::All, "All"),
            (Kind::Mine, "Mine"),
            (Kind::Failed, "Failed"),
            (Kind::News, "News"),
        ];
        let kinds = kinds.into_iter().filter(|(kind, _)| has_own || *kind != Kind::Mine);
        ui.horizontal(|ui| layout::segments(ui, &mut self.kind, kinds));
    }

    pub fn is_on(&self) -> bool {
        self.kind != Kind::All || !self.text.trim().is_empty()
    }

    pub fn admits(&self, line: &ReportLine, map: Option<&Map>, own: &[PowerId]) -> bool {
        let of_the_kind = match self.kind {
            Kind::All => true,
            Kind::Mine => line.power.is_some_and(|power| own.contains(&power)),
            Kind::Failed => line.tone == Tone::Failure,
            Kind::News => line.tone == Tone::Alarm || line.order.is_empty(),
        };
        if !of_the_kind || self.text.trim().is_empty() {
            return of_the_kind;
        }
        let power = line.power.and_then(|power| map?.power(power)).map_or("", |it| &it.name);
        let order = map
            .and_then(|map| brink_rules::telling::spell_out(map, &line.order))
            .unwrap_or_default();
        let all = format!("{power} {order} {} {}", line.order, line.text).to_lowercase();
        self.text.to_lowercase().split_whitespace().all(|word| all.contains(word))
    }
}
