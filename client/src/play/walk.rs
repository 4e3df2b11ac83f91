//! The tree of legal orders, as seen after some clicks.

use std::collections::BTreeSet;

use brink_maps::ProvinceId;
use brink_rules::{Choice, Click};

/// What may follow some clicks.
#[derive(Default)]
pub(super) struct Branches<'a> {
    pub provinces: BTreeSet<ProvinceId>,
    /// In the order that the game lists them.
    pub buttons: Vec<&'a str>,
}

pub(super) fn branches<'a>(choices: &'a [Choice<String>], path: &[Click]) -> Branches<'a> {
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

pub(super) fn leads_on(choices: &[Choice<String>], path: &[Click]) -> bool {
    choices.iter().any(|choice| choice.path.starts_with(path))
}

/// The order that exactly these clicks give.
pub(super) fn order_at<'a>(choices: &'a [Choice<String>], path: &[Click]) -> Option<&'a str> {
    choices.iter().find(|choice| choice.path == path).map(|choice| choice.order.as_str())
}

pub(super) fn provinces(path: &[Click]) -> impl DoubleEndedIterator<Item = ProvinceId> {
    path.iter().filter_map(|click| match click {
        Click::Province(province) => Some(*province),
        Click::Button(_) => None,
    })
}
