//! Which conversations a viewer has at a table, and choosing among them.

use std::collections::BTreeSet;

use brink_protocol::{Audience, ChatMessage, Occupant, Press, Role, SeatId, Stage, Subject};
use egui::containers::menu::{MenuButton, MenuConfig};
use egui::scroll_area::ScrollBarVisibility;
use egui::{Label, PopupCloseBehavior, ScrollArea, Ui};

use super::notes::Notes;
use super::seen::Seen;
use crate::ui::rows::padded_row;
use crate::ui::theme;
use crate::ui::{layout, wording};

/// Why the viewer cannot speak to an audience, if they cannot.
pub(super) fn silence(seen: Seen, audience: &Audience) -> Option<&'static str> {
    let playing = seen.info.stage == Stage::Playing;
    let press = if playing { seen.settings.press } else { Press::Full };
    match (seen.open.role(), audience, press) {
        _ if seen.info.stage == Stage::Cancelled => Some("This table has closed."),
        (Role::Spectator | Role::GameMaster, Audience::Gallery, _) => None,
        (Role::Player(_) | Role::GameMaster, Audience::Seats(seats), _) if seats.len() == 1 => {
            (!seen.master_listens).then_some("This table has no game master.")
        }
        (Role::Spectator, ..) => Some("Spectators talk in the gallery."),
        (_, Audience::Gallery, _) => Some("The gallery is for spectators."),
        (Role::Player(_), _, Press::None) => Some("No press until the game ends."),
        (_, Audience::Table, _) | (Role::Player(_), _, Press::Full) => None,
        _ => Some("This table allows only public press."),
    }
}

pub(super) fn name(seen: Seen, notes: &Notes, audience: &Audience) -> String {
    match audience {
        Audience::Table => "Everyone".to_owned(),
        Audience::Gallery => "Gallery".to_owned(),
        Audience::Seats(seats) if seats.len() == 1 && seen.open.seat().is_some() => {
            "Game master".to_owned()
        }
        Audience::Seats(seats) => {
            let given = notes.text(seen, &Subject::Group(seats.clone())).trim();
            if !given.is_empty() {
                return given.to_owned();
            }
            let others = seats.iter().copied().filter(|&seat| seen.open.seat() != Some(seat));
            wording::seat_names(seen.info, others)
        }
    }
}

/// The other people to whom the viewer may write in private.
fn people(seen: Seen) -> Vec<SeatId> {
    let seats =
        wording::seats_by_name(seen.info).into_iter().map(|it| (it, &seen.info.seats[it.index()]));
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

/// Every one that the viewer has, or could begin with one person or bot.
pub(super) fn all(seen: Seen) -> Vec<Audience> {
    let mut all = vec![Audience::Table];
    all.extend((!seen.seated()).then_some(Audience::Gallery));
    let named = seen.open.notes.keys().filter_map(|about| match about {
        Subject::Group(seats) => Some(Audience::Seats(seats.clone())),
        _ => None,
    });
    let spoken = seen.open.chat.iter().rev().map(|message| message.audience.clone());
    let mut bots = wording::seats_by_name(seen.info);
    let in_play = seen.open.seat().is_some() && seen.info.stage == Stage::Playing;
    bots.retain(|&it| in_play && seen.bot_talks(it) && !seen.info.seats[it.index()].eliminated);
    let single = people(seen).into_iter().chain(bots).map(|it| with(seen, [it]));
    let is_theirs = |&seat: &SeatId| match seen.open.role() {
        Role::GameMaster => {
            matches!(seen.info.seats[seat.index()].occupant, Some(Occupant::Person { .. }))
        }
        role => role == Role::Player(seat),
    };
    let with_the_master = wording::seats_by_name(seen.info)
        .into_iter()
        .filter(|it| seen.master_listens && is_theirs(it));
    for audience in
        spoken.chain(named).chain(single).chain(with_the_master.map(|it| Audience::Seats(vec![it])))
    {
        all.extend((!all.contains(&audience)).then_some(audience));
    }
    all
}

/// Whether there is more than the table's own talk.
pub(super) fn are_several(seen: Seen) -> bool {
    all(seen).len() > 1
}

/// One row of the list.
struct Entry<'a> {
    audience: Audience,
    name: String,
    unread: usize,
    /// The latest message or, in a search, the latest that matches.
    latest: Option<&'a ChatMessage>,
}

#[derive(Default)]
pub(super) struct List {
    pub search: String,
    /// Who is ticked for a new group.
    group: BTreeSet<SeatId>,
}

impl List {
    pub fn finds(&self, text: &str) -> bool {
        text.to_lowercase().contains(&self.search.trim().to_lowercase())
    }

    /// Those with something unread first, then the most recent.
    fn entries<'a>(&self, seen: Seen<'a>, notes: &Notes, current: &Audience) -> Vec<Entry<'a>> {
        let mut all = all(seen);
        all.extend((!all.contains(current)).then(|| current.clone()));
        let entries = all.into_iter().filter_map(|audience| {
            let own = seen.open.chat.iter().filter(|message| message.audience == audience);
            let (name, unread) =
                (name(seen, notes, &audience), own.clone().filter(|it| it.unread).count());
            let found = own.clone().rfind(|it| self.search.is_empty() || self.finds(&it.text));
            let latest = found.or(own.clone().next_back());
            (found.is_some() || self.finds(&name)).then_some(Entry {
                audience,
                name,
                unread,
                latest,
            })
        });
        let mut entries: Vec<Entry> = entries.collect();
        entries.sort_by_key(|entry| entry.unread == 0);
        entries
    }

    /// Gives the conversation that was chosen.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        seen: Seen,
        notes: &Notes,
        current: &Audience,
        height: f32,
    ) -> Option<Audience> {
        let (people, mut chosen) = (people(seen), None);
        ui.horizontal(|ui| {
            let width =
                if people.len() > 1 { layout::room_beside(ui, "+ Group") } else { f32::INFINITY };
            let field = layout::field(&mut self.search, "Search", width).char_limit(60);
            ui.add(field).accessible_name("Search the talk");
            if people.len() > 1 {
                chosen = self.begin(ui, seen, &people);
            }
        });
        let entries = self.entries(seen, notes, current);
        if entries.is_empty() {
            ui.label(theme::caption(ui, "No name or message has that."));
        }
        ui.scope(|ui| {
            // A bar that floats would leave no sign of the rows below.
            ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
            ui.spacing_mut().item_spacing.y = 1.0;
            let scroll = ScrollArea::vertical().id_salt("conversations").max_height(height);
            scroll.scroll_bar_visibility(ScrollBarVisibility::VisibleWhenNeeded).show(ui, |ui| {
                for entry in entries {
                    if row(ui, seen, &entry, entry.audience == *current) {
                        chosen = Some(entry.audience);
                    }
                }
            });
        });
        chosen
    }

    fn begin(&mut self, ui: &mut Ui, seen: Seen, people: &[SeatId]) -> Option<Audience> {
        let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        let (_, menu) = MenuButton::new("+ Group").config(config).ui(ui, |ui| {
            ScrollArea::vertical().max_height(layout::list_height(ui, 350.0) - 50.0).show(
                ui,
                |ui| {
                    for &seat in people {
                        let mut ticked = self.group.remove(&seat);
                        ui.checkbox(&mut ticked, wording::seat_name(seen.info, seat));
                        self.group.extend(ticked.then_some(seat));
                    }
                },
            );
            let talk =
                ui.add_enabled(!self.group.is_empty(), theme::primary_button(ui, "Talk to them"));
            talk.clicked().then(|| {
                ui.close();
                with(seen, std::mem::take(&mut self.group))
            })
        });
        menu?.inner
    }
}

fn row(ui: &mut Ui, seen: Seen, entry: &Entry, current: bool) -> bool {
    let palette = theme::palette(ui);
    let other = match &entry.audience {
        Audience::Seats(seats) if seats.len() <= 2 => {
            seats.iter().find(|&&it| Some(it) != seen.open.seat())
        }
        _ => None,
    };
    let colour = other.and_then(|seat| seen.info.seats.get(seat.index()));
    let bar = colour.map_or(palette.line, |seat| theme::legible(ui, theme::rgb(seat.title.colour)));
    let response = padded_row(ui, &format!("Talk to {}", entry.name), bar, current, 4, |ui| {
        let name =
            |ui: &mut Ui| drop(ui.add(Label::new(theme::strong(ui, &entry.name)).truncate()));
        layout::row(ui, 18.0, name, |ui| {
            if entry.unread > 0 {
                theme::chip(ui, format!("{} new", entry.unread), palette.accent);
            }
        });
        if let Some(message) = entry.latest {
            let own = message.seat.is_some() && message.seat == seen.open.seat();
            let text =
                if message.muted { "Muted".into() } else { wording::shortened(&message.text, 80) };
            let text = format!("{}{}", if own { "You: " } else { "" }, text.replace('\n', " "));
            ui.add(Label::new(theme::caption(ui, text)).truncate().show_tooltip_when_elided(false));
        }
    });
    response.clicked()
}
