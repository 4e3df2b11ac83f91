//! The opening position, on which a guest picks a seat.

use brink_maps::{NuclearRange, PowerId, UnitKind};
use brink_protocol::games::board::BoardView;
use brink_protocol::{Options, SeatId, TableInfo, Viewer};
use brink_rules::{Seeds, Setup};
use egui::{Ui, vec2};

use crate::board::{Focus, MapView};
use crate::games;
use crate::model::Scene;
use crate::screens::new_table::players_at;
use crate::ui::{theme, wording};

#[derive(Default)]
pub(super) struct SeatMap {
    /// The options and the number of seats that it was made for.
    made_for: Option<(Options, usize)>,
    opening: Option<(BoardView, Scene)>,
    view: Option<MapView>,
}

fn opening(table: &TableInfo) -> Option<(BoardView, Scene)> {
    let rules = games::playable(&table.game)?;
    let options = table.options.only(rules.info().options);
    let position = rules
        .start(&Setup { options, players: players_at(table), seeds: Seeds::from_number(0) })
        .ok()?;
    let board = rules.board_in(&position.view(Viewer::Everything))?;
    Scene::of(&board).map(|scene| (board, scene))
}

impl SeatMap {
    /// Its class, size and nukes. Empty in a game with no map.
    pub fn facts(&self, seat: SeatId) -> String {
        let Some((board, scene)) = &self.opening else { return String::new() };
        let powers = || scene.map.powers().iter().filter(|it| board.seat_of(it.id) == Some(seat));
        let centres = board.owners.keys().filter(|&&centre| board.owns(seat, centre)).count();
        let nukes = board
            .units_of(seat)
            .filter(|it| matches!(it.kind, UnitKind::Nuke | UnitKind::Missile))
            .count();
        let mut facts: Vec<String> =
            powers().filter_map(|it| Some(format!("class {:?}", it.class?))).collect();
        facts.push(wording::count(centres as u64, "centre"));
        let units = board.units_of(seat).count() - nukes;
        facts.extend((units > 0).then(|| wording::count(units as u64, "unit")));
        facts.extend((nukes > 0).then(|| wording::count(nukes as u64, "nuke")));
        facts.extend(powers().filter_map(|it| it.nuclear_range).map(|range| match range {
            NuclearRange::Spaces(spaces) => format!("nuclear range {spaces}"),
            NuclearRange::Unlimited => "unlimited nuclear range".to_owned(),
        }));
        facts.join(" · ")
    }

    /// Gives the seat that was clicked.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        table: &TableInfo,
        chosen: Option<SeatId>,
    ) -> Option<SeatId> {
        let key = Some((table.options.clone(), table.seats.len()));
        if self.made_for != key {
            *self = Self { made_for: key, opening: opening(table), view: None };
        }
        let (board, scene) = self.opening.as_ref()?;
        let (_, place) =
            ui.allocate_space(vec2(ui.available_width(), (ui.available_width() * 0.55).min(380.0)));
        self.view = self.view.take().or_else(|| MapView::new(scene, place));
        let view = self.view.as_mut()?;
        let power = |at| scene.looks.get(&at)?.owner;
        let is_chosen = |it: &PowerId| chosen.is_some() && board.seat_of(*it) == chosen;
        view.highlight = board.powers.iter().map(|it| it.id).find(is_chosen);
        let mut inside = ui.new_child(egui::UiBuilder::new().max_rect(place));
        inside.shrink_clip_rect(place);
        let pointing = view.show(&inside, place, scene, &Focus::default());
        let [pointed, clicked] =
            [pointing.hovered, pointing.clicked].map(|at| board.seat_of(power(at?)?));
        let words = pointed
            .or(chosen)
            .map(|seat| format!("{}: {}", wording::seat_name(table, seat), self.facts(seat)));
        ui.label(theme::body(
            words.unwrap_or("Pick a nation on the map, or by its name.".to_owned()),
            theme::palette(ui).text,
        ));
        clicked
    }
}
