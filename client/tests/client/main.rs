//! The client, driven through its widgets.

mod play;
mod rehearsal;
