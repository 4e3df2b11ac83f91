//! A loan and its repayment, as clauses of a deal. Both parties see a loan, even under fog.

use brink_maps::{PhaseKind, PowerId, europe};
use brink_protocol::games::nd1::Nd1View;
use brink_protocol::{Clause, Duty, Payload, SeatId};

use super::{Loan, Nd1Order};
use crate::board::count;
use crate::{Bargains, Finding, Witness};

pub(super) struct Loans;

fn takes_loans(view: &Nd1View) -> bool {
    !view.opening && view.board.phase.kind() != PhaseKind::Retreats
}

fn first_power(view: &Nd1View, seat: SeatId) -> Option<PowerId> {
    view.board.powers.iter().find(|it| it.seat == Some(seat) && !it.eliminated).map(|it| it.id)
}

/// What some orders, in canonical notation, lend to a seat.
fn lent<'a>(view: &Nd1View, orders: impl Iterator<Item = &'a str>, to: SeatId) -> u64 {
    let credits = |order: &str| {
        let mut words = order.strip_prefix("lend ")?.split(' ');
        let credits: u32 = words.next()?.parse().ok()?;
        let borrower = europe().power_named(words.next()?)?.id;
        (view.board.seat_of(borrower) == Some(to)).then_some(u64::from(credits))
    };
    orders.filter_map(credits).sum()
}

impl Bargains for Loans {
    fn duties(&self, view: &Payload, _: SeatId, _: SeatId) -> Option<Vec<Duty>> {
        let open = !view.open::<Nd1View>().ok()?.opening;
        open.then(|| vec![Duty::Lend { credits: 1 }, Duty::Repay { credits: 1 }])
    }

    fn words(&self, duty: Duty, to: &str) -> Option<String> {
        let sum = |credits: u8| count(credits.into(), "credit");
        match duty {
            Duty::Lend { credits } => Some(format!("lend {to} {} at once", sum(credits))),
            Duty::Repay { credits } => Some(format!("repay {to} {} by the end", sum(credits))),
            _ => None,
        }
    }

    fn finding(&self, seen: Witness<'_, Payload>, clause: Clause, to: SeatId) -> Option<Finding> {
        let before = seen.before.open::<Nd1View>().ok()?;
        let own = seen.report.lines.iter().filter(|line| {
            line.kind == "loan"
                && line.power.and_then(|it| before.board.seat_of(it)) == Some(clause.by)
        });
        let lent = lent(&before, own.map(|line| line.order.as_str()), to);

        match clause.duty {
            Duty::Lend { credits } if takes_loans(&before) => {
                let how = format!("lent {}", count(lent as usize, "credit"));
                Some(Finding::of(lent >= credits.into(), how))
            }
            Duty::Repay { credits } => (lent >= credits.into()).then_some(Finding::Fulfilled),
            _ => None,
        }
    }

    fn due(&self, view: &Payload, draft: &[String], clause: Clause, to: SeatId) -> Option<String> {
        let (Duty::Lend { credits } | Duty::Repay { credits }) = clause.duty else { return None };
        let view = view.open::<Nd1View>().ok().filter(|view| takes_loans(view))?;
        let lender = first_power(&view, clause.by).filter(|it| view.board.you.contains(it))?;
        let (from, credits) = ((view.board.you.len() > 1).then_some(lender), credits.into());
        let loan = Loan { from, to: first_power(&view, to)?, credits, condition: None };
        let short = lent(&view, draft.iter().map(String::as_str), to) < credits.into();
        short.then(|| Nd1Order::Lend(loan).to_string())
    }
}
