//! The parts of a game in play.

mod clocks;
mod deals;
mod drafts;
mod minds;
mod record;
pub(crate) mod schedule;
mod votes;

pub(crate) use clocks::{Clocks, Open, PausedBy, one_more_extension};
pub(crate) use deals::{BreachNews, Deals};
pub(crate) use drafts::Drafts;
pub(crate) use minds::Minds;
pub(crate) use record::{Cause, Played, Record, Stamp, load_steps};
pub(crate) use votes::{Electorate, Votes};
