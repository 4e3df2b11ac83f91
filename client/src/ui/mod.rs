//! The look that every screen shares. It knows no screen, no game's panel and no platform.

pub mod theme;

pub(crate) mod bar;
pub(crate) mod floating;
pub(crate) mod keys;
pub(crate) mod layout;
pub(crate) mod markdown;
pub(crate) mod qr;
pub(crate) mod rows;
pub(crate) mod scores;
pub(crate) mod tabs;
pub(crate) mod tip;
pub(crate) mod toasts;
pub(crate) mod window;
pub(crate) mod wording;
