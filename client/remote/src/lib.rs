//! The player's end of a connection, with no window. It knows no game's rules and no server's
//! insides: only the protocol.
//!
//! [`dial`] gives one bare connection.

mod connection;
mod dial;
mod trust;

pub use connection::{Connection, ConnectionError, Transport};
pub use dial::{DialError, dial};
