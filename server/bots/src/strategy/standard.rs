//! Standard Diplomacy.

use brink_judge::Order;
use brink_protocol::games::board::BoardView;
use brink_rules::standard::Standard;

use super::theatre::Theatre;
use crate::{Dice, Level, Promises};

pub(crate) fn orders(
    level: Level,
    view: &BoardView,
    promises: &Promises,
    dice: &mut Dice,
) -> Vec<Order> {
    let (desk, board) = (Standard::desk(view), super::picture::<Standard>(level, view, dice));
    let Some(mut theatre) = Theatre::new(&board, &desk.position()) else { return Vec::new() };
    theatre.honour(level, promises, &desk.position());
    super::standard_orders(level, &theatre, &desk.allowances(), dice)
}
