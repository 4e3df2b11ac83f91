//! Votes, technology and credits, as clauses of a deal. Each is due with the spring's moves.

use brink_maps::{Phase, PowerId};
use brink_protocol::games::nwo::NwoView;
use brink_protocol::{Clause, Duty, Payload, SeatId};

use super::NwoOrder;
use super::geography::{nation_name, nation_names};
use crate::board::count;
use crate::{Bargains, Finding, Witness};

pub(super) struct Favours;

fn is_spring(view: &NwoView) -> bool {
    view.board.phase == Phase::spring(view.board.phase.year())
}

fn powers(view: &NwoView, seats: [SeatId; 2]) -> Option<[PowerId; 2]> {
    let power = |seat| view.board.powers.iter().find(|it| it.seat == Some(seat)).map(|it| it.id);
    Some([power(seats[0])?, power(seats[1])?])
}

fn is_armed(view: &NwoView, power: PowerId) -> bool {
    view.nations.iter().any(|nation| nation.id == power && nation.range.is_some())
}

fn given<'a>(orders: impl Iterator<Item = &'a String>, receiver: PowerId) -> u32 {
    let credits = |order: &String| match order.parse() {
        Ok(NwoOrder::GiveCredits { to, credits }) if to == receiver => u32::from(credits),
        _ => 0,
    };
    orders.map(credits).sum()
}

impl Bargains for Favours {
    fn duties(&self, view: &Payload, by: SeatId, to: SeatId) -> Option<Vec<Duty>> {
        let view = view.open::<NwoView>().ok().filter(|view| is_spring(view))?;
        let [by, to] = powers(&view, [by, to])?;
        let votes = view.coalitions.iter().map(|it| Duty::Vote { members: it.members });
        let technology = is_armed(&view, by) && !is_armed(&view, to);
        let trades = technology.then_some(Duty::GiveTechnology).into_iter();
        Some(votes.chain(trades).chain([Duty::GiveCredits { credits: 1 }]).collect())
    }

    fn words(&self, duty: Duty, to: &str) -> Option<String> {
        Some(match duty {
            Duty::Vote { members } => format!("vote for {}", nation_names(&members)),
            Duty::GiveTechnology => format!("give {to} nuclear technology"),
            Duty::GiveCredits { credits } => {
                format!("give {to} {}", count(credits.into(), "credit"))
            }
            _ => return None,
        })
    }

    fn finding(&self, seen: Witness<'_, Payload>, clause: Clause, to: SeatId) -> Option<Finding> {
        let before = seen.before.open::<NwoView>().ok().filter(|view| is_spring(view))?;
        let after = seen.after.open::<NwoView>().ok()?;
        let [by, to] = powers(&before, [clause.by, to])?;
        let is_debtor = before.board.you.contains(&by);
        let orders = || seen.report.lines.iter().map(|line| &line.order);
        let ordered = |order: NwoOrder| orders().any(|it| *it == order.to_string());
        Some(match clause.duty {
            Duty::Vote { members } => {
                before.coalitions.iter().find(|it| it.members == members)?;
                let tally = after.last_vote.iter().find(|it| it.coalition.members == members)?;
                let how = format!("did not vote for {}", nation_names(&members));
                Finding::of(tally.ayes.contains(&by), how)
            }
            Duty::GiveTechnology => {
                let given = after.nations.iter().any(|it| it.id == to && it.donor == Some(by));
                // Each party sees only its own half of a trade that failed.
                let unwanted = match is_debtor {
                    true => ordered(NwoOrder::GiveTechnology(to)),
                    false => !ordered(NwoOrder::AcceptTechnology(by)),
                };
                if unwanted && !given {
                    let nation = nation_name(to);
                    return Some(Finding::Void(format!("{nation} did not accept the technology.")));
                }
                Finding::of(given, "gave no technology")
            }
            Duty::GiveCredits { credits } => {
                let so_far = |view: &NwoView| {
                    let dossier = view.dossiers.iter().find(|it| it.power == to);
                    dossier.and_then(|it| it.gifts.get(&by).copied()).unwrap_or(0)
                };
                let sent = match is_debtor {
                    true => given(orders(), to),
                    false => so_far(&after).saturating_sub(so_far(&before)).into(),
                };
                let how = format!("gave {}", count(sent as usize, "credit"));
                Finding::of(sent >= credits.into(), how)
            }
            _ => return None,
        })
    }

    fn due(&self, view: &Payload, draft: &[String], clause: Clause, to: SeatId) -> Option<String> {
        let view = view.open::<NwoView>().ok().filter(|view| is_spring(view))?;
        let [by, to] = powers(&view, [clause.by, to])?;
        let order = match (clause.duty, view.board.you.contains(&by)) {
            (Duty::Vote { members }, true) => NwoOrder::Vote { members, yes: true },
            (Duty::GiveTechnology, true) => NwoOrder::GiveTechnology(to),
            (Duty::GiveTechnology, false) => NwoOrder::AcceptTechnology(by),
            (Duty::GiveCredits { credits }, true) if given(draft.iter(), to) < credits.into() => {
                NwoOrder::GiveCredits { to, credits: credits.into() }
            }
            _ => return None,
        };
        Some(order.to_string()).filter(|order| !draft.contains(order))
    }
}
