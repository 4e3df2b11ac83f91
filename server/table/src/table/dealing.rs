//! Offers of deals, and their answers.

use brink_protocol::{
    Audience, Clause, DealId, Pact, Press, Refused, SeatId, Uuid, Viewer, limits,
};
use brink_rules::{Counsel, Occasion, Question};

use super::Table;
use crate::Person;

impl Table {
    pub(super) fn may_deal(&self, seat: SeatId, with: SeatId) -> Result<(), Refused> {
        self.parts.clocks.in_play()?;
        let (survivors, charter) = (&self.latest().survivors, &self.parts.charter);
        if self.settings.press != Press::Full {
            Err(Refused::forbidden("Deals are private press, which this table does not allow"))
        } else if !survivors.contains(&seat) {
            Err(Refused::forbidden("Only those still in the game make deals"))
        } else if charter.real_seat(with)? == seat {
            Err(Refused::invalid("A deal is with another seat"))
        } else if !survivors.contains(&with) {
            Err(Refused::invalid(format!("{} is out of the game", charter.title(with))))
        } else {
            Ok(())
        }
    }

    pub(super) fn offer_deal(
        &mut self,
        person: &Person,
        call: Uuid,
        parties @ [proposer, asked]: [SeatId; 2],
        clauses: Vec<Clause>,
        turns: u8,
        counters: Option<DealId>,
    ) -> Result<(), Refused> {
        self.may_deal(proposer, asked)?;
        if !(1..=limits::DEAL_TURNS).contains(&turns) {
            let most = limits::DEAL_TURNS;
            return Err(Refused::invalid(format!("A deal lasts from 1 to {most} turns")));
        }
        let (latest, charter, deals) = (self.latest(), &self.parts.charter, &self.parts.deals);
        let view = latest.position.view(Viewer::Seat(proposer));
        let counsel = Counsel::new(self.rules, &view, charter.names());
        counsel.check(parties, &clauses).map_err(Refused::invalid)?;
        deals.room_for(proposer, asked, &clauses, latest.decision.season)?;
        if let Some(countered) = counters
            && deals.open_offer(proposer, countered)?.proposer != asked
        {
            return Err(Refused::invalid("A counter-offer goes to whoever made the offer"));
        }
        let id = DealId(charter.number(&format!("deal {} {call}", proposer.0)));
        let words = counsel.words(parties, &clauses);
        let offer = Pact::offered(id, parties, clauses, words, turns);

        // A client of the first version cannot show this deal, so it comes as a message too.
        if offer.as_deal().is_none() && self.is_attended(asked) {
            let span = if turns == 1 { "this turn".to_owned() } else { format!("{turns} turns") };
            let text = format!("I offer a deal, for {span}: {}.", offer.words);
            let text: String = text.chars().take(self.house.chat_chars).collect();
            self.say(person, call, Audience::Seats(vec![asked]), &text)?;
        }
        counters
            .map(|countered| self.parts.deals.answer(proposer, countered, false))
            .transpose()?;
        self.parts.deals.offer(&offer, &self.parts.record.latest().decision);
        if self.is_attended(asked) {
            return Ok(());
        }
        let spoken = self.prompt(asked, Occasion::Offer(&offer), &call.to_string());
        let yes = spoken.unwrap_or_else(|| {
            let mut owed = offer.as_deals_of(asked).into_iter();
            offer.is_plain_to(asked) && owed.all(|it| self.bot_agrees(asked, Question::Offer(&it)))
        });
        self.answer_deal(asked, id, yes)
    }

    /// A bot thanks a person who accepts.
    pub(super) fn answer_as_person(
        &mut self,
        seat: SeatId,
        id: DealId,
        yes: bool,
    ) -> Result<(), Refused> {
        let offer = self.parts.deals.open_offer(seat, id).cloned();
        self.answer_deal(seat, id, yes)?;
        if let Some(offer) = offer.ok().filter(|_| yes) {
            self.prompt(offer.proposer, Occasion::Agreement(&offer), &format!("thanks {}", id.0));
        }
        Ok(())
    }

    pub(super) fn answer_deal(
        &mut self,
        seat: SeatId,
        id: DealId,
        yes: bool,
    ) -> Result<(), Refused> {
        for seat in self.parts.deals.answer(seat, id, yes)? {
            let ordered =
                self.parts.drafts.is_ready(seat) && self.latest().decision.awaited.contains(&seat);
            if yes && ordered && !self.is_attended(seat) {
                self.parts.drafts.rethink(seat);
            }
        }
        Ok(())
    }
}
