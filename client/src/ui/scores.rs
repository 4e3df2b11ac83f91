//! The running score over rematches.

use brink_protocol::Score;
use egui::{Label, Ui};

use super::{theme, wording};

pub(crate) fn show(ui: &mut Ui, scores: &[Score]) {
    if !scores.is_empty() {
        theme::section(ui, "The evening so far");
    }
    for Score { name, played, won, shared, .. } in scores {
        let games = wording::count((*played).into(), "game");
        ui.add(Label::new(format!("{name}: {won} won and {shared} shared, of {games}")).wrap());
    }
}
