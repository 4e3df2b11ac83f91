//! What can happen on any board.

use brink_judge::{Order, Outcome, Piece, Verdict};
use brink_maps::{PowerId, ProvinceId};
use brink_protocol::SeatId;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum BoardEvent {
    Movement(Verdict),
    Retreat(Verdict),
    Adjustment(Verdict),
    /// A game's own order that was ignored. Only case files and fog let one get this far.
    Refused {
        power: PowerId,
        order: String,
        reason: String,
    },
    /// A dislodged unit had nowhere to go.
    Trapped(Piece),
    /// A blast took a unit.
    Destroyed(Piece),
    Captured {
        centre: ProvinceId,
        by: PowerId,
        from: Option<PowerId>,
    },
    Eliminated(PowerId),
    /// The coin gave a power to a seat.
    Joined {
        power: PowerId,
        seat: SeatId,
    },
}

impl BoardEvent {
    pub(crate) fn refused(power: PowerId, order: impl ToString, reason: impl Into<String>) -> Self {
        Self::Refused { power, order: order.to_string(), reason: reason.into() }
    }
}

pub(super) fn verdict_kind(verdict: &Verdict) -> &'static str {
    match verdict.order {
        _ if matches!(verdict.outcome, Outcome::Illegal(_)) => "illegal",
        Order::Hold(_) => "hold",
        Order::Move { .. } if verdict.outcome.succeeded() => "move",
        Order::Move { .. } => "bounce",
        Order::SupportHold { .. } | Order::SupportMove { .. } => "support",
        Order::Convoy { .. } => "convoy",
        Order::Retreat { .. } => "retreat",
        Order::Disband(_) => "disband",
        Order::Build(_) => "build",
        Order::Waive => "waive",
    }
}

impl crate::Event for BoardEvent {
    fn kind(&self) -> &'static str {
        match self {
            Self::Movement(verdict) | Self::Retreat(verdict) | Self::Adjustment(verdict) => {
                verdict_kind(verdict)
            }
            Self::Refused { .. } => "illegal",
            Self::Trapped(_) => "trapped",
            Self::Destroyed(_) => "destroyed",
            Self::Captured { .. } => "capture",
            Self::Eliminated(_) => "eliminated",
            Self::Joined { .. } => "joined",
        }
    }
}
