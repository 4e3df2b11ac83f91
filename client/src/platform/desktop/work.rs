//! Each job has a thread.

use std::sync::mpsc::{Receiver, TryRecvError, channel};

use egui::Context;

use crate::platform::work::{Answer, Job};

pub(crate) struct Pending(Receiver<Answer>);

pub(crate) fn start(ctx: &Context, job: Job) -> Pending {
    let ((sender, answer), ctx) = (channel(), ctx.clone());
    std::thread::spawn(move || {
        let _ = sender.send(job.run());
        ctx.request_repaint();
    });
    Pending(answer)
}

impl Pending {
    pub fn answer(&self) -> Option<Answer> {
        match self.0.try_recv() {
            Ok(answer) => Some(answer),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(Answer::Failed("the bot stopped".to_owned())),
        }
    }
}
