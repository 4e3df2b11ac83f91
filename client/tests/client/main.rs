//! The client, driven through its widgets.

mod cities;
mod play;
mod rehearsal;
mod risk;
