//! The headlines over the board, once it has played out what they tell of.

use egui::{Align2, Color32, Rect, Ui};

use super::report;
use crate::games::{self, Headline, Weight};
use crate::model::Word;
use crate::play::orders::prompts;
use crate::play::pass::Pass;
use crate::ui::floating::{floating, glass};
use crate::ui::theme::{self, size};
use crate::ui::{window, wording};

const MOST: usize = 4;
/// How many steps back news is gathered from, in a game whose steps come quickly.
const CATCH_UP: u32 = 20;
const SECONDS: f64 = 12.0;
/// News that has been up for less than this is added to, and not replaced.
const UNREAD_SECONDS: f64 = 3.0;
const FLASH_SECONDS: f64 = 0.9;

#[derive(Default)]
pub(in crate::play) struct Bulletin {
    /// The last step that has been read.
    step: Option<u32>,
    title: String,
    lines: Vec<Headline>,
    /// When they went up, and when a strike on the viewer did.
    since: Option<f64>,
    struck: Option<f64>,
}

/// The headlines of one step. `None` until it and the step before are at hand.
pub(in crate::play) fn of_step(pass: &Pass, step: u32) -> Option<Vec<Headline>> {
    let model = pass.now.model;
    let frame = |step| model.recent.iter().chain([model.frame]).rfind(|it| it.step == step);
    Some(games::headlines(model.table, [frame(step.checked_sub(1)?)?, frame(step)?], model.seat))
}

pub(in crate::play) fn ink(ui: &Ui, weight: Weight) -> Color32 {
    let palette = theme::palette(ui);
    match weight {
        Weight::Struck | Weight::Betrayal => palette.danger,
        Weight::Loss => palette.warning,
        Weight::Gain => palette.success,
        Weight::World => palette.text_strong,
    }
}

impl Bulletin {
    fn follow(&mut self, pass: &Pass, time: f64) {
        let frame = pass.now.model.frame;
        let first = match self.step {
            Some(seen) if seen == frame.step => return,
            Some(seen) if (seen..=seen + CATCH_UP).contains(&frame.step) => seen + 1,
            Some(_) => {
                *self = Self { step: Some(frame.step), ..Self::default() };
                return;
            }
            None => report::last_turn(pass).last().map_or(frame.step + 1, |it| it.step),
        };
        let news: Option<Vec<_>> = (first..=frame.step).map(|it| of_step(pass, it)).collect();
        // On opening a table, the earlier frames are still on their way.
        if news.is_none() && self.step.is_none() {
            return;
        }
        let is_live = self.step.replace(frame.step).is_some();
        let news: Vec<Headline> = news.into_iter().flatten().flatten().collect();
        if news.is_empty() {
            return;
        }
        if self.since.take().is_some_and(|since| time - since > UNREAD_SECONDS) {
            self.lines.clear();
        }
        if self.lines.is_empty() {
            self.title.clone_from(&frame.report.title);
        }
        let struck = is_live && news.iter().any(|it| it.weight == Weight::Struck);
        self.struck = struck.then_some(f64::INFINITY);
        self.lines.extend(news);
        self.lines.sort_by_key(|line| std::cmp::Reverse(line.weight));
    }

    /// The card takes no clicks, and goes as soon as the player turns to their orders.
    pub fn show(&mut self, ui: &Ui, inside: Rect, pass: &mut Pass, playing: bool) {
        let time = ui.input(|input| input.time);
        if pass.sandbox.is_some() || pass.now.model.table.ending.is_some() {
            return;
        }
        self.follow(pass, time);
        let clicked =
            ui.input(|it| it.pointer.primary_clicked() || it.key_pressed(egui::Key::Escape));
        let is_read = |since: f64| clicked || pass.entry.busy() || time - since > SECONDS;
        if self.since.take_if(|since| is_read(*since)).is_some() {
            self.lines.clear();
        }
        let inside = prompts::below_toolbar(ui, inside, pass);
        if playing || pass.sheet_is_open || pass.entry.busy() || pass.company.picking.is_some() {
            return;
        }
        if self.lines.is_empty() {
            return unread(ui, inside, pass);
        }
        let age = time - *self.since.get_or_insert(time);
        ui.request_repaint_after_secs((SECONDS - age) as f32 + 0.1);
        self.flash(ui, time);
        let beside_prompts = pass.panel.live() && !window::compact(ui);
        let edge = if beside_prompts { Align2::LEFT_BOTTOM } else { Align2::CENTER_TOP };
        floating(ui, "headlines", edge, inside).interactable(false).show(ui, |ui| {
            let rim = (1.5, ink(ui, self.lines[0].weight).gamma_multiply(0.7));
            glass(ui).inner_margin(size::PAD).stroke(rim).show(ui, |ui| {
                ui.set_width((inside.width() - 2.0 * size::PAD - 3.0).min(400.0));
                ui.spacing_mut().item_spacing.y = size::TIGHT;
                ui.label(theme::overline(ui, &self.title));
                for (index, line) in self.lines.iter().take(MOST).enumerate() {
                    let words = match (index, line.weight) {
                        (0, Weight::Struck) => theme::heading(ui, format!("☢  {}", line.text)),
                        (0, _) if !window::compact(ui) => theme::heading(ui, &line.text),
                        _ => theme::strong(ui, &line.text),
                    };
                    ui.label(words.color(ink(ui, line.weight)));
                }
                if self.lines.len() > MOST {
                    let more = self.lines.len() - MOST;
                    ui.label(theme::caption(ui, format!("And {more} more, in the report.")));
                }
            });
        });
    }

    fn flash(&mut self, ui: &Ui, time: f64) {
        let Some(began) = self.struck.as_mut().filter(|_| !theme::reduced_motion(ui)) else {
            return;
        };
        *began = began.min(time);
        let glare = (1.0 - (time - *began) / FLASH_SECONDS) as f32;
        if glare > 0.0 {
            let glow = theme::palette(ui).map.fire.gamma_multiply(0.45 * glare);
            let layer = egui::LayerId::new(egui::Order::Middle, egui::Id::unique("flash"));
            ui.layer_painter(layer).rect_filled(ui.content_rect(), 0.0, glow);
            ui.request_repaint();
        }
    }
}

/// The latest unread message, so that talk is in sight while orders are given.
fn unread(ui: &Ui, inside: Rect, pass: &mut Pass) {
    let Some(message) = pass.company.unread else { return };
    floating(ui, "unread", Align2::CENTER_TOP, inside).show(ui, |ui| {
        ui.set_max_width(inside.width().min(400.0));
        let palette = theme::palette(ui);
        let button = egui::Button::new(wording::shortened(message, 90)).wrap();
        if ui.add(button.fill(palette.panel).stroke((1.0, palette.accent))).clicked() {
            pass.words.push(Word::OpenTalk);
        }
    });
}
