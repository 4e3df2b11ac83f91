//! Bots for standard Diplomacy.

use brink_judge::Order;
use brink_protocol::games::board::BoardView;
use brink_rules::standard::Standard;

use crate::{Bot, Dice, Level, board};

impl Bot for Standard {
    fn orders(level: Level, view: &BoardView, dice: &mut Dice) -> Vec<Order> {
        board::orders(level, &Self::desk(view), dice)
    }
}
