//! The guided first game: one year of Diplomacy as France, with a lesson above the board. The
//! lesson follows from the position and the draft, so the game resumes like any other.

use brink_bots::Level;
use brink_protocol::{Frame, NewTable, Request, SeatId};
use egui::{Label, Margin, Panel, Ui};

use super::Seen;
use crate::app::{Ask, Desk, Dialog, Place, Then};
use crate::screens::solo_options;
use crate::{layout, theme};

/// A solo table with this name is guided.
const TABLE: &str = "Your first game";
const GAME: &str = "standard";
const FRANCE: SeatId = SeatId(2);
const HEIGHT: f32 = 76.0;

struct Lesson {
    phase: &'static str,
    /// The order that completes it. A phase's last lesson has none, and lasts until Ready.
    order: Option<&'static str>,
    title: &'static str,
    text: &'static str,
}

const LESSONS: &[Lesson] = &[
    Lesson {
        phase: "S1901M",
        order: Some("A par - bur"),
        title: "You are France. Move an army",
        text: "The dots are supply centres, and 18 of them win. Your units are the ringed ones. \
               Click the army in Paris, then Burgundy, just east of it.",
    },
    Lesson {
        phase: "S1901M",
        order: Some("A mar S A par - bur"),
        title: "Support that move",
        text: "Germany may want Burgundy too, and equal forces bounce. Support makes it two \
               against one: click the army in Marseilles, then Support, then the army in \
               Paris.",
    },
    Lesson {
        phase: "S1901M",
        order: Some("F bre - mao"),
        title: "Put to sea",
        text: "Fleets move by sea and along coasts. Drag the fleet in Brest to the Mid-Atlantic \
               Ocean, west of it.",
    },
    Lesson {
        phase: "S1901M",
        order: None,
        title: "Everyone moves at once",
        text: "All seven powers order in secret, and nothing happens until all are done. You can \
               still change your mind. Press Ready, at the bottom right.",
    },
    Lesson {
        phase: "F1901M",
        order: Some("A mar - spa"),
        title: "Take a centre",
        text: "The arrows show what everyone did, and Report says why any order failed. A centre \
               is yours if you stand on it after the fall. Move the army in Marseilles to Spain.",
    },
    Lesson {
        phase: "F1901M",
        order: Some("F mao - por"),
        title: "And another",
        text: "Portugal is free too. Click your fleet, then Portugal; or press T, type \
               F mao - por and press Enter.",
    },
    Lesson {
        phase: "F1901M",
        order: None,
        title: "Your own choice",
        text: "Burgundy could try for Belgium, or fall back to guard Marseilles. A unit with no \
               order holds. Decide, then press Ready.",
    },
    Lesson {
        phase: "W1901A",
        order: None,
        title: "Build",
        text: "You may have one unit for each centre. New ones start in empty home centres: \
               click a lit one and choose the kind of unit. Then press Ready.",
    },
    Lesson {
        phase: "S1902M",
        order: None,
        title: "That is a whole year",
        text: "Move, support, take centres, build: play on from here. The line under your power's \
               name always says what you can do now. Nobody wins alone, so against people, talk.",
    },
];

const RETREAT: Lesson = Lesson {
    phase: "",
    order: None,
    title: "Retreat",
    text: "A stronger force dislodged your unit, now edged in red. Click it and a lit province, or \
           it is disbanded. Then press Ready.",
};

/// Starts the guided game.
pub(crate) fn begin() -> Ask {
    let options = solo_options(Default::default(), Level::Easy);
    let table = NewTable { game: GAME.into(), name: TABLE.into(), options, ..NewTable::default() };
    let (request, then) = (Request::CreateTable { table }, Then::Start(Some(FRANCE)));
    Ask::Call { place: Place::Solo, table: None, request, then }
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
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, seen: Seen, now: &Frame) {
        if self.dismissed || !desk.solo() || seen.info.name != TABLE {
            return;
        }
        if self.step.replace(now.step) != Some(now.step) {
            self.lessons = lessons_for(now);
        }
        let draft = &seen.open.draft;
        let undone =
            |order: &Option<String>| order.as_ref().is_none_or(|it| !draft.orders.contains(it));
        let Some((lesson, order)) = self.lessons.iter().find(|(_, order)| undone(order)) else {
            return;
        };
        let number = LESSONS.iter().position(|it| it.title == lesson.title).map(|index| index + 1);
        let last = number == Some(LESSONS.len());

        let palette = theme::palette(ui);
        let frame = egui::Frame::new().fill(palette.panel.lerp_to_gamma(palette.accent, 0.14));
        let panel = Panel::top("guide").resizable(false).exact_size(HEIGHT);
        panel.frame(frame.inner_margin(Margin::symmetric(16, 4))).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            crate::app::bar::tint_buttons(ui, palette.accent);
            let heading = |ui: &mut Ui| {
                ui.label(theme::strong(ui, lesson.title).color(palette.accent));
                number.map(|n| ui.label(theme::caption(ui, format!("{n} of {}", LESSONS.len()))));
            };
            layout::row(ui, theme::size::CONTROL, heading, |ui| {
                let end = if last { "Finish the guide" } else { "Skip the guide" };
                self.dismissed = ui.add(theme::quiet_button(ui, end)).clicked();
                if last && ui.button("Read the rules").clicked() {
                    desk.ask(Ask::Dialog(Dialog::rules(GAME)));
                }
                if let (Some(order), Some(decision)) = (order, draft.decision)
                    && ui.button("Do it for me").clicked()
                {
                    let orders = with_order(now, &draft.orders, order);
                    desk.remote.set_orders(seen.id, decision, orders, false);
                }
            });
            ui.add(Label::new(lesson.text).wrap());
        });
    }
}

/// The draft with one more order, less any that it replaces or that is refused.
fn with_order(now: &Frame, draft: &[String], order: &str) -> Vec<String> {
    let lines: Vec<String> = draft.iter().cloned().chain([order.to_owned()]).collect();
    let review = brink_rules::by_id(GAME).ok().and_then(|it| it.review(&now.view, &lines).ok());
    review.map(|review| review.standing).unwrap_or_default()
}

/// A lesson whose unit has gone elsewhere is left out.
fn lessons_for(now: &Frame) -> Vec<(&'static Lesson, Option<String>)> {
    if ["S1901R", "F1901R"].contains(&now.phase.as_str()) {
        let board = brink_rules::by_id(GAME).ok().and_then(|rules| rules.board_in(&now.view));
        let beaten = board.is_some_and(|it| it.dislodged.iter().any(|d| it.you.contains(&d.owner)));
        return beaten.then_some((&RETREAT, None)).into_iter().collect();
    }
    let possible = |lesson: &'static Lesson| match lesson.order {
        Some(order) => Some((lesson, Some(with_order(now, &[], order).pop()?))),
        None => Some((lesson, None)),
    };
    LESSONS.iter().filter(|lesson| lesson.phase == now.phase).filter_map(possible).collect()
}
