//! The `state` of a case.

use std::collections::BTreeMap;

use brink_maps::{PowerId, UnitKind, europe};
use serde_json::{Map, Value, json};

use super::{Ledger, Missile, Nd1State};
use crate::cases::{self, ByPower};

/// Far beyond any game, and far enough below the type's limit that no sum overflows.
const MOST_CREDITS: u32 = 1_000_000;

impl Nd1State {
    pub(super) fn load_case(&mut self, mut keys: Map<String, Value>) -> Result<(), String> {
        let board = &self.board;
        if let Some(piece) = board.pieces.iter().find(|piece| piece.unit.kind == UnitKind::Missile)
        {
            return Err(format!("{} belongs under missiles, not units", piece.unit));
        }
        self.opening = false;
        let credits: Option<BTreeMap<String, u32>> = cases::take(&mut keys, "credits")?;
        for (name, credits) in credits.unwrap_or_default() {
            if credits > MOST_CREDITS {
                return Err(format!("credits: {name} has more than {MOST_CREDITS}"));
            }
            self.credits.insert(cases::power(&name)?, credits);
        }
        match cases::take::<BTreeMap<String, String>>(&mut keys, "capitals")? {
            Some(capitals) => {
                for (name, centre) in capitals {
                    self.capitals.insert(cases::power(&name)?, cases::province(&centre)?);
                }
            }
            None => self.capitals = europe().powers().iter().map(|p| (p.id, p.capital)).collect(),
        }
        self.capitals.retain(|power, at| board.owners.get(at) == Some(power));
        let missiles: ByPower<String> = cases::take(&mut keys, "missiles")?.unwrap_or_default();
        for (power, at) in cases::entries(&missiles)? {
            self.missiles.entry(cases::province(at)?).or_default().push(Missile::of(power));
        }
        self.ledger = Ledger::of(self);
        cases::no_other_keys(&keys, "credits, capitals and missiles")
    }

    pub(super) fn case_state(&self) -> Value {
        let key = |power: &PowerId| &europe()[*power].key;
        let credits = self.credits.iter().filter(|&(_, &credits)| credits > 0);
        let missiles =
            self.missiles.iter().flat_map(|(at, stack)| stack.iter().map(move |m| (m.owner, at)));
        json!({
            "credits": credits.map(|(power, credits)| (key(power), credits)).collect::<BTreeMap<_, _>>(),
            "capitals": self.capitals.iter().map(|(power, at)| (key(power), at)).collect::<BTreeMap<_, _>>(),
            "missiles": cases::by_power(missiles),
        })
    }
}
