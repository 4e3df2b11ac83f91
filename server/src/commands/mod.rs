//! The subcommands, one module each.

pub mod judge;
pub mod simulate;
