//! Bots that speak, offer, answer and remember.

use brink_protocol::{Audience, Clause, DealStanding, Duty, Pact, Request, SeatId};

use crate::deals::{AUSTRIA, GERMANY, ITALY, RUSSIA};
use crate::pacts::{attack, offer, stay_out};
use crate::rig::{Rig, Who, wanted};

const TURKEY: Who = 6;

/// Person 0 has the first seat.
fn among_bots(game: &str, players: u8, options: &str) -> Rig {
    Rig::gathering(&wanted(game, players, &format!("bots=easy {options}"))).start_with(1)
}

impl Rig {
    /// Gives the bot's reply.
    pub fn tell(&mut self, who: Who, bot: Who, text: &str) -> String {
        self.say(who, Audience::Seats(vec![SeatId(bot)]), text).unwrap();
        self.last_word(who)
    }

    fn last_word(&self, who: Who) -> String {
        self.screen(who).chat.last().unwrap().text.clone()
    }

    /// A neighbour of Austria's that is not against it, with a province between the two.
    fn partner(&mut self) -> (Who, &'static str) {
        let all = [(ITALY, "tyr"), (RUSSIA, "gal"), (GERMANY, "boh")];
        let willing = |&(bot, _): &(Who, _)| !self.fork().tell(0, bot, "Peace?").starts_with("No");
        all.into_iter().find(willing).unwrap()
    }
}

#[test]
fn an_idle_person_hears_once_or_twice_a_season_in_every_game() {
    for (game, players) in
        [("standard", 7), ("mad", 7), ("nd1", 7), ("nuclear-risk", 7), ("cities", 7), ("nwo", 42)]
    {
        let mut rig = among_bots(game, players, "");
        while rig.turn(0).clock != brink_protocol::Clock::Moves {
            rig.resolve();
        }
        assert!((1..=2).contains(&rig.talk(0).len()), "{game}: {:?}", rig.talk(0));
    }
}

#[test]
fn bots_are_silent_without_private_press_and_at_the_fixed_levels() {
    for options in ["press=public", "press=none", "bots=greedy", "bots=random"] {
        let options = if options.starts_with("press") {
            format!("bots=easy {options}")
        } else {
            options.into()
        };
        let rig = Rig::gathering(&wanted("standard", 7, &options)).start_with(1);
        assert!(rig.talk(0).is_empty() && rig.screen(0).pacts.is_empty(), "{options}");
        assert!(rig.table.bot_tasks().iter().all(|task| task.pacts.is_empty()), "{options}");
    }
}

#[test]
fn bots_strike_deals_with_each_other() {
    let tasks = among_bots("standard", 7, "").table.bot_tasks();
    assert!(tasks.iter().filter(|task| !task.pacts.is_empty()).count() >= 2);
}

#[test]
fn a_message_gets_the_deal_that_it_seems_to_mean_then_thanks_then_a_protest() {
    let mut rig = among_bots("standard", 7, "");
    let (bot, province) = rig.partner();
    let name = &brink_maps::europe()[province.parse::<brink_maps::ProvinceId>().unwrap()].name;
    rig.tell(0, bot, &format!("shall we leave {} alone?", name.to_lowercase()));
    let both = [bot, AUSTRIA].map(|by| Clause::new(SeatId(by), stay_out(province)));
    let is_it = |pact: &&Pact| pact.says(&both);
    let deal = rig.screen(0).pacts.iter().find(is_it).unwrap().id;
    rig.ok(0, Request::AnswerDeal { deal, yes: true });
    assert!(["Thank you", "Splendid"].iter().any(|it| rig.last_word(0).starts_with(it)));

    rig.turn_of(&[(0, &[&format!("A vie - {province}")])]);
    let protest = format!("You moved on {name}, against your word.");
    assert!(rig.talk(0).iter().any(|it| it.starts_with(&protest)), "{:?}", rig.talk(0));
    assert_eq!(rig.tell(0, bot, "Peace?"), "No. You broke your word once.");
}

#[test]
fn nonsense_gets_a_short_answer_and_no_offer() {
    let mut rig = among_bots("standard", 7, "");
    let deals = rig.screen(0).pacts.len();
    for text in ["The war is over, pass the rum", &"💣 ".repeat(900), "\u{202e}x"] {
        assert!(rig.tell(0, TURKEY, text).starts_with("I can discuss peace"));
    }
    assert_eq!(rig.screen(0).pacts.len(), deals);
}

#[test]
fn a_yes_in_words_is_pointed_to_the_offer_that_waits() {
    let mut rig = among_bots("standard", 7, "");
    let (bot, province) = rig.partner();
    rig.tell(0, bot, &format!("shall we leave {} alone?", province.to_uppercase()));
    assert_eq!(rig.tell(0, bot, "OK, deal!"), "Answer under Deals, so that it counts.");
    assert!(rig.tell(0, TURKEY, "OK, deal!").starts_with("I can discuss peace"));
}

#[test]
fn a_refusal_has_a_reason_and_a_counter_offer() {
    let mut rig = among_bots("standard", 7, "");
    let (bot, _) = rig.partner();
    rig.ok(0, offer(bot, &[(bot, Duty::Peace), (AUSTRIA, Duty::Peace)], 10));
    assert!(rig.last_word(0).starts_with("I give my word for"), "{}", rig.last_word(0));
    let is_peace = |it: &&Pact| it.clauses[0].duty == Duty::Peace && it.proposer == SeatId(bot);
    let counter = rig.screen(0).pacts.iter().find(is_peace).unwrap();
    assert!(counter.turns < 10 && counter.standing == DealStanding::Offered);
    rig.ok(0, offer(bot, &[(bot, attack(TURKEY))], 1));
    assert!(rig.last_word(0).starts_with("Not alone."));
}

#[test]
fn a_flood_of_messages_gets_few_offers() {
    let mut rig = among_bots("standard", 7, "");
    let (bot, _) = rig.partner();
    rig.stop_reloading();
    for province in brink_maps::europe().provinces() {
        rig.tell(0, bot, &province.name);
    }
    assert_eq!(rig.screen(0).pacts.iter().filter(|it| it.proposer == SeatId(bot)).count(), 6);
}

#[test]
fn a_bot_can_be_muted_and_a_report_of_it_goes_nowhere() {
    let mut rig = among_bots("standard", 7, "");
    rig.tell(0, TURKEY, "Hello");
    let message = rig.screen(0).chat.last().unwrap().id;
    rig.ok(0, Request::ReportMessage { message, reason: String::new() });
    rig.ok(0, Request::Mute { message, muted: true });
    assert!(rig.complaints.is_empty() && rig.tell(0, TURKEY, "Hello").is_empty());
}

#[test]
fn a_bots_memory_survives_a_restart() {
    let mut rig = among_bots("standard", 7, "");
    let task = rig.table.bot_tasks().remove(0);
    rig.table.bot_remembers(&task, "Galicia");
    rig.flush();
    rig.restart(1);
    let memories: Vec<String> = rig.table.bot_tasks().into_iter().map(|it| it.memory).collect();
    assert_eq!(memories[..2], ["Galicia", ""]);
}
