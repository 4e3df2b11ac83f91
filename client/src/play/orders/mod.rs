//! Giving orders: the list, the box, the prompts on the map, and Ready.

pub(super) mod list;
pub(super) mod prompts;
pub(super) mod ready;
pub(super) mod spelling;
pub(super) mod suggested;
pub(super) mod typed;
