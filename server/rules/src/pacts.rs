//! Deals of several clauses: what can be offered, in what words, and what becomes of each clause.
//! As in `deals`, all of it is judged from one seat's views and report.

use brink_maps::ProvinceId;
use brink_protocol::games::board::BoardView;
use brink_protocol::{
    Clause, Duty, Mark, Payload, Promise, Report, ReportLine, SeatId, Terms, limits,
};

use crate::{Parley, Refusal, Rules, Witness};

/// What a step did to a clause.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Finding {
    Fulfilled,
    /// How: `moved on Burgundy`.
    Broken(String),
    /// It came to nothing through no fault of its debtor's. Why, as a sentence.
    Void(String),
}

impl Finding {
    /// For a deed that was due in this step.
    pub(crate) fn of(done: bool, failure: impl Into<String>) -> Self {
        if done { Self::Fulfilled } else { Self::Broken(failure.into()) }
    }
}

/// The duties that one game alone has. In each method, `to` is the party that a clause is owed to.
pub trait Bargains: Sync {
    /// Those that could be promised now, each with an amount of one.
    fn duties(&self, view: &Payload, by: SeatId, to: SeatId) -> Option<Vec<Duty>>;

    /// What the debtor will do: `lend Italy 2 credits`.
    fn words(&self, duty: Duty, to: &str) -> Option<String>;

    fn finding(&self, witness: Witness<'_, Payload>, clause: Clause, to: SeatId)
    -> Option<Finding>;

    /// The order that the clause calls for from the viewer now, unless the draft has it.
    fn due(&self, view: &Payload, draft: &[String], clause: Clause, to: SeatId) -> Option<String>;

    /// How an order that has no marks would break a promise.
    fn would_break(&self, _view: &Payload, _order: &str, _promise: Promise) -> Option<String> {
        None
    }
}

/// One seat's side of all that concerns its deals.
#[non_exhaustive]
pub struct Counsel<'a> {
    rules: &'a dyn Rules,
    view: &'a Payload,
    board: Option<BoardView>,
    /// Each seat's name.
    names: Vec<&'a str>,
}

impl<'a> Counsel<'a> {
    pub fn new(
        rules: &'a dyn Rules,
        view: &'a Payload,
        names: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        Self { rules, view, board: rules.board_in(view), names: names.into_iter().collect() }
    }

    fn name(&self, seat: SeatId) -> &str {
        self.names.get(seat.index()).copied().unwrap_or_default()
    }

    fn place(&self, id: ProvinceId) -> String {
        let map = self.board.as_ref().and_then(|board| brink_maps::by_id(&board.map));
        map.and_then(|map| map.province(id)).map_or(id.to_string(), |it| it.name.clone())
    }

    fn parley(&self, by: SeatId, to: SeatId) -> Parley<'_> {
        Parley { kinds: self.rules.deals(), board: self.board.as_ref(), proposer: to, asked: by }
    }

    /// The seats that one party could promise the other to attack. Under fog there are none, since
    /// the other might not see whether it had.
    fn quarries(&self, by: SeatId, to: SeatId) -> impl Iterator<Item = SeatId> {
        let foggy = self.board.as_ref().is_some_and(|board| board.sight.is_some());
        let scores = self.rules.scores_in(self.view);
        let living = SeatId::all(scores.len()).filter(move |seat| scores[seat.index()] > 0);
        living.filter(move |&seat| !foggy && seat != by && seat != to)
    }

    fn own_kinds(&self, by: SeatId, to: SeatId) -> Vec<Duty> {
        self.rules.bargains().and_then(|it| it.duties(self.view, by, to)).unwrap_or_default()
    }

    /// What one party could promise the other, with amounts of one, and but for supports of moves
    /// by convoy.
    pub fn duties(&self, by: SeatId, to: SeatId) -> Vec<Duty> {
        let plain = self.parley(by, to).offers().into_iter();
        let mut duties: Vec<Duty> = plain.map(|it| Clause::all_of(it, to, by)[0].duty).collect();
        duties.dedup();
        duties.extend(self.quarries(by, to).map(|seat| Duty::Attack { seat }));
        duties.extend(self.own_kinds(by, to));
        duties
    }

    /// Whether the viewer, as the proposer, may offer these clauses.
    pub fn check(&self, [proposer, asked]: [SeatId; 2], clauses: &[Clause]) -> Result<(), Refusal> {
        let refuse = |reason: &str| Err(Refusal(reason.into()));
        if !(1..=limits::DEAL_CLAUSES).contains(&clauses.len()) {
            return refuse(&format!("A deal has from 1 to {} clauses", limits::DEAL_CLAUSES));
        }
        for (index, &Clause { by, mut duty, .. }) in clauses.iter().enumerate() {
            let to = if by == proposer { asked } else { proposer };
            let mirrored = clauses.contains(&Clause::new(to, duty));
            let is_nothing = duty.amount_mut() == Some(&mut 0);
            match duty {
                _ if by != proposer && by != asked => refuse("A deal binds only its two parties"),
                _ if clauses[..index].contains(&clauses[index]) => refuse("A clause comes twice"),
                _ if is_nothing => refuse("An amount is at least one"),
                Duty::Peace | Duty::NoFirstStrike if !mirrored => refuse("A truce binds both"),
                Duty::Attack { seat } if self.quarries(by, to).any(|it| it == seat) => Ok(()),
                Duty::Attack { .. } => {
                    refuse("An attack is on a third seat that is in the game, and not under fog")
                }
                _ => match duty.terms() {
                    Some(terms) => self.parley(by, to).check_from(proposer, terms),
                    None if self.own_kinds(by, to).contains(&duty.with_amount(1)) => Ok(()),
                    None => refuse("That cannot be promised in this game, or not in this phase"),
                },
            }?;
        }
        Ok(())
    }

    /// What a debtor will do: `stay out of Burgundy`.
    pub fn deed(&self, duty: Duty, to: SeatId) -> String {
        let (to_name, place) = (self.name(to), |id| self.place(id));
        match duty {
            Duty::Peace => format!("keep the peace with {to_name}"),
            Duty::NoFirstStrike => format!("not fire at {to_name}"),
            Duty::StayOut { province } => format!("stay out of {}", place(province)),
            Duty::Support { by, from, to } => {
                format!("support {} into {}, from {}", place(from), place(to), place(by))
            }
            Duty::Attack { seat } => format!("attack {}", self.name(seat)),
            _ => self.rules.bargains().and_then(|it| it.words(duty, to_name)).unwrap_or_default(),
        }
    }

    /// Clauses that have passed [`Counsel::check`], as sentences with no last full stop.
    pub fn words(&self, [proposer, asked]: [SeatId; 2], clauses: &[Clause]) -> String {
        let sentence = |(index, &Clause { by, duty, .. }): (usize, &Clause)| {
            let to = if by == proposer { asked } else { proposer };
            let mirror = clauses.iter().position(|it| *it == Clause::new(to, duty));
            let mirror = mirror.filter(|_| duty.terms().is_some() || self.is_joint(duty));
            let [first, second] = if mirror.is_some() { [proposer, asked] } else { [to, by] };
            let (parley, names) = (self.parley(by, to), [first, second].map(|it| self.name(it)));
            Some(match (duty.terms(), mirror) {
                (_, Some(mirror)) if mirror < index => return None,
                (Some(Terms::StayOut { province, .. }), Some(_)) => {
                    parley.words(Terms::StayOut { province, both: true }, names[0], names[1])
                }
                (Some(terms), _) => parley.words(terms, names[0], names[1]),
                (None, Some(_)) => {
                    format!("{} and {} will each {}", names[0], names[1], self.deed(duty, to))
                }
                (None, None) => format!("{} will {}", self.name(by), self.deed(duty, to)),
            })
        };
        clauses.iter().enumerate().filter_map(sentence).collect::<Vec<_>>().join(". ")
    }

    /// Whether a duty is the same deed whoever owes it.
    pub fn is_joint(&self, duty: Duty) -> bool {
        self.deed(duty, SeatId(0)) == self.deed(duty, SeatId(1))
    }

    /// What the step that led to the view did to a clause.
    pub fn finding(
        &self,
        (before, report): (&Payload, &Report),
        clause: Clause,
        to: SeatId,
    ) -> Option<Finding> {
        let witness = Witness { before, after: self.view, report };
        match (clause.promise(to), clause.duty) {
            (Some(promise), _) => self.rules.breach_in(witness, promise).map(Finding::Broken),
            (None, Duty::Attack { seat }) => {
                let peace = Promise { by: clause.by, to: seat, terms: Terms::Peace };
                self.rules.breach_in(witness, peace).map(|_| Finding::Fulfilled)
            }
            (None, _) => self.rules.bargains()?.finding(witness, clause, to),
        }
    }

    /// Why a clause can no longer be kept, if the viewer can see that it cannot.
    pub fn obstacle(&self, clause: Clause, to: SeatId) -> Option<String> {
        match clause.duty {
            Duty::Attack { seat } if self.quarries(clause.by, to).all(|it| it != seat) => {
                Some(format!("{} has nothing left to attack.", self.name(seat)))
            }
            Duty::Support { by, from, to: goal } => {
                let board = self.board.as_ref().filter(|board| !board.has_unit(to, goal))?;
                let seen = |at: &ProvinceId| board.sight.as_ref().is_none_or(|it| it.contains(at));
                let mut posts = [(clause.by, by), (to, from)].into_iter();
                let (seat, at) =
                    posts.find(|(seat, at)| seen(at) && !board.has_unit(*seat, *at))?;
                Some(format!("{} no longer has a unit in {}.", self.name(seat), self.place(at)))
            }
            _ => None,
        }
    }

    /// How one of the viewer's orders would break a clause that the viewer owes.
    pub fn would_break(&self, order: &str, clause: Clause, to: SeatId) -> Option<String> {
        let promise = clause.promise(to)?;
        let Some(board) = &self.board else {
            return self.rules.bargains()?.would_break(self.view, order, promise);
        };
        let line = ReportLine {
            kind: "move".into(),
            power: board.you.first().copied(),
            order: order.into(),
            marks: self.rules.describe(self.view, order)?.marks,
            ..ReportLine::default()
        };
        let report = &Report { title: String::new(), lines: vec![line] };
        self.rules.breach_in(Witness { before: self.view, after: self.view, report }, promise)
    }

    /// The sealed order that a clause calls for from the viewer now, unless the draft has it.
    pub fn due(&self, draft: &[String], clause: Clause, to: SeatId) -> Option<String> {
        let Duty::Support { by, from, to: goal } = clause.duty else {
            return self.rules.bargains()?.due(self.view, draft, clause, to);
        };
        let path = [by.into(), "Support".into(), from.into(), goal.into()];
        let choices = self.rules.choices(self.view, &[]).ok()?;
        let order = choices.into_iter().find(|choice| choice.path.starts_with(&path))?.order;
        let is_it = |mark: &Mark| matches!(*mark, Mark::Support { by: a, from: b, to: c } if (a.province, b, c) == (by, from, goal));
        let drafted = draft.iter().filter_map(|line| self.rules.describe(self.view, line));
        (!drafted.flat_map(|it| it.marks).any(|mark| is_it(&mark))).then_some(order)
    }
}
