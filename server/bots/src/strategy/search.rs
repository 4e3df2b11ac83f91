//! Looks one season ahead.
//!
//! Each rival gets a pool of likely plans. The bot improves its own plan against draws from those
//! pools, several times over, and keeps each result as a candidate. Then all sides learn by regret
//! matching which of their plans to play, and the bot draws from its mix.

use std::collections::BTreeSet;

use brink_judge::{Order, Position};
use brink_maps::PowerId;
use rand::Rng;

use super::battle::{Battle, Ends};
use super::outlook::Outlook;
use super::planner::{Plan, Planner};
use super::theatre::{Side, Theatre};
use super::variation::{pledged, vary};
use crate::Dice;
use crate::regret::Regrets;

/// The budget of one climb, in units adjudicated.
const WORK: usize = 40_000;
const CLIMBS: usize = 3;
/// The most variations that a climb tries for each unit.
const TRIES: usize = 35;
/// How many guesses at the rivals' orders a climb is judged on.
const SCENARIOS: usize = 12;
/// How many plans a rival has, and how many of them it learns to choose among.
const POOL: usize = 16;
const SHORTLIST: usize = 4;
/// How many rivals learn: those with most units in the battle.
const LEARNERS: usize = 3;
const ROUNDS: usize = 32;
/// How often a rival is taken to play what it has learnt, and not just any likely plan.
const CUNNING: f32 = 0.2;
/// How far chance bends a rival's plans.
const RIVALS_WHIM: f32 = 0.5;
/// The share of a rival's plans that take no heed of danger.
const RECKLESS: f32 = 0.5;
/// How far behind, in centres over the scenarios so far, a variation is given up.
const HOPELESS: f32 = 0.3;

/// For `expert`: how many rivals search, and for how many of the plans in their pools.
const SEARCHERS: usize = 4;
const ANSWERS: usize = 12;
/// How many plans of its own it climbs from, twice each, and its rounds of regret matching.
const STARTS: usize = 8;
const DEEP_ROUNDS: usize = 160;
/// How much of a centre's prospect it takes from the learned value function.
const LEARNED: f32 = 0.5;

type Orders = Vec<(PowerId, Order)>;

struct Rival<'a> {
    outlook: Outlook<'a>,
    pool: Vec<Orders>,
}

struct Search<'a> {
    outlook: &'a Outlook<'a>,
    battle: &'a Battle<'a>,
    position: Position<'a>,
    rivals: Vec<Rival<'a>>,
}

pub(super) fn best_plan(outlook: &Outlook<'_>, dice: &mut Dice) -> Plan {
    let first = Planner::new(outlook, &pledged(outlook), 0.0, dice).finish();
    if first.is_empty() {
        return first;
    }
    let battle = Battle::around(outlook.theatre, outlook.side);
    let search = Search::new(outlook, &battle, POOL, dice);
    let mut candidates = vec![first];
    for climb in 0..CLIMBS {
        candidates.push(search.climb(candidates[climb].clone(), dice));
    }
    candidates.dedup();
    candidates.swap_remove(search.match_regrets(&candidates, ROUNDS, dice))
}

/// As [`best_plan`], but the nearest rivals search too. In each round their best answers take the
/// place of one plan in their pools, and the bot then answers those pools.
///
/// Rivals do not answer the bot's own candidates: they could not know them, and a bot that fears
/// they might wins under half as often.
pub(super) fn deep_plan(outlook: &Outlook<'_>, dice: &mut Dice) -> Plan {
    let theatre = outlook.theatre;
    if outlook.forces.is_empty() {
        return Vec::new();
    }
    let mut battle = Battle::around(theatre, outlook.side);
    battle.learned = LEARNED;
    let mut search = Search::new(outlook, &battle, POOL, dice);
    let sides = search.rivals.iter().take(SEARCHERS).map(|rival| rival.outlook.side);
    let grounds: Vec<_> =
        sides.map(|side| (Outlook::new(theatre, side), Battle::around(theatre, side))).collect();
    let theirs: Vec<_> =
        grounds.iter().map(|(outlook, battle)| Search::new(outlook, battle, POOL, dice)).collect();
    for round in 0..ANSWERS {
        for rival in &theirs {
            search.expect(rival.outlook, &rival.climb(rival.whim(dice), dice), round);
        }
    }
    let mut candidates = Vec::new();
    for _ in 0..STARTS {
        let first = search.climb(search.whim(dice), dice);
        candidates.extend([search.climb(first.clone(), dice), first]);
    }
    candidates.sort();
    candidates.dedup();
    candidates.swap_remove(search.match_regrets(&candidates, DEEP_ROUNDS, dice))
}

/// By area and then side: the chance that a unit of that side ends the season there.
pub(super) fn forecast(outlook: &Outlook<'_>, dice: &mut Dice) -> Vec<Vec<(Side, f32)>> {
    const SAMPLES: usize = 6;
    let theatre = outlook.theatre;
    let battle = Battle::within(theatre, |_| true);
    let search = Search::new(outlook, &battle, SAMPLES, dice);
    let plan = Planner::new(outlook, &pledged(outlook), 0.0, dice).finish();
    let mut chances = vec![Vec::new(); theatre.chart.areas()];
    for sample in 0..SAMPLES {
        let ends = search.play(&plan, &search.scenario(|_| sample));
        for (force, end) in battle.forces.iter().zip(ends) {
            let area = end.map_or(force.area, |post| theatre.chart.posts[post].area);
            chances[area].extend(force.side.map(|side| (side, 1.0 / SAMPLES as f32)));
        }
    }
    chances
}

fn signed(outlook: &Outlook<'_>, plan: &Plan) -> impl Iterator<Item = (PowerId, Order)> {
    let owners = outlook.forces.iter().map(|&number| outlook.theatre.forces[number].piece.owner);
    owners.zip(plan).filter_map(|(owner, &order)| Some((owner?, order)))
}

impl<'a> Rival<'a> {
    fn new(
        theatre: &'a Theatre<'a>,
        side: Side,
        position: &Position<'_>,
        plans: usize,
        dice: &mut Dice,
    ) -> Self {
        let (outlook, reckless) = (Outlook::new(theatre, side), Outlook::reckless(theatre, side));
        let sample = |_| {
            let mood = if dice.random::<f32>() < RECKLESS { &reckless } else { &outlook };
            let plan = Planner::new(mood, &pledged(mood), RIVALS_WHIM, dice).finish();
            // This leaves out what lies beyond the battle.
            let matters = |&(power, order): &(PowerId, Order)| {
                !matches!(order, Order::Hold(_)) && position.check_move(power, order).is_ok()
            };
            signed(&outlook, &plan).filter(matters).collect()
        };
        Self { pool: (0..plans).map(sample).collect(), outlook }
    }
}

impl<'a> Search<'a> {
    fn new(
        outlook: &'a Outlook<'a>,
        battle: &'a Battle<'a>,
        plans: usize,
        dice: &mut Dice,
    ) -> Self {
        let theatre = outlook.theatre;
        let position = theatre.position(&battle.pieces);
        let groups = battle.forces.chunk_by(|a, b| a.side == b.side);
        let mut sides: Vec<_> =
            groups.filter_map(|group| Some((group.len(), group[0].side?))).collect();
        sides.sort_unstable();
        let others = sides.into_iter().rev().filter(|&(_, side)| side != outlook.side);
        let rivals =
            others.map(|(_, side)| Rival::new(theatre, side, &position, plans, dice)).collect();
        Self { outlook, battle, position, rivals }
    }

    /// A likely plan for its own side, bent by chance.
    fn whim(&self, dice: &mut Dice) -> Plan {
        Planner::new(self.outlook, &pledged(self.outlook), RIVALS_WHIM, dice).finish()
    }

    /// Puts a plan at that place in its side's pool.
    fn expect(&mut self, of: &Outlook<'_>, plan: &Plan, place: usize) {
        let is_here =
            |&(power, order): &(PowerId, Order)| self.position.check_move(power, order).is_ok();
        let orders = signed(of, plan).filter(is_here).collect();
        if let Some(rival) = self.rivals.iter_mut().find(|rival| rival.outlook.side == of.side) {
            rival.pool[place] = orders;
        }
    }

    /// The rivals' orders, given which plan each plays.
    fn scenario(&self, mut pick: impl FnMut(usize) -> usize) -> Orders {
        let plans = self.rivals.iter().enumerate().map(|(index, rival)| &rival.pool[pick(index)]);
        plans.flatten().copied().collect()
    }

    fn play(&self, plan: &Plan, scenario: &Orders) -> Ends {
        let mut orders = Vec::with_capacity(plan.len() + scenario.len());
        orders.extend(signed(self.outlook, plan));
        orders.extend(scenario);
        self.battle.play(&self.position, &orders)
    }

    fn score(&self, plan: &Plan, scenario: &Orders) -> f32 {
        self.battle.appraise(self.outlook, &self.play(plan, scenario))
    }

    /// Keeps each variation that does better over a fresh set of scenarios.
    fn climb(&self, mut plan: Plan, dice: &mut Dice) -> Plan {
        let starts: Vec<_> = self.rivals.iter().map(|_| dice.random_range(0..POOL)).collect();
        let scenarios: Vec<_> =
            (0..SCENARIOS).map(|nth| self.scenario(|rival| (starts[rival] + nth) % POOL)).collect();
        let mut scores: Vec<_> =
            scenarios.iter().map(|scenario| self.score(&plan, scenario)).collect();
        let mut tried = BTreeSet::from([plan.clone()]);
        let mut work = 0;
        for _ in 0..TRIES * plan.len() {
            if work >= WORK {
                break;
            }
            let variation = vary(self.outlook, &plan, dice);
            if !tried.insert(variation.clone()) {
                continue;
            }
            let (mut new_scores, mut lead) = (Vec::with_capacity(SCENARIOS), 0.0);
            for (played, (scenario, old)) in (1..).zip(scenarios.iter().zip(&scores)) {
                let new = self.score(&variation, scenario);
                new_scores.push(new);
                lead += new - old;
                work += self.battle.pieces.len();
                if (played >= 2 && lead < -HOPELESS) || (played >= SCENARIOS / 2 && lead < 0.0) {
                    break;
                }
            }
            if lead > 0.0 {
                (plan, scores) = (variation, new_scores);
            }
        }
        plan
    }

    fn match_regrets(&self, candidates: &[Plan], rounds: usize, dice: &mut Dice) -> usize {
        let mut own = Regrets::new(candidates.len());
        let mut learners = vec![Regrets::new(SHORTLIST); LEARNERS.min(self.rivals.len())];
        for _ in 0..rounds {
            let pick = |rival: usize| match learners.get(rival) {
                Some(learner) if dice.random::<f32>() < CUNNING => learner.sample(dice),
                _ => dice.random_range(0..POOL),
            };
            let picks: Vec<_> = (0..self.rivals.len()).map(pick).collect();
            let plan = &candidates[own.sample(dice)];
            for (index, learner) in learners.iter_mut().enumerate() {
                let earned = |choice| {
                    let scenario =
                        self.scenario(|rival| if rival == index { choice } else { picks[rival] });
                    self.battle.appraise(&self.rivals[index].outlook, &self.play(plan, &scenario))
                };
                learner.update(&(0..SHORTLIST).map(earned).collect::<Vec<_>>());
            }
            let scenario = self.scenario(|rival| picks[rival]);
            own.update(
                &candidates.iter().map(|plan| self.score(plan, &scenario)).collect::<Vec<_>>(),
            );
        }
        own.choose(dice)
    }
}
