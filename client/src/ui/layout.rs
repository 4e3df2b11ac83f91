//! The arrangements that the screens share.

use egui::style::ScrollAnimation;
use egui::{
    Align, Button, CentralPanel, Color32, Frame, Id, Key, Label, Layout, Margin, Modal, Panel,
    Response, RichText, ScrollArea, Sense, Sides, TextEdit, TextStyle, TextWrapMode, Ui, UiBuilder,
    Vec2, WidgetText, vec2,
};

use super::theme::{self, size};
use super::tip::Tip;
use super::window;

/// Fills the rest of the window with a scrolling column.
pub(crate) fn page(ui: &mut Ui, name: &str, width: f32, content: impl FnOnce(&mut Ui)) {
    CentralPanel::default().frame(Frame::new().fill(theme::palette(ui).backdrop)).show(ui, |ui| {
        ScrollArea::vertical().id_salt(name).auto_shrink(false).show(ui, |ui| {
            ui.add_space(margin(ui));
            column(ui, width, content);
            ui.add_space(margin(ui));
            window::keep_focus_in_view(ui);
        });
    });
}

fn margin(ui: &Ui) -> f32 {
    if window::compact(ui) { size::PAD } else { size::SECTION }
}

/// A centred column, no wider than `width`.
pub(crate) fn column(ui: &mut Ui, width: f32, content: impl FnOnce(&mut Ui)) {
    let room = ui.available_rect_before_wrap();
    let side = ((room.width() - width) / 2.0).max(margin(ui)).round();
    ui.scope_builder(UiBuilder::new().max_rect(room.shrink2(vec2(side, 0.0))), content);
}

/// A bar along the foot of a page, so that its main button never scrolls away. The buttons come
/// from the right, and the remark has what is left, or on an upright phone a line above them.
pub(crate) fn foot(ui: &mut Ui, width: f32, remark: RichText, buttons: impl FnOnce(&mut Ui)) {
    let (upright, row) = (window::upright(ui), theme::main_control(ui));
    let edge: i8 = if window::compact(ui) { 6 } else { 12 };
    let above = (upright && !remark.is_empty()).then(|| {
        let (wrap, room) = (Some(TextWrapMode::Wrap), ui.available_width() - 2.0 * margin(ui));
        WidgetText::from(remark.clone()).into_galley(ui, wrap, room.min(width), TextStyle::Body)
    });
    let lines = above.as_ref().map_or(0.0, |it| it.size().y + ui.spacing().item_spacing.y);
    let height = lines + row + 2.0 * f32::from(edge) + 1.0;
    let frame = theme::panel(ui).inner_margin(Margin::symmetric(0, edge));
    bar(ui, Panel::bottom("page foot").frame(frame), height, |ui| {
        column(ui, width, |ui| {
            above.map(|words| ui.label(words));
            ui.spacing_mut().interact_size.y = row;
            ui.spacing_mut().button_padding.x = if upright { 11.0 } else { 16.0 };
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                buttons(ui);
                if !upright {
                    let rest = Layout::left_to_right(Align::Center);
                    ui.with_layout(rest, |ui| ui.add(Label::new(remark).wrap()));
                }
            });
        });
    });
}

/// A panel of a fixed height that makes way for a phone's keyboard. It is still laid out then, so
/// that the box that is being typed in keeps its id, and with it the focus.
pub(crate) fn bar<R>(
    ui: &mut Ui,
    panel: Panel,
    height: f32,
    content: impl FnOnce(&mut Ui) -> R,
) -> R {
    let hidden = window::keyboard_is_up(ui);
    let panel = if hidden { panel.frame(Frame::new()).show_separator_line(false) } else { panel };
    let shown =
        panel.resizable(false).exact_size(if hidden { 0.0 } else { height }).show(ui, |ui| {
            if hidden {
                ui.set_invisible();
            }
            content(ui)
        });
    shown.inner
}

/// As [`bar`], across the top and as tall as what it holds.
pub(crate) fn band<R>(ui: &mut Ui, fill: Color32, content: impl FnOnce(&mut Ui) -> R) -> R {
    let (room, hidden) = (ui.available_rect_before_wrap(), window::keyboard_is_up(ui));
    let builder = UiBuilder::new().max_rect(room).layout(Layout::top_down(Align::Min));
    let mut inside = ui.new_child(if hidden { builder.invisible() } else { builder });
    let frame = Frame::new().fill(fill).inner_margin(Margin::symmetric(10, 4));
    let shown = frame.show(&mut inside, |ui| {
        ui.set_width(ui.available_width());
        ui.spacing_mut().item_spacing = vec2(6.0, size::TIGHT);
        content(ui)
    });
    let height = if hidden { 0.0 } else { shown.response.rect.height() };
    ui.advance_cursor_after_rect(room.with_max_y(room.top() + height));
    ui.add_space(-ui.spacing().item_spacing.y);
    shown.inner
}

/// A page's name, with a button on its right. True if that was pressed.
pub(crate) fn titled(ui: &mut Ui, title: &str, button: Button) -> bool {
    let title =
        if window::upright(ui) { theme::heading(ui, title) } else { theme::title(ui, title) };
    row(ui, size::CONTROL, |ui| drop(ui.label(title)), |ui| ui.add(button).clicked())
}

/// Fills what is left of a row, from the left, with at most three lines. The rest is a tap away.
pub(crate) fn brief(ui: &mut Ui, words: RichText) {
    const LEAST: f32 = 56.0;
    let (room, whole) = (ui.available_width(), words.text().to_owned());
    if room < LEAST {
        return;
    }
    let job =
        WidgetText::from(words).into_layout_job(ui.style(), Default::default(), Align::Center);
    let mut job = std::sync::Arc::unwrap_or_clone(job);
    (job.wrap.max_width, job.wrap.max_rows) = (room, 3);
    let lines = ui.painter().layout_job(job);
    let cut_short = lines.elided;
    let label = Label::new(lines).show_tooltip_when_elided(false);
    let label = ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(label)).inner;
    if cut_short {
        label.tip(whole);
    }
}

/// A row with nothing to tap, which need not grow on a phone.
pub(crate) fn line(ui: &mut Ui, content: impl FnOnce(&mut Ui)) {
    let extent = vec2(ui.available_width(), size::CONTROL);
    ui.allocate_ui_with_layout(extent, Layout::left_to_right(Align::Center), content);
}

/// Words that lead somewhere.
pub(crate) fn link(ui: &mut Ui, words: RichText) -> Response {
    if !window::compact(ui) {
        return ui.link(words);
    }
    let button = Button::new(words.color(theme::palette(ui).info)).frame_when_inactive(false);
    ui.add(button.min_size(theme::least_target(ui)))
}

/// The height for a list that drops down, if the window has that much.
pub(crate) fn list_height(ui: &Ui, wanted: f32) -> f32 {
    wanted.min(ui.content_rect().height() / 2.0).max(2.5 * theme::control(ui))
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

/// A row whose right side keeps its size, and whose left side is cut short to fit. One that is
/// tall enough for a button grows with the buttons.
pub(crate) fn row<R>(
    ui: &mut Ui,
    height: f32,
    left: impl FnOnce(&mut Ui),
    right: impl FnOnce(&mut Ui) -> R,
) -> R {
    let height = if height >= size::CONTROL { height.max(theme::control(ui)) } else { height };
    Sides::new().height(height).shrink_left().truncate().show(ui, left, right).1
}

/// A list's card: a name over a line about it, and controls on the right.
pub(crate) fn entry<R>(
    ui: &mut Ui,
    name: &str,
    about: &str,
    right: impl FnOnce(&mut Ui) -> R,
) -> R {
    let upright = window::upright(ui);
    let mode = if upright { TextWrapMode::Wrap } else { TextWrapMode::Truncate };
    let words = |ui: &mut Ui| {
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            ui.add(Label::new(theme::strong(ui, name)).truncate());
            ui.add(Label::new(theme::caption(ui, about)).wrap_mode(mode));
        });
    };
    let frame = theme::card(ui).inner_margin(Margin::symmetric(12, 9));
    let shown = frame.show(ui, |ui| {
        if !upright {
            return row(ui, 35.0, words, right);
        }
        words(ui);
        row(ui, size::CONTROL, |_| (), right)
    });
    shown.inner
}

/// A form's row: a label of fixed width, then its control; on an upright phone, one above the other.
pub(crate) fn labelled(ui: &mut Ui, label: &str, help: &str, control: impl FnOnce(&mut Ui)) {
    const LABEL: f32 = 190.0;
    ui.push_id(label, |ui| {
        if window::upright(ui) {
            ui.spacing_mut().item_spacing.y = size::TIGHT;
            ui.label(label);
            ui.horizontal_wrapped(control);
            if !help.is_empty() {
                ui.label(theme::caption(ui, help));
            }
            return ui.add_space(size::GAP);
        }

        ui.horizontal(|ui| {
            let left = Layout::left_to_right(Align::Center);
            ui.allocate_ui_with_layout(vec2(LABEL, theme::control(ui)), left, |ui| {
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

/// The width for a field that has a button after it on its row.
pub(crate) fn room_beside(ui: &Ui, button: &str) -> f32 {
    let (font, spacing) = (theme::strong_font(theme::text::BODY), ui.spacing());
    let words = ui.painter().layout_no_wrap(button.to_owned(), font, Color32::PLACEHOLDER);
    ui.available_width()
        - words.size().x
        - 2.0 * spacing.button_padding.x
        - spacing.item_spacing.x
        - 2.0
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
            if ui
                .add(
                    Button::new(words.into())
                        .selected(*current == value)
                        .min_size(theme::least_target(ui)),
                )
                .clicked()
            {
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
        let button =
            ui.add(Button::new(word).selected(*on == value).min_size(theme::least_target(ui)));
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
    let combo = egui::ComboBox::from_id_salt(name)
        .selected_text(shown)
        .width(width)
        .height(list_height(ui, 340.0));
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

/// A menu that scrolls if it is long.
pub(crate) fn menu(
    ui: &mut Ui,
    label: impl Into<WidgetText>,
    items: impl FnOnce(&mut Ui),
) -> Response {
    let list = ScrollArea::vertical().max_height(list_height(ui, 320.0));
    ui.menu_button(label.into(), |ui| list.show(ui, items)).response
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
    let (edge, window) = (margin(ui), ui.content_rect().size());
    let frame = theme::card(ui).inner_margin(edge).shadow(ui.visuals().window_shadow);
    let modal = Modal::new(Id::unique(("dialog", title))).frame(frame);
    let shown = modal.backdrop_color(Color32::from_black_alpha(150)).show(ui, |ui| {
        let room = window - Vec2::splat(2.0 * (edge + size::GAP));
        ui.set_width(width.min(room.x));
        ui.spacing_mut().item_spacing = Vec2::splat(size::GAP);
        let heading = |ui: &mut Ui| drop(ui.label(theme::heading(ui, title)));
        let close =
            |ui: &mut Ui| ui.add(theme::quiet_button(ui, "×")).accessible_name("Close").clicked();
        let closed = row(ui, size::CONTROL, heading, close);
        let height = (room.y - theme::control(ui) - size::GAP).max(size::TOUCH);
        let body = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
        let open = body.show(ui, |ui| {
            let open = content(ui);
            window::keep_focus_in_view(ui);
            open
        });
        open.inner && !closed
    });
    shown.inner && !shown.should_close()
}

/// The long part of a dialog, which leaves `spare` points of the window to the rest. A phone has
/// none to spare, so there the whole dialog scrolls.
pub(crate) fn long_part<R>(
    ui: &mut Ui,
    name: &str,
    spare: f32,
    content: impl FnOnce(&mut Ui) -> R,
) -> R {
    if window::compact(ui) {
        return content(ui);
    }
    let height = ui.content_rect().height() - spare;
    let scroll = ScrollArea::vertical().id_salt(name).max_height(height);
    scroll.min_scrolled_height(height).show(ui, content).inner
}

/// A dialog's buttons, from the right.
pub(crate) fn buttons<R>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> R {
    ui.add_space(size::TIGHT);
    row(ui, size::CONTROL, |_| (), content)
}
