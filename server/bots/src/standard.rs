//! Bots for standard Diplomacy.

use brink_judge::Order;
use brink_protocol::games::board::BoardView;
use brink_rules::standard::Standard;

use crate::{Bot, Dice, Level, Promises, board, strategy};

impl Bot for Standard {
    fn plan(level: Level, view: &BoardView, promises: &Promises, dice: &mut Dice) -> Vec<Order> {
        strategy::standard::orders(level, view, promises, dice)
    }

    fn orders(level: Level, view: &BoardView, dice: &mut Dice) -> Vec<Order> {
        board::orders(level, &Self::desk(view), dice)
    }
}
