//! The adjudicator's tests.

mod corpus;
mod peer;
mod properties;
mod random;
mod scenarios;
mod typed;
