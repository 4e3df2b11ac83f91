//! Raises alerts by the means that the player has left on.

use brink_remote::ProfileFolder;
use egui::Context;

use crate::model::setting::Means;
use crate::platform::alerts::{self, Alert, Cause, Devices};

#[derive(Default)]
pub(super) struct Alerts {
    /// Absent until the window has connected them.
    devices: Option<Devices>,
}

impl Alerts {
    pub fn with_devices() -> Self {
        Self { devices: Some(Devices::connect()) }
    }

    /// Of several at once, only the gravest sounds. A window in front only sounds.
    pub fn raise(&self, ctx: &Context, profile: &ProfileFolder, news: &[Alert]) {
        let by = |means| news.iter().filter(move |alert| alert.cause.uses(means, profile));
        let gravest = |means| by(means).map(|alert| alert.cause).max();
        if let Some((devices, cause)) = self.devices.as_ref().zip(gravest(Means::Sound)) {
            devices.play(cause);
        }
        if alerts::in_front(ctx) {
            return;
        }
        if let Some(cause) = gravest(Means::Flag) {
            alerts::flag(ctx, cause);
        }
        if let Some(devices) = &self.devices {
            by(Means::Notification).for_each(|alert| devices.notify(alert));
        }
    }

    /// Lets the player hear and see what an alert is like.
    pub fn demonstrate(&self, profile: &ProfileFolder, cause: Cause, name: &str) {
        let Some(devices) = &self.devices else { return };
        if cause.uses(Means::Sound, profile) {
            devices.play(cause);
        }
        if cause.uses(Means::Notification, profile) {
            let (title, body) = (name.to_owned(), "This is only a test.".to_owned());
            devices.notify(&Alert { cause, title, body });
        }
    }
}
