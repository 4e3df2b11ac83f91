//! The adjudicator's tests.

mod cases;
mod corpus;
mod peer;
mod properties;
mod random;
mod scenarios;
mod typed;
