//! The points on which the published rulebooks disagree.

/// When a convoy with several ordered routes fails (DATC 4.A.1).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ConvoyDisruption {
    /// Only when every route is broken.
    AllRoutes,
    /// As soon as a fleet on any route is dislodged.
    AnyRoute,
}

/// How a convoy whose fate depends on itself is settled (DATC 4.A.2).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ConvoyParadox {
    /// The armies in the paradox stay where they are and affect nothing.
    Szykman,
    /// An army never cuts the support for an attack on its own convoy, even by dislodging the
    /// supporter. Szykman's rule settles what is left.
    SpareAttackOnOwnConvoy,
}

/// When an army ordered to a neighbouring province goes by convoy (DATC 4.A.3).
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum AdjacentConvoy {
    /// When it is ordered `via convoy`, or its own power legally orders a convoy for it. It never
    /// falls back to the land route.
    ByIntent,
    /// Only to swap with the unit there, and only if the convoy holds. Otherwise it walks.
    OnlyToSwap,
}

/// One choice on each disputed point.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rulebook {
    pub disruption: ConvoyDisruption,
    pub paradox: ConvoyParadox,
    pub adjacent: AdjacentConvoy,
}

impl Rulebook {
    /// The preferred choices of the Diplomacy Adjudicator Test Cases 3.0.
    pub const DATC: Self = Self {
        disruption: ConvoyDisruption::AllRoutes,
        paradox: ConvoyParadox::Szykman,
        adjacent: AdjacentConvoy::ByIntent,
    };

    /// The 1971 rulebook.
    pub const OF_1971: Self = Self {
        disruption: ConvoyDisruption::AnyRoute,
        paradox: ConvoyParadox::SpareAttackOnOwnConvoy,
        adjacent: AdjacentConvoy::OnlyToSwap,
    };
}
