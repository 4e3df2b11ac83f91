//! The guided first game, with a lesson above the board. The lesson follows from the position and
//! the draft, so the game resumes like any other.

use brink_bots::Level;
use brink_protocol::{Frame, NewTable, Request};
use egui::{Label, Margin, Panel, Ui};

use super::seen::Seen;
use crate::games::{self, Course, Lesson};
use crate::model::{Command, Dialog, Place, ServerContext, Then};
use crate::screens::new_table::solo_options;
use crate::ui::window::{self, Shape};
use crate::ui::{bar, layout, theme};

/// A solo table with this name is guided.
const TABLE: &str = "Your first game";
const HEIGHT: f32 = 76.0;

/// Starts the guided game.
pub(crate) fn begin() -> Option<Command> {
    let (game, course) = games::first_course()?;
    let options = solo_options(Default::default(), Level::Easy);
    let table = NewTable { game: game.into(), name: TABLE.into(), options, ..NewTable::default() };
    let (request, then) = (Request::CreateTable { table }, Then::Start(Some(course.seat)));
    Some(Command::Call { place: Place::Solo, table: None, request, then })
}

#[derive(Default)]
pub(super) struct Guide {
    dismissed: bool,
    /// The step that `lessons` were chosen for.
    step: Option<u32>,
    /// The phase's lessons that the position allows, each with its order as a draft spells it.
    lessons: Vec<(&'static Lesson, Option<String>)>,
}

impl Guide {
    pub fn show(&mut self, ui: &mut Ui, server: &mut ServerContext, seen: Seen, now: &Frame) {
        if self.dismissed || !server.solo() || seen.info.name != TABLE {
            return;
        }
        let Some(course) = games::course(&seen.info.game) else { return };
        let all = course.lessons;
        if self.step.replace(now.step) != Some(now.step) {
            self.lessons = lessons_for(course, now);
        }
        let draft = &seen.open.draft;
        let undone =
            |order: &Option<String>| order.as_ref().is_none_or(|it| !draft.orders.contains(it));
        let Some((lesson, order)) = self.lessons.iter().find(|(_, order)| undone(order)) else {
            return;
        };
        let number = all.iter().position(|it| it.title == lesson.title).map(|index| index + 1);
        let last = number == Some(all.len());

        let palette = theme::palette(ui);
        let fill = palette.panel.lerp_to_gamma(palette.accent, 0.14);
        let heading = |ui: &mut Ui| {
            ui.label(theme::strong(ui, lesson.title).color(palette.accent));
            number.map(|n| ui.label(theme::caption(ui, format!("{n} of {}", all.len()))));
        };
        let (shape, text) = (window::shape(ui), window::for_pointer(ui, lesson.text));
        let mut buttons = |ui: &mut Ui| {
            bar::tint_buttons(ui, palette.accent);
            let end = if last { "Finish the guide" } else { "Skip the guide" };
            let face = if shape == Shape::Desktop { end } else { "×" };
            self.dismissed = ui.add(theme::quiet_button(ui, face)).accessible_name(end).clicked();
            if last && ui.button("Read the rules").clicked() {
                server.queue(Command::Dialog(Dialog::rules(&seen.info.game)));
            }
            if let (Some(order), Some(decision)) = (order, draft.decision)
                && ui.button("Do it for me").clicked()
            {
                let orders = with_order(now, &draft.orders, order);
                server.remote.set_orders(seen.id, decision, orders, false);
            }
        };
        let small = theme::body(&text, palette.text).size(theme::text::LIST);
        match shape {
            Shape::Desktop => {
                let frame = egui::Frame::new().fill(fill).inner_margin(Margin::symmetric(16, 4));
                layout::bar(ui, Panel::top("guide").frame(frame), HEIGHT, |ui| {
                    ui.spacing_mut().item_spacing.y = 0.0;
                    layout::row(ui, theme::size::CONTROL, heading, buttons);
                    ui.add(Label::new(text).wrap());
                });
            }
            Shape::Upright => layout::band(ui, fill, |ui| {
                let title = theme::strong(ui, lesson.title).color(palette.accent);
                let heading = |ui: &mut Ui| drop(ui.add(Label::new(title).wrap()));
                layout::row(ui, theme::size::CONTROL, heading, buttons);
                ui.add(Label::new(small).wrap());
            }),
            Shape::Sideways => layout::band(ui, fill, |ui| {
                let words = |ui: &mut Ui| {
                    let words = theme::body(format!("{}. {text}", lesson.title), palette.text);
                    ui.add(Label::new(words.size(theme::text::CAPTION)).wrap());
                };
                egui::Sides::new().shrink_left().wrap().show(ui, words, &mut buttons);
            }),
        }
    }
}

/// The draft with one more order, less any that it replaces or that is refused.
fn with_order(now: &Frame, draft: &[String], order: &str) -> Vec<String> {
    let lines: Vec<String> = draft.iter().cloned().chain([order.to_owned()]).collect();
    let review =
        brink_rules::by_id(now.view.game()).ok().and_then(|it| it.review(&now.view, &lines).ok());
    review.map(|review| review.standing).unwrap_or_default()
}

/// A lesson whose unit has gone elsewhere is left out.
fn lessons_for(course: &'static Course, now: &Frame) -> Vec<(&'static Lesson, Option<String>)> {
    let (retreat_phases, retreat) = &course.retreat;
    if retreat_phases.contains(&now.phase.as_str()) {
        let board =
            brink_rules::by_id(now.view.game()).ok().and_then(|rules| rules.board_in(&now.view));
        let beaten = board.is_some_and(|it| it.dislodged.iter().any(|d| it.you.contains(&d.owner)));
        return beaten.then_some((retreat, None)).into_iter().collect();
    }
    let possible = |lesson: &'static Lesson| match lesson.order {
        Some(order) => Some((lesson, Some(with_order(now, &[], order).pop()?))),
        None => Some((lesson, None)),
    };
    course.lessons.iter().filter(|lesson| lesson.phase == now.phase).filter_map(possible).collect()
}
