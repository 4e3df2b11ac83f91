//! Players that see only a view. The same view, level and seed always give the same orders.

mod board;
mod cities;
mod diplomacy;
mod level;
mod mad;
mod memory;
mod nd1;
mod nwo;
mod promises;
mod regret;
mod risk;
mod simulate;
mod standard;
mod strategy;
mod turn;

use brink_protocol::Payload;
use brink_protocol::codec::CodecError;
use brink_rules::{Game, Rules};
use rand::SeedableRng;

pub use diplomacy::{Attitude, Temperament, agrees, attitude, envoy};
pub use level::{Level, UnknownLevel};
pub use promises::Promises;
pub use simulate::{Outcome, Simulation, SimulationError};
pub use strategy::train;
pub use turn::Turn;

/// A bot's source of chance. Its stream is the same on every platform and in every release.
type Dice = rand_chacha::ChaCha8Rng;

/// Whether seats act in turn, and not by sealed orders.
fn has_goes(rules: &dyn Rules) -> bool {
    rules.info().id == brink_rules::risk::NuclearRisk::INFO.id
}

/// How a game is played by each level.
trait Bot: Game {
    /// The orders for the open decision, asked for while the viewer's seat is awaited.
    ///
    /// Where orders act at once, give one: the bot is asked again with the new view. Giving none
    /// passes, which ends the go or gives the prompt its default.
    fn orders(level: Level, view: &Self::View, dice: &mut Dice) -> Vec<Self::Order>;

    /// The same for `easy` and `hard`, which heed their deals.
    fn plan(
        level: Level,
        view: &Self::View,
        _promises: &Promises,
        dice: &mut Dice,
    ) -> Vec<Self::Order> {
        Self::orders(level, view, dice)
    }
}

trait AnyBot: Sync {
    fn game(&self) -> &'static str;
    fn play(
        &self,
        level: Level,
        view: &Payload,
        promises: &Promises,
        seed: u64,
    ) -> Result<Vec<String>, CodecError>;
}

impl<B: Bot> AnyBot for B {
    fn game(&self) -> &'static str {
        B::INFO.id
    }

    fn play(
        &self,
        level: Level,
        view: &Payload,
        promises: &Promises,
        seed: u64,
    ) -> Result<Vec<String>, CodecError> {
        let (view, dice) = (view.open()?, &mut Dice::seed_from_u64(seed));
        let orders = if level.plans() {
            B::plan(level, &view, promises, dice)
        } else {
            B::orders(level, &view, dice)
        };
        Ok(orders.iter().map(ToString::to_string).collect())
    }
}

static BOTS: &[&dyn AnyBot] = &[
    &brink_rules::standard::Standard,
    &brink_rules::mad::Mad,
    &brink_rules::nd1::Nd1,
    &brink_rules::risk::NuclearRisk,
    &brink_rules::cities::Cities,
    &brink_rules::nwo::Nwo,
];

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BotError {
    #[error("this version has no bot for the game {0:?}; update to play it")]
    UnknownGame(String),
    #[error(transparent)]
    View(#[from] CodecError),
}

/// A bot's orders for a seat's view, in canonical notation.
///
/// Send sealed orders with "ready". Send an order that acts at once without it and ask again;
/// when the bot gives none, say ready.
pub fn orders(level: Level, view: &Payload, seed: u64) -> Result<Vec<String>, BotError> {
    orders_under(level, view, &Promises::default(), seed)
}

/// As [`orders`], for a seat that has made deals. `random` and `greedy` ignore them.
pub fn orders_under(
    level: Level,
    view: &Payload,
    promises: &Promises,
    seed: u64,
) -> Result<Vec<String>, BotError> {
    let bot = BOTS.iter().find(|bot| bot.game() == view.game());
    Ok(bot
        .ok_or_else(|| BotError::UnknownGame(view.game().to_owned()))?
        .play(level, view, promises, seed)?)
}
