//! The Deals tab: offers to answer, a form for a new one, deals in force, and how old ones ended.

mod form;
mod topics;

use std::borrow::Cow;

use brink_protocol::version::Feature;
use brink_protocol::{DealStanding, Pact, Press, Request, SeatId, TableInfo};
use brink_rules::DealKinds;
use egui::{Color32, Label, Margin, ScrollArea, Ui};

pub(super) use self::form::Form;
use super::seen::Seen;
use crate::games;
use crate::model::ServerContext;
use crate::ui::theme::{self, size};
use crate::ui::{layout, wording};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Answer {
    Yes,
    No,
    Counter,
}

/// Oldest first.
pub(super) fn all<'a>(server: &ServerContext, seen: Seen<'a>) -> Cow<'a, [Pact]> {
    if server.model.has(Feature::Pacts) {
        return Cow::Borrowed(&seen.open.pacts);
    }
    seen.open.you.iter().flat_map(|you| &you.deals).cloned().map(Pact::from).collect()
}

fn is_for(seat: SeatId, pact: &Pact) -> bool {
    pact.standing == DealStanding::Offered && pact.asked == seat
}

/// How many offers wait for the player's answer, if the player has the tab at all.
pub(super) fn waiting(seen: Seen, pacts: &[Pact]) -> Option<usize> {
    let seat = seen.open.seat().filter(|_| seen.settings.press == Press::Full)?;
    games::playable(&seen.info.game).filter(|rules| rules.deals() != DealKinds::NONE)?;
    Some(pacts.iter().filter(|pact| is_for(seat, pact)).count())
}

pub(super) fn show(ui: &mut Ui, server: &mut ServerContext, seen: Seen, form: &mut Form) {
    let (Some(seat), pacts) = (seen.open.seat(), all(server, seen)) else { return };
    let (can_counter, mut answered) = (server.model.has(Feature::Pacts), None);
    ScrollArea::vertical().id_salt("deals tab").auto_shrink(false).show(ui, |ui| {
        let mut list = |ui: &mut Ui, title, wanted: &dyn Fn(&Pact) -> bool| {
            for (index, pact) in pacts.iter().rev().filter(|it| wanted(it)).enumerate() {
                if index == 0 {
                    theme::section(ui, title);
                }
                let answer = ui.push_id(pact.id, |ui| card(ui, seen.info, seat, pact, can_counter));
                answered = answer.inner.map(|answer| (pact, answer)).or(answered);
            }
        };
        list(ui, "Offered to you", &|pact| is_for(seat, pact));
        form.show(ui, server, seen, seat);
        // The answer to the latest offer stands right under the form, whatever it was.
        let latest = pacts.last().map(|pact| pact.id);
        let current = |pact: &Pact| pact.is_open() || Some(pact.id) == latest;
        list(ui, "Your deals", &|pact| current(pact) && !is_for(seat, pact));
        list(ui, "Earlier", &|pact| !current(pact));
    });
    match answered {
        Some((pact, Answer::Counter)) => form.counter(pact),
        Some((pact, answer)) => {
            server.call(seen.id, Request::AnswerDeal { deal: pact.id, yes: answer == Answer::Yes });
        }
        None => {}
    }
}

fn standing(ui: &Ui, pact: &Pact, seat: SeatId) -> (String, Color32) {
    let (palette, turns) = (theme::palette(ui), wording::count(pact.turns.into(), "turn"));
    match pact.standing {
        DealStanding::Offered if pact.asked == seat => (format!("For {turns}"), palette.accent),
        DealStanding::Offered => ("Awaiting an answer".to_owned(), palette.info),
        DealStanding::Agreed => (format!("Agreed · {turns} left"), palette.success),
        DealStanding::Declined => ("Declined".to_owned(), palette.warning),
        DealStanding::Lapsed => ("Lapsed".to_owned(), palette.text_weak),
        DealStanding::Kept => ("Kept".to_owned(), palette.text_weak),
        DealStanding::Broken(_) => ("Broken".to_owned(), palette.danger),
    }
}

pub(crate) fn card(
    ui: &mut Ui,
    table: &TableInfo,
    seat: SeatId,
    pact: &Pact,
    can_counter: bool,
) -> Option<Answer> {
    let card = theme::card(ui).inner_margin(Margin::symmetric(10, 8)).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.add(Label::new(theme::body(&pact.words, theme::palette(ui).text_strong)).wrap());
        let breaches = pact.breaches().iter().map(|breach| {
            let who = if breach.by == seat { "You" } else { wording::seat_name(table, breach.by) };
            format!("{who} {}.", breach.how)
        });
        for why in breaches.chain(pact.lapse.clone()) {
            ui.add(Label::new(theme::caption(ui, why)).wrap());
        }
        let (words, colour) = standing(ui, pact, seat);
        let chip = |ui: &mut Ui| drop(theme::chip(ui, words, colour));
        if !is_for(seat, pact) {
            let open = pact.standing == DealStanding::Offered;
            let withdraw = |ui: &mut Ui| open && ui.button("Withdraw").clicked();
            let height = if open { size::CONTROL } else { 22.0 };
            return layout::row(ui, height, chip, withdraw).then_some(Answer::No);
        }
        chip(ui);
        layout::row(
            ui,
            size::CONTROL,
            |_| (),
            |ui| {
                let accept = ui.add(theme::primary_button(ui, "Accept")).clicked();
                let counter = can_counter && ui.button("Counter").clicked();
                let pressed = [accept, counter, ui.button("Decline").clicked()];
                let mut answers =
                    [Answer::Yes, Answer::Counter, Answer::No].into_iter().zip(pressed);
                answers.find(|it| it.1).map(|it| it.0)
            },
        )
    });
    card.inner
}
