//! What floats over the board while an order is being given.

use brink_rules::{Click, Timing};
use egui::{Align2, Area, Button, Key, Order, Pos2, Rect, Ui, Vec2, vec2};

use crate::board::{Focus, MapView};
use crate::model::Scene;
use crate::play::pass::{Pass, walk};
use crate::ui::floating::{floating, glass};
use crate::ui::keys::shortcut;
use crate::ui::theme::{self, size};

const WIDEST_VERBS: f32 = 300.0;
const BANNER: f32 = 44.0;
/// What a game's overlay may cover, with a margin round it.
pub(in crate::play) const OVERLAY_ROOM: Vec2 = vec2(450.0, 170.0);

fn clear_edge(pass: &Pass) -> Align2 {
    if pass.action_is_low { Align2::RIGHT_TOP } else { Align2::CENTER_BOTTOM }
}

/// A narrow board has no room beside the toolbar.
fn below_toolbar(inside: Rect) -> Rect {
    let drop = if inside.width() < 1000.0 { size::MAIN_CONTROL + size::GAP } else { 0.0 };
    inside.with_min_y(inside.top() + drop)
}

/// One line on the clicks so far and the one that is wanted next.
pub(in crate::play) fn banner(ui: &Ui, inside: Rect, pass: &Pass, scene: &Scene, focus: &Focus) {
    let path = pass.now.path;
    if path.is_empty() {
        return;
    }
    let name = |click: &Click| match click {
        Click::Province(province) => scene.map.place_name(*province),
        Click::Button(label) => label.to_string(),
    };
    let so_far = path.iter().map(name).collect::<Vec<_>>().join(" › ");
    let wanted = match path {
        _ if focus.targets.is_empty() => "Choose".to_owned(),
        [.., Click::Button(verb)] if verb == "Support" || verb == "Convoy" => {
            format!("Pick the unit to {}", verb.to_lowercase())
        }
        [_, Click::Button(_), Click::Province(unit)] if focus.targets.contains(unit) => {
            "Pick where it moves, or it again to hold".to_owned()
        }
        [_, Click::Button(_), Click::Province(_)] => "Pick where it moves".to_owned(),
        _ => "Pick a lit province".to_owned(),
    };
    floating(ui, "banner", clear_edge(pass), below_toolbar(inside)).interactable(false).show(
        ui,
        |ui| {
            glass(ui).show(ui, |ui| {
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
                ui.spacing_mut().interact_size.y = 18.0;
                ui.horizontal(|ui| {
                    ui.label(theme::strong(ui, so_far));
                    ui.label(theme::body(wanted, pass.now.palette.accent));
                    ui.label(theme::caption(ui, "Esc cancels"));
                });
            });
        },
    );
}

/// Why the order that is picked out in the report failed.
pub(in crate::play) fn explanation(ui: &Ui, inside: Rect, pass: &Pass, order: &str, reason: &str) {
    let (edge, inside) = (clear_edge(pass), below_toolbar(inside));
    floating(ui, "explanation", edge, inside).interactable(false).show(ui, |ui| {
        glass(ui).show(ui, |ui| {
            ui.set_width(380.0);
            ui.label(theme::strong(ui, order));
            ui.label(theme::body(reason, theme::palette(ui).danger));
        });
    });
}

/// The buttons that can come next, beside the unit and clear of its targets.
pub(in crate::play) fn verbs(
    ui: &Ui,
    inside: Rect,
    pass: &mut Pass,
    view: &MapView,
    focus: &Focus,
) {
    let path = pass.now.path;
    let Some(unit) = walk::provinces(path).next_back().and_then(|it| view.spot(it)) else { return };
    let mut buttons = walk::branches(pass.now.choices, path).buttons;
    buttons.retain(|label| !pass.panel.draws_later_button(label));
    if buttons.is_empty() {
        return;
    }
    let font = egui::TextStyle::Button.resolve(ui.style());
    let widths = buttons.iter().map(|label| {
        let text = ui.painter().layout_no_wrap(label.to_string(), font.clone(), Default::default());
        text.size().x + 2.0 * ui.spacing().button_padding.x + size::TIGHT + 2.0
    });
    let width: f32 = widths.sum();
    let rows = (width / WIDEST_VERBS).ceil();
    let extent =
        vec2(width.min(WIDEST_VERBS), rows * (size::CONTROL + size::TIGHT)) + Vec2::splat(6.0);
    let targets: Vec<Pos2> = focus.targets.iter().filter_map(|&it| view.spot(it)).collect();
    let place = clear_place(unit, view.unit_radius(), extent, &targets, inside);

    let area = Area::new(ui.scope_id().with(("verbs", path))).order(Order::Middle).fade_in(false);
    area.fixed_pos(place.min).constrain_to(inside).show(ui, |ui| {
        glass(ui).inner_margin(size::TIGHT).show(ui, |ui| {
            ui.set_max_width(WIDEST_VERBS);
            ui.spacing_mut().item_spacing = Vec2::splat(size::TIGHT);
            ui.horizontal_wrapped(|ui| verb_buttons(ui, pass, &buttons));
        });
    });
}

/// Buttons of the choice tree. In mid-order, each has a key: its first letter, or where that
/// is shared its last word's, or else its number.
pub(in crate::play) fn verb_buttons(ui: &mut Ui, pass: &mut Pass, buttons: &[&str]) {
    let initial = |label: &str| label.get(..1).and_then(Key::from_name);
    let last_initial = |label: &str| label.rsplit(' ').next().and_then(initial);
    for (number, &label) in (1..).zip(buttons) {
        let unique = |key_of: &dyn Fn(&str) -> Option<Key>| {
            key_of(label)
                .filter(|&key| buttons.iter().filter(|it| key_of(it) == Some(key)).count() == 1)
        };
        let free = |key: &Key| {
            key.name().starts_with(char::is_alphabetic)
                && buttons.iter().all(|it| initial(it) != Some(*key))
        };
        let key = unique(&initial)
            .or(unique(&last_initial).filter(free))
            .or(Key::from_name(&number.to_string()));
        let key = key.filter(|_| !pass.now.path.is_empty());
        let mut response = ui.add(Button::new(label).wrap_mode(egui::TextWrapMode::Extend));
        if let Some(key) = key {
            response = response.on_hover_text(format!("Key: {}", key.name()));
        }
        if response.clicked() || key.is_some_and(|key| shortcut(ui, key)) {
            let pressed = [label.to_owned().into()];
            pass.entry.walk(pass.now, [pass.now.path, &pressed].concat());
        }
    }
}

/// The nearest place round a unit that hides the fewest targets.
fn clear_place(unit: Pos2, radius: f32, extent: Vec2, targets: &[Pos2], inside: Rect) -> Rect {
    let ways = [[0, 1], [0, -1], [1, 0], [-1, 0], [1, 1], [-1, 1], [1, -1], [-1, -1]];
    let places = [12.0, 34.0, 58.0, 86.0].into_iter().flat_map(|gap| {
        ways.map(|[x, y]: [i8; 2]| {
            let reach = extent / 2.0 + Vec2::splat(radius + gap);
            Rect::from_center_size(unit + vec2(x.into(), y.into()) * reach, extent)
        })
    });
    let cost = |place: &Rect| {
        let hidden = targets.iter().filter(|&&it| place.expand(radius + 2.0).contains(it));
        (!inside.contains_rect(*place), hidden.count())
    };
    places.min_by_key(cost).unwrap_or(inside)
}

/// The foot of the board: a strike to confirm, or else the game's own prompt.
pub(in crate::play) fn foot(ui: &Ui, inside: Rect, pass: &mut Pass) {
    let Some(order) = pass.entry.unconfirmed.front().cloned() else {
        let (corner, room) =
            match (pass.corner_is_busy, pass.now.path.is_empty(), pass.action_is_low) {
                (false, false, true) => {
                    (Align2::RIGHT_TOP, below_toolbar(inside).shrink2(vec2(0.0, BANNER)))
                }
                (false, ..) => (Align2::RIGHT_TOP, inside),
                (true, false, false) => (Align2::LEFT_BOTTOM, inside.shrink2(vec2(0.0, BANNER))),
                (true, ..) => (Align2::LEFT_BOTTOM, inside),
            };
        floating(ui, "overlay", corner, room).show(ui, |ui| {
            ui.set_max_width(inside.width().min(OVERLAY_ROOM.x - 40.0));
            pass.panel.overlay(ui, pass.now, &mut pass.asks);
        });
        return;
    };
    floating(ui, "confirm", clear_edge(pass), below_toolbar(inside)).show(ui, |ui| {
        let frame = glass(ui).inner_margin(size::PAD).stroke((1.0, pass.now.palette.danger));
        frame.show(ui, |ui| confirmation(ui, pass, &order));
    });
}

fn confirmation(ui: &mut Ui, pass: &mut Pass, order: &str) {
    let now = pass.now;
    ui.set_width(380.0);
    let words = now.rules.describe(now.payload, order).map_or(order.to_owned(), |it| it.words);
    ui.label(theme::heading(ui, format!("☢  {words}")));
    pass.panel.hint(now, order).map(|hint| ui.label(hint));
    let note = match now.rules.timing(now.payload, order) {
        _ if pass.sandbox.is_some() => "This is only the sandbox.",
        Some(Timing::Sealed) => "It stays secret, and can be withdrawn, until the phase resolves.",
        _ => "It happens at once and cannot be taken back.",
    };
    ui.label(theme::caption(ui, note));
    ui.horizontal(|ui| {
        let confirm = ui.add(theme::danger_button(ui, "Confirm strike")).on_hover_text("Key: Y");
        if confirm.clicked() || shortcut(ui, Key::Y) {
            pass.entry.confirm(now);
        }
        if ui.button("Cancel").clicked() {
            pass.entry.unconfirmed.pop_front();
        }
    });
}
