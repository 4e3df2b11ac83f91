//! What a missile or a nuke would do to each province, and to whom.

use super::chart::Area;
use super::outlook::Outlook;
use super::search::forecast;
use super::theatre::{Side, Theatre};
use crate::{Dice, Level};

// What harm to a side is worth to the bot, beside the same gain for itself.
const ANY_RIVAL: f32 = 0.1;
const NEIGHBOUR: f32 = 0.3;
const CHIEF_RIVAL: f32 = 0.6;
const AGGRESSOR: f32 = 0.4;
const SELF_HARM: f32 = -2.0;

/// The chance, to `easy`, that a unit stays where it is.
const STAYS_PUT: f32 = 0.6;

pub(super) struct Targets<'a> {
    theatre: &'a Theatre<'a>,
    /// By area: whose units may end the season there, with the chance of each.
    presence: Vec<Vec<(Side, f32)>>,
    /// By side.
    pub hostility: Vec<f32>,
    /// By side: whether it has broken a deal with the bot, or is in the bot's home centres.
    pub aggressors: Vec<bool>,
}

impl<'a> Targets<'a> {
    /// `hard` plays the season out to learn where the units will be.
    pub fn new(level: Level, theatre: &'a Theatre<'a>, dice: &mut Dice) -> Self {
        match level {
            Level::Hard | Level::Expert => {
                Self::given(theatre, forecast(&Outlook::new(theatre, theatre.me), dice))
            }
            _ => Self::as_they_stand(theatre, STAYS_PUT),
        }
    }

    /// With each unit found where it is now, by this chance.
    pub fn as_they_stand(theatre: &'a Theatre<'a>, chance: f32) -> Self {
        let here = |area| {
            Vec::from_iter(theatre.force_in(area).and_then(|force| Some((force.side?, chance))))
        };
        Self::given(theatre, (0..theatre.chart.areas()).map(here).collect())
    }

    fn given(theatre: &'a Theatre<'a>, presence: Vec<Vec<(Side, f32)>>) -> Self {
        let mut aggressors = theatre.grudges.clone();
        let homes = theatre.board.you.iter().flat_map(|&power| &theatre.chart.map[power].centres);
        for area in homes.map(|&centre| theatre.chart.area(centre)) {
            let intruders =
                [theatre.owner[area], theatre.force_in(area).and_then(|force| force.side)];
            intruders.into_iter().flatten().for_each(|side| aggressors[side] = side != theatre.me);
        }
        let mut neighbours = vec![false; theatre.size.len()];
        for force in theatre.forces.iter().filter(|force| theatre.steps_from_home(force.area) <= 2)
        {
            force.side.into_iter().for_each(|side| neighbours[side] = true);
        }
        let chief = theatre
            .chief_rival()
            .filter(|&side| theatre.size[side] + 3 >= theatre.size[theatre.me]);
        let hostility = |side: Side| match side {
            _ if side == theatre.me => SELF_HARM,
            _ => {
                ANY_RIVAL
                    + NEIGHBOUR * f32::from(neighbours[side])
                    + CHIEF_RIVAL * f32::from(Some(side) == chief)
                    + AGGRESSOR * f32::from(aggressors[side])
            }
        };
        let hostility = (0..theatre.size.len()).map(hostility).collect();
        Self { theatre, presence, hostility, aggressors }
    }

    /// The worth to the bot of destroying whatever ends the season in a province, in units.
    pub fn units(&self, area: Area) -> f32 {
        self.presence[area].iter().map(|&(side, chance)| chance * self.hostility[side]).sum()
    }

    /// The worth to the bot of taking a centre from its owner, in centres.
    pub fn centre(&self, area: Area) -> f32 {
        self.theatre.owner[area].map_or(0.0, |side| self.hostility[side])
            * self.theatre.worth[area].min(1.0)
    }

    /// Whoever would count a strike here as an attack.
    pub fn victim(&self, area: Area) -> Option<Side> {
        self.theatre.owner[area].or_else(|| self.theatre.force_in(area)?.side)
    }

    /// The best of these provinces that no promise protects, with its worth.
    pub fn best(
        &self,
        areas: impl IntoIterator<Item = Area>,
        worth: impl Fn(Area) -> f32,
    ) -> Option<(Area, f32)> {
        let allowed = areas.into_iter().filter(|&area| !self.theatre.spared[area]);
        allowed.map(|area| (area, worth(area))).max_by(|a, b| a.1.total_cmp(&b.1))
    }
}
