//! Whole tables on a fake clock.

mod bot_votes;
mod clocks;
mod club;
mod deals;
mod dropouts;
mod envoys;
mod evening;
mod feed;
mod gathering;
mod journal;
mod leak;
mod orders;
mod pacts;
mod press;
mod rig;
mod risk;
mod roles;
mod simulation;
mod store;
mod upkeep;
