//! What the server tells a table: its own limits, and who is asking.

use brink_protocol::{OptionError, Profile, SeatId, limits};
use brink_rules::Consultation;
use serde::{Deserialize, Serialize};

/// An identity on one server. It never crosses the wire.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct PlayerId(pub i64);

impl PlayerId {
    /// The author of a bot's words. There is one for each listener, so that what it has said to
    /// one counts against no other. People's are never negative.
    pub(crate) fn of_bot(seat: SeatId, to: SeatId) -> Self {
        Self(-1 - i64::from(u16::from_be_bytes([seat.0, to.0])))
    }

    pub(crate) fn is_a_bots(self) -> bool {
        self.0 < 0
    }
}

/// What the server that runs a table allows.
#[derive(Debug, Clone)]
pub struct House {
    pub bot_levels: Vec<String>,
    pub default_bot: String,
    pub chat_chars: usize,
    pub name_chars: usize,
    /// The server runs inside a player's client.
    pub player_hosted: bool,
    /// A bot's yes or no to an offer or a motion. It is asked in passing, so it must be quick.
    pub adviser: fn(&Consultation<'_>) -> bool,
}

impl House {
    /// The default limits, with these bots. Until they have an adviser they only say no.
    pub fn new(bot_levels: Vec<String>, default_bot: String) -> Self {
        let (chat_chars, name_chars) = (limits::CHAT_CHARS, limits::NAME_CHARS);
        Self {
            bot_levels,
            default_bot,
            chat_chars,
            name_chars,
            player_hosted: false,
            adviser: |_| false,
        }
    }

    pub(crate) fn bot_level(&self, asked: &str) -> Result<String, OptionError> {
        match asked.to_lowercase() {
            level if level.is_empty() => Ok(self.default_bot.clone()),
            level if self.bot_levels.contains(&level) => Ok(level),
            _ => Err(OptionError::value(
                "bots",
                asked,
                format!("one of {}", self.bot_levels.join(", ")),
            )),
        }
    }
}

/// Who makes a request.
#[derive(Debug, Clone)]
pub struct Person {
    pub id: PlayerId,
    pub profile: Profile,
    /// It signed in as a program that plays by itself.
    pub bot: bool,
}
