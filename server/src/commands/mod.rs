//! The subcommands, one module each.

pub mod admin;
pub mod backup;
pub mod judge;
pub mod load;
pub mod serve;
pub mod simulate;
