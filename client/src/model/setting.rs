//! The player's settings: their keys in the profile, and what they say.

use brink_remote::ProfileFolder;
use egui::{Context, ThemePreference, Vec2};

use crate::platform::alerts::{Cause, HAS_SOUND};

/// Where a server for friends listens.
pub(crate) const LISTEN: &str = "listen";
/// The host, or `host:port`, in its links.
pub(crate) const ADDRESS: &str = "address";
/// The router's address, where it is not the system's default gateway.
pub(crate) const ROUTER: &str = "router";
/// The address of the player's own relay, in place of the public ones.
pub(crate) const RELAY: &str = "relay";
/// A site with the browser's client, for links through a relay.
pub(crate) const JOIN_PAGE: &str = "join_page";
pub(crate) const THEME: &str = "theme";
/// In per cent.
pub(crate) const SCALE: &str = "scale";
pub(crate) const MOTION: &str = "motion";
/// The name that the client made up on its first run, until the player has been asked for one.
pub(crate) const MADE_UP_NAME: &str = "made_up_name";

/// The least room, in points, that enlarging the interface may leave.
const ROOM_TO_KEEP: Vec2 = Vec2::new(1024.0, 640.0);

pub(crate) const THEMES: [(&str, &str, ThemePreference); 3] = [
    ("dark", "Dark", ThemePreference::Dark),
    ("light", "Light", ThemePreference::Light),
    ("system", "As the system", ThemePreference::System),
];
/// In per cent.
pub(crate) const SCALES: [u16; 9] = [75, 90, 100, 110, 125, 150, 200, 250, 300];
pub(crate) const USUAL_SCALE: u16 = 100;

pub(crate) fn chosen_theme(
    profile: &ProfileFolder,
) -> (&'static str, &'static str, ThemePreference) {
    let saved = profile.setting(THEME);
    THEMES.into_iter().find(|(id, ..)| saved == Some(id)).unwrap_or(THEMES[0])
}

pub(crate) fn chosen_scale(profile: &ProfileFolder) -> u16 {
    let saved = profile.setting(SCALE).and_then(|it| it.parse().ok());
    saved.filter(|scale| SCALES.contains(scale)).unwrap_or(USUAL_SCALE)
}

/// The largest scale at which the window keeps the desktop's layout.
pub(crate) fn largest_scale(ctx: &Context) -> u16 {
    let room = ctx.content_rect().size() * ctx.zoom_factor() + Vec2::splat(1.0);
    let fits = |scale: &u16| f32::from(*scale) <= 100.0 * (room / ROOM_TO_KEEP).min_elem();
    SCALES.into_iter().filter(fits).fold(USUAL_SCALE, u16::max)
}

pub(crate) fn motion_is_reduced(profile: &ProfileFolder) -> bool {
    profile.setting(MOTION) == Some("reduced")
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
        self != Self::Sound || HAS_SOUND
    }
}
