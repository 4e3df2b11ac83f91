//! What the server's bots say and offer. It is all private press.

use std::cmp::Reverse;

use brink_protocol::{Audience, Clock, DealId, Pact, Payload, Press, Role, SeatId, Stage, Viewer};
use brink_rules::{Briefing, Counsel, Envoy, Occasion, Speech};

use super::Table;
use crate::PlayerId;
use crate::seating::{Holder, Member};
use crate::talk::Author;

/// What all the bots together say to one person as a season opens.
const SPEECHES_A_SEASON: usize = 2;
/// Counted for each listener, so that reaching it tells nothing of the others.
const OFFERS_A_SEASON: usize = 6;

impl Table {
    /// Gives the table's bots a voice.
    #[must_use]
    pub fn with_envoy(self, envoy: Envoy) -> Self {
        Self { envoy: Some(envoy), ..self }
    }

    fn bots_talk(&self) -> bool {
        self.envoy.is_some() && self.settings.press == Press::Full && self.stage() == Stage::Playing
    }

    /// A bot that is minding a person's seat does not speak for it.
    pub(super) fn has_envoy(&self, seat: SeatId) -> bool {
        self.bots_talk()
            && self.parts.seating.seat(seat).holder.person().is_none()
            && self.latest().survivors.contains(&seat)
    }

    fn public_view(&self) -> Payload {
        self.latest().position.view(Viewer::Public)
    }

    fn consult(&self, view: &Payload, seat: SeatId, occasion: Occasion<'_>) -> Vec<Speech> {
        let (charter, seating) = (&self.parts.charter, &self.parts.seating);
        let (Some(envoy), Holder::Bot(level)) = (self.envoy, &seating.seat(seat).holder) else {
            return Vec::new();
        };
        let names: Vec<&str> = charter.names().collect();
        let people = seating.seats().filter(|(_, seat)| seat.holder.person().is_some());
        let people: Vec<SeatId> = people.map(|(id, _)| id).collect();
        let mut briefing = Briefing::new(self.rules, view, self.id(), seat);
        (briefing.names, briefing.people, briefing.level) = (&names, &people, level);
        briefing.pacts = self.parts.deals.of(seat).collect();
        briefing.seed = self.mood(seat);
        envoy(&briefing, occasion)
    }

    /// Lets a bot reply, and gives its yes or no if it did. `cause` tells this occasion from any
    /// other.
    pub(super) fn prompt(
        &mut self,
        seat: SeatId,
        occasion: Occasion<'_>,
        cause: &str,
    ) -> Option<bool> {
        let view = self.has_envoy(seat).then(|| self.public_view())?;
        self.prompt_with(&view, seat, occasion, cause)
    }

    fn prompt_with(
        &mut self,
        view: &Payload,
        seat: SeatId,
        occasion: Occasion<'_>,
        cause: &str,
    ) -> Option<bool> {
        let speech = self.consult(view, seat, occasion).into_iter().next()?;
        // Between bots an answer ends the matter.
        if self.is_attended(speech.to) {
            self.speak(view, seat, &speech, cause);
        }
        Some(speech.accepts)
    }

    /// After a step: protests at what it broke, and the overtures of a new season.
    pub(super) fn let_bots_speak(&mut self, new_season: bool) {
        let mut bots = self.latest().survivors.clone();
        bots.retain(|&seat| self.has_envoy(seat));
        let step = self.latest().head.index;
        for &bot in &bots {
            let is_fresh = |pact: &&Pact| {
                pact.breaches().iter().any(|breach| breach.step == step && breach.by != bot)
            };
            let mut broken: Vec<Pact> =
                self.parts.deals.of(bot).filter(is_fresh).cloned().collect();
            broken.sort_by_key(|pact| pact.other(bot));
            broken.dedup_by_key(|pact| pact.other(bot));
            for pact in broken {
                self.prompt(bot, Occasion::Betrayal(&pact), &format!("breach {step}"));
            }
        }
        if new_season && self.latest().decision.clock == Clock::Moves && !bots.is_empty() {
            self.open_talks(&bots, step);
        }
    }

    fn open_talks(&mut self, bots: &[SeatId], step: u32) {
        let (view, mut for_people) = (self.public_view(), Vec::new());
        for &bot in bots {
            for (number, speech) in
                self.consult(&view, bot, Occasion::NewSeason).into_iter().enumerate()
            {
                if self.is_attended(speech.to) {
                    for_people.push((bot, speech));
                } else if self.has_envoy(speech.to) {
                    self.speak(&view, bot, &speech, &format!("season {step} {number}"));
                }
            }
        }
        for_people.sort_by_key(|(_, speech)| (speech.to, Reverse(speech.weight)));
        for heard in for_people.chunk_by(|a, b| a.1.to == b.1.to) {
            // Small talk is only for someone who would otherwise hear nothing.
            let worthy =
                heard.iter().enumerate().filter(|(rank, it)| *rank == 0 || it.1.weight > 0);
            for (rank, (bot, speech)) in worthy.take(SPEECHES_A_SEASON) {
                self.speak(&view, *bot, speech, &format!("season {step} {rank}"));
            }
        }
    }

    fn speak(&mut self, view: &Payload, seat: SeatId, speech: &Speech, cause: &str) {
        let id = format!("speech {} {} {cause}", seat.0, speech.to.0);
        let offer = self.bot_offers(view, seat, speech, &id);
        if !self.is_attended(speech.to) {
            if let Some(offer) = offer {
                let yes = self.prompt_with(view, speech.to, Occasion::Offer(&offer), &id);
                self.answer_deal(speech.to, offer.id, yes == Some(true)).ok();
            }
            return;
        }
        let text = match offer {
            Some(offer) => format!("{} I offer: {}.", speech.text, offer.words),
            None => speech.text.clone(),
        };
        let member =
            Member { id: PlayerId::of_bot(seat, speech.to), name: "bot".into(), bot: true };
        let audience = Audience::Seats(vec![seat.min(speech.to), seat.max(speech.to)]);
        if self.parts.talk.room_for(member.id, &audience, &text).is_ok() {
            self.post(&id, audience, Some(Author { member, role: Role::Player(seat) }), text);
        }
    }

    fn bot_offers(
        &mut self,
        view: &Payload,
        seat: SeatId,
        speech: &Speech,
        id: &str,
    ) -> Option<Pact> {
        let Speech { to, ref clauses, turns, .. } = *speech;
        let (charter, open) = (&self.parts.charter, &self.parts.record.latest().decision);
        let deals = &self.parts.deals;
        let is_same = |it: &Pact| it.is_open() && it.other(seat) == to && it.says(clauses);
        if clauses.is_empty()
            || self.may_deal(seat, to).is_err()
            || deals.of(seat).any(is_same)
            || deals.offers_made(seat, to, open.season) >= OFFERS_A_SEASON
        {
            return None;
        }
        let counsel = Counsel::new(self.rules, view, charter.names());
        counsel.check([seat, to], clauses).ok()?;
        let (id, words) =
            (DealId(charter.number(&format!("deal {id}"))), counsel.words([seat, to], clauses));
        let offer = Pact::offered(id, [seat, to], clauses.clone(), words, turns);
        self.parts.deals.offer(&offer, open);
        Some(offer)
    }
}
