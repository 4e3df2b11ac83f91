//! The orders in messages: finding them, and what can be done with them.

use std::collections::BTreeMap;

use brink_protocol::{Audience, ChatMessage, Frame, MessageId, SeatId};
use brink_rules::Timing;
use egui::{Label, Ui};

use super::seen::Seen;
use crate::games;
use crate::model::{Quote, ServerContext};
use crate::play::Reader;
use crate::ui::rows::row;
use crate::ui::{theme, wording};

/// A long conversation is read over several passes, so that no pass stalls.
const READ_A_PASS: usize = 4;
/// How many more steps are fetched at a time, for a message from before those at hand.
const FURTHER_BACK: u32 = 20;
const LISTED: usize = 8;

/// What the player wants done with a message's orders.
pub(super) enum Use {
    Take(Vec<String>),
    /// On the position at this step.
    Show(u32, Vec<Quote>),
}

#[derive(Default)]
pub(super) struct Quoted {
    /// Each message's step, and its orders.
    found: BTreeMap<MessageId, (u32, Vec<Quote>)>,
    reader: Option<(u32, Reader)>,
    /// A message whose orders stay drawn, for someone with no pointer.
    pinned: Option<MessageId>,
    /// What the last pass pointed at.
    pub pointed: Vec<Quote>,
    pub wanted: Option<Use>,
}

/// The position in which a message was sent.
fn frame_of<'a>(seen: Seen<'a>, message: &ChatMessage) -> Option<&'a Frame> {
    seen.open.frames.iter().rfind(|it| it.title == message.phase && it.at <= message.at)
}

impl Quoted {
    /// The latest first.
    pub fn read(&mut self, ui: &Ui, server: &ServerContext, seen: Seen, messages: &[&ChatMessage]) {
        let is_unread = |it: &&&ChatMessage| {
            it.seat.is_some()
                && !it.phase.is_empty()
                && !it.muted
                && !self.found.contains_key(&it.id)
        };
        let unread: Vec<_> = messages.iter().rev().filter(is_unread).collect();
        let (placed, lost): (Vec<&&ChatMessage>, _) =
            unread.into_iter().partition(|it| frame_of(seen, it).is_some());
        if let Some((first, last)) =
            seen.open.frames.first().zip(seen.open.frame()).filter(|_| !lost.is_empty())
        {
            server.remote.fetch_frames(seen.id, first.step.saturating_sub(FURTHER_BACK)..last.step);
        }
        for message in placed.into_iter().take(READ_A_PASS) {
            let Some(frame) = frame_of(seen, message) else { continue };
            if self.reader.as_ref().is_none_or(|(step, _)| *step != frame.step) {
                self.reader = Reader::of(seen.info, frame).map(|reader| (frame.step, reader));
            }
            let party =
                if let Audience::Seats(seats) = &message.audience { &seats[..] } else { &[] };
            // What someone writes is most often meant for their reader.
            let rest = party.iter().copied().filter(|&it| Some(it) != message.seat);
            let mut likely: Vec<SeatId> =
                seen.open.seat().into_iter().chain(message.seat).chain(rest).collect();
            likely.dedup();
            let quotes = self.reader.as_mut().map(|(_, it)| it.read(&message.text, &likely));
            self.found.insert(message.id, (frame.step, quotes.unwrap_or_default()));
            ui.request_repaint();
        }
    }

    /// Goes under a message.
    pub fn show(&mut self, ui: &mut Ui, seen: Seen, message: &ChatMessage) {
        let found = self.found.get(&message.id).filter(|it| !it.1.is_empty() && !message.muted);
        let (Some((step, quotes)), Some(now)) = (found, seen.open.frame()) else { return };
        let (current, pinned) = (message.phase == now.title, self.pinned == Some(message.id));
        let name = format!("{} in this message", wording::count(quotes.len() as u64, "order"));
        ui.add_space(theme::size::TIGHT);
        let list = row(ui, &name, theme::palette(ui).info, pinned, |ui| {
            for quote in quotes.iter().take(LISTED) {
                let words =
                    format!("{}: {}", wording::seat_name(seen.info, quote.seat), quote.words);
                ui.add(Label::new(theme::caption(ui, words)).wrap());
            }
            if quotes.len() > LISTED {
                ui.label(theme::caption(ui, format!("And {} more", quotes.len() - LISTED)));
            }
        });
        let show = || Some(Use::Show(*step, quotes.clone()));
        if current && (pinned || list.contains_pointer()) {
            self.pointed.clone_from(quotes);
        }
        match (list.clicked(), current) {
            (true, true) => self.pinned = (!pinned).then_some(message.id),
            (true, false) => self.wanted = show(),
            (false, _) => {}
        }
        let is_sealed = |order: &String| {
            games::playable(&seen.info.game).and_then(|it| it.timing(&now.view, order))
                == Some(Timing::Sealed)
        };
        let own = quotes.iter().filter(|quote| current && Some(quote.seat) == seen.open.seat());
        let own =
            own.map(|quote| quote.order.clone()).filter(|it| !seen.open.draft.orders.contains(it));
        let own: Vec<String> = own.collect();
        ui.horizontal(|ui| {
            ui.spacing_mut().interact_size.y = theme::control(ui);
            if own.first().is_some_and(is_sealed) && ui.button("Take my orders").clicked() {
                self.wanted = Some(Use::Take(own));
            }
            if ui
                .button(if current { "Try in the sandbox" } else { "Show on its position" })
                .clicked()
            {
                self.wanted = show();
            }
        });
    }
}
