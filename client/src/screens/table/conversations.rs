//! Which conversations a viewer has at a table, and choosing among them.

use std::collections::BTreeSet;

use brink_protocol::{Audience, Occupant, Press, Role, SeatId, Stage};
use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{Button, PopupCloseBehavior, RichText, ScrollArea, Ui};

use super::seen::Seen;
use crate::ui::theme::{self, size};
use crate::ui::{layout, window, wording};

/// With no more people than this, each has a button whether or not they have been spoken to.
const FEW: usize = 7;
/// With more conversations than this, they go in a list.
const MANY: usize = 12;

/// Why the viewer cannot speak to an audience, if they cannot.
pub(super) fn silence(seen: Seen, audience: &Audience) -> Option<&'static str> {
    let playing = seen.info.stage == Stage::Playing;
    let press = if playing { seen.settings.press } else { Press::Full };
    match (seen.open.role(), audience, press) {
        _ if seen.info.stage == Stage::Cancelled => Some("This table has closed."),
        (Role::Spectator | Role::GameMaster, Audience::Gallery, _) => None,
        (Role::Spectator, ..) => Some("Spectators talk in the gallery."),
        (_, Audience::Gallery, _) => Some("The gallery is for spectators."),
        (Role::Player(_), _, Press::None) => Some("No press until the game ends."),
        (_, Audience::Table, _) | (Role::Player(_), _, Press::Full) => None,
        _ => Some("This table allows only public press."),
    }
}

pub(super) fn name(seen: Seen, audience: &Audience) -> String {
    match audience {
        Audience::Table => "Everyone".to_owned(),
        Audience::Gallery => "Gallery".to_owned(),
        Audience::Seats(seats) => {
            let others = seats.iter().copied().filter(|&seat| seen.open.seat() != Some(seat));
            wording::seat_names(seen.info, others)
        }
    }
}

/// The other people to whom the viewer may write in private. Bots read nothing.
fn people(seen: Seen) -> Vec<SeatId> {
    let seats = SeatId::all(seen.info.seats.len()).zip(&seen.info.seats);
    let people = seats.filter(|(id, seat)| {
        seen.open.seat() != Some(*id) && matches!(seat.occupant, Some(Occupant::Person { .. }))
    });
    let allowed = silence(seen, &Audience::Seats(Vec::new())).is_none();
    people.filter(|_| allowed).map(|(id, _)| id).collect()
}

fn with(seen: Seen, others: impl IntoIterator<Item = SeatId>) -> Audience {
    let seats: BTreeSet<SeatId> = others.into_iter().chain(seen.open.seat()).collect();
    Audience::Seats(seats.into_iter().collect())
}

/// A button for each conversation, and one to begin another. `group` is who is ticked there.
pub(super) fn choose(
    ui: &mut Ui,
    seen: Seen,
    current: &mut Audience,
    group: &mut BTreeSet<SeatId>,
) {
    let people = people(seen);
    let mut all: BTreeSet<Audience> = seen.open.chat.iter().map(|it| it.audience.clone()).collect();
    all.extend([Audience::Table, current.clone()]);
    all.extend((!seen.seated()).then_some(Audience::Gallery));
    if people.len() <= FEW {
        all.extend(people.iter().map(|&seat| with(seen, [seat])));
    }
    if all.len() == 1 && people.is_empty() {
        return drop(ui.label(theme::heading(ui, "Table talk")));
    }
    let unread = |audience: &Audience| {
        seen.open.chat.iter().filter(|it| it.unread && it.audience == *audience).count()
    };

    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::splat(size::TIGHT);
        ui.spacing_mut().button_padding.x = 7.0;
        if all.len() > MANY || (window::compact(ui) && all.len() > 2) {
            let mut all: Vec<Audience> = all.into_iter().collect();
            all.sort_by_key(|audience| unread(audience) == 0);
            let elsewhere: usize = all.iter().filter(|it| *it != current).map(unread).sum();
            let listed = all.into_iter().map(|audience| {
                match (short_name(seen, &audience), unread(&audience)) {
                    (name, 0) => (audience, name),
                    (name, count) => (audience, format!("{name} · {count} new")),
                }
            });
            layout::pick(ui, "Conversation", current, listed);
            if elsewhere > 0 {
                theme::chip(ui, format!("{elsewhere} new"), theme::palette(ui).accent);
            }
        } else {
            for audience in all {
                let (words, count) = (short_name(seen, &audience), unread(&audience));
                let words = match count {
                    0 => RichText::new(words),
                    _ => theme::strong(ui, format!("{words} · {count}"))
                        .color(theme::palette(ui).accent),
                };
                let button = Button::new(words)
                    .selected(*current == audience)
                    .min_size(theme::least_target(ui));
                let button = ui.add(button.wrap_mode(egui::TextWrapMode::Extend));
                if button.accessible_name(format!("Talk to {}", name(seen, &audience))).clicked() {
                    *current = audience;
                }
            }
        }
        if people.len() > 1 {
            begin(ui, seen, &people, current, group);
        }
    });
}

fn short_name(seen: Seen, audience: &Audience) -> String {
    wording::shortened(&name(seen, audience), 26)
}

fn begin(
    ui: &mut Ui,
    seen: Seen,
    people: &[SeatId],
    current: &mut Audience,
    group: &mut BTreeSet<SeatId>,
) {
    let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let label = if people.len() <= FEW { "+ Group" } else { "+ Private" };
    MenuButton::new(label).config(config).ui(ui, |ui| {
        ScrollArea::vertical().max_height(layout::list_height(ui, 350.0) - 50.0).show(ui, |ui| {
            for &seat in people {
                let mut ticked = group.remove(&seat);
                ui.checkbox(&mut ticked, wording::seat_name(seen.info, seat));
                group.extend(ticked.then_some(seat));
            }
        });
        if ui.add_enabled(!group.is_empty(), theme::primary_button(ui, "Talk to them")).clicked() {
            *current = with(seen, std::mem::take(group));
            ui.close();
        }
    });
}
