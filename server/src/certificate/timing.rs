//! When to ask an authority for a certificate, and when to ask again.

use std::ops::Range;
use std::time::Duration;

const MINUTE: u64 = 60;
const DAY: i64 = 24 * 3600;

/// With a third of its life left, or half of a short one's: 80 hours of 160.
pub(super) fn renewal_due(valid: &Range<i64>) -> i64 {
    let lifetime = valid.end - valid.start;
    valid.end - lifetime / if lifetime < 10 * DAY { 2 } else { 3 }
}

/// What an authority did in one attempt.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Contact {
    pub answered: bool,
    /// The `Retry-After` of its last refusal.
    pub asked: Option<Duration>,
}

/// The failures since the last certificate.
#[derive(Default)]
pub(super) struct Backoff {
    refusals: usize,
    silences: u32,
}

impl Backoff {
    /// How long to wait after a failed attempt. `lifetime` is that of the certificate in hand, in
    /// seconds: a private authority's may be too short for the usual waits.
    pub fn after(&mut self, contact: Contact, lifetime: Option<u64>) -> Duration {
        let usual = if contact.answered {
            self.refusals += 1;
            // Let's Encrypt allows five failed checks an hour, and this makes four at most.
            MINUTE * [2, 10, 20, 40].get(self.refusals - 1).unwrap_or(&60)
        } else {
            // These cost nothing, and the network may only be slow to come up.
            self.silences += 1;
            (5 << self.silences.min(7)).min(10 * MINUTE)
        };
        let usual = lifetime.map_or(usual, |lifetime| usual.min(lifetime / 30)).max(1);
        let week = Duration::from_secs(7 * DAY.unsigned_abs());
        Duration::from_secs(usual).max(contact.asked.unwrap_or_default().min(week))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HOUR: u64 = 3600;
    const REFUSED: Contact = Contact { answered: true, asked: None };

    #[test]
    fn a_160_hour_certificate_is_renewed_at_80_and_a_90_day_one_at_60() {
        assert_eq!(renewal_due(&(0..160 * 3600)), 80 * 3600);
        assert_eq!(renewal_due(&(0..90 * DAY)), 60 * DAY);
    }

    #[test]
    fn no_hour_holds_five_refusals_and_none_passes_without_a_try() {
        for lifetime in [None, Some(160 * HOUR), Some(90 * 24 * HOUR)] {
            let (mut backoff, mut times) = (Backoff::default(), vec![0]);
            for tried in 0..30 {
                times.push(times[tried] + backoff.after(REFUSED, lifetime).as_secs());
            }
            assert!(times.windows(5).all(|five| five[4] - five[0] > HOUR), "{times:?}");
            assert!(times.windows(2).all(|two| two[1] - two[0] <= HOUR), "{times:?}");
        }
    }

    #[test]
    fn an_authoritys_own_wait_is_kept_and_silence_is_tried_again_soon() {
        let asked = Some(Duration::from_secs(3 * HOUR));
        assert_eq!(Some(Backoff::default().after(Contact { asked, ..REFUSED }, Some(90))), asked);
        let mut backoff = Backoff::default();
        let waits = [(); 9].map(|()| backoff.after(Contact::default(), None).as_secs());
        assert_eq!(waits, [10, 20, 40, 80, 160, 320, 600, 600, 600]);
    }
}
