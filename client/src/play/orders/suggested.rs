//! "Suggest orders": the hard bot's advice, at tables where every other seat is a server's bot.

use brink_protocol::{Occupant, SeatId};
use brink_rules::Timing;
use egui::{Button, Label, Ui};

use crate::model::{Ask, PlayModel};
use crate::platform::work::{self, Answer, Job, Pending};
use crate::play::pass::Pass;
use crate::ui::{layout, theme};

#[derive(Default)]
pub(in crate::play) struct Suggestion {
    /// The step that it is for.
    step: u32,
    advice: Advice,
}

#[derive(Default)]
enum Advice {
    #[default]
    Unasked,
    Coming(Pending),
    /// An order that would act at once is only shown, until the player gives it.
    Act(String),
    Nothing,
    Failed(String),
}

/// A network bot does not count as one, since anybody can claim to be a program.
fn among_bots(model: &PlayModel) -> bool {
    let mut seats = SeatId::all(model.table.seats.len()).zip(&model.table.seats);
    seats.all(|(id, seat)| {
        Some(id) == model.seat || matches!(seat.occupant, Some(Occupant::Bot { .. }))
    })
}

impl Suggestion {
    pub fn show(&mut self, ui: &mut Ui, pass: &mut Pass) {
        let (now, model) = (pass.now, pass.now.model);
        let wanted = model.awaited() && !model.ready && pass.sandbox.is_none();
        let seat = model.seat.filter(|_| wanted && among_bots(model));
        if self.step != model.frame.step || seat.is_none() {
            *self = Self { step: model.frame.step, advice: Advice::Unasked };
        }
        let Some(seat) = seat else { return };
        self.collect(pass);

        let thinking = matches!(self.advice, Advice::Coming(_));
        let button = Button::new(if thinking { "Thinking…" } else { "Suggest orders" });
        let button = ui.add_enabled(!thinking, button).on_hover_text("What the hard bot would do");
        if button.clicked() {
            let (view, deals) = (now.payload.clone(), model.deals.to_vec());
            let job = Job::SuggestOrders { view, seat, deals, seed: rand::random() };
            self.advice = Advice::Coming(work::start(ui, job));
        }
        match &self.advice {
            Advice::Act(order) => {
                let words = now.rules.describe(now.payload, order).map(|it| it.words);
                ui.add(Label::new(words.unwrap_or_else(|| order.clone())).wrap());
                if ui.add(theme::primary_button(ui, "Do that")).clicked() {
                    pass.asks.push(Ask::Order(order.clone()));
                }
            }
            Advice::Nothing => drop(ui.label(theme::caption(ui, "The bot would order nothing."))),
            Advice::Failed(reason) => layout::problem(ui, reason),
            Advice::Unasked | Advice::Coming(_) => {}
        }
    }

    /// Sealed orders replace the draft, which Undo brings back.
    fn collect(&mut self, pass: &mut Pass) {
        let (Advice::Coming(advice), now) = (&self.advice, pass.now) else { return };
        let orders = match advice.answer() {
            None => return,
            Some(Answer::Orders(orders)) => orders,
            Some(Answer::Failed(reason)) => {
                self.advice = Advice::Failed(reason);
                return;
            }
        };
        self.advice = match orders.first() {
            None => Advice::Nothing,
            Some(order) if now.rules.timing(now.payload, order) != Some(Timing::Sealed) => {
                Advice::Act(order.clone())
            }
            Some(_) => {
                pass.entry.set_draft(now, orders);
                Advice::Unasked
            }
        };
    }
}
