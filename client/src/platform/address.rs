//! Where the client says that it is: a title, and in a browser an address.

/// `own_server()` is the server that the client came from, which is then the only one that it can
/// reach, and `look_for_update()` offers the player that server's client if it has changed.
/// `current()` and `set(address, replace)` take a path with its query. Back skips an address that
/// was replaced.
pub(crate) use super::this::address::{current, look_for_update, own_server, set, set_title};
