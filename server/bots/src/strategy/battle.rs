//! Plays one season out with the judge, and says how good the result is for a side.

use brink_judge::{Order, Piece, Position};
use brink_maps::{PowerId, Unit, UnitKind};

use super::chart::{Area, PostId};
use super::outlook::Outlook;
use super::theatre::{Force, Side, Theatre};
use super::value::Situation;

// All in centres.
/// How much of a centre's worth after a fall lies in the chance of owning it a year later.
const FUTURE: f32 = 0.4;
/// The weight of [`Outlook::field`].
const PLACING: f32 = 0.5;
/// For a unit lost in spring and, when it can be rebuilt at once, in fall.
const LOST_IN_SPRING: f32 = 0.5;
const LOST_IN_FALL: f32 = 0.3;
/// For a rival's unit that is lost.
const KILL: f32 = 0.15;
/// What a home centre is worth beyond another, where builds need one.
const HOME: f32 = 0.25;
/// For each of the first two friends that a unit could support.
const COHESION: f32 = 0.04;
/// For a build that has no vacant home centre.
const BLOCKED_BUILD: f32 = 0.25;

// In units.
/// What each neighbour takes from the other side's strength.
const COUNTER: f32 = 0.6;
/// What the rivals other than the strongest add to its strength.
const BYSTANDERS: f32 = 0.25;
/// The strength that a unit in the centre takes from an attacker.
const HOLDING: f32 = 0.8;
/// The lead in strength that gives an even chance.
const EVEN_CHANCE: f32 = 1.0;
/// How much less a unit counts at each centre for every other one that it could go for.
const DISTRACTION: f32 = 0.25;
/// What a unit counts for next door while it must stay to take the centre that it is in.
const TIED: f32 = 0.6;
/// The chance that a unit in a foreign centre stays to take it.
const STAYS: f32 = 0.9;

/// Units and centres further than this from the bot's units are left out.
const RADIUS: usize = 3;

/// The part of the board that the bot's orders can bear on.
pub(super) struct Battle<'a> {
    theatre: &'a Theatre<'a>,
    /// Grouped by side.
    pub forces: Vec<Force>,
    pub pieces: Vec<Piece>,
    /// Each with what it is worth to the bot as a site for builds.
    centres: Vec<(Area, f32)>,
    /// How much of a centre's prospect comes from the learned value function.
    pub learned: f32,
}

/// Where each of a battle's forces ends the season. None if it is lost, a missile or a nuke.
pub(super) type Ends = Vec<Option<PostId>>;

/// The units in and around one centre.
#[derive(Debug, Clone, Copy, Default)]
struct Contest {
    /// Whether the unit in it is the appraising side's.
    holder: Option<bool>,
    /// Whether that unit can take it.
    takes: bool,
    own: f32,
    /// The strongest rival's.
    rival: f32,
    /// All the rivals'.
    rivals: f32,
    /// The rival being counted.
    tally: (u8, f32),
}

impl<'a> Battle<'a> {
    pub fn around(theatre: &'a Theatre<'a>, side: Side) -> Self {
        let mut near = vec![false; theatre.chart.areas()];
        let own = theatre.forces.iter().filter(|force| force.side == Some(side));
        let mut ring: Vec<Area> = own.map(|force| force.area).collect();
        for _ in 0..=RADIUS {
            ring.retain(|&area| !std::mem::replace(&mut near[area], true));
            ring = ring.iter().flat_map(|&area| &theatre.chart.borders[area]).copied().collect();
        }
        Self::within(theatre, |area| near[area])
    }

    pub fn within(theatre: &'a Theatre<'a>, is_near: impl Fn(Area) -> bool) -> Self {
        let forces: Vec<_> =
            theatre.forces.iter().copied().filter(|force| is_near(force.area)).collect();
        let centres =
            (0..theatre.chart.areas()).filter(|&area| is_near(area) && theatre.worth[area] > 0.0);
        let pieces = forces.iter().map(|force| force.piece).collect();
        let site = |area| (area, HOME * f32::from(theatre.build_sites.contains(&area)));
        Self { theatre, forces, pieces, centres: centres.map(site).collect(), learned: 0.0 }
    }

    /// Resolves the moves. A dislodged unit retreats to a foreign centre if it can.
    pub fn play(&self, position: &Position<'_>, orders: &[(PowerId, Order)]) -> Ends {
        let (theatre, chart) = (self.theatre, self.theatre.chart);
        let moves = position.resolve_moves(orders);
        let (mut standing, mut dislodged) =
            (moves.pieces.iter(), moves.dislodged.iter().peekable());
        let end = |force: &Force| match dislodged.next_if(|loser| loser.piece == force.piece) {
            Some(loser) => {
                let refuges = loser.retreats.iter();
                let posts =
                    refuges.filter_map(|&place| chart.post(Unit { place, ..force.piece.unit }));
                posts.max_by_key(|&post| {
                    let area = chart.posts[post].area;
                    (theatre.worth[area] > 0.0, theatre.owner[area] != force.side)
                })
            }
            None => match standing.next()? {
                piece if *piece == force.piece => force.post,
                piece => chart.post(piece.unit),
            },
        };
        self.forces.iter().map(end).collect()
    }

    /// The centres that a side can expect to own, and the state of its forces.
    pub fn appraise(&self, outlook: &Outlook<'_>, ends: &[Option<PostId>]) -> f32 {
        let (theatre, side) = (self.theatre, outlook.side);
        let contests = self.contests(side, ends);
        let is_final = theatre.is_fall && theatre.is_last_year;
        let future = if is_final {
            0.01
        } else if theatre.is_fall {
            FUTURE
        } else {
            1.0
        };
        let (mut score, mut gained) = (0.0, 0);
        for &(area, as_site) in &self.centres {
            let (contest, owned) = (&contests[area], outlook.owns(area));
            let is_taken = theatre.is_fall && contest.takes;
            let owns = if is_taken { contest.holder == Some(true) } else { owned };
            gained += i32::from(owns) - i32::from(owned);
            let as_site = if side == theatre.me && !is_final { as_site } else { 0.0 };
            let mut prospect = contest.prospect(owns);
            if self.learned > 0.0 {
                prospect +=
                    self.learned * (contest.situation(owns, theatre.is_fall).prospect() - prospect);
            }
            score += (theatre.value(side, area) + as_site)
                * ((1.0 - future) * f32::from(owns) + future * prospect);
        }
        if is_final {
            return score;
        }
        let mut lost = 0;
        for (force, end) in self.forces.iter().zip(ends).filter(|(force, _)| force.post.is_some()) {
            match (*end, force.side == Some(side)) {
                (Some(post), true) => {
                    let around = theatre.chart.posts[post].reach.iter();
                    let friends =
                        around.filter(|&&near| contests[near].holder == Some(true)).count();
                    score += PLACING * outlook.field[post] + COHESION * friends.min(2) as f32;
                }
                (None, true) => lost += 1,
                (None, false) => score += KILL,
                (Some(_), false) => {}
            }
        }
        if !theatre.is_fall {
            return score - LOST_IN_SPRING * lost as f32;
        }
        let builds = theatre.size[side] as i32 + gained + lost - outlook.forces.len() as i32;
        score - LOST_IN_FALL * lost as f32 - BLOCKED_BUILD * self.blocked(side, builds, &contests)
    }

    /// Each centre, with the forces as they stand.
    pub fn situations(&self, side: Side) -> Vec<(Area, Situation)> {
        let ends: Ends = self.forces.iter().map(|force| force.post).collect();
        let (theatre, contests) = (self.theatre, self.contests(side, &ends));
        let at = |area: Area| {
            contests[area].situation(theatre.owner[area] == Some(side), theatre.is_fall)
        };
        self.centres.iter().map(|&(area, _)| (area, at(area))).collect()
    }

    /// How many of a side's builds have no site.
    fn blocked(&self, side: Side, builds: i32, contests: &[Contest]) -> f32 {
        let theatre = self.theatre;
        if builds <= 0 || theatre.build_sites.is_empty() || side != theatre.me {
            return 0.0;
        }
        let vacant = theatre
            .build_sites
            .iter()
            .filter(|&&area| theatre.owner[area] == Some(side) && contests[area].holder.is_none());
        (builds - vacant.count() as i32).max(0) as f32
    }

    /// By area.
    fn contests(&self, side: Side, ends: &[Option<PostId>]) -> Vec<Contest> {
        let theatre = self.theatre;
        let mut contests = vec![Contest::default(); theatre.chart.areas()];
        for (force, end) in self.forces.iter().zip(ends) {
            let Some(post) = end.map(|post| &theatre.chart.posts[post]) else { continue };
            let is_own = force.side == Some(side);
            contests[post.area].holder = Some(is_own);
            contests[post.area].takes = post.unit.kind != UnitKind::Wing;
            let Some(owner) = force.side.filter(|_| is_own || theatre.menaces(force, side)) else {
                continue;
            };
            let is_goal =
                |area: Area| theatre.worth[area] > 0.0 && theatre.owner[area] != force.side;
            let goals = post.centres.iter().filter(|&&area| is_goal(area)).count();
            let attention = if !theatre.is_fall && is_goal(post.area) { TIED } else { 1.0 }
                / (1.0 + DISTRACTION * goals.saturating_sub(1) as f32);
            for &area in &post.centres {
                let contest = &mut contests[area];
                if is_own {
                    contest.own += attention;
                } else {
                    let so_far = if contest.tally.0 == owner as u8 { contest.tally.1 } else { 0.0 };
                    contest.tally = (owner as u8, so_far + attention);
                    contest.rival = contest.rival.max(contest.tally.1);
                    contest.rivals += attention;
                }
            }
        }
        contests
    }
}

impl Contest {
    fn situation(&self, owns: bool, is_fall: bool) -> Situation {
        let strengths = [self.own, self.rival, self.rivals - self.rival];
        Situation::new(self.holder.filter(|_| self.takes), owns, is_fall, strengths)
    }

    /// The chance that the side owns the centre after the next fall.
    fn prospect(&self, owns: bool) -> f32 {
        let wins = |attack: f32, defence: f32, held: f32| {
            let lead = (attack - held - COUNTER * defence).max(0.0);
            lead / (lead + EVEN_CHANCE)
        };
        let rival = self.rival + BYSTANDERS * (self.rivals - self.rival);
        match (self.holder, owns) {
            (Some(true), true) => 1.0 - wins(rival, self.own, HOLDING),
            (Some(true), false) if self.takes => STAYS * (1.0 - wins(rival, self.own, HOLDING)),
            (Some(false), true) if self.takes => {
                1.0 - STAYS * (1.0 - wins(self.own, rival, HOLDING))
            }
            (Some(false), false) => wins(self.own, rival, HOLDING),
            (_, true) => 1.0 - wins(rival, self.own, 0.0),
            (_, false) => wins(self.own, rival, 0.0),
        }
    }
}
