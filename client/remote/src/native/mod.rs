//! On a desktop: a thread with TLS and QUIC sockets, and a folder on disk.

mod connection;
mod dial;
mod driver;
mod folder;
mod introduction;
mod local_socket;
mod trust;

pub use connection::{Connection, ConnectionError};
pub use dial::{DialError, dial};
pub(crate) use driver::Driver;
pub(crate) use folder::open_storage;
pub use local_socket::local_socket;
