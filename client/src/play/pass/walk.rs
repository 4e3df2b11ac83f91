//! The tree of legal orders, as seen after some clicks.

use std::collections::{BTreeMap, BTreeSet};

use brink_maps::ProvinceId;
use brink_protocol::Mark;
use brink_rules::{Choice, Click};

/// What may follow some clicks.
#[derive(Default)]
pub(in crate::play) struct Branches<'a> {
    pub provinces: BTreeSet<ProvinceId>,
    /// In the order that the game lists them.
    pub buttons: Vec<&'a str>,
}

pub(in crate::play) fn branches<'a>(choices: &'a [Choice<String>], path: &[Click]) -> Branches<'a> {
    let mut branches = Branches::default();
    for next in choices.iter().filter_map(|choice| choice.path.strip_prefix(path)?.first()) {
        match next {
            Click::Province(province) => {
                branches.provinces.insert(*province);
            }
            Click::Button(label) if branches.buttons.contains(&label.as_ref()) => {}
            Click::Button(label) => branches.buttons.push(label),
        }
    }
    branches
}

pub(in crate::play) fn leads_on(choices: &[Choice<String>], path: &[Click]) -> bool {
    choices.iter().any(|choice| choice.path.starts_with(path))
}

/// The order that exactly these clicks give.
pub(in crate::play) fn order_at<'a>(
    choices: &'a [Choice<String>],
    path: &[Click],
) -> Option<&'a str> {
    choices.iter().find(|choice| choice.path == path).map(|choice| choice.order.as_str())
}

/// Once a support or a convoy is chosen, the clicks that finish it at a stroke, because they point
/// at an order that already stands: at the unit that has it, or at the empty place where it goes.
pub(in crate::play) fn shortcuts<'a>(
    choices: &[Choice<String>],
    path: &[Click],
    orders: impl Iterator<Item = &'a Mark>,
) -> BTreeMap<ProvinceId, Vec<Click>> {
    let mut shortcuts = BTreeMap::new();
    let [Click::Province(_), Click::Button(_)] = path else { return shortcuts };
    for order in orders {
        let (unit, to) = match order {
            Mark::Move { from, to, .. } => (from.province, to.province),
            Mark::Hold { at } | Mark::Support { by: at, .. } | Mark::Convoy { by: at, .. } => {
                (at.province, at.province)
            }
            _ => continue,
        };
        let whole = [path, &[unit.into(), to.into()]].concat();
        if order_at(choices, &whole).is_some() {
            if !leads_on(choices, &[path, &[to.into()]].concat()) {
                shortcuts.entry(to).or_insert(whole.clone());
            }
            shortcuts.insert(unit, whole);
        }
    }
    shortcuts
}

pub(in crate::play) fn provinces(path: &[Click]) -> impl DoubleEndedIterator<Item = ProvinceId> {
    path.iter().filter_map(|click| match click {
        Click::Province(province) => Some(*province),
        Click::Button(_) => None,
    })
}
