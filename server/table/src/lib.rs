//! One table as a state machine: seats, sealed orders, clocks, press and the spectators' feed.
//!
//! It does no I/O, reads no clock and knows no game by name. Its owner calls [`Table::handle`],
//! [`Table::tick`] or [`Table::bot_orders`], then [`Table::flush`]; commits what that returns; and
//! only then sends the updates and the reply. If the commit fails, it loads the table afresh.

mod bots;
mod changes;
mod clocks;
mod deals;
mod delivery;
mod dropouts;
mod feed;
mod gathering;
mod history;
mod master;
mod play;
mod press;
mod requests;
mod saved;
mod schedule;
mod settings;
mod showing;
mod table;
pub mod text;
mod votes;

pub use bots::BotTask;
pub use changes::{Changes, State, Stored, Write};
pub use delivery::{Commit, Complaint, Delivery, Listing, Output, Reminder};
pub use history::HistoryGrant;
pub use requests::{Answer, Rematch};
pub use saved::{Credit, Entropy, PlayerId};
pub use schedule::Weekly;
pub use table::{House, LoadError, Person, Snapshot, Table};
