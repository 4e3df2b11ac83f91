//! The Brinkmanship server: sockets, identities, the lobby and the store, round the tables.
//!
//! It knows no game by name and builds no view: whatever it sends of a game comes from a table's
//! output, and only after the store has committed it.

pub mod admin;
mod certificate;
mod config;
mod hub;
mod lobby;
mod net;
mod peer;
mod room;
mod server;
mod session;
mod store;
mod thinking;
mod webhook;

pub use config::{Config, ConfigError, Limits};
pub use server::{Server, StartError};
