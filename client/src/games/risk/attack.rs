//! Putting an attack together: its supporters, and its odds before any die is rolled.

use brink_maps::ProvinceId;
use brink_protocol::games::risk::{Action, RiskView};
use brink_rules::risk::{Ground, NuclearRisk, Order, chances, odds};
use brink_rules::{Click, Game};
use egui::{Button, Key, Ui};

use super::{dice, prompts};
use crate::model::{Ask, Scene, Situation};
use crate::ui::keys::shortcut;
use crate::ui::theme;
use crate::ui::tip::Tip;

/// The button that ends an attack's clicks.
pub(super) const BUTTON: &str = "Attack";

#[derive(Default)]
pub(super) struct Composer {
    /// The clicks that picked the attacker and its target.
    path: Vec<Click>,
    supporters: Vec<ProvinceId>,
}

/// The attack that these clicks and the button would give.
fn attack_at(now: &Situation, view: &RiskView, path: &[Click]) -> Option<Action> {
    let path = [path, &[BUTTON.into()]].concat();
    let choice = now.choices.iter().find(|choice| choice.path == path)?;
    match NuclearRisk::parse(view, &choice.order) {
        Ok(Order::Act(action)) => Some(action),
        _ => None,
    }
}

/// Puts the odds in the details of the region under the pointer, if the picked unit can attack it.
pub(super) fn note_odds(now: &Situation, view: &RiskView, scene: &mut Scene) {
    if let ([unit], Some(target)) = (now.path, now.hovered)
        && let Some(action) = attack_at(now, view, &[unit.clone(), target.into()])
    {
        scene.look(target).notes.push(format!("Alone, {}", chances(&action)));
    }
}

impl Composer {
    /// The attack as it stands, without any supporter that a nuke has since taken.
    pub fn action(&self, now: &Situation, view: &RiskView) -> Option<Action> {
        let action =
            attack_at(now, view, &self.path).filter(|_| now.path.starts_with(&self.path))?;
        let able = Ground::of(view).supporters(&action);
        let able = |at: &ProvinceId| able.iter().any(|piece| piece.province() == *at);
        Some(Action { with: self.supporters.iter().copied().filter(able).collect(), ..action })
    }

    fn toggle(&mut self, supporter: ProvinceId) {
        if self.supporters.extract_if(.., |known| *known == supporter).count() == 0 {
            self.supporters.push(supporter);
        }
    }

    /// Follows the clicks. One on a supporter adds or drops it, and is then taken back.
    fn follow(&mut self, now: &Situation, view: &RiskView, asks: &mut Vec<Ask>) {
        match attack_at(now, view, now.path).map(|action| action.with.first().copied()) {
            Some(Some(supporter)) => {
                self.toggle(supporter);
                asks.push(Ask::Walk(self.path.clone()));
            }
            Some(None) if self.path == now.path => {}
            Some(None) => *self = Self { path: now.path.to_vec(), supporters: Vec::new() },
            None => *self = Self::default(),
        }
    }

    /// Says whether an attack is being put together.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        now: &Situation,
        ground: &Ground,
        asks: &mut Vec<Ask>,
    ) -> bool {
        self.follow(now, ground.view, asks);
        let Some(action) = self.action(now, ground.view) else { return false };
        let alone = Action { with: Vec::new(), ..action.clone() };
        prompts::card(ui, now.palette.accent, |ui| {
            prompts::row(
                ui,
                |ui| {
                    if ui.available_width() > 180.0 + 24.0 * action.with.len() as f32 {
                        dice::unrolled(ui, 1 + action.with.len());
                    }
                    let percent = odds(1 + action.with.len()) * 100.0;
                    ui.label(theme::heading(ui, format!("{percent:.0}% to win")))
                        .tip(chances(&action));
                },
                |ui| {
                    let asking = !ground.other_players(&action).is_empty();
                    let label = if asking { "Ask and attack" } else { BUTTON };
                    let key = shortcut(ui, Key::A);
                    if ui.add(theme::primary_button(ui, label)).on_hover_text("Key: A").clicked()
                        || key
                    {
                        asks.push(Ask::Order(Order::Act(action.clone()).to_string()));
                    }
                },
            );
            let mut supporters = ground.supporters(&alone);
            let own = |at| ground.player_at(at) == ground.view.you;
            supporters.retain(|piece| own(piece.province()) || ground.view.requests_left > 0);
            supporters.sort_by_key(|piece| !own(piece.province()));
            ui.horizontal_wrapped(|ui| {
                let lead = if supporters.is_empty() {
                    "No unused unit can support it."
                } else {
                    "Support from"
                };
                ui.label(theme::caption(ui, lead));
                for piece in supporters {
                    let (at, name) = (piece.province(), ground.map.place_name(piece.province()));
                    let owner = piece.owner.filter(|_| !own(at)).map(|it| &ground.map[it].name);
                    let label =
                        owner.map_or(format!("+ {name}"), |it| format!("+ {name} (ask {it})"));
                    let button = Button::new(label).selected(action.with.contains(&at));
                    if ui.add(button.wrap_mode(egui::TextWrapMode::Extend)).clicked() {
                        self.toggle(at);
                    }
                }
            });
        });
        true
    }
}
