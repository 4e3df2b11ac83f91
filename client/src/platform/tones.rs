//! The alerts' sounds, made from sine waves.

use std::f32::consts::TAU;
use std::num::NonZero;

use super::alerts::Cause;

pub(super) const RATE: NonZero<u32> = NonZero::new(44_100).unwrap();
const LOUDNESS: f32 = 0.2;
/// Seconds for a note to swell. A sudden start would click.
const ATTACK: f32 = 0.008;

/// Each note's start and length in seconds, and its first and last pitch in hertz.
fn notes(cause: Cause) -> &'static [[f32; 4]] {
    match cause {
        Cause::Message => &[[0.0, 0.22, 880.0, 880.0]],
        Cause::Turn => &[[0.0, 0.35, 523.3, 523.3], [0.13, 0.55, 784.0, 784.0]],
        Cause::Deadline => {
            &[[0.0, 0.12, 988.0, 988.0], [0.18, 0.12, 988.0, 988.0], [0.36, 0.3, 988.0, 988.0]]
        }
        Cause::Nuke => {
            &[[0.0, 0.9, 1100.0, 330.0], [0.6, 0.9, 110.0, 55.0], [0.6, 0.7, 165.0, 80.0]]
        }
    }
}

fn note_at(time: f32, &[start, length, first, last]: &[f32; 4]) -> f32 {
    let age = time - start;
    if !(0.0..length).contains(&age) {
        return 0.0;
    }
    let phase = TAU * age * (first + (last - first) * age / length / 2.0);
    let envelope = (age / ATTACK).min(1.0) * (1.0 - age / length).powi(2);
    LOUDNESS * envelope * (phase.sin() + 0.25 * (2.0 * phase).sin())
}

/// One channel, at [`RATE`].
pub(super) fn samples(cause: Cause) -> Vec<f32> {
    let (notes, rate) = (notes(cause), RATE.get() as f32);
    let seconds = notes.iter().map(|[start, length, ..]| start + length).fold(0.0, f32::max);
    let sample = |index| notes.iter().map(|note| note_at(index as f32 / rate, note)).sum();
    (0..(seconds * rate) as u32).map(sample).collect()
}
