//! The client, driven through its widgets.

mod app;
mod cities;
mod order_list;
mod play;
mod received;
mod rehearsal;
mod risk;
mod samples;
mod small_screen;
