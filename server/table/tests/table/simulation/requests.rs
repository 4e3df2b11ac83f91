//! Any request that a person might send, whether or not their role allows it.

use brink_protocol::{
    Audience, Clause, DealId, DecisionId, Duty, MessageId, Motion, Request, Role, SeatId, Subject,
    Terms, Viewer, limits,
};
use brink_rules::Counsel;
use rand::Rng;
use rand::seq::IndexedRandom;

use super::Simulation;
use crate::rig::{Screen, Who};

impl Simulation<'_> {
    fn screen(&self, who: Who) -> Screen {
        self.rig.has_heard(who).cloned().unwrap_or_default()
    }

    /// Usually one of the people's, sometimes a bot's, and now and then none at all.
    fn any_seat(&mut self) -> SeatId {
        let seats = self.with_a_place().into_iter().filter_map(|(_, role)| match role {
            Role::Player(seat) => Some(seat),
            _ => None,
        });
        let seat = seats.collect::<Vec<_>>().choose(&mut self.dice).copied();
        let most = *[3, 7, u8::MAX].choose(&mut self.dice).unwrap();
        seat.filter(|_| self.dice.random())
            .unwrap_or_else(|| SeatId(self.dice.random_range(0..most)))
    }

    fn any_motion(&mut self) -> Motion {
        let (concede, draw) = (Motion::Concede(self.any_seat()), Motion::Draw);
        let motions = [
            Motion::Pause,
            Motion::Resume,
            Motion::Resume,
            Motion::Extend,
            Motion::Slow,
            draw,
            concede,
        ];
        *motions.choose(&mut self.dice).unwrap()
    }

    fn any_eyes(&mut self) -> Option<Viewer> {
        let eyes = [Viewer::Public, Viewer::Everything, Viewer::Seat(self.any_seat())];
        eyes.choose(&mut self.dice).copied().filter(|_| self.dice.random())
    }

    fn any_text(&mut self) -> String {
        let texts = [
            "Peace?",
            "Go to Munich",
            "\u{202e}<b>'\"\n%s",
            " ",
            &"💣".repeat(2000),
            &"x".repeat(2001),
        ];
        (*texts.choose(&mut self.dice).unwrap()).to_owned()
    }

    fn any_terms(&mut self, screen: &Screen) -> Terms {
        let board = screen.frames.last().and_then(|frame| self.rig.rules.board_in(&frame.view));
        let units = board.map(|board| board.units).unwrap_or_default();
        let mut place = || match units.choose(&mut self.dice) {
            Some(piece) => piece.unit.province(),
            None => "zzz".parse().unwrap(),
        };
        let (by, from, to) = (place(), place(), place());
        let stay_out = Terms::StayOut { province: to, both: self.dice.random() };
        let terms = [Terms::Peace, Terms::NoFirstStrike, stay_out, Terms::Support { by, from, to }];
        *terms.choose(&mut self.dice).unwrap()
    }

    /// Mostly ones that the rules allow.
    fn any_clauses(&mut self, screen: &Screen, other: SeatId) -> Vec<Clause> {
        let (Some(frame), Some(Role::Player(own))) =
            (screen.frames.last(), screen.you.as_ref().map(|it| it.role))
        else {
            return vec![Clause::new(other, Duty::Peace)];
        };
        let counsel = Counsel::new(self.rig.rules, &frame.view, []);
        let clause = |_| {
            let [by, to] = if self.dice.random() { [own, other] } else { [other, own] };
            let mut duties = counsel.duties(by, to);
            let deeds = self.dice.random_bool(0.7);
            duties.retain(|duty| duty.terms().is_none() == deeds);
            let duty = duties.choose(&mut self.dice).copied().unwrap_or(Duty::GiveTechnology);
            Clause::new(
                by,
                duty.with_amount(*[0, 1, 1, 2, u8::MAX].choose(&mut self.dice).unwrap()),
            )
        };
        (0..1 + other.0 % 2).map(clause).collect()
    }

    /// For the decision that this person sees or, when they are careless, for another.
    pub(super) fn orders_from(&mut self, who: Who, careful: bool) -> Request {
        let (screen, rules) = (self.screen(who), self.rig.rules);
        let open = screen.turn.map_or(1, |turn| turn.decision.0);
        let mut orders = match screen.frames.last() {
            Some(frame) => self.players.orders(rules, &frame.view, self.rig.store.steps.len()),
            None => Vec::new(),
        };
        if careful {
            // A slip would keep them from being ready, so it goes first, by itself.
            let slips = self.players.slips();
            self.ask(
                who,
                Request::Submit { decision: DecisionId(open), orders: slips, ready: false },
            );
            return Request::Submit { decision: DecisionId(open), orders, ready: true };
        }
        orders.extend(self.players.slips());
        if self.dice.random_bool(0.1) {
            let lines = limits::ORDER_LINES + self.dice.random_range(0..2);
            orders = orders.into_iter().cycle().take(lines).collect();
        }
        let decision = *[open, open, open - 1, open + 1].choose(&mut self.dice).unwrap();
        Request::Submit { decision: DecisionId(decision), orders, ready: self.dice.random() }
    }

    pub(super) fn any_request(&mut self, who: Who) -> Request {
        let screen = self.screen(who);
        let message = screen.chat.choose(&mut self.dice).map_or(MessageId(1), |it| it.id);
        let (you, step) = (screen.you.as_ref(), screen.frames.last().map_or(0, |frame| frame.step));
        let deal = screen.pacts.last().map_or(DealId(1), |deal| deal.id);
        let applicant = you.and_then(|you| you.applicants.last()).map_or(1, |it| it.number);
        let (seat, yes) = (self.any_seat(), self.dice.random_bool(0.7));
        let password = self.dice.random_bool(0.1).then(|| "guess".to_owned());
        let audience =
            [Audience::Table, Audience::Gallery, Audience::Seats(vec![seat, self.any_seat()])];
        let audience = audience.choose(&mut self.dice).unwrap().clone();
        match *Request::KINDS.choose(&mut self.dice).unwrap() {
            // The kinds that are for the server give their turns to the commonest for a table.
            1 => Request::Ping {},
            2..20 if yes => self.orders_from(who, false),
            2..=20 => Request::Open { password, eyes: self.any_eyes() },
            21 if !yes => Request::Close {},
            23 if !yes => Request::Leave {},
            21..=23 => Request::Join { password },
            24 => Request::ChooseSeat { seat: yes.then_some(seat) },
            25 => Request::Confirm { ready: yes },
            26 => Request::Start {},
            27 => Request::AddBot { level: password },
            28 => Request::Remove { guest: self.dice.random_range(0..5) },
            29 => Request::Rematch {},
            30 => Request::RematchAs {
                game: self.any_text(),
                players: None,
                options: Default::default(),
            },
            31 => {
                let (name, description) = (self.any_text(), self.any_text());
                let options = screen.info.as_ref().map(|it| it.options.clone()).unwrap_or_default();
                Request::Edit { name, description, players: None, options }
            }
            32 => Request::RankSeats { seats: vec![seat, self.any_seat()] },
            33 => Request::AssignSeat {
                guest: self.dice.random_range(0..5),
                seat: yes.then_some(seat),
            },
            34 => Request::StandBy { yes },
            66 => Request::Announce { text: self.any_text() },
            67 => Request::Nudge {},
            68 => {
                let decision = screen.turn.as_ref().map_or(DecisionId(0), |turn| turn.decision);
                Request::SetDeadline {
                    decision,
                    at: self.rig.now
                        + std::time::Duration::from_secs(self.dice.random_range(0..900)),
                }
            }
            69 => Request::HandOver { to: self.dice.random_range(0..3) },
            40 => self.orders_from(who, false),
            41 => Request::LegalOrders {},
            42 => Request::Vote { motion: self.any_motion(), yes },
            43 => {
                let from = *[0, step, u32::MAX].choose(&mut self.dice).unwrap();
                let count = *[0, 2, u32::MAX].choose(&mut self.dice).unwrap();
                Request::History { from, count, eyes: self.any_eyes() }
            }
            44 => {
                Request::TakeAim { decision: screen.turn.map_or(DecisionId(1), |it| it.decision) }
            }
            50 => Request::Say { audience, text: self.any_text() },
            51 => Request::Messages { before: message },
            52 => Request::MarkRead { message },
            53 => Request::Mute { message, muted: yes },
            54 => Request::ReportMessage { message, reason: self.any_text() },
            55 => Request::OfferDeal {
                to: seat,
                terms: self.any_terms(&screen),
                turns: self.dice.random_range(0..12),
            },
            56 => Request::AnswerDeal { deal, yes },
            57 => Request::OfferPact {
                to: seat,
                clauses: self.any_clauses(&screen, seat),
                turns: self.dice.random_range(0..4),
                counters: (!yes).then_some(deal),
            },
            58 => {
                let subjects = [
                    Subject::Game,
                    Subject::Seat(seat),
                    Subject::Group(vec![seat, self.any_seat()]),
                ];
                let about = subjects.choose(&mut self.dice).unwrap().clone();
                Request::SetNote { about, text: self.any_text() }
            }
            60 => Request::AskForSeat { seat, password },
            61 => Request::Approve { applicant, yes },
            62 => Request::Decree { motion: self.any_motion() },
            63 => Request::Vacate { seat },
            64 => Request::TakeBack { step: step.saturating_sub((!yes).into()) },
            65 => Request::UndoExtension {},
            kind => panic!("requests of kind {kind} must join the simulation"),
        }
    }

    /// Two requests of which each makes room for the other, or any two.
    pub(super) fn pair_of_requests(&mut self, who: Who) -> [Request; 2] {
        let clock = |motion| match self.screen(who).turn {
            Some(_) => Request::Vote { motion, yes: true },
            None => Request::Decree { motion },
        };
        let pairs = [
            [Request::Leave {}, Request::Join { password: None }],
            [clock(Motion::Pause), clock(Motion::Resume)],
            [clock(Motion::Extend), Request::UndoExtension {}],
            [self.any_request(who), self.any_request(who)],
            [self.any_request(who), self.any_request(who)],
        ];
        pairs.choose(&mut self.dice).unwrap().clone()
    }
}
