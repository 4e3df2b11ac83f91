//! The box for typed and pasted orders. Good lines are taken, and bad ones stay to be mended.

use egui::{Key, KeyboardShortcut, Modifiers, ScrollArea, TextEdit, Ui, vec2};

use super::spelling::suggest;
use crate::play::pass::Pass;
use crate::ui::keys::shortcut;
use crate::ui::rows::warning;
use crate::ui::{layout, window};

/// More bad lines than this are no order list, and get no more than their place in the box.
const MOST_FAULTS: usize = 20;

#[derive(Default)]
pub(in crate::play) struct TypedOrders {
    text: String,
    faults: Vec<Fault>,
    /// Whether the text is just the lines that were refused.
    marked: bool,
    /// What the last paste held that was not for this player to order.
    note: Option<String>,
}

struct Fault {
    line: String,
    words: String,
    suggestion: Option<String>,
}

impl TypedOrders {
    /// Whether there is text whose fate the player has not been told.
    pub fn holds_text(&self) -> bool {
        !self.marked && !self.text.trim().is_empty()
    }

    pub fn show(&mut self, ui: &mut Ui, pass: &mut Pass) {
        let scroll = |height| ScrollArea::vertical().max_height(height).min_scrolled_height(height);
        if !self.faults.is_empty() {
            scroll(140.0).id_salt("faults").show(ui, |ui| self.faults(ui, pass));
        }
        self.note
            .take_if(|note| warning(ui, note, pass.now.palette.info, None).0 || pass.entry.busy());
        let compact = window::compact(ui);
        let width = if compact { layout::room_beside(ui, "Enter") } else { f32::INFINITY };
        let field = TextEdit::multiline(&mut self.text)
            .id_salt("typed orders")
            .hint_text(if compact {
                "Type or paste orders"
            } else {
                "Type or paste orders, then Enter"
            })
            .text_color_opt(self.marked.then_some(pass.now.palette.danger))
            .return_key(KeyboardShortcut::new(Modifiers::SHIFT, Key::Enter))
            .desired_rows(1)
            .desired_width(width)
            .margin(vec2(8.0, if compact { 13.0 } else { 6.0 }));
        let (field, pressed) = if compact {
            ui.horizontal(|ui| (ui.add(field), ui.button("Enter").clicked())).inner
        } else {
            (scroll(96.0).id_salt("typed").show(ui, |ui| ui.add(field)).inner, false)
        };
        let field = field.accessible_name("Typed orders");
        if !pass.entry.busy() && shortcut(ui, Key::T) {
            field.request_focus();
        }
        self.marked &= !field.changed();
        if self.text.trim().is_empty() {
            self.faults.clear();
        }
        let enter = ui.input(|input| input.key_pressed(Key::Enter) && !input.modifiers.shift);
        if pressed || (field.has_focus() && enter) {
            self.submit(pass);
            // A strike is confirmed, and Ready pressed, with keys that the box would swallow.
            if !pass.entry.unconfirmed.is_empty() {
                field.surrender_focus();
            }
            ui.request_repaint();
        }
    }

    fn faults(&mut self, ui: &mut Ui, pass: &mut Pass) {
        self.faults.retain(|fault| {
            let offer = fault.suggestion.as_ref().map(|order| format!("Use {order}"));
            let (_, taken) = warning(ui, &fault.words, pass.now.palette.danger, offer.as_deref());
            if let Some(order) = fault.suggestion.as_ref().filter(|_| taken) {
                pass.entry.give(pass.now, order);
                let others: Vec<&str> = self.text.lines().filter(|&it| it != fault.line).collect();
                self.text = others.join("\n");
            }
            !taken
        });
    }

    fn submit(&mut self, pass: &mut Pass) {
        let map = pass.scene.as_ref().map_or(brink_maps::europe(), |scene| scene.map);
        let text = std::mem::take(&mut self.text);
        let own = pass.reading.board.as_ref().map_or(&[][..], |board| &board.you);
        let is_legal = |line: &str| pass.now.rules.describe(pass.now.payload, line).is_some();
        let lines;
        (lines, self.note) = brink_judge::own_lines(map, &text, own, is_legal);
        self.faults.clear();
        pass.entry.cancel();
        let mut refused = Vec::new();
        if lines.is_empty() && !text.trim().is_empty() {
            let words = self
                .note
                .take()
                .unwrap_or("That reads as a heading, with no order under it.".to_owned());
            self.faults.push(Fault { line: text.clone(), words, suggestion: None });
            refused.push(text.as_str());
        }
        for (_, line) in lines {
            let Err(reason) = pass.entry.try_give(pass.now, line) else { continue };
            refused.push(line);
            if self.faults.len() < MOST_FAULTS {
                let excerpt: String = line.chars().take(40).collect();
                let suggestion = suggest(map, line, pass.now.choices).map(str::to_owned);
                let (line, words) = (line.to_owned(), format!("{excerpt}: {reason}"));
                self.faults.push(Fault { line, words, suggestion });
            }
        }
        (self.text, self.marked) = (refused.join("\n"), !refused.is_empty());
    }
}
