//! What to draw on a map, as a game's panel describes it.

use std::collections::{BTreeMap, BTreeSet};

use brink_maps::{Map, Place, PowerId, Province, ProvinceId, Star, Unit, UnitKind};
use brink_protocol::Mark;
use brink_protocol::games::board::BoardView;
use egui::Color32;

#[derive(Debug, Clone)]
pub struct Scene {
    pub map: &'static Map,
    /// A province that is left out is plain and unowned.
    pub looks: BTreeMap<ProvinceId, Look>,
    pub tokens: Vec<Token>,
    /// The play screen adds the marks of the draft and of the report.
    pub marks: Vec<(Mark, Ink)>,
    /// Provinces to draw the eye to.
    pub lit: BTreeSet<ProvinceId>,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Look {
    /// Whose colour it takes: strongly for a centre, faintly otherwise.
    pub owner: Option<PowerId>,
    /// Laid over the fill, so give it some transparency.
    pub tint: Option<Color32>,
    pub hatch: Option<Color32>,
    /// Burnt ground. A centre there is drawn as lost.
    pub wasteland: bool,
    pub fallout: bool,
    pub closed: bool,
    /// Out of the viewer's sight.
    pub fogged: bool,
    /// Draws that power's star in place of the centre's dot.
    pub capital: Option<PowerId>,
    /// Whether its gold star now passes as a red one does.
    pub star_passes: bool,
    /// Lines for its tooltip.
    pub notes: Vec<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Token {
    pub icon: Icon,
    /// Absent for a neutral piece.
    pub owner: Option<PowerId>,
    pub place: Place,
    pub stance: Stance,
    /// What it is, for tooltips and screen readers: `army`, `2 missiles`.
    pub noun: String,
    /// A few characters on its shoulder: a count, a strength.
    pub badge: Option<String>,
    /// Spent, frozen or hidden from others.
    pub dimmed: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Icon {
    Unit(UnitKind),
    /// The radiation trefoil.
    Radiation,
    Skull,
    Shield,
    Letter(char),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Stance {
    /// The unit that takes up the province.
    Standing,
    Dislodged,
    /// A smaller piece that shares the province. Several fan out.
    Beside,
}

/// How a mark is coloured.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ink {
    /// An order that has not resolved.
    Draft,
    /// The order that the next click would give.
    Preview,
    /// Something that a power did.
    Done(Option<PowerId>),
    Failed,
}

impl Look {
    /// The star to show for a province with this look.
    pub(crate) fn star(&self, province: &Province) -> Option<Star> {
        province.star.map(|star| if self.star_passes { Star::Red } else { star })
    }
}

impl Token {
    pub fn new(icon: Icon, owner: Option<PowerId>, place: impl Into<Place>, noun: &str) -> Self {
        let (place, noun) = (place.into(), noun.to_owned());
        Self { icon, owner, place, stance: Stance::Beside, noun, badge: None, dimmed: false }
    }

    pub fn unit(owner: Option<PowerId>, unit: Unit, stance: Stance) -> Self {
        Self { stance, ..Self::new(Icon::Unit(unit.kind), owner, unit.place, unit.kind.name()) }
    }

    /// `French army`, `dislodged Austrian fleet`.
    pub fn title(&self, map: &Map) -> String {
        let owner = self.owner.and_then(|owner| map.power(owner));
        let nobodys = match self.icon {
            Icon::Unit(_) => "Neutral",
            Icon::Radiation => "Radioactive",
            _ => "Unknown",
        };
        let adjective = owner.map_or(nobodys, |power| &power.adjective);
        let dislodged = if self.stance == Stance::Dislodged { "Dislodged " } else { "" };
        format!("{dislodged}{adjective} {}", self.noun)
    }
}

impl Scene {
    pub fn empty(map: &'static Map) -> Self {
        Self {
            map,
            looks: BTreeMap::new(),
            tokens: Vec::new(),
            marks: Vec::new(),
            lit: BTreeSet::new(),
        }
    }

    /// Owners, units, closed provinces and fog. `None` if this build lacks the map.
    pub fn of(board: &BoardView) -> Option<Self> {
        let map = brink_maps::by_id(&board.map)?;
        let standing =
            board.units.iter().map(|at| Token::unit(at.owner, at.unit, Stance::Standing));
        let dislodged = board
            .dislodged
            .iter()
            .map(|at| Token::unit(Some(at.owner), at.unit, Stance::Dislodged));
        let mut scene = Self { tokens: standing.chain(dislodged).collect(), ..Self::empty(map) };
        scene.colour_hinterlands(&board.owners);
        for (&centre, &owner) in &board.owners {
            scene.look(centre).owner = Some(owner);
        }
        for &province in &board.closed {
            scene.look(province).closed = true;
        }
        if let Some(sight) = &board.sight {
            for province in map.provinces().iter().filter(|it| !sight.contains(&it.id)) {
                scene.look(province.id).fogged = true;
            }
        }
        Some(scene)
    }

    /// A province's look, to change it.
    pub fn look(&mut self, province: ProvinceId) -> &mut Look {
        self.looks.entry(province).or_default()
    }

    /// Who would own a unit that was built in a province.
    pub(crate) fn builder(&self, province: ProvinceId) -> Option<PowerId> {
        let centre = self.map.province(province).is_some_and(|it| it.centre);
        let owner = self.looks.get(&province).and_then(|look| look.owner);
        owner.filter(|_| centre).or_else(|| self.map.home_of(province))
    }

    /// Nobody owns a province with no centre, but countries read better whole: it takes the
    /// colour of whoever holds all of its own country's centres beside it.
    fn colour_hinterlands(&mut self, owners: &BTreeMap<ProvinceId, PowerId>) {
        let map = self.map;
        for power in map.powers() {
            for province in power.home.iter().map(|&id| &map[id]).filter(|it| !it.centre) {
                let mut holders = (province.borders.iter())
                    .filter(|border| power.centres.contains(border))
                    .map(|centre| owners.get(centre));
                let first = holders.next().unwrap_or_else(|| owners.get(&power.capital));
                if holders.all(|holder| holder == first) {
                    self.look(province.id).owner = first.copied();
                }
            }
        }
    }
}
