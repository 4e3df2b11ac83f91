//! What each version of the protocol has. The server builds only the newest version's messages,
//! and this is the one place that turns them into an older one's.

use std::borrow::Cow;

use crate::Update;

pub const OLDEST: u16 = 1;
pub const NEWEST: u16 = 2;

/// Something that a server has from some version on. A client hides what its server lacks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Feature {
    /// `Update::Absent`, and a host's role that passes on when the host stays away.
    Absence,
    /// A page for each table at `https://HOST/t/TABLE`.
    TablePages,
    /// `Request::UndoExtension`.
    UndoExtension,
    /// `Request::OfferPact` and `Update::Pacts`.
    Pacts,
    /// `Request::SetNote` and `Update::Notes`.
    Notes,
    /// `Request::RematchAs`, `Update::Scores`, and a player's choice of eyes after the end.
    Evenings,
    /// `Request::TakeAim`.
    Aiming,
    /// A draw that only bots refuse ends the game on the standings.
    EndOnStandings,
    /// All of [`crate::club`] and [`crate::tournament`], and [`crate::table_options::OF_THE_CLUB`].
    Club,
}

impl Feature {
    pub fn is_in(self, version: u16) -> bool {
        match self {
            Self::Absence
            | Self::TablePages
            | Self::UndoExtension
            | Self::Pacts
            | Self::Notes
            | Self::Evenings
            | Self::Aiming
            | Self::Club
            | Self::EndOnStandings => version >= 2,
        }
    }
}

/// The update as a client of that version reads it, or nothing if that client does without it.
pub fn downgrade(update: &Update, version: u16) -> Option<Cow<'_, Update>> {
    let needs = match update {
        Update::Absent { .. } => Feature::Absence,
        Update::Pacts { .. } => Feature::Pacts,
        Update::Notes { .. } => Feature::Notes,
        Update::Scores { .. } => Feature::Evenings,
        Update::Hall { .. } | Update::Lines { .. } | Update::Own { .. } | Update::Room { .. } => {
            Feature::Club
        }
        _ => return Some(Cow::Borrowed(update)),
    };
    needs.is_in(version).then_some(Cow::Borrowed(update))
}
