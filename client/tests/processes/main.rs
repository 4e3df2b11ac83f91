//! The two programs as separate processes, as their users run them.

mod games;
mod kills;
mod networks;
mod programs;
mod relay;
mod restarts;
mod tournament;
