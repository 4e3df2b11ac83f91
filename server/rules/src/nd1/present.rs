//! The orders as clicks, words and marks.

use brink_judge::Order;
use brink_maps::{PhaseKind, PowerId, Unit, europe};
use brink_protocol::Mark;
use brink_protocol::games::nd1::Nd1View;

use super::{Budget, Loan, Nd1, Nd1Order, budget, legal};
use crate::board::{self, Desk, count};
use crate::{Choice, Click};

/// The largest loan that is offered as a button. Larger ones can be typed.
const LISTED_CREDITS: u32 = 12;

/// Conditional loans are too many to list.
pub(super) fn choices(view: &Nd1View, standing: &[Nd1Order]) -> Vec<Choice<Nd1Order>> {
    let desk = Nd1::desk(view);
    let position = desk.position();
    let mut choices = if legal::is_for_the_judge(view) { desk.choices(&[]) } else { Vec::new() };
    for &power in &view.board.you {
        let mut offer = |order: Nd1Order, path: Vec<Click>| {
            let Ok(order) = legal::check(view, &desk, &position, power, order) else {
                return false;
            };
            let kept = standing.iter().copied().filter(|&old| !order.replaces(old));
            let fits = budget::check(view, kept, order).is_ok();
            choices.extend(fits.then_some(Choice { order, path }));
            fits
        };
        for at in desk.centres(power).filter(|at| view.capitals.get(&power) != Some(at)) {
            offer(Nd1Order::Capital { at, of: None }, vec![at.into(), "Make capital".into()]);
        }
        offer_missiles(view, power, &mut offer);
        offer_loans(view, power, &mut offer);
        if view.board.phase.kind() == PhaseKind::Adjustments {
            offer_adjustments(&desk, power, &mut offer);
        }
    }
    choices
}

/// Lists an order if it is legal, and says whether it was.
type Offer<'a> = &'a mut dyn FnMut(Nd1Order, Vec<Click>) -> bool;

fn offer_missiles(view: &Nd1View, power: PowerId, offer: Offer<'_>) {
    for &at in view.missiles.keys() {
        for number in legal::numbers_of(view, &[power], at) {
            let missile = legal::missile_id(view, at, number);
            let name = missile.number.map_or("missile".into(), |number| format!("NM{number}"));
            for to in europe().provinces().iter().map(|province| province.id) {
                offer(
                    Nd1Order::Fire { missile, to },
                    vec![at.into(), format!("Fire {name}").into(), to.into()],
                );
            }
            for to in europe().powers() {
                let path = vec![at.into(), format!("Give {name}").into(), to.name.clone().into()];
                offer(Nd1Order::Give { missile, to: to.id }, path);
            }
        }
    }
}

fn offer_loans(view: &Nd1View, power: PowerId, offer: Offer<'_>) {
    let verb = match view.board.you.len() {
        1 => "Lend".into(),
        _ => format!("Lend from {}", europe()[power].name),
    };
    for to in europe().powers() {
        for credits in 1..=LISTED_CREDITS {
            let path = [verb.clone(), to.name.clone(), count(credits as usize, "credit")];
            let loan = Loan { from: None, to: to.id, credits, condition: None };
            if !offer(Nd1Order::Lend(loan), path.map(Click::from).into()) {
                break;
            }
        }
    }
}

fn offer_adjustments(desk: &Desk<'_>, power: PowerId, offer: Offer<'_>) {
    let allowance = desk.allowance(power).into_owned();
    for order in allowance.removable.into_iter().map(Order::Disband) {
        offer(order.into(), board::click_path(desk.map, order));
    }
    for unit in allowance.builds {
        let mut path = board::click_path(desk.map, Order::Build(unit));
        if !offer(Order::Build(unit).into(), path.clone()) {
            path[1] = format!("Build {} on loan", unit.kind.name()).into();
            offer(Nd1Order::BuildOnLoan(unit), path);
        }
    }
}

pub(super) fn describe(order: Nd1Order) -> String {
    let map = europe();
    let build = |unit: Unit| board::describe(map, Order::Build(unit));
    let missile = |number: Option<u32>| number.map_or("missile".into(), |n| format!("missile {n}"));
    match order {
        Nd1Order::Standard(order) => board::describe(map, order),
        Nd1Order::BuildOnLoan(unit) => format!("{}, if a loan pays for it", build(unit)),
        Nd1Order::Fire { missile: id, to } => {
            format!("Fire {} from {} at {}", missile(id.number), map[id.at].name, map[to].name)
        }
        Nd1Order::Give { missile: id, to } => {
            format!("Give {} in {} to {}", missile(id.number), map[id.at].name, map[to].name)
        }
        Nd1Order::Capital { at, .. } => format!("Make {} the capital", map[at].name),
        Nd1Order::Lend(Loan { from, to, credits, condition }) => {
            let from = from.map(|from| format!(" from {}", map[from].name)).unwrap_or_default();
            let only = condition.map(|unit| format!(", only to b{}", &build(unit)[1..]));
            let credits = count(credits as usize, "credit");
            format!("Lend {credits}{from} to {}{}", map[to].name, only.unwrap_or_default())
        }
    }
}

pub(super) fn marks(order: Nd1Order) -> Vec<Mark> {
    vec![match order {
        Nd1Order::Standard(order) => return board::marks(europe(), order),
        Nd1Order::BuildOnLoan(unit) => Mark::Build { unit },
        Nd1Order::Fire { missile, to } => Mark::Flight { from: missile.at, to },
        Nd1Order::Give { missile, to } => {
            Mark::Note { at: missile.at, text: format!("to {}", europe()[to].name) }
        }
        Nd1Order::Capital { at, .. } => Mark::Note { at, text: "capital".into() },
        Nd1Order::Lend(_) => return Vec::new(),
    }]
}

pub(super) fn guidance(view: &Nd1View, standing: &[Nd1Order]) -> String {
    let (desk, map) = (Nd1::desk(view), europe());
    let for_each_power = |line: &dyn Fn(PowerId) -> Option<String>| {
        view.board.you.iter().filter_map(|&power| line(power)).collect::<Vec<_>>().join(" ")
    };
    if view.opening {
        let usual =
            for_each_power(&|power| Some(format!("{} by default.", map[map[power].capital].name)));
        return format!("Choose a capital, which earns one more credit a year. {usual}");
    }
    if view.board.phase.kind() == PhaseKind::Adjustments {
        return for_each_power(&|power| {
            let (name, budget) = (&map[power].name, Budget::new(view, power, standing));
            Some(match usize::try_from(-budget.left) {
                Ok(short @ 1..) => {
                    format!("{name} cannot pay for {}: disband, or borrow.", count(short, "unit"))
                }
                _ => format!("{name} has {} left after upkeep.", count(budget.spare(), "credit")),
            })
        });
    }
    let standard: Vec<_> = standing.iter().filter_map(|order| order.as_standard()).collect();
    let homeless = for_each_power(&|power| {
        let needs_one =
            view.board.phase.kind() == PhaseKind::Movement && !view.capitals.contains_key(&power);
        let first = legal::default_capital(desk.centres(power)).filter(|_| needs_one)?;
        Some(format!("Name a new capital, or it will be {}.", map[first].name))
    });
    format!("{} {homeless}", desk.guidance(&standard, 0)).trim_end().into()
}
