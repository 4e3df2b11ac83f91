//! The tables that are in memory, and the work done for them.

mod room;
mod thinking;

pub(crate) use room::{Errand, Task, run};
