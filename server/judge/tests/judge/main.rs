//! The adjudicator's tests.

mod corpus;
