//! The play screen, driven as a player drives it.

mod advice;
mod clicks;
mod everyone;
mod export;
mod headlines;
mod motion;
mod nd1;
mod nwo;
mod reports;
mod sandbox;
mod strikes;
mod suggest;
mod touch;
mod typed;
mod world;

use egui::{Key, Role};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use crate::rehearsal::Rehearsal;
use crate::small_screen::{self, whole_screen};

pub struct Player(pub Harness<'static, Rehearsal>);

impl Player {
    /// Sits down after some phases, each given as its orders between semicolons.
    pub fn after(game: &str, seat: &str, phases: &[&str]) -> Self {
        let mut rehearsal = Rehearsal::new(game, &[], seat);
        for phase in phases {
            rehearsal.resolve(&phase.split("; ").collect::<Vec<_>>());
        }
        Self::at(rehearsal)
    }

    pub fn at(rehearsal: Rehearsal) -> Self {
        let builder = Harness::builder().with_size([1440.0, 900.0]);
        let show = |ui: &mut egui::Ui, table: &mut Rehearsal| {
            if ui.content_rect().width() < 1000.0 {
                whole_screen(ui, |ui| table.show(ui))
            } else {
                table.show(ui)
            }
        };
        let mut player = Self(builder.build_ui_state(show, rehearsal));
        player.settle();
        player
    }

    pub fn resize(&mut self, size: egui::Vec2) -> &mut Self {
        self.0.set_size(size);
        self.settle();
        self
    }

    /// Checks the screen as a phone's.
    #[track_caller]
    pub fn check(&mut self, what: &str) -> &mut Self {
        small_screen::check(&mut self.0, what);
        self
    }

    /// Presses by name, wherever the map or a list has scrolled to.
    pub fn activate(&mut self, names: &str) -> &mut Self {
        for name in names.split(", ") {
            self.0.get_by_role_and_label(Role::Button, name).click_accesskit();
            self.settle();
        }
        self
    }

    fn settle(&mut self) {
        self.0.run_steps(3);
    }

    /// Clicks provinces, units and buttons by their names, given between commas.
    pub fn click(&mut self, names: &str) -> &mut Self {
        for name in names.split(", ") {
            self.0.get_by_role_and_label(Role::Button, name).click();
            self.settle();
        }
        self
    }

    pub fn pick(&mut self, role: Role, name: &str) -> &mut Self {
        self.0.get_by_role_and_label(role, name).click();
        self.settle();
        self
    }

    pub fn press(&mut self, key: Key) -> &mut Self {
        self.0.key_press(key);
        self.settle();
        self
    }

    /// Pastes text into the order box, and presses Enter.
    pub fn paste(&mut self, text: &str) -> &mut Self {
        self.0.get_by_label("Typed orders").focus();
        self.settle();
        self.0.event(egui::Event::Paste(text.to_owned()));
        self.settle();
        self.press(Key::Enter)
    }

    pub fn sees(&self, words: &str) -> bool {
        self.0.query_all_by_label_contains(words).next().is_some()
    }

    pub fn draft(&self) -> String {
        self.0.state().draft.join("; ")
    }
}
