//! The client, driven through its widgets.

mod app;
mod cities;
mod play;
mod rehearsal;
mod risk;
