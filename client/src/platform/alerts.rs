//! Calling the player back. None of this draws, so it goes on while the window is hidden.

/// `Devices::connect()` gives `play(Cause)` and `notify(&Alert)`, neither of which waits.
/// `flag(&Context, Cause)` marks the window, and `in_front(&Context)` says if it has the keyboard.
pub(crate) use super::this::alerts::{Devices, HAS_SOUND, flag, in_front};

/// Why the player is called.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Cause {
    Message,
    Turn,
    Deadline,
    Nuke,
}

#[derive(Debug, Clone)]
pub(crate) struct Alert {
    pub cause: Cause,
    pub title: String,
    pub body: String,
}
