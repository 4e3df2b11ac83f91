//! The card that says what the table is waiting for.

use std::mem::{Discriminant, discriminant};

use brink_protocol::games::risk::{Action, Prompt};
use brink_rules::risk::{Ground, NuclearRisk, Order, chances};
use brink_rules::{Click, Game};
use egui::{Align, Color32, Layout, ProgressBar, Ui};

use crate::model::{Ask, Situation};
use crate::ui::keys::shortcut;
use crate::ui::theme::{self, size};
use crate::ui::window;

const DEAF_SECONDS: f64 = 0.5;

pub(super) fn card(ui: &mut Ui, edge: Color32, contents: impl FnOnce(&mut Ui)) {
    let frame = theme::card(ui).fill(theme::palette(ui).panel).stroke((1.5, edge));
    frame.inner_margin(egui::Margin::symmetric(12, 8)).shadow(ui.visuals().popup_shadow).show(
        ui,
        |ui| {
            ui.set_width(ui.available_width());
            contents(ui);
        },
    );
}

/// One line: buttons from the right, and the rest in the room that they leave.
pub(super) fn row(ui: &mut Ui, left: impl FnOnce(&mut Ui), right: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            right(ui);
            ui.with_layout(Layout::left_to_right(Align::Center), left);
        });
    });
}

/// What saying ready means.
pub(super) fn pass_label(ground: &Ground) -> &'static str {
    let must_remove = |&power| ground.allowance(power).removals_due() > 0;
    match ground.view.prompt {
        Prompt::Go(_) => "End my go",
        Prompt::Help(_) => "Do not help",
        Prompt::Window { .. } | Prompt::Over => "Pass",
        Prompt::Retreat(_) => "Take the default retreat",
        Prompt::Mutants { .. } => "Place them for me",
        Prompt::Builds(_) if ground.view.board.you.iter().any(must_remove) => {
            "Remove the farthest units"
        }
        Prompt::Builds(_) => "Build no more",
    }
}

fn action_in_words(ground: &Ground, action: &Action) -> String {
    let words = NuclearRisk::describe(ground.view, &Order::Act(action.clone()));
    match ground.piece(action.to.province) {
        Some(_) => format!("{words}. {}.", chances(action)),
        None => format!("{words}."),
    }
}

/// A heading and a line for the viewer's own prompt, or for a window, which concerns everyone.
fn wording(ground: &Ground, asked: bool) -> Option<(String, String)> {
    let view = ground.view;
    let mover = view.go.map(|seat| ground.seat_name(seat)).unwrap_or_default();
    let action = view.action.as_ref().map(|action| action_in_words(ground, action));
    Some(match view.prompt {
        Prompt::Window { .. } => match (&view.action, action) {
            (Some(attack), Some(words)) => {
                let victim = ground.player_at(attack.to.province);
                let whom = match victim {
                    Some(seat) if victim != view.you => ground.seat_name(seat),
                    Some(_) => "you".into(),
                    None => ground.map.place_name(attack.to.province),
                };
                let who = if view.go == view.you {
                    "You attack".into()
                } else {
                    format!("{mover} attacks")
                };
                (format!("{who} {whom}"), words)
            }
            _ => ("Any last nukes?".into(), "Centres are about to be counted.".into()),
        },
        _ if !asked => return None,
        Prompt::Help(_) => {
            let cost = "Your units in it would be used up for the season.";
            (format!("{mover} asks for help"), format!("{} {cost}", action?))
        }
        Prompt::Retreat(_) => {
            let from = ground.map.place_name(view.board.dislodged.first()?.unit.province());
            (format!("Retreat from {from}"), "Click a lit region, or its name.".into())
        }
        Prompt::Mutants { brood, .. } => {
            let from = ground.map.place_name(brood.from);
            (
                format!("Mutants! Place {} more", brood.left),
                format!("Click a lit region next to {from}."),
            )
        }
        Prompt::Builds(_) => ("Your builds".into(), NuclearRisk::guidance(view, &[])),
        Prompt::Go(_) | Prompt::Over => return None,
    })
}

/// Takes no click just after another kind of prompt has taken its place, so that a late "Pass"
/// does not land on "Help".
#[derive(Default)]
pub(super) struct Card {
    kind: Option<Discriminant<Prompt>>,
    deaf_until: f64,
}

impl Card {
    pub fn show(&mut self, ui: &mut Ui, now: &Situation, ground: &Ground, asks: &mut Vec<Ask>) {
        let (time, prompt) = (ui.input(|input| input.time), &ground.view.prompt);
        let changed =
            self.kind.replace(discriminant(prompt)).is_some_and(|old| old != discriminant(prompt));
        if changed && !matches!(prompt, Prompt::Window { .. }) {
            self.deaf_until = time + DEAF_SECONDS;
        }
        let mut answers = Vec::new();
        show(ui, now, ground, &mut answers);
        if time >= self.deaf_until {
            asks.append(&mut answers);
        }
    }
}

fn show(ui: &mut Ui, now: &Situation, ground: &Ground, asks: &mut Vec<Ask>) {
    let asked = now.model.awaited() && !now.model.ready;
    let Some((heading, detail)) = wording(ground, asked) else { return };
    let window = matches!(ground.view.prompt, Prompt::Window { .. });
    let colour = match (asked, window) {
        (false, _) => now.palette.line,
        (true, true) => now.palette.danger,
        (true, false) => now.palette.accent,
    };
    card(ui, colour, |ui| {
        let heading = |ui: &mut Ui| {
            ui.add(egui::Label::new(theme::heading(ui, heading)).truncate());
        };
        row(ui, heading, |ui| {
            if asked {
                answers(ui, now, ground, asks);
            }
            if let Some(left) = now.model.time_left.filter(|left| window || left.as_secs() < 15) {
                let seconds = format!("{:.0} s", left.as_secs_f32().ceil());
                ui.label(theme::heading(ui, seconds).color(now.palette.danger));
            }
        });
        ui.label(window::for_pointer(ui, &detail));
        if let (Prompt::Retreat(_), [loser]) =
            (&ground.view.prompt, &ground.view.board.dislodged[..])
        {
            ui.horizontal_wrapped(|ui| {
                for &to in &loser.retreats {
                    let button = egui::Button::new(format!("→ {}", ground.map.place_name(to)));
                    let order = Order::Retreat { unit: loser.unit, to }.to_string();
                    let clicked = ui.add(button.wrap_mode(egui::TextWrapMode::Extend)).clicked();
                    asks.extend(clicked.then_some(Ask::Order(order)));
                }
            });
        }
        if let Some(left) = now.model.time_left.filter(|_| window) {
            if asked {
                let seconds = brink_protocol::limits::AIM_SECONDS;
                let words = format!("Nuke adds {seconds} seconds to aim, once a season.");
                ui.label(theme::caption(ui, words));
            }
            let share = left.as_secs_f32() / ground.view.reaction_seconds.max(1) as f32;
            ui.add(ProgressBar::new(share).desired_height(size::TIGHT).fill(now.palette.danger));
            ui.request_repaint_after_secs(0.05);
        }
    });
}

fn answers(ui: &mut Ui, now: &Situation, ground: &Ground, asks: &mut Vec<Ask>) {
    let answer = |yes| Ask::Order(Order::Answer(yes).to_string());
    let mut offer = |ui: &mut Ui, button, ask| asks.extend(ui.add(button).clicked().then_some(ask));
    match ground.view.prompt {
        Prompt::Help(_) => {
            offer(ui, theme::primary_button(ui, "Help"), answer(true));
            offer(ui, egui::Button::new("Refuse"), answer(false));
        }
        Prompt::Window { .. } => {
            let key = shortcut(ui, egui::Key::P);
            let pass = ui.add(theme::primary_button(ui, "Pass")).on_hover_text("Key: P");
            asks.extend((pass.clicked() || key).then_some(Ask::SetReady(true)));
        }

        Prompt::Mutants { .. } => offer(ui, egui::Button::new("No more"), answer(false)),
        Prompt::Builds(_) => {
            let nukes = now.choices.iter().filter_map(|choice| match &choice.path[..] {
                [Click::Button(label)] if label.starts_with("Build") => {
                    Some((label, &choice.order))
                }
                _ => None,
            });
            let nukes: Vec<_> = nukes.collect();
            let mut buttons = |ui: &mut Ui| {
                for &(label, order) in &nukes {
                    offer(ui, egui::Button::new(label.to_string()), Ask::Order(order.clone()));
                }
            };
            match nukes.len() {
                0 | 1 => buttons(ui),
                _ => drop(ui.menu_button("Build a nuke", buttons)),
            }
        }
        Prompt::Go(_) | Prompt::Retreat(_) | Prompt::Over => {}
    }
}
