//! Where the player can be.

use brink_protocol::{Link, TableId};

/// Which server.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Place {
    /// The client's own, for games against bots. In a browser, the page's server stands in.
    Solo,
    /// The client's own, for friends.
    Hosted,
    Away(Link),
}

/// Where on a server.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Page {
    Lobby,
    NewTable,
    /// The short form for a new table, with no clock and no other people.
    AgainstBots,
    Table(TableId),
    Broadcast(Channel),
}

/// What a broadcast shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Channel {
    Table(TableId),
    /// The server's best live game, and then the next.
    Best,
    /// The top board of a tournament's latest round.
    Tournament(TableId),
}
