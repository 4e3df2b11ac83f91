//! All that crosses the wire: messages, views, reports, options, links and the codec.
//!
//! Nothing here can hold a game's full state or its raw events. The binary form is positional, so
//! a released type never changes: add a new message kind or option key instead.
//! `docs/protocol.md` describes the conversation.

pub mod club;
pub mod codec;
pub mod games;
pub mod limits;
#[cfg(feature = "schema")]
pub mod schema;
pub mod table_options;
pub mod tournament;
pub mod version;

mod chat;
mod deals;
mod evening;
mod ids;
mod link;
mod lobby;
mod messages;
mod options;
mod pacts;
mod payload;
mod play;
mod record;
mod report;
mod settings;
mod table;

pub use chat::{Audience, ChatMessage};
pub use deals::{Breach, Deal, DealId, DealStanding, Promise, Terms};
pub use evening::{Score, Subject};
pub use ids::{DecisionId, Fingerprint, MessageId, SeatId, Secret, TableId, Time};
pub use link::{JOIN_PAGE, Link, LinkError, Relay, RelayError};
pub use lobby::{LobbyQuery, LobbyRow, MyGame, NewTable, Pace, Profile};
pub use messages::{Call, Greeting, Hello, Refused, Reply, Request, Update};
pub use options::{OptionError, OptionKind, OptionSpec, Options};
pub use pacts::{Clause, Duty, Pact};
pub use payload::{Payload, View};
pub use play::{Clock, Ending, EndingKind, Frame, Receipt, Turn, Verdict, Viewer};
pub use record::{Record, RecordError};
pub use report::{Mark, Report, ReportLine, Tone};
pub use settings::{Powers, Press, Scoring, TableSettings, TimeAllowed};
pub use table::{
    Applicant, Guest, Motion, Occupant, Pause, Role, Seat, SeatTitle, Stage, TableInfo, Tally, You,
};
pub use uuid::Uuid;
