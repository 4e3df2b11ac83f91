//! What can happen, sorted by who may learn of it.

use brink_judge::{Illegal, Order, Outcome, Piece, Verdict};
use brink_maps::{NuclearRange, PowerId, ProvinceId, UnitKind};
use brink_protocol::games::nwo::{AgentKind, Coalition, Sighting, Tally};
use serde::{Deserialize, Serialize};

use super::{Deed, Hidden, NwoOrder};
use crate::Event;
use crate::board::BoardEvent;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct NwoEvent(pub(super) Happening);

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Happening {
    Public(News),
    /// For that power alone.
    Private(PowerId, Secret),
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum News {
    Order(Verdict),
    /// An order that was legal when given, but not once the earlier steps were done.
    Void {
        power: PowerId,
        order: Order,
        cause: Illegal,
    },
    Lost(Piece, Fate),
    Strike {
        power: PowerId,
        from: ProvinceId,
        to: ProvinceId,
    },
    CentreDestroyed {
        at: ProvinceId,
        owner: Option<PowerId>,
    },
    Bombed(ProvinceId),
    Raided(ProvinceId),
    Bombarded {
        at: ProvinceId,
        by: PowerId,
    },
    Restored(ProvinceId),
    /// A fleet must leave a pole.
    Icebound(Piece),
    Captured {
        at: ProvinceId,
        by: PowerId,
        from: Option<PowerId>,
        white_star: bool,
    },
    Eliminated(PowerId),
    Technology {
        from: PowerId,
        to: PowerId,
    },
    Range(PowerId, NuclearRange),
    OnBallot(Coalition),
    /// `silent` are the ayes that sent no ballot.
    Voted {
        tally: Tally,
        silent: Vec<PowerId>,
    },
}

/// How a visible unit was lost.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Fate {
    Nuked,
    Bombed,
    Sunk,
    Ieds,
    NoRetreat,
    Icebound,
    Eliminated,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Secret {
    /// An order of its own that others do not see.
    Order(NwoOrder, Upshot),
    /// One of its hidden units is gone.
    Lost {
        unit: Hidden,
        at: ProvinceId,
        to: Hazard,
    },
    /// Its bomb or its IEDs are gone without going off.
    DeviceLost {
        at: ProvinceId,
        bomb: bool,
        to: Hazard,
    },
    IedsWentOff(ProvinceId),
    Captured {
        agent: Sighting,
        controller: PowerId,
    },
    Disarmed(ProvinceId),
    Sighted(Sighting),
    Formed {
        kind: AgentKind,
        at: ProvinceId,
        again: bool,
    },
    ProductionLost(u16),
    CreditsReceived {
        from: PowerId,
        credits: u16,
    },
}

/// What became of an order that only its giver sees.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Upshot {
    Done,
    ByDefault,
    /// The first of a bomb's two seasons.
    Begun,
    Failed,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Hazard {
    Nuke,
    Ctu,
    Wing,
}

/// The events of one step, as they happen.
#[derive(Default)]
pub(super) struct Log(pub Vec<NwoEvent>);

impl Log {
    pub fn announce(&mut self, news: News) {
        self.0.push(NwoEvent(Happening::Public(news)));
    }

    pub fn confide(&mut self, power: PowerId, secret: Secret) {
        self.0.push(NwoEvent(Happening::Private(power, secret)));
    }

    pub fn answer(&mut self, power: PowerId, order: NwoOrder, upshot: Upshot) {
        self.confide(power, Secret::Order(order, upshot));
    }
}

impl Event for NwoEvent {
    fn kind(&self) -> &'static str {
        match &self.0 {
            Happening::Public(news) => news.kind(),
            Happening::Private(_, secret) => secret.kind(),
        }
    }
}

impl News {
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Order(verdict) => verdict_kind(verdict),
            Self::Void { .. } => "void",
            Self::Lost(Piece { owner: None, .. }, Fate::NoRetreat) => "garrison_dislodged",
            Self::Lost(_, Fate::Nuked) => "nuked",
            Self::Lost(_, Fate::Bombed) => "nuke_bombed",
            Self::Lost(_, Fate::Sunk) => "sunk",
            Self::Lost(_, Fate::Ieds) => "ied_kill",
            Self::Lost(_, Fate::NoRetreat | Fate::Icebound) => "trapped",
            Self::Lost(_, Fate::Eliminated) => "disband",
            Self::Strike { .. } => "strike",
            Self::CentreDestroyed { .. } => "centre_destroyed",
            Self::Bombed(_) => "bomb_blast",
            Self::Raided(_) => "raided",
            Self::Bombarded { .. } => "bombardment",
            Self::Restored(_) => "restored",
            Self::Icebound(_) => "pole_return",
            Self::Captured { white_star: true, .. } => "white_star_capture",
            Self::Captured { .. } => "capture",
            Self::Eliminated(_) => "eliminated",
            Self::Technology { .. } => "technology_trade",
            Self::Range(..) => "range",
            Self::OnBallot(_) => "coalition",
            Self::Voted { silent, .. } if !silent.is_empty() => "tally_with_silent_yes",
            Self::Voted { .. } => "tally",
        }
    }
}

fn verdict_kind(verdict: &Verdict) -> &'static str {
    let kind = verdict.order.unit().map(|unit| unit.kind);
    match (verdict.outcome, kind) {
        (Outcome::Convoyed, Some(UnitKind::Wing)) => "airlift",
        (Outcome::Moved | Outcome::MovedByConvoy, Some(UnitKind::Nuke)) => "nuke_move",
        (Outcome::Built, Some(UnitKind::Wing)) => "wing_build",
        (Outcome::Built, Some(UnitKind::Nuke)) => "nuke_build",
        (Outcome::Built, _) if verdict.by_default => "default_build",
        (Outcome::Retreated, _) if verdict.by_default => "default_retreat",
        (Outcome::Disbanded, _) if verdict.by_default => "default_disband",
        _ => BoardEvent::Movement(*verdict).kind(),
    }
}

impl Secret {
    pub fn kind(&self) -> &'static str {
        match *self {
            Self::Order(order, upshot) => order_kind(order, upshot),
            Self::Lost { .. } => "hidden_unit_lost",
            Self::DeviceLost { .. } => "device_lost",
            Self::IedsWentOff(_) => "ied_blast",
            Self::Captured { .. } => "ctu_capture",
            Self::Disarmed(_) => "ied_disarmed",
            Self::Sighted(_) => "sighting",
            Self::Formed { again: true, .. } => "reformed",
            Self::Formed { .. } => "formed",
            Self::ProductionLost(_) => "production_lost",
            Self::CreditsReceived { .. } => "credits_received",
        }
    }
}

fn order_kind(order: NwoOrder, upshot: Upshot) -> &'static str {
    let failed = upshot == Upshot::Failed;
    match order {
        NwoOrder::Hunt { .. } if failed => "hunt_failed",
        NwoOrder::Hunt { .. } => "hunt_kill",
        NwoOrder::Covert { unit, deed, .. } => match deed {
            _ if failed => "action_failed",
            Deed::Hold => "hidden_hold",
            Deed::Move(_) if matches!(unit, Hidden::Ctu(_)) => "ctu_move",
            Deed::Move(_) => "hidden_move",
            Deed::PlantBomb if upshot == Upshot::Begun => "bomb_begun",
            Deed::PlantBomb => "bomb_planted",
            Deed::LayIeds => "ied_laid",
            Deed::Attack(_) => "pirate_attack",
            Deed::Raid(_) => "pirate_raid",
            Deed::Disband => "ctu_disband",
        },
        NwoOrder::Detonate(_) => "detonate",
        NwoOrder::Spawn { kind: AgentKind::Terrorist, .. } => "terrorist_placed",
        NwoOrder::Spawn { kind: AgentKind::Pirate, .. } => "pirate_placed",
        NwoOrder::BuildCtu(_) => "ctu_build",
        NwoOrder::StartNuke => "nuke_started",
        NwoOrder::FastNuke(_) => "fast_nuke",
        // The one standard order with a private answer is a slow nuke's second.
        NwoOrder::Standard(_) => "slow_nuke",
        NwoOrder::Strike { .. } => "misfire",
        NwoOrder::Bank => "bank",
        NwoOrder::ExtendRange => "range_bought",
        NwoOrder::Repair { .. } => "repair",
        NwoOrder::SetDefault(_) => "default_changed",
        NwoOrder::GiveTechnology(_) | NwoOrder::AcceptTechnology(_) => "trade_missed",
        NwoOrder::GiveCredits { .. } => "credit_trade",
        NwoOrder::Nominate(_) => "nomination",
        NwoOrder::Vote { .. } | NwoOrder::VoteNoToTheRest => "vote",
        NwoOrder::SecretVote(_) => "secret_vote",
    }
}
