//! The page's sound, the browser's notifications and a mark on the tab.

use egui::Context;

use super::page;
use crate::platform::alerts::{Alert, Cause};
use crate::platform::tones;

pub(crate) const HAS_SOUND: bool = true;

pub(crate) struct Devices;

impl Devices {
    pub fn connect() -> Self {
        Self
    }

    pub fn play(&self, cause: Cause) {
        page::play(&tones::samples(cause), tones::RATE.get());
    }

    pub fn notify(&self, alert: &Alert) {
        page::notify(&alert.title, &alert.body);
    }
}

pub(crate) fn flag(_: &Context, _: Cause) {
    page::flag();
}

/// Only the raw input is kept current while the tab is hidden.
pub(crate) fn in_front(ctx: &Context) -> bool {
    ctx.input(|input| input.raw.focused)
}
