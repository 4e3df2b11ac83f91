//! Dice that anyone can check: each roll follows from a seed whose hash is known from the start.

use std::fmt;

use brink_protocol::games::risk::{DiceRecord, DiceSeed};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// The seed, and the rolls so far as digits.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Cup {
    #[serde(with = "hex")]
    seed: [u8; 32],
    rolls: String,
}

impl Cup {
    pub fn new(seed: [u8; 32], rolls: &[u8]) -> Self {
        Self { seed, rolls: rolls.iter().map(u8::to_string).collect() }
    }

    pub fn roll(&mut self) -> u8 {
        let pips = roll(&self.seed, self.rolls.len() as u32);
        self.rolls.push(char::from(b'0' + pips));
        pips
    }

    pub fn record(&self, game_over: bool) -> DiceRecord {
        DiceRecord {
            commitment: Sha256::digest(self.seed).into(),
            rolls: self.rolls.bytes().map(|digit| digit - b'0').collect(),
            seed: game_over.then_some(DiceSeed(self.seed)),
        }
    }
}

impl fmt::Debug for Cup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cup").field("rolls", &self.rolls).finish_non_exhaustive()
    }
}

/// A game's die number `index`, from 0. Bytes of 252 and over are skipped, so no face is favoured.
pub fn roll(seed: &[u8; 32], index: u32) -> u8 {
    let hash = Sha256::new().chain_update(seed).chain_update(index.to_be_bytes()).finalize();
    hash.into_iter().find(|&byte| byte < 252).unwrap_or(0) % 6 + 1
}

/// The chance that the best of that many dice beats the defender's one.
pub fn odds(dice: usize) -> f64 {
    let holds = (1..=6).map(|defender| (f64::from(defender) / 6.0).powf(dice as f64));
    1.0 - holds.sum::<f64>() / 6.0
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DiceFault {
    #[error("The seed has not been published")]
    NoSeed,
    #[error("The published seed is not the one that the server committed to")]
    WrongSeed,
    #[error("Roll {number} was shown as {shown}, but the seed gives {due}")]
    WrongRoll { number: u32, shown: u8, due: u8 },
}

/// Checks a commitment and some rolls, as they were shown at any point of a game, against the
/// seed that was published at its end. Gives the number of rolls checked.
pub fn verify_dice(shown: &DiceRecord, seed: Option<DiceSeed>) -> Result<usize, DiceFault> {
    let DiceSeed(seed) = seed.ok_or(DiceFault::NoSeed)?;
    if shown.commitment != <[u8; 32]>::from(Sha256::digest(seed)) {
        return Err(DiceFault::WrongSeed);
    }
    for (index, &shown) in (0..).zip(&shown.rolls) {
        let due = roll(&seed, index);
        if shown != due {
            return Err(DiceFault::WrongRoll { number: index + 1, shown, due });
        }
    }
    Ok(shown.rolls.len())
}
