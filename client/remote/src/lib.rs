//! The player's end of a connection, with no window. It knows no game's rules and no server's
//! insides: only the protocol.
//!
//! [`dial`] gives one bare connection. [`Remote`] keeps one alive on a thread of its own, and
//! keeps a [`Model`] of what the server has said. [`ProfileFolder`] remembers who the player is.

mod connection;
mod dial;
mod draft;
mod driver;
mod model;
mod outbox;
mod profile;
mod recovery;
mod remote;
mod session;
mod trust;
mod unsent;

pub use connection::{Connection, ConnectionError, Transport};
pub use dial::{DialError, dial};
pub use draft::Draft;
pub use driver::PING_AFTER;
pub use model::{LobbyPage, Model, OpenTable, ServerInfo, Status};
pub use outbox::Ticket;
pub use profile::{KnownServer, ProfileError, ProfileFolder};
pub use recovery::RecoveryError;
pub use remote::{Login, Remote};
pub use unsent::UnsentDrafts;
