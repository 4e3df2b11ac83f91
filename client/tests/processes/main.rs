//! The two programs as separate processes, as their users run them.

mod games;
mod programs;
mod restarts;
