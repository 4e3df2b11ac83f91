//! The parts of a game in play.

mod clocks;
mod deals;
mod drafts;
mod record;
pub(crate) mod schedule;
mod votes;

pub(crate) use clocks::{Clocks, EXTENSIONS, Open, PausedBy};
pub(crate) use deals::{BreachNews, Deals};
pub(crate) use drafts::Drafts;
pub(crate) use record::{Cause, Played, Record, Stamp, load_steps};
pub(crate) use votes::{Electorate, Votes};
