//! The speaker, the desktop's notifications and the window's flag.

use std::sync::mpsc::{SyncSender, sync_channel};

use egui::{Context, UserAttentionType, ViewportCommand};

use super::notification::Notifier;
use super::speaker;
use crate::platform::alerts::{Alert, Cause};

pub(crate) const HAS_SOUND: bool = speaker::BUILT_IN;
/// More alerts than this at once say nothing new, and are dropped.
const BACKLOG: usize = 4;

pub(crate) struct Devices {
    sounds: SyncSender<Cause>,
    notifications: SyncSender<Alert>,
}

/// A device may be missing, slow or stuck, so each has a thread that nothing waits for.
fn device<T: Send + 'static>(
    name: &str,
    mut serve: impl FnMut(T) -> anyhow::Result<()> + Send + 'static,
) -> SyncSender<T> {
    let (sender, jobs) = sync_channel(BACKLOG);
    let _ = std::thread::Builder::new().name(name.to_owned()).spawn(move || {
        for error in jobs.into_iter().filter_map(|job| serve(job).err()) {
            tracing::debug!(%error, "an alert found no device");
        }
    });
    sender
}

impl Devices {
    pub fn connect() -> Self {
        let mut notifier = Notifier::default();
        let notify = move |alert: Alert| notifier.show(&alert.title, &alert.body);
        Self {
            sounds: device("sound", speaker::play),
            notifications: device("notifications", notify),
        }
    }

    pub fn play(&self, cause: Cause) {
        let _ = self.sounds.try_send(cause);
    }

    pub fn notify(&self, alert: &Alert) {
        let _ = self.notifications.try_send(alert.clone());
    }
}

pub(crate) fn flag(ctx: &Context, cause: Cause) {
    ctx.send_viewport_cmd(ViewportCommand::RequestUserAttention(match cause {
        Cause::Message | Cause::Turn => UserAttentionType::Informational,
        Cause::Deadline | Cause::Nuke => UserAttentionType::Critical,
    }));
}

/// Only the raw input is kept current while the window is hidden.
pub(crate) fn in_front(ctx: &Context) -> bool {
    ctx.input(|input| input.raw.focused && input.viewport().minimized != Some(true))
}
