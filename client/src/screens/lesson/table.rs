//! A lesson's game, played here with no server. It moves only as its script says.

use brink_protocol::{
    Clause, DealId, DealStanding, Duty, Frame, Occupant, Options, Pact, Report, Seat, SeatId,
    Stage, TableId, TableInfo, Turn, Viewer,
};
use brink_rules::{Counsel, Position, Rules, Seeds, Setup, Step, StoredOrder, Timing};

use crate::games::course::{Course, Cue, Lesson, Task};
use crate::model::{PlayCommand, PlayModel, frame_at, turn_at};

pub(super) struct Classroom {
    pub rules: &'static dyn Rules,
    pub course: &'static Course,
    pub info: TableInfo,
    pub seat: SeatId,
    pub offer: Option<Pact>,
    position: Position,
    frames: Vec<Frame>,
    turn: Turn,
    draft: Vec<String>,
    refusal: Option<String>,
    /// The first lesson of the open decision.
    first: usize,
}

impl Classroom {
    pub fn new(rules: &'static dyn Rules, course: &'static Course) -> Option<Self> {
        let (options, game) = (Options::parse(course.options).ok()?, rules.info());
        let titles = rules.seats(&options, course.players).ok()?;
        let seat = SeatId(titles.iter().position(|it| it.name == course.seat)? as u8);
        let occupant = Some(Occupant::NetworkBot { name: None });
        let seated =
            |title| Seat { title, occupant: occupant.clone(), minded: false, eliminated: false };
        let seeds = Seeds::from_number(course.seed);
        let position = rules
            .start(&Setup { options: options.clone(), players: course.players, seeds })
            .ok()?;
        let info = TableInfo {
            id: TableId::derive(game.id.as_bytes()),
            name: game.name.into(),
            game: game.id.into(),
            options,
            has_password: false,
            has_game_master: false,
            stage: Stage::Playing,
            guests: Vec::new(),
            seats: titles.into_iter().map(seated).collect(),
            pause: None,
            ending: None,
            rematch: None,
        };
        let turn = turn_at(&position, 0);
        let mut room = Self {
            rules,
            course,
            info,
            seat,
            position,
            turn,
            offer: None,
            frames: Vec::new(),
            draft: Vec::new(),
            refusal: None,
            first: 0,
        };
        room.record(Report::default());
        for cues in course.prelude {
            if room.is_awaited(seat) {
                room.resolve(cues);
            }
            room.let_rivals_play(cues);
        }
        room.begin(0);
        Some(room)
    }

    pub fn model(&self) -> PlayModel<'_> {
        PlayModel {
            recent: &self.frames,
            turn: Some(&self.turn),
            seat: Some(self.seat),
            draft: &self.draft,
            refusal: self.refusal.as_deref(),
            read_only: matches!(self.lesson().1.task, Task::Finish),
            ..PlayModel::watching(&self.info, &self.frames[self.frames.len() - 1])
        }
    }

    /// The open decision's lessons, with their numbers. The last is the one that closes it.
    fn round(&self) -> impl Iterator<Item = (usize, &'static Lesson)> + use<> {
        let lessons = &self.course.lessons[self.first..];
        let closes = |it: &Lesson| !matches!(it.task, Task::Order(_) | Task::Accept(..));
        (self.first..).zip(lessons).take(lessons.iter().position(closes).unwrap_or(0) + 1)
    }

    /// The first that is not done, with its number.
    pub fn lesson(&self) -> (usize, &'static Lesson) {
        let undone = self.round().find(|(_, lesson)| match lesson.task {
            Task::Order(order) => !self.draft.iter().any(|line| line == order),
            Task::Accept(..) => {
                self.offer.as_ref().is_some_and(Pact::is_open) && !self.has_agreed()
            }
            _ => true,
        });
        undone.unwrap_or((self.first, &self.course.lessons[self.first]))
    }

    fn has_agreed(&self) -> bool {
        self.offer.as_ref().is_some_and(|offer| offer.standing == DealStanding::Agreed)
    }

    /// The orders of the open decision's lessons, up to the one with this number.
    fn orders_through(&self, number: usize) -> Vec<String> {
        let orders = self.round().filter_map(|(own, lesson)| match lesson.task {
            Task::Order(order) if own <= number => Some(order.to_owned()),
            _ => None,
        });
        orders.collect()
    }

    pub fn do_it(&mut self) {
        let (number, lesson) = self.lesson();
        self.obey(PlayCommand::SetDraft(self.orders_through(number)));
        match lesson.task {
            Task::Accept(..) => self.answer(true),
            Task::Ready(_) => self.obey(PlayCommand::SetReady(true)),
            Task::Act(order, _) => self.obey(PlayCommand::ActNow(order.into())),
            Task::Order(_) | Task::Finish => {}
        }
    }

    pub fn answer(&mut self, yes: bool) {
        match &mut self.offer {
            Some(offer) if yes => (offer.standing, self.refusal) = (DealStanding::Agreed, None),
            _ => self.refusal = Some("In a game you could. For the lesson, accept.".into()),
        }
    }

    pub fn obey(&mut self, command: PlayCommand) {
        let (number, lesson) = self.lesson();
        let wanted = self.orders_through(number);
        let stray = self.draft.iter().find(|line| !wanted.contains(line));
        self.refusal = match (command, &lesson.task, stray) {
            (PlayCommand::SetDraft(lines), ..) => {
                self.draft = lines;
                None
            }
            (PlayCommand::SetReady(_), Task::Ready(_), Some(stray)) => {
                Some(format!("The lesson goes on only from its own orders. Remove {stray}."))
            }
            (PlayCommand::SetReady(_), Task::Ready(cues), None) => {
                self.resolve(cues);
                self.let_rivals_play(cues);
                return self.begin(number + 1);
            }
            (PlayCommand::ActNow(given), Task::Act(order, cues), _) if given == *order => {
                self.act(self.seat, order);
                self.let_rivals_play(cues);
                return self.begin(number + 1);
            }
            (PlayCommand::SetReady(_) | PlayCommand::ActNow(_), ..) => {
                Some(format!("Not yet. The lesson is waiting at: {}.", lesson.title))
            }
            _ => return,
        };
    }

    fn begin(&mut self, first: usize) {
        (self.first, self.refusal) = (first, None);
        let offer = self.round().find_map(|(_, lesson)| match lesson.task {
            Task::Accept(from, places) => self.offer_of(from, places),
            _ => None,
        });
        let kept = self.offer.take().map(|mut pact| {
            pact.standing = DealStanding::Kept;
            pact
        });
        self.offer = offer.or(kept);
    }

    fn offer_of(&self, name: &str, places: [&str; 3]) -> Option<Pact> {
        let [by, from, to] = places.map(|place| place.parse().ok());
        let parties = [self.seats_named(name).next()?, self.seat];
        let clauses =
            vec![Clause::new(parties[0], Duty::Support { by: by?, from: from?, to: to? })];
        let view = self.position.view(Viewer::Seat(self.seat));
        let names = self.info.seats.iter().map(|seat| seat.title.name.as_str());
        let words = Counsel::new(self.rules, &view, names).words(parties, &clauses);
        Some(Pact::offered(DealId(0), parties, clauses, words, 1))
    }

    fn seats_named(&self, name: &str) -> impl Iterator<Item = SeatId> {
        SeatId::all(self.info.seats.len()).filter(move |seat| {
            self.info.seats[seat.index()].title.name == name || (name == "*" && *seat != self.seat)
        })
    }

    fn is_awaited(&self, seat: SeatId) -> bool {
        self.turn.awaited.contains(&seat)
    }

    /// With the draft, and those of the cues that are sealed orders.
    fn resolve(&mut self, cues: &[Cue]) {
        let mut orders = Vec::new();
        for seat in SeatId::all(self.info.seats.len()) {
            let own = cues.iter().filter(|(name, _)| self.seats_named(name).any(|it| it == seat));
            let mut lines: Vec<String> =
                own.flat_map(|it| it.1.split("; ")).map(Into::into).collect();
            lines.extend(self.draft.iter().filter(|_| seat == self.seat).cloned());
            let view = self.position.view(Viewer::Seat(seat));
            lines.retain(|line| self.rules.timing(&view, line) == Some(Timing::Sealed));
            let standing = self.rules.review(&view, &lines).into_iter().flat_map(|it| it.standing);
            orders.extend(standing.map(|text| StoredOrder { seat, text, received: 0 }));
        }
        self.advance(self.position.resolve(&orders));
    }

    fn act(&mut self, seat: SeatId, order: &str) -> bool {
        self.position.act(seat, order).map(|(_, step)| self.advance(step)).is_ok()
    }

    /// Until the player is wanted. A rival gives its cue when it can, and otherwise passes.
    fn let_rivals_play(&mut self, cues: &[Cue]) {
        let mut cues = cues.iter().peekable();
        while !self.is_awaited(self.seat) && self.position.ending().is_none() {
            cues.next_if(|(name, order)| {
                let seat = self.seats_named(name).find(|&seat| self.is_awaited(seat));
                seat.is_some_and(|seat| self.act(seat, order))
            })
            .map_or_else(|| self.resolve(&[]), drop);
        }
    }

    fn advance(&mut self, step: Step) {
        self.position = step.after.clone();
        self.draft.clear();
        self.record(step.report(Viewer::Seat(self.seat)));
    }

    fn record(&mut self, report: Report) {
        let step = self.frames.len() as u32;
        self.turn = turn_at(&self.position, step);
        self.frames.push(frame_at(&self.position, step, Viewer::Seat(self.seat), report));
    }

    /// How the game ended, if it has.
    pub fn verdict(&self) -> Option<&str> {
        self.position.ending().map(|ending| ending.reason.as_str())
    }
}
