//! A question to the server whose answer stays on show while it is asked again.

use std::time::Duration;

use brink_protocol::club::Look;
use brink_protocol::{Reply, Request, Time};
use brink_remote::Ticket;
use egui::Ui;

use crate::model::ServerContext;
use crate::ui::layout;

#[derive(Default)]
pub(crate) struct Asking {
    asked: Option<(Look, Time)>,
    pending: Option<Ticket>,
    answered: Option<Ticket>,
    last_pass: u64,
}

impl Asking {
    /// Asks again in the next pass, and so after any request that has just been queued.
    pub fn outdate(&mut self) {
        self.last_pass = 0;
    }

    /// It is asked whenever it comes back into view, and `every` so often. A refusal is shown.
    pub fn get(
        &mut self,
        ui: &mut Ui,
        server: &ServerContext,
        at: Look,
        every: Option<Duration>,
    ) -> Option<&Reply> {
        let pass = ui.ctx().cumulative_pass_nr();
        let returned = pass > std::mem::replace(&mut self.last_pass, pass) + 1;
        let same = self.asked.as_ref().filter(|(asked, _)| *asked == at).map(|(_, when)| *when);
        let aged = same.zip(every).is_some_and(|(when, every)| when + every <= server.now);
        if returned || same.is_none() || (aged && self.pending.is_none()) {
            self.pending = Some(server.remote.call(None, Request::Look { at: at.clone() }));
            self.asked = Some((at, server.now));
        }
        every.inspect(|&every| ui.request_repaint_after(every));
        self.answered = self.pending.take_if(|it| it.answer().is_some()).or(self.answered.take());
        let answer = self.answered.as_ref()?.answer()?;
        answer.as_ref().inspect_err(|refused| layout::problem(ui, &refused.reason)).ok()
    }
}
