//! Whole tables on a fake clock.

mod bot_votes;
mod clocks;
mod deals;
mod dropouts;
mod feed;
mod gathering;
mod journal;
mod leak;
mod orders;
mod press;
mod rig;
mod risk;
mod roles;
mod simulation;
mod store;
mod upkeep;
