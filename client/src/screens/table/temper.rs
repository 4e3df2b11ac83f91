//! A bot's temperament, and its attitude to the viewer. Both follow from what the viewer knows.

use brink_bots::Temperament;
use brink_protocol::{Audience, Stage};
use brink_rules::Briefing;

use super::seen::Seen;

/// For a conversation with one bot.
pub(super) fn of(seen: Seen, audience: &Audience) -> Option<String> {
    let own = seen.open.seat().filter(|_| seen.info.stage == Stage::Playing)?;
    let Audience::Seats(seats) = audience else { return None };
    let bot = *seats.iter().find(|&&it| seats.len() == 2 && seen.bot_talks(it))?;
    let rules = brink_rules::by_id(&seen.info.game).ok()?;
    let (view, people) = (rules.unpack(&seen.open.frame()?.view).ok()?, [own]);
    let mut briefing = Briefing::new(rules, &view, seen.id, bot);
    briefing.people = &people;
    briefing.pacts = seen.open.pacts.iter().filter(|it| it.other(own) == bot).collect();
    let (temperament, attitude) =
        (Temperament::of(seen.id, bot), brink_bots::attitude(&briefing, own));
    Some(format!("This bot is {temperament}, and {attitude} towards you."))
}
