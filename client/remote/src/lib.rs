//! The player's end of a connection, with no window.
