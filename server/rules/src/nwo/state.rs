//! The whole position, secrets included.

use std::collections::{BTreeMap, BTreeSet};

use brink_judge::{Dislodged, Piece, Position};
use brink_maps::{Phase, Place, Power, PowerId, ProvinceId, Star, Unit, UnitKind, world};
use brink_protocol::games::nwo::{
    Agent, AgentKind, DefaultBuild, Dossier, Nation, Sighting, Tally, Trio,
};
use brink_protocol::{Ending, SeatId};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use super::geography::{is_class_e, oceans, wing_sees};
use super::{FIRST_VOTE_YEAR, FIRST_YEAR, HIDDEN_UNITS};
use crate::{Setup, TURN_LIMIT};

/// The fields that the view also has are described there.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct NwoState {
    pub(super) phase: Phase,
    pub(super) last_year: Option<u16>,
    pub(super) first_vote_year: u16,
    pub(super) hidden_units: bool,
    /// Sorted, so that their order tells nothing of the past.
    pub(super) pieces: Vec<Piece>,
    pub(super) dislodged: Vec<Dislodged>,
    pub(super) owners: BTreeMap<ProvinceId, PowerId>,
    pub(super) eliminated: BTreeSet<PowerId>,
    pub(super) nations: Vec<Nation>,
    pub(super) ruins: BTreeSet<ProvinceId>,
    pub(super) white_stars: BTreeMap<ProvinceId, PowerId>,
    pub(super) struck: BTreeSet<ProvinceId>,
    pub(super) bombarded: BTreeSet<ProvinceId>,
    pub(super) damaged: BTreeMap<ProvinceId, u16>,
    pub(super) pole_entries: BTreeMap<ProvinceId, Place>,
    /// This spring's coalitions, the first nominated first. That order is secret.
    pub(super) ballot: Vec<Trio>,
    pub(super) last_vote: Vec<Tally>,
    /// In seat order.
    pub(super) dossiers: Vec<Dossier>,
    pub(super) ending: Option<Ending>,
}

pub(super) fn seat_of(power: PowerId) -> SeatId {
    let index = world().powers().iter().position(|nation| nation.id == power);
    SeatId(index.expect("the power is on the map") as u8)
}

pub(super) fn power_of(seat: SeatId) -> Option<PowerId> {
    world().powers().get(seat.index()).map(|power| power.id)
}

pub(super) fn blank_dossier(power: &Power) -> Dossier {
    let sails = power.default_build == Some(UnitKind::Fleet);
    Dossier {
        power: power.id,
        credits: 0,
        gifts: BTreeMap::new(),
        nukes_in_production: 0,
        default_build: if sails { DefaultBuild::Fleet } else { DefaultBuild::Army },
        ctus: BTreeMap::new(),
        agent: None,
        bombs: BTreeSet::new(),
        ieds: BTreeSet::new(),
        secret_vote: false,
        nominated: None,
        unmasked: BTreeMap::new(),
    }
}

/// Ruling 11: four to eight nations of class E get a terrorist or a pirate, and the rest of that
/// class the secret vote.
pub(super) fn deal_hidden_units(dossiers: &mut [Dossier], dice: &mut ChaCha8Rng) {
    let mut small: Vec<_> = dossiers.iter_mut().filter(|file| is_class_e(file.power)).collect();
    small.shuffle(dice);
    let controllers = dice.random_range(4..=8);
    for (place, dossier) in (0..).zip(small) {
        let sails = dice.random_bool(0.5) && !oceans(dossier.power).is_empty();
        let kind = if sails { AgentKind::Pirate } else { AgentKind::Terrorist };
        dossier.agent = (place < controllers).then_some(Agent::unplaced(kind));
        dossier.secret_vote = dossier.agent.is_none();
    }
}

impl NwoState {
    pub(super) fn new(setup: &Setup) -> Self {
        let (map, options) = (world(), &setup.options);
        let garrisons = map.provinces().iter().filter(|province| province.garrison);
        let nation = |power: &Power| Nation {
            id: power.id,
            votes: 0,
            range: power.nuclear_range,
            donor: None,
            struck_by: BTreeSet::new(),
        };
        let claims = |power: &'static Power| power.centres.iter().map(|&centre| (centre, power.id));
        let mut state = Self {
            phase: Phase::winter(FIRST_YEAR),
            last_year: options.number::<u16>(TURN_LIMIT.key).map(|years| FIRST_YEAR + years),
            first_vote_year: options.number(FIRST_VOTE_YEAR.key).expect("the options are settled"),
            hidden_units: options.flag(HIDDEN_UNITS.key),
            pieces: garrisons
                .map(|city| Piece { owner: None, unit: Unit::new(UnitKind::Army, city.id) })
                .collect(),
            dislodged: Vec::new(),
            owners: map.powers().iter().flat_map(claims).collect(),
            eliminated: BTreeSet::new(),
            nations: map.powers().iter().map(nation).collect(),
            ruins: BTreeSet::new(),
            white_stars: BTreeMap::new(),
            struck: BTreeSet::new(),
            bombarded: BTreeSet::new(),
            damaged: BTreeMap::new(),
            pole_entries: BTreeMap::new(),
            ballot: Vec::new(),
            last_vote: Vec::new(),
            dossiers: map.powers().iter().map(blank_dossier).collect(),
            ending: None,
        };
        if state.hidden_units {
            deal_hidden_units(&mut state.dossiers, &mut ChaCha8Rng::from_seed(setup.seeds.draws));
        }
        state.pieces.sort_unstable();
        state.count_votes();
        state
    }

    pub(super) fn position(&self) -> Position<'_> {
        Position::new(world(), &self.pieces).closed(self.struck.iter().copied())
    }

    pub(super) fn piece_at(&self, province: ProvinceId) -> Option<Piece> {
        self.pieces.iter().copied().find(|piece| piece.province() == province)
    }

    pub(super) fn survivors(&self) -> impl Iterator<Item = PowerId> {
        self.nations.iter().map(|nation| nation.id).filter(|id| !self.eliminated.contains(id))
    }

    pub(super) fn nation(&self, power: PowerId) -> &Nation {
        &self.nations[seat_of(power).index()]
    }

    pub(super) fn nation_mut(&mut self, power: PowerId) -> &mut Nation {
        &mut self.nations[seat_of(power).index()]
    }

    pub(super) fn dossier(&self, power: PowerId) -> &Dossier {
        &self.dossiers[seat_of(power).index()]
    }

    pub(super) fn dossier_mut(&mut self, power: PowerId) -> &mut Dossier {
        &mut self.dossiers[seat_of(power).index()]
    }

    pub(super) fn centres(&self, power: PowerId) -> impl Iterator<Item = ProvinceId> {
        self.owners.iter().filter(move |&(_, &owner)| owner == power).map(|(&centre, _)| centre)
    }

    /// Its centres that are neither bombarded nor damaged.
    pub(super) fn supply(&self, power: PowerId) -> impl Iterator<Item = ProvinceId> {
        self.centres(power)
            .filter(|centre| !self.bombarded.contains(centre) && !self.damaged.contains_key(centre))
    }

    /// Its visible units that are not dislodged.
    pub(super) fn units(&self, power: PowerId) -> impl Iterator<Item = Unit> {
        self.pieces.iter().filter(move |piece| piece.owner == Some(power)).map(|piece| piece.unit)
    }

    pub(super) fn is_centre(&self, province: ProvinceId) -> bool {
        world()[province].centre && !self.ruins.contains(&province)
    }

    /// Each terrorist and pirate on the board, with its controller.
    pub(super) fn agents(&self) -> impl Iterator<Item = (PowerId, Sighting)> {
        self.dossiers.iter().filter_map(|dossier| {
            let agent = dossier.agent?;
            Some((dossier.power, Sighting { kind: agent.kind, at: agent.at()? }))
        })
    }

    /// The foreign terrorists and pirates that a power's wings see, with their controllers.
    pub(super) fn seen_by(&self, power: PowerId) -> Vec<(PowerId, Sighting)> {
        let wings = self.units(power).filter(|unit| unit.kind == UnitKind::Wing);
        let wings: Vec<_> = wings.map(Unit::province).collect();
        let in_sight = |&(controller, agent): &(PowerId, Sighting)| {
            controller != power && wings.iter().any(|&wing| wing_sees(wing, agent))
        };
        self.agents().filter(in_sight).collect()
    }

    /// The same as the power learns it: with no controller, and no count.
    pub(super) fn sightings(&self, power: PowerId) -> BTreeSet<Sighting> {
        self.seen_by(power).into_iter().map(|(_, agent)| agent).collect()
    }

    /// A capital votes for its nation while that survives. Every other star votes for its holder.
    pub(super) fn count_votes(&mut self) {
        let map = world();
        self.nations.iter_mut().for_each(|nation| nation.votes = 0);
        for city in map.provinces().iter().filter(|city| city.star.is_some()) {
            let founder = map.powers().iter().find(|power| power.capital == city.id);
            let founder = founder
                .map(|power| power.id)
                .filter(|id| city.star == Some(Star::Gold) && !self.eliminated.contains(id));
            let holder = self.owners.get(&city.id).or(self.white_stars.get(&city.id)).copied();
            if let Some(voter) = founder.or(holder) {
                self.nation_mut(voter).votes += 1;
            }
        }
    }
}
