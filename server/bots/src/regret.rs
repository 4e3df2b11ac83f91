//! Regret matching: finds a mix of choices that no rival can exploit.
//!
//! Only the four basic operations are used on floats, so a seed repeats on every platform.

use rand::Rng;

use crate::Dice;

/// One player's learning over a fixed list of choices, which must not be empty.
///
/// Each round, [`Regrets::sample`] every player, then tell each what all its choices would have
/// earned against the others' samples. Later rounds count for more (linear regret matching).
#[derive(Debug, Clone)]
pub(crate) struct Regrets {
    regrets: Vec<f32>,
    current: Vec<f32>,
    played: Vec<f32>,
    rounds: f32,
}

impl Regrets {
    pub fn new(choices: usize) -> Self {
        let (zeros, even) = (vec![0.0; choices], vec![1.0 / choices as f32; choices]);
        Self { regrets: zeros.clone(), current: even, played: zeros, rounds: 0.0 }
    }

    /// A choice from this round's mix.
    pub fn sample(&self, dice: &mut Dice) -> usize {
        draw(&self.current, dice)
    }

    /// Ends a round in which each choice would have earned this much.
    pub fn update(&mut self, earnings: &[f32]) {
        self.rounds += 1.0;
        let expected: f32 = self.current.iter().zip(earnings).map(|(odds, got)| odds * got).sum();
        for (regret, earned) in self.regrets.iter_mut().zip(earnings) {
            *regret += self.rounds * (earned - expected);
        }
        let total: f32 = self.regrets.iter().map(|regret| regret.max(0.0)).sum();
        for (choice, odds) in self.current.iter_mut().enumerate() {
            if total > 0.0 {
                *odds = self.regrets[choice].max(0.0) / total;
            }
            self.played[choice] += self.rounds * *odds;
        }
    }

    /// A choice from the mix over all rounds, which is the one that nears an equilibrium. Choices
    /// with under a fifth of the favourite's weight are left out, as noise from the first rounds.
    pub fn choose(&self, dice: &mut Dice) -> usize {
        let floor = self.played.iter().copied().fold(0.0, f32::max) / 5.0;
        let kept = self.played.iter().map(|&weight| if weight < floor { 0.0 } else { weight });
        draw(&kept.collect::<Vec<_>>(), dice)
    }
}

/// An index, with odds in proportion to its weight. The first, if all are zero.
pub(crate) fn draw(weights: &[f32], dice: &mut Dice) -> usize {
    let mut left = dice.random::<f32>() * weights.iter().sum::<f32>();
    let found = weights.iter().position(|&weight| {
        left -= weight;
        left < 0.0
    });
    found.or_else(|| weights.iter().rposition(|&weight| weight > 0.0)).unwrap_or(0)
}
