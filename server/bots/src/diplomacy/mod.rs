//! What a bot says, offers and agrees to.
//!
//! Its words tell the listener something of whatever they rest on, so they rest only on what the
//! listener already knows: the public position, and the deals between the two of them.

mod answers;
mod favours;
mod hearing;
mod outlook;
mod overtures;
mod stance;

use brink_rules::{Briefing, Occasion, Speech};

pub use self::outlook::agrees;
pub(crate) use self::stance::Stance;
pub use self::stance::{Attitude, Temperament};
use crate::Level;

/// The [`Envoy`](brink_rules::Envoy) of every level that talks.
pub fn envoy(briefing: &Briefing<'_>, occasion: Occasion<'_>) -> Vec<Speech> {
    if !briefing.level.parse().is_ok_and(Level::talks) {
        return Vec::new();
    }
    let (stance, seat) = (Stance::of(briefing), briefing.seat);
    match occasion {
        Occasion::NewSeason => stance.overtures(),
        Occasion::Offer(pact) => vec![stance.answer(pact)],
        Occasion::Message(from, text) => vec![stance.hear(from, text)],
        Occasion::Agreement(pact) => {
            let thanks = match stance.temperament {
                Temperament::Steadfast => "Thank you. You have my word.",
                Temperament::Cautious => "Thank you. Let us see how it goes.",
                Temperament::Opportunistic => "Splendid. We shall both do well out of this.",
            };
            vec![Speech::new(pact.other(seat), 0, thanks)]
        }
        // Under fog a betrayer is not told whether it was seen.
        Occasion::Betrayal(pact) if !stance.foggy => {
            let theirs = pact.breaches().iter().filter(|breach| breach.by != seat);
            let protest =
                |how| format!("You {how}, against your word. I shall not trust you again.");
            theirs.map(|breach| Speech::new(breach.by, 0, protest(&breach.how))).collect()
        }
        _ => Vec::new(),
    }
}

/// How a bot feels towards a seat. That seat's own copies of its deals will do in the briefing.
pub fn attitude(briefing: &Briefing<'_>, towards: brink_protocol::SeatId) -> Attitude {
    Stance::of(briefing).attitude(towards)
}
