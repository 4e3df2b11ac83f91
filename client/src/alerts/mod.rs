//! Calling the player back: what deserves it, and the three ways of doing it. None of this
//! draws, so it all goes on while the window is minimised.

mod notification;
mod sound;
mod watch;

use std::sync::mpsc::{SyncSender, sync_channel};

use brink_remote::ProfileFolder;
use egui::{Context, UserAttentionType, ViewportCommand};

pub(crate) use self::watch::Watch;

/// More alerts than this at once say nothing new, and are dropped.
const BACKLOG: usize = 4;

/// Why the player is called.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Cause {
    Message,
    Turn,
    Deadline,
    Nuke,
}

impl Cause {
    /// Each with its name in the settings.
    pub const ALL: [(Self, &str); 4] = [
        (Self::Turn, "Your turn"),
        (Self::Message, "A message"),
        (Self::Deadline, "A near deadline"),
        (Self::Nuke, "An incoming nuke"),
    ];

    /// The profile's setting for this cause and that means. It is on unless it says `off`.
    pub fn key(self, means: Means) -> &'static str {
        let keys = match self {
            Self::Turn => ["turn.sound", "turn.flag", "turn.notification"],
            Self::Message => ["message.sound", "message.flag", "message.notification"],
            Self::Deadline => ["deadline.sound", "deadline.flag", "deadline.notification"],
            Self::Nuke => ["nuke.sound", "nuke.flag", "nuke.notification"],
        };
        keys[means as usize]
    }

    pub fn uses(self, means: Means, profile: &ProfileFolder) -> bool {
        means.available() && profile.setting(self.key(means)) != Some("off")
    }
}

/// How the player is called.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Means {
    Sound,
    Flag,
    Notification,
}

impl Means {
    /// Each with its name in the settings.
    pub const ALL: [(Self, &str); 3] =
        [(Self::Sound, "Sound"), (Self::Flag, "Flag the window"), (Self::Notification, "Notify")];

    pub fn available(self) -> bool {
        self != Self::Sound || sound::BUILT_IN
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Alert {
    pub cause: Cause,
    pub title: String,
    pub body: String,
}

enum Job {
    Play(Cause),
    Notify(Alert),
}

/// Raises alerts by the means that the player has left on.
#[derive(Default)]
pub(crate) struct Alerts {
    /// The speaker and the desktop's notifications, once the window has connected them.
    devices: Option<[SyncSender<Job>; 2]>,
}

impl Alerts {
    /// A device may be missing, slow or stuck, so each has a thread that nothing waits for.
    pub fn with_devices() -> Self {
        let device = |name: &str| {
            let (sender, jobs) = sync_channel(BACKLOG);
            let mut notifier = notification::Notifier::default();
            let _ = std::thread::Builder::new().name(name.to_owned()).spawn(move || {
                for job in jobs {
                    let done = match job {
                        Job::Play(cause) => sound::play(cause),
                        Job::Notify(alert) => notifier.show(&alert.title, &alert.body),
                    };
                    if let Err(error) = done {
                        tracing::debug!(%error, "an alert found no device");
                    }
                }
            });
            sender
        };
        Self { devices: Some([device("sound"), device("notifications")]) }
    }

    /// Of several at once, only the gravest sounds. A window in front only sounds.
    pub fn raise(&self, ctx: &Context, profile: &ProfileFolder, alerts: &[Alert]) {
        let by = |means| alerts.iter().filter(move |alert| alert.cause.uses(means, profile));
        let gravest = |means| by(means).map(|alert| alert.cause).max();
        gravest(Means::Sound).into_iter().for_each(|cause| self.send(Job::Play(cause)));
        if in_front(ctx) {
            return;
        }
        if let Some(cause) = gravest(Means::Flag) {
            ctx.send_viewport_cmd(ViewportCommand::RequestUserAttention(match cause {
                Cause::Message | Cause::Turn => UserAttentionType::Informational,
                Cause::Deadline | Cause::Nuke => UserAttentionType::Critical,
            }));
        }
        by(Means::Notification).for_each(|alert| self.send(Job::Notify(alert.clone())));
    }

    /// Lets the player hear and see what an alert is like.
    pub fn demonstrate(&self, profile: &ProfileFolder, cause: Cause, name: &str) {
        if cause.uses(Means::Sound, profile) {
            self.send(Job::Play(cause));
        }
        if cause.uses(Means::Notification, profile) {
            let (title, body) = (name.to_owned(), "This is only a test.".to_owned());
            self.send(Job::Notify(Alert { cause, title, body }));
        }
    }

    fn send(&self, job: Job) {
        if let Some([speaker, desktop]) = &self.devices {
            let _ = if matches!(job, Job::Play(_)) { speaker } else { desktop }.try_send(job);
        }
    }
}

/// Only the raw input is kept current while the window is hidden.
pub(crate) fn in_front(ctx: &Context) -> bool {
    ctx.input(|input| input.raw.focused && input.viewport().minimized != Some(true))
}
