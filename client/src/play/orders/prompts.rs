//! What floats over the board while an order is being given.

use brink_maps::Map;
use brink_rules::{Click, Timing};
use egui::{Align2, Area, Button, Key, Order, Pos2, Rect, Role, Sense, Ui, Vec2, WidgetInfo, vec2};

use crate::board::{Focus, MapView};
use crate::games::strikes;
use crate::model::Scene;
use crate::play::pass::{Pass, promises, walk};
use crate::ui::floating::{floating, glass};
use crate::ui::keys::shortcut;
use crate::ui::layout;
use crate::ui::theme::{self, size};
use crate::ui::window::{self, Shape};

const WIDEST_VERBS: f32 = 300.0;
const BANNER: f32 = 44.0;
/// What a game's overlay may cover, with a margin round it.
pub(in crate::play) const OVERLAY_ROOM: Vec2 = vec2(450.0, 170.0);

/// The part of what is left of the window that prompts may cover.
pub(in crate::play) fn inside(ui: &Ui) -> Rect {
    ui.available_rect_before_wrap().shrink(if window::compact(ui) { 6.0 } else { size::PAD })
}

/// Whether the sandbox is up, if there is one to be had.
pub(in crate::play) fn sandbox_state(pass: &Pass) -> Option<bool> {
    let planning = pass.sandbox.is_some();
    (planning || (pass.panel.plans() && !pass.now.model.frame.over)).then_some(planning)
}

/// A button over all that is left of the window. True if it was pressed.
pub(in crate::play) fn cover(ui: &Ui, name: &str) -> bool {
    let room = ui.available_rect_before_wrap();
    let area = floating(ui, name, Align2::LEFT_TOP, room);
    let response = area.show(ui, |ui| ui.allocate_exact_size(room.size(), Sense::CLICK).1).inner;
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
    response.clicked()
}

/// Where a card hides least of the action.
pub(in crate::play) fn clear_edge(ui: &Ui, pass: &Pass) -> Align2 {
    match (window::shape(ui), pass.action_is_low, pass.action_is_right) {
        (Shape::Sideways, _, true) => Align2::LEFT_BOTTOM,
        (Shape::Sideways, _, false) => Align2::RIGHT_BOTTOM,
        (_, true, _) => Align2::RIGHT_TOP,
        (_, false, _) => Align2::CENTER_BOTTOM,
    }
}

/// The width inside a card over the board.
fn card_width(ui: &Ui, inside: Rect) -> f32 {
    let wanted = if window::shape(ui) == Shape::Sideways { 300.0 } else { 380.0 };
    (inside.width() - 2.0 * (size::PAD + 1.0)).min(wanted)
}

/// A narrow board has no room beside the toolbar. A phone's is away while an order is given.
pub(in crate::play) fn below_toolbar(ui: &Ui, inside: Rect, pass: &Pass) -> Rect {
    let clear = match window::shape(ui) {
        Shape::Desktop => inside.width() >= 1000.0,
        Shape::Upright => pass.entry.busy() || pass.sheet_is_open,
        Shape::Sideways => true,
    };
    let drop = if clear { 0.0 } else { theme::main_control(ui) + size::GAP };
    inside.with_min_y(inside.top() + drop)
}

/// The clicks so far, and the one that is wanted next.
fn progress(pass: &Pass, map: Option<&Map>) -> (String, String) {
    let path = pass.now.path;
    let targets = walk::branches(pass.now.choices, path).provinces;
    let name = |click: &Click| match click {
        Click::Province(province) => map.map(|map| map.place_name(*province)).unwrap_or_default(),
        Click::Button(label) => label.to_string(),
    };
    let so_far = path.iter().map(name).collect::<Vec<_>>().join(" › ");
    let wanted = match path {
        _ if targets.is_empty() => "Choose".to_owned(),
        [.., Click::Button(verb)] if verb == "Support" || verb == "Convoy" => {
            format!("Pick the unit to {}", verb.to_lowercase())
        }
        [_, Click::Button(_), Click::Province(unit)] if targets.contains(unit) => {
            "Pick where it moves, or it again to hold".to_owned()
        }
        [_, Click::Button(_), Click::Province(_)] => "Pick where it moves".to_owned(),
        _ => "Pick a lit province".to_owned(),
    };
    (so_far, wanted)
}

/// On a desktop, one line over the map on the order that is being given.
pub(in crate::play) fn banner(ui: &Ui, inside: Rect, pass: &mut Pass, scene: &Scene) {
    if pass.now.path.is_empty() || window::compact(ui) {
        return;
    }
    let ((so_far, wanted), touch) = (progress(pass, Some(scene.map)), window::by_touch(ui));
    let area = floating(ui, "banner", clear_edge(ui, pass), below_toolbar(ui, inside, pass));
    area.interactable(touch).show(ui, |ui| {
        glass(ui).show(ui, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            ui.spacing_mut().interact_size.y = if touch { size::CONTROL } else { 18.0 };
            ui.horizontal(|ui| {
                ui.label(theme::strong(ui, so_far));
                ui.label(theme::body(wanted, pass.now.palette.accent));
                if !touch {
                    ui.label(theme::caption(ui, "Esc cancels"));
                } else if ui.button("Cancel").clicked() {
                    pass.entry.cancel();
                }
            });
        });
    });
}

/// On a phone, the same in Ready's place.
pub(in crate::play) fn steps(ui: &mut Ui, pass: &mut Pass) {
    let (so_far, wanted) = progress(pass, pass.scene.as_ref().map(|scene| scene.map));
    let accent = pass.now.palette.accent;
    let words = |ui: &mut Ui| {
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.add_space(size::TIGHT);
            ui.label(theme::strong(ui, so_far));
            ui.label(theme::body(wanted, accent).size(theme::text::LIST));
        });
    };
    if layout::row(ui, size::CONTROL, words, |ui| ui.button("Cancel").clicked()) {
        pass.entry.cancel();
    }
}

/// Why the order that is picked out in the report failed.
pub(in crate::play) fn explanation(ui: &Ui, inside: Rect, pass: &Pass, order: &str, reason: &str) {
    let (edge, inside) = (clear_edge(ui, pass), below_toolbar(ui, inside, pass));
    floating(ui, "explanation", edge, inside).interactable(false).show(ui, |ui| {
        glass(ui).show(ui, |ui| {
            ui.set_width(card_width(ui, inside));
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
        vec2(width.min(WIDEST_VERBS), rows * (theme::control(ui) + size::TIGHT)) + Vec2::splat(6.0);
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
        let mut response = ui.add(
            Button::new(label)
                .wrap_mode(egui::TextWrapMode::Extend)
                .min_size(theme::least_target(ui)),
        );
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
        if pass.sheet_is_open {
            return;
        }
        let (corner, room) =
            match (pass.corner_is_busy, pass.now.path.is_empty(), pass.action_is_low) {
                _ if window::compact(ui) => (clear_edge(ui, pass), below_toolbar(ui, inside, pass)),
                (false, false, true) => {
                    (Align2::RIGHT_TOP, below_toolbar(ui, inside, pass).shrink2(vec2(0.0, BANNER)))
                }
                (false, ..) => (Align2::RIGHT_TOP, inside),
                (true, false, false) => (Align2::LEFT_BOTTOM, inside.shrink2(vec2(0.0, BANNER))),
                (true, ..) => (Align2::LEFT_BOTTOM, inside),
            };
        floating(ui, "overlay", corner, room).show(ui, |ui| {
            ui.set_max_width(if window::compact(ui) {
                card_width(ui, inside) + 2.0 * size::PAD
            } else {
                inside.width().min(OVERLAY_ROOM.x - 40.0)
            });
            pass.panel.overlay(ui, pass.now, &mut pass.asks);
        });
        return;
    };
    floating(ui, "confirm", clear_edge(ui, pass), below_toolbar(ui, inside, pass)).show(ui, |ui| {
        let frame = glass(ui).inner_margin(size::PAD).stroke((1.0, pass.now.palette.danger));
        frame.show(ui, |ui| {
            ui.set_width(card_width(ui, inside));
            confirmation(ui, pass, &order);
        });
    });
}

fn confirmation(ui: &mut Ui, pass: &mut Pass, order: &str) {
    let now = pass.now;
    let described = now.rules.describe(now.payload, order);
    let strike = described.as_ref().is_none_or(|it| strikes::target(&it.marks).is_some());
    let words = described.map_or(order.to_owned(), |it| it.words);
    ui.label(theme::heading(ui, if strike { format!("☢  {words}") } else { words }));
    pass.panel.hint(now, order).map(|hint| ui.label(hint));
    if let Some(breach) = promises::treachery(now, &pass.reading.pacts, order) {
        theme::notice(ui, breach, now.palette.warning);
    }
    if let Some(left) = now.model.time_left.filter(|_| pass.entry.is_aiming()) {
        let words = format!("The window closes in {:.0} s.", left.as_secs_f32().ceil());
        ui.label(theme::strong(ui, words).color(now.palette.danger));
    }
    let note = match now.rules.timing(now.payload, order) {
        _ if pass.sandbox.is_some() => "This is only the sandbox.",
        Some(Timing::Sealed) => "It stays secret, and can be withdrawn, until the phase resolves.",
        _ => "It happens at once and cannot be taken back.",
    };
    ui.label(theme::caption(ui, note));
    ui.horizontal(|ui| {
        let label = if strike { "Confirm strike" } else { "Break the deal" };
        let confirm = ui.add(theme::danger_button(ui, label)).on_hover_text("Key: Y");
        if confirm.clicked() || shortcut(ui, Key::Y) {
            pass.entry.confirm(now);
        }
        if ui.button("Cancel").clicked() {
            pass.entry.unconfirmed.pop_front();
        }
    });
}
