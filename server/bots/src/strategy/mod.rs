//! The `easy`, `hard` and `expert` bots of the games with sealed orders on a map.
//!
//! A game describes its position as a [`Theatre`], adjusts what provinces are worth, and adds its
//! own orders to those of [`standard_orders`].

mod battle;
pub(crate) mod chart;
pub(crate) mod mad;
mod muster;
pub(crate) mod nd1;
pub(crate) mod nwo;
mod openings;
mod outlook;
mod planner;
mod search;
pub(crate) mod standard;
mod strikes;
mod theatre;
mod value;
mod variation;
mod word;

use brink_judge::{Allowance, Order};
use brink_maps::PhaseKind;
use brink_protocol::Viewer;
use brink_protocol::games::board::BoardView;
use brink_rules::Game;
use rand::Rng;

use self::outlook::Outlook;
use self::planner::Planner;
use self::theatre::Theatre;
pub use self::value::train;
use crate::{Dice, Level};

/// How far chance bends an `easy` bot's plans.
const WHIM: f32 = 0.3;

/// The board to plan on. Under fog, `hard` fills in what it cannot see with a guess.
fn picture<G: Game<View: AsRef<BoardView>>>(
    level: Level,
    view: &G::View,
    dice: &mut Dice,
) -> BoardView {
    let mut board = view.as_ref().clone();
    if level.searches() && board.sight.is_some() {
        let guess = G::view(&G::imagine(view, dice.random()), Viewer::Everything);
        board.units.clone_from(&guess.as_ref().units);
        board.owners.clone_from(&guess.as_ref().owners);
    }
    board
}

/// The moves, retreats, or builds and removals of armies, fleets and wings.
fn standard_orders(
    level: Level,
    theatre: &Theatre<'_>,
    allowances: &[Allowance],
    dice: &mut Dice,
) -> Vec<Order> {
    let opening = openings::orders(theatre, dice);
    if !opening.is_empty() {
        return opening;
    }
    let outlook = Outlook::new(theatre, theatre.me);
    match theatre.board.phase.kind() {
        PhaseKind::Movement if level == Level::Expert => search::deep_plan(&outlook, dice),
        PhaseKind::Movement if level == Level::Hard => search::best_plan(&outlook, dice),
        PhaseKind::Movement => {
            Planner::new(&outlook, &variation::pledged(&outlook), WHIM, dice).finish()
        }
        PhaseKind::Retreats => muster::retreats(&outlook),
        PhaseKind::Adjustments => allowances
            .iter()
            .flat_map(|allowance| muster::adjustments(&outlook, allowance, dice))
            .collect(),
    }
}
