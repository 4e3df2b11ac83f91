//! One table as a state machine: seats, sealed orders, clocks, press and the spectators' feed.
//!
//! It does no I/O, reads no clock and knows no game by name. Its owner calls [`Table::handle`],
//! [`Table::tick`] or [`Table::bot_orders`]; supplies any [`Table::wanted_steps`]; commits what
//! [`Table::take_changes`] returns; and only then sends the updates and the reply. If the commit
//! fails, it loads the table afresh.
//!
//! `charter`, `seating`, `play`, `talk` and `feed` are the parts, and each keeps its state to
//! itself. `table` makes them work together, and `stored` turns their changes into a journal.

mod charter;
mod feed;
mod house;
mod play;
mod seating;
mod stored;
mod table;
mod talk;
pub mod text;

pub use charter::Entropy;
pub use house::{House, Person, PlayerId};
pub use play::schedule::Weekly;
pub use seating::Credit;
pub use stored::changes::{
    Changes, Commit, Complaint, Delivery, Listing, Output, Reminder, State, Write,
};
pub use stored::{LoadError, Snapshot, Stored};
pub use table::{Answer, BotTask, HistoryGrant, Rematch, Showing, Table};
