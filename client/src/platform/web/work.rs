//! Each job has a Web Worker, which runs a second copy of the program.

use std::sync::mpsc::{Receiver, channel};

use egui::Context;
use js_sys::futures::spawn_local;
use wasm_bindgen::prelude::*;

use super::page;
use crate::platform::work::{Answer, Job};

pub(crate) struct Pending(Receiver<Answer>);

pub(crate) fn start(ctx: &Context, job: Job) -> Pending {
    let ((sender, answer), ctx) = (channel(), ctx.clone());
    spawn_local(async move {
        let _ = sender.send(post(&job).await.unwrap_or_else(Answer::Failed));
        ctx.request_repaint();
    });
    Pending(answer)
}

impl Pending {
    pub fn answer(&self) -> Option<Answer> {
        self.0.try_recv().ok()
    }
}

async fn post(job: &Job) -> Result<Answer, String> {
    let job = serde_json::to_string(job).map_err(|error| error.to_string())?;
    let answer = page::think(&job).await.map_err(|thrown| page::reason(&thrown))?;
    serde_json::from_str(&answer.as_string().unwrap_or_default()).map_err(|error| error.to_string())
}

/// The worker's end: from a job to its answer, both in JSON.
#[wasm_bindgen]
pub fn work(job: &str) -> Result<String, JsError> {
    Ok(serde_json::to_string(&serde_json::from_str::<Job>(job)?.run())?)
}
