//! A real server on loopback, and bare connections to it.

mod abuse;
mod connections;
mod evening;
mod identities;
mod judge;
mod layers;
mod limits;
mod lobby;
mod operators;
mod rig;
mod storage;
