//! The arrangements that the screens share.

use egui::style::ScrollAnimation;
use egui::{
    Align, Button, CentralPanel, Frame, Id, Key, Label, Layout, Margin, Modal, Panel, Response,
    RichText, ScrollArea, Sense, Sides, TextEdit, Ui, UiBuilder, Vec2, vec2,
};

use super::theme::{self, size};

/// Fills the rest of the window with a scrolling column.
pub(crate) fn page(ui: &mut Ui, name: &str, width: f32, content: impl FnOnce(&mut Ui)) {
    CentralPanel::default().frame(Frame::new().fill(theme::palette(ui).backdrop)).show(ui, |ui| {
        ScrollArea::vertical().id_salt(name).auto_shrink(false).show(ui, |ui| {
            ui.add_space(size::SECTION);
            column(ui, width, content);
            ui.add_space(size::SECTION);
        });
    });
}

/// A centred column, no wider than `width`.
pub(crate) fn column(ui: &mut Ui, width: f32, content: impl FnOnce(&mut Ui)) {
    let room = ui.available_rect_before_wrap();
    let side = ((room.width() - width) / 2.0).max(size::SECTION).round();
    ui.scope_builder(UiBuilder::new().max_rect(room.shrink2(vec2(side, 0.0))), content);
}

/// A bar along the foot of a page, so that its main button never scrolls away. The buttons come
/// first, from the right.
pub(crate) fn foot(ui: &mut Ui, width: f32, content: impl FnOnce(&mut Ui)) {
    let frame = theme::panel(ui).inner_margin(Margin::symmetric(0, 12));
    let panel = Panel::bottom("page foot").resizable(false).exact_size(size::MAIN_CONTROL + 25.0);
    panel.frame(frame).show(ui, |ui| {
        column(ui, width, |ui| {
            ui.spacing_mut().interact_size.y = size::MAIN_CONTROL;
            ui.spacing_mut().button_padding.x = 16.0;
            ui.with_layout(Layout::right_to_left(Align::Center), content);
        });
    });
}

/// Whatever is left of a foot, from the left.
pub(crate) fn remark(ui: &mut Ui, words: RichText) {
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(words).wrap()));
}

/// A card as wide as its place.
pub(crate) fn card<R>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> R {
    let card = theme::card(ui).show(ui, |ui| {
        ui.set_width(ui.available_width());
        content(ui)
    });
    card.inner
}

/// A card that is one of several to pick from.
pub(crate) fn choice(ui: &mut Ui, name: &str, about: &str, chosen: bool, height: f32) -> Response {
    let palette = theme::palette(ui);
    let scope = ui.scope_builder(UiBuilder::new().id_salt(name).sense(Sense::click()), |ui| {
        let awake = ui.response().hovered() || ui.response().has_focus();
        let mut frame = theme::card(ui).inner_margin(Margin::symmetric(12, 9));
        if chosen {
            frame.fill = palette.card.lerp_to_gamma(palette.accent, 0.1);
            frame.stroke.color = palette.accent;
        } else if awake {
            frame.stroke.color = palette.text_weak;
        }
        frame.show(ui, |ui| {
            ui.set_min_size(vec2(ui.available_width(), height));
            ui.with_layout(Layout::top_down(Align::Min), |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                ui.label(theme::strong(ui, name));
                ui.label(theme::caption(ui, about));
            });
        });
    });
    let info = || egui::WidgetInfo::selected(egui::Role::RadioButton, true, chosen, name);
    scope.response.widget_info(info);
    scope.response.on_hover_cursor(egui::CursorIcon::PointingHand)
}

/// A row whose right side keeps its size, and whose left side is cut short to fit.
pub(crate) fn row<R>(
    ui: &mut Ui,
    height: f32,
    left: impl FnOnce(&mut Ui),
    right: impl FnOnce(&mut Ui) -> R,
) -> R {
    Sides::new().height(height).shrink_left().truncate().show(ui, left, right).1
}

/// A list's card: a name over a line about it, and controls on the right.
pub(crate) fn entry<R>(
    ui: &mut Ui,
    name: &str,
    about: &str,
    right: impl FnOnce(&mut Ui) -> R,
) -> R {
    let words = |ui: &mut Ui| {
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            ui.add(Label::new(theme::strong(ui, name)).truncate());
            ui.add(Label::new(theme::caption(ui, about)).truncate());
        });
    };
    let frame = theme::card(ui).inner_margin(Margin::symmetric(12, 9));
    frame.show(ui, |ui| row(ui, 35.0, words, right)).inner
}

/// A form's row: a label of fixed width, then its control.
pub(crate) fn labelled(ui: &mut Ui, label: &str, help: &str, control: impl FnOnce(&mut Ui)) {
    const LABEL: f32 = 190.0;
    ui.push_id(label, |ui| {
        ui.horizontal(|ui| {
            let left = Layout::left_to_right(Align::Center);
            ui.allocate_ui_with_layout(vec2(LABEL, size::CONTROL), left, |ui| {
                ui.set_width(LABEL);
                ui.add(Label::new(label).truncate());
            });
            control(ui);
        });
        if !help.is_empty() {
            let inset = Margin { left: (LABEL / 2.0) as i8, bottom: 4, ..Margin::ZERO };
            // A margin holds at most 127 points.
            Frame::new().inner_margin(inset).show(ui, |ui| {
                let inset = Margin { left: inset.left + size::GAP as i8, ..Margin::ZERO };
                Frame::new().inner_margin(inset).show(ui, |ui| ui.label(theme::caption(ui, help)));
            });
        }
    });
}

/// A one-line text field, as tall as a button.
pub(crate) fn field<'a>(text: &'a mut String, hint: &str, width: f32) -> TextEdit<'a> {
    let edit = TextEdit::singleline(text).hint_text(hint.to_owned()).desired_width(width);
    edit.margin(Margin::symmetric(8, 5)).align(egui::Align2::LEFT_CENTER)
}

/// Whether Enter was pressed in a field.
pub(crate) fn entered(field: &Response) -> bool {
    field.lost_focus() && field.ctx.input(|input| input.key_pressed(Key::Enter))
}

/// Puts the cursor in a field unless it is somewhere else.
pub(crate) fn invite_typing(field: &Response) {
    if !field.lost_focus() && field.ctx.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }
}

/// Buttons side by side, of which one is on. True if that changed.
pub(crate) fn segments<T: PartialEq>(
    ui: &mut Ui,
    current: &mut T,
    choices: impl IntoIterator<Item = (T, impl Into<String>)>,
) -> bool {
    let mut changed = false;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.x = size::TIGHT;
        for (value, words) in choices {
            if ui.add(Button::new(words.into()).selected(*current == value)).clicked() {
                (*current, changed) = (value, true);
            }
        }
    });
    changed
}

/// No and Yes, side by side.
pub(crate) fn switch(ui: &mut Ui, name: &str, on: &mut bool) {
    ui.spacing_mut().item_spacing.x = size::TIGHT;
    for (value, word) in [(false, "No"), (true, "Yes")] {
        let button = ui.add(Button::new(word).selected(*on == value));
        if button.accessible_name(format!("{name}: {word}")).clicked() {
            *on = value;
        }
    }
}

/// A drop-down list. True if the choice changed.
pub(crate) fn pick<T: PartialEq>(
    ui: &mut Ui,
    name: &str,
    current: &mut T,
    choices: impl IntoIterator<Item = (T, String)>,
) -> bool {
    pick_wide(ui, name, 170.0, current, choices)
}

pub(crate) fn pick_wide<T: PartialEq>(
    ui: &mut Ui,
    name: &str,
    width: f32,
    current: &mut T,
    choices: impl IntoIterator<Item = (T, String)>,
) -> bool {
    let choices: Vec<(T, String)> = choices.into_iter().collect();
    let shown = choices.iter().find(|(value, _)| value == current);
    let shown = shown.map(|(_, words)| words.clone()).unwrap_or_default();
    let mut changed = false;
    let combo = egui::ComboBox::from_id_salt(name).selected_text(shown).width(width).height(340.0);
    let combo = combo.show_ui(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let just_opened = is_new(ui);
        for (value, words) in choices {
            let entry = ui.add(Button::selectable(*current == value, words));
            if just_opened && *current == value {
                entry.scroll_to_me_animation(Some(Align::Center), ScrollAnimation::none());
            }
            if entry.clicked() {
                (*current, changed) = (value, true);
                ui.close();
            }
        }
    });
    combo.response.accessible_name(name);
    changed
}

/// Whether a popup is in its first passes. The very first only measures it, and cannot scroll.
fn is_new(ui: &Ui) -> bool {
    let (id, pass) = (ui.scope_id().with("passes"), ui.cumulative_pass_nr());
    ui.data_mut(|data| {
        let (first, last) = data.get_temp_mut_or(id, (pass, pass));
        *first = if *last + 1 < pass { pass } else { *first };
        *last = pass;
        pass <= *first + 1
    })
}

/// A menu's entry. Choosing it closes the menu, by keyboard as by mouse.
pub(crate) fn item(ui: &mut Ui, button: impl egui::Widget) -> bool {
    let chosen = ui.add(button).clicked();
    if chosen {
        ui.close();
    }
    chosen
}

pub(crate) fn problem(ui: &mut Ui, words: &str) {
    theme::notice(ui, crate::ui::wording::sentence(words), theme::palette(ui).danger);
}

/// A page that says only that something is on its way.
pub(crate) fn waiting(ui: &mut Ui, words: &str) {
    page(ui, "waiting", 480.0, |ui| {
        ui.add_space(ui.content_rect().height() / 3.0);
        ui.vertical_centered(|ui| ui.label(theme::body(words, theme::palette(ui).text_weak)));
    });
}

/// A dialog. False once it should close: `content` said so, or the player dismissed it.
pub(crate) fn dialog(
    ui: &Ui,
    title: &str,
    width: f32,
    content: impl FnOnce(&mut Ui) -> bool,
) -> bool {
    let frame = theme::card(ui).inner_margin(size::SECTION).shadow(ui.visuals().window_shadow);
    let modal = Modal::new(Id::unique(("dialog", title))).frame(frame);
    let shown = modal.backdrop_color(egui::Color32::from_black_alpha(150)).show(ui, |ui| {
        ui.set_width(width);
        ui.spacing_mut().item_spacing = Vec2::splat(size::GAP);
        let heading = |ui: &mut Ui| drop(ui.label(theme::heading(ui, title)));
        let close =
            |ui: &mut Ui| ui.add(theme::quiet_button(ui, "×")).accessible_name("Close").clicked();
        let closed = row(ui, size::CONTROL, heading, close);
        content(ui) && !closed
    });
    shown.inner && !shown.should_close()
}

/// A dialog's buttons, from the right.
pub(crate) fn buttons<R>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> R {
    ui.add_space(size::TIGHT);
    row(ui, size::CONTROL, |_| (), content)
}
