//! The default limits. A server's configuration may change those that a client does not rely on.

/// Bytes in a client's message.
pub const CALL_BYTES: usize = 64 * 1024;
/// Bytes in a server's message.
pub const UPDATE_BYTES: usize = 16 * 1024 * 1024;
/// Characters in a chat message.
pub const CHAT_CHARS: usize = 2000;
/// Characters in a player's or a table's name.
pub const NAME_CHARS: usize = 32;
/// Lines in one set of orders.
pub const ORDER_LINES: usize = 500;
/// Characters in one order.
pub const ORDER_CHARS: usize = 200;
/// Turns that a deal can last.
pub const DEAL_TURNS: u8 = 10;
/// Clauses in one deal.
pub const DEAL_CLAUSES: usize = 8;
/// Characters in one private note.
pub const NOTE_CHARS: usize = 4000;
/// What `Request::TakeAim` adds to a reaction window.
pub const AIM_SECONDS: u64 = 10;
/// Requests a second on a connection, sustained.
pub const REQUESTS_PER_SECOND: u32 = 20;
/// Requests in a burst.
pub const REQUEST_BURST: u32 = 100;
/// Frames in one answer to `Request::History`.
pub const HISTORY_FRAMES: u32 = 50;
/// A connection that is silent for this long is closed, so send `Request::Ping` well within it.
pub const IDLE_SECONDS: u64 = 60;
/// Characters in a message to the lobby, a table's description, an announcement or a reason.
pub const LINE_CHARS: usize = 500;
/// Rounds in a tournament.
pub const ROUNDS: usize = 12;
/// What an operator's one-time code starts with.
pub const CODE_PREFIX: &str = "recover-";
