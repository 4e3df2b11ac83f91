//! In a browser: a task with the page's WebSocket and timers, and `localStorage`.

mod driver;
mod events;
mod local_storage;
mod socket;

pub(crate) use driver::Driver;
pub(crate) use local_storage::open_storage;
