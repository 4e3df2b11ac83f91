//! What can happen. All of it is public.

use brink_judge::Piece;
use brink_maps::{Phase, Place, PowerId, ProvinceId};
use brink_protocol::SeatId;
use brink_protocol::games::risk::{Action, Contamination};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    Season(Phase),
    GoBegan(SeatId),
    Moved {
        power: PowerId,
        action: Action,
    },
    /// The unit dies; `left` is what remains of the contamination.
    Cleaned {
        power: PowerId,
        action: Action,
        left: Option<Contamination>,
    },
    Asked {
        power: PowerId,
        action: Action,
        helper: SeatId,
    },
    Answered {
        helper: SeatId,
        yes: bool,
    },
    Declared {
        power: PowerId,
        action: Action,
    },
    CalledOff {
        power: PowerId,
        action: Action,
        why: Obstacle,
    },
    Battle {
        power: PowerId,
        action: Action,
        defender: Piece,
        dice: Vec<u8>,
        against: u8,
    },
    Retreated {
        piece: Piece,
        to: Place,
    },
    /// Dislodged, and unable to retreat.
    Destroyed(Piece),
    Nuked {
        by: SeatId,
        at: ProvinceId,
        victim: Option<Piece>,
    },
    MutantRoll {
        power: PowerId,
        at: ProvinceId,
        roll: u8,
    },
    MutantPlaced(Piece),
    /// The window before centres are counted has opened.
    LastChance,
    Captured {
        power: PowerId,
        centre: ProvinceId,
        from: Option<PowerId>,
    },
    Built(Piece),
    BuiltNuke(PowerId),
    Disbanded {
        piece: Piece,
        by_default: bool,
    },
    Eliminated(PowerId),
    AlwaysPasses {
        seat: SeatId,
        on: bool,
    },
    /// An unplayed power was handed to a player.
    Joined {
        power: PowerId,
        seat: SeatId,
    },
}

/// Why an action did not take place.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Obstacle {
    HelpRefused,
    MoverNuked,
    TargetNuked,
    ConvoyNuked,
    MutantsInTheWay,
}

/// The highest single die wins, and a tie goes to the defender.
pub(super) fn attacker_wins(dice: &[u8], against: u8) -> bool {
    dice.iter().any(|&die| die > against)
}

impl crate::Event for Event {
    fn kind(&self) -> &'static str {
        match self {
            Self::Season(_) => "season",
            Self::GoBegan(_) => "go",
            Self::Moved { .. } => "move",
            Self::Cleaned { .. } => "clean_up",
            Self::Asked { .. } => "help_asked",
            Self::Answered { yes: true, .. } => "help_given",
            Self::Answered { yes: false, .. } => "help_refused",
            Self::Declared { .. } => "attack_declared",
            Self::CalledOff { .. } => "called_off",
            Self::Battle { dice, against, .. } if attacker_wins(dice, *against) => "attack_won",
            Self::Battle { .. } => "attack_lost",
            Self::Retreated { .. } => "retreat",
            Self::Destroyed(_) => "destroyed",
            Self::Nuked { .. } => "strike",
            Self::MutantRoll { roll: 6, .. } => "mutants",
            Self::MutantRoll { .. } => "no_mutants",
            Self::MutantPlaced(_) => "mutant_placed",
            Self::LastChance => "last_chance",
            Self::Captured { .. } => "capture",
            Self::Built(_) => "build",
            Self::BuiltNuke(_) => "build_nuke",
            Self::Disbanded { .. } => "disband",
            Self::Eliminated(_) => "elimination",
            Self::AlwaysPasses { .. } => "always_pass",
            Self::Joined { .. } => "joined",
        }
    }
}
