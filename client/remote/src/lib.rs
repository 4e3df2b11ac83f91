//! The player's end of a connection, with no window. It knows no game's rules and no server's
//! insides: only the protocol.
//!
//! [`Remote`] keeps a connection alive, and keeps a [`Model`] of what the server has said.
//! [`ProfileFolder`] remembers who the player is. Both are the same on a desktop and in a browser:
//! a state machine with no I/O and no clock decides everything, and the platform's driver carries
//! it out. On a desktop, `dial` also gives one bare connection.

mod clock;
mod draft;
mod greeting;
mod machine;
mod model;
mod outbox;
mod profile;
mod recovery;
mod remote;
mod session;
mod storage;
mod transport;
mod unsent;

#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(target_arch = "wasm32")]
use browser as platform;
#[cfg(not(target_arch = "wasm32"))]
mod native;
#[cfg(not(target_arch = "wasm32"))]
use native as platform;
#[cfg(not(target_arch = "wasm32"))]
pub use native::{Connection, ConnectionError, DialError, dial, local_socket};

pub use draft::Draft;
pub use machine::PING_AFTER;
pub use model::{LobbyPage, Model, OpenTable, ServerInfo, Status};
pub use outbox::Ticket;
pub use profile::{KnownServer, ProfileError, ProfileFolder};
pub use recovery::RecoveryError;
pub use remote::{Inspector, Login, Remote};
pub use transport::Transport;
pub use unsent::UnsentDrafts;
