//! The Brinkmanship server: sockets, identities, the lobby and the store, round the tables.
//!
//! It knows no game by name and builds no view: whatever it sends of a game comes from a table's
//! output, and only after the store has committed it.

mod addresses;
mod calling;
mod certificate;
mod clock;
mod club;
mod config;
mod http;
mod hub;
mod net;
mod ops;
mod rooms;
mod server;
mod shares;
mod showcase;
mod store;
mod webhook;

pub use addresses::{Reach, own_addresses};
pub use clock::Clock;
pub use config::{Acme, Config, ConfigError, Limits, LogFormat};
pub use net::relay::RelayState;
pub use ops::{admin, backup, router};
use ops::{folder, vitals};
pub use server::{Server, StartError};
