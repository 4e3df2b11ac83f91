//! The deal that a typed message seems to mean, by the names in it.

use brink_maps::ProvinceId;
use brink_protocol::{Clause, DealStanding, Duty, SeatId};
use brink_rules::Speech;

use super::Stance;

/// Only so much of a message is read.
const LETTERS: usize = 400;

/// What people say to an offer.
const ANSWERS: &[&str] =
    &["yes", "yeah", "ok", "okay", "sure", "fine", "deal", "agree", "agreed", "accept", "no"];

/// Words in lower case, each with a space on either side.
struct Words(String);

impl Words {
    fn of(text: &str) -> Self {
        let words = text.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty());
        Self(format!(" {} ", words.collect::<Vec<_>>().join(" ").to_lowercase()))
    }

    fn find(&self, name: &str) -> Option<usize> {
        self.0.find(&Self::of(name).0)
    }

    fn has_any(&self, names: &[&str]) -> bool {
        names.iter().any(|name| self.find(name).is_some())
    }
}

impl Stance<'_> {
    pub(super) fn hear(&self, other: SeatId, text: &str) -> Speech {
        let text: String = text.chars().take(LETTERS).collect();
        let counsel = self.counsel();
        let sound = |it: &Vec<Clause>| counsel.check([self.seat, other], it).is_ok();
        let Some(clauses) = self.meaning(other, &text).filter(sound) else {
            let mut pacts = self.pacts_for(other);
            if Words::of(&text).has_any(ANSWERS)
                && pacts.any(|it| it.proposer == self.seat && it.standing == DealStanding::Offered)
            {
                return Speech::new(other, 0, "Answer under Deals, so that it counts.");
            }
            let topics = match self.board {
                Some(_) => {
                    "peace, a province to keep clear, a move to support or a power to attack"
                }
                None => "a truce, or a city or nation to fire at",
            };
            return Speech::new(other, 0, format!("I can discuss {topics}. Name one."));
        };
        let is_deed = |it: &Clause| matches!(it.duty, Duty::Support { .. } | Duty::Fire { .. });
        let turns = if clauses.iter().any(is_deed) { 1 } else { 2 };
        match self.objection(other, &clauses, turns) {
            _ if self.pacts_for(other).any(|it| it.is_open() && it.says(&clauses)) => {
                Speech::new(other, 0, "That is already between us, under Deals.")
            }
            None => {
                Speech::new(other, 0, "If I have understood you, yes.").offering(clauses, turns)
            }
            Some(why) => self.refusal(other, &format!("No. {why}"), &clauses, turns),
        }
    }

    fn meaning(&self, other: SeatId, text: &str) -> Option<Vec<Clause>> {
        let (words, both) = (Words::of(text), |duty| self.mutual(other, duty).to_vec());
        let named = self.provinces_in(text, &words);
        let mut thirds = self.outlook(other).rivals().collect::<Vec<_>>();
        thirds.retain(|&seat| seat != other && words.find(self.name(seat)).is_some());
        if let Some(view) = self.cities() {
            let mut cities = view.cities().filter(|(_, city)| words.find(&city.name).is_some());
            let city = cities.next().map(|it| it.0).or_else(|| self.weakest_city(*thirds.first()?));
            if let Some(city) = city.filter(|it| ![self.seat, other].contains(&it.nation)) {
                return Some(self.volley(other, city).to_vec());
            }
        }
        if let Some(members) =
            self.coalition_of(other).filter(|_| words.has_any(&["vote", "votes"]))
        {
            return Some(vec![Clause::new(self.seat, Duty::Vote { members })]);
        }
        let asks_help = words.has_any(&["support", "help", "s"]);
        let fit = |it: &super::overtures::Assault| {
            let at = |place| named.iter().position(|&it| it == place);
            let is_move = at(it.from).is_some_and(|from| Some(from) < at(it.to));
            let is_goal = asks_help && named.last() == Some(&it.to);
            (is_move || is_goal).then_some((is_move, at(it.by).is_some(), it.helper == self.seat))
        };
        let assault =
            self.assaults(other).into_iter().filter(|it| fit(it).is_some()).max_by_key(fit);
        let truce = if self.board.is_some() { Duty::Peace } else { Duty::NoFirstStrike };
        let friendly = ["peace", "truce", "ally", "allies", "alliance", "friends", "pact"];
        assault
            .map(|it| vec![it.clause()])
            .or_else(|| Some(both(Duty::StayOut { province: *named.last()? })))
            .or_else(|| Some(both(Duty::Attack { seat: *thirds.first()? })))
            .or_else(|| words.has_any(&friendly).then(|| both(truce)))
    }

    /// In the order of the text. Many abbreviations are ordinary words, such as `war`, so they
    /// count only in capitals or among orders.
    fn provinces_in(&self, text: &str, words: &Words) -> Vec<ProvinceId> {
        let has_orders = text.contains(['-', '→']);
        let is_seat = |name: &str| self.briefing.names.contains(&name);
        let mut found = Vec::new();
        for province in self.map().into_iter().flat_map(|map| map.provinces()) {
            let id = province.id.to_string();
            let short = words.find(&id).filter(|_| has_orders || text.contains(&id.to_uppercase()));
            let long = words.find(&province.name).filter(|_| !is_seat(&province.name));
            found.extend(long.or(short).map(|at| (at, province.id)));
        }
        found.sort_unstable();
        found.into_iter().map(|(_, id)| id).collect()
    }
}
