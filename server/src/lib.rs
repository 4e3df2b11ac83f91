//! The Brinkmanship server: sockets, identities, the lobby and the store, round the tables.
//!
//! It knows no game by name and builds no view: whatever it sends of a game comes from a table's
//! output, and only after the store has committed it.

mod addresses;
pub mod admin;
pub mod backup;
mod certificate;
mod config;
mod folder;
mod hub;
mod lobby;
mod net;
mod peer;
mod room;
pub mod router;
mod server;
mod session;
mod store;
mod thinking;
mod vitals;
mod web;
mod webhook;

pub use addresses::{Reach, own_addresses};
pub use config::{Acme, Config, ConfigError, Limits, LogFormat};
pub use server::{Server, StartError};
