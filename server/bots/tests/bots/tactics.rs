//! Positions that a sound bot must get right, at both levels and on every seed.

use brink_bots::{Level, Promises};
use brink_judge::Order;
use brink_maps::{PowerId, ProvinceId};
use brink_protocol::games::board::{BoardView, Piece};
use brink_protocol::games::mad::MadView;
use brink_protocol::games::nd1::Nd1View;
use brink_protocol::{
    Breach, Deal, DealId, DealStanding, Options, Payload, SeatId, Terms, Verdict, Viewer,
};
use brink_rules::{Seeds, Setup};

const FRANCE: SeatId = SeatId(2);
const GERMANY: SeatId = SeatId(3);

fn opening(game: &str) -> Payload {
    let setup = Setup { options: Options::default(), players: 7, seeds: Seeds::from_number(0) };
    brink_rules::by_id(game).unwrap().start(&setup).unwrap().view(Viewer::Seat(FRANCE))
}

/// France's view of a position written as `fra: A par, F bre; ger: A mun`. Each power owns its home
/// centres, and those that `gains` gives it in the same form.
fn board(phase: &str, units: &str, gains: &str) -> BoardView {
    fn by_power(text: &str) -> impl Iterator<Item = (PowerId, &str)> {
        let lists = text.split("; ").filter_map(|list| list.split_once(": "));
        lists.flat_map(|(power, items)| items.split(", ").map(|item| (PowerId::of(power), item)))
    }
    let mut view = BoardView::clone(&opening("standard").open().unwrap());
    view.phase = phase.parse().unwrap();
    let piece =
        |(owner, unit): (_, &str)| Piece { owner: Some(owner), unit: unit.parse().unwrap() };
    view.units = by_power(units).map(piece).collect();
    view.owners.extend(by_power(gains).map(|(power, centre)| (ProvinceId::of(centre), power)));
    view
}

fn standard(phase: &str, units: &str, gains: &str) -> Payload {
    Payload::new("standard", board(phase, units, gains))
}

fn mad(board: BoardView, wasteland: &[&str]) -> Payload {
    let wasteland = wasteland.iter().map(|id| ProvinceId::of(id)).collect();
    let view = MadView::clone(&opening("mad").open().unwrap());
    Payload::new("mad", MadView { board, wasteland, ..view })
}

fn nd1(board: BoardView, change: impl FnOnce(&mut Nd1View)) -> Payload {
    let mut view =
        Nd1View { board, opening: false, ..Nd1View::clone(&opening("nd1").open().unwrap()) };
    change(&mut view);
    Payload::new("nd1", view)
}

fn agreed(terms: Terms) -> Promises {
    with_germany(terms, DealStanding::Agreed)
}

fn with_germany(terms: Terms, standing: DealStanding) -> Promises {
    let (id, words) = (DealId(1), String::new());
    let deal = Deal { id, proposer: GERMANY, asked: FRANCE, terms, words, turns: 1, standing };
    Promises::of(FRANCE, &[deal])
}

#[track_caller]
fn check_under(view: &Payload, promises: &Promises, is_right: impl Fn(&[String]) -> bool) {
    for (level, seed) in
        [Level::Easy, Level::Hard].into_iter().flat_map(|l| [(l, 0), (l, 1), (l, 2)])
    {
        let orders = brink_bots::orders_under(level, view, promises, seed).unwrap();
        let review = brink_rules::by_id(view.game()).unwrap().review(view, &orders).unwrap();
        let refusal = review.verdicts.iter().find(|it| matches!(it, Verdict::Refused { .. }));
        assert_eq!(refusal, None, "{level}, seed {seed}: {orders:?}");
        assert!(is_right(&orders), "{level}, seed {seed}: {orders:?}");
    }
}

#[track_caller]
pub fn check(view: &Payload, is_right: impl Fn(&[String]) -> bool) {
    check_under(view, &Promises::default(), is_right);
}

pub fn count(orders: &[String], part: &str) -> usize {
    orders.iter().filter(|order| order.contains(part)).count()
}

#[test]
fn takes_two_open_centres_with_two_units() {
    let view = standard("F1901M", "fra: A gas, F mao", "");
    check(&view, |orders| count(orders, "A gas - spa") + count(orders, "F mao - por") == 2);
}

#[test]
fn stays_in_a_centre_until_it_changes_hands() {
    check(&standard("F1901M", "fra: F tun", ""), |orders| orders == ["F tun H"]);
}

#[test]
fn supports_an_attack_on_a_held_centre() {
    let view = standard("F1902M", "fra: A pic, F eng; ger: A bel", "ger: bel, hol; fra: lon");
    check(&view, |orders| count(orders, " - bel") == 2 && count(orders, " S ") == 1);
}

#[test]
fn covers_a_threatened_centre() {
    check(&standard("F1902M", "fra: A gas; ita: A pie", "fra: spa"), |orders| {
        orders == ["A gas - mar"]
    });
}

#[test]
fn supports_a_centre_under_double_threat() {
    let mut view = board("F1902M", "fra: A mar, A gas; ita: A pie, F lyo", "");
    view.closed.insert(ProvinceId::of("spa"));
    check(&Payload::new("standard", view), |orders| count(orders, "A gas S A mar") == 1);
}

#[test]
fn convoys_an_army_off_an_island() {
    let view = standard("F1903M", "fra: A yor, F nth, F nwy", "fra: lon, lvp, edi, nwy");
    check(&view, |orders| count(orders, "via convoy") == 1 && count(orders, "F nth C A yor") == 1);
}

#[test]
fn never_bounces_itself() {
    let view =
        standard("S1903M", "fra: A par, A pic, A gas, A mar, A bur, F bre, F mao; ger: A mun", "");
    check(&view, |orders| {
        let ends = orders.iter().map(|order| match order.parse().unwrap() {
            Order::Move { to, .. } => to.province,
            order => order.unit().unwrap().province(),
        });
        ends.collect::<std::collections::BTreeSet<_>>().len() == 7
    });
}

#[test]
fn builds_a_fleet_when_only_the_sea_leads_anywhere() {
    let mut view = board("W1903A", "eng: A yor, A wal", "");
    view.you = vec![PowerId::of("eng")];
    check(&Payload::new("standard", view), |orders| {
        orders.len() == 1 && orders[0].starts_with("F ")
    });
}

#[test]
fn keeps_the_peace_and_stays_out() {
    let view = standard("F1902M", "fra: A bur", "fra: bel");
    check(&view, |orders| orders == ["A bur - mun"]);
    let stay_out = Terms::StayOut { province: ProvinceId::of("mun"), both: false };
    for terms in [Terms::Peace, stay_out] {
        check_under(&view, &agreed(terms), |orders| count(orders, "mun") == 0);
    }
}

#[test]
fn turns_on_a_betrayer() {
    let view = standard("F1902M", "fra: A tyr", "");
    let breach = Breach { by: GERMANY, step: 1, how: String::new() };
    let betrayed = with_germany(Terms::Peace, DealStanding::Broken(vec![breach; 3]));
    check_under(&view, &betrayed, |orders| orders == ["A tyr - mun"]);
}

#[test]
fn gives_a_promised_support() {
    let [by, from, to] = ["bur", "ruh", "bel"].map(ProvinceId::of);
    let view = standard("F1902M", "fra: A bur, A pic; ger: A ruh; eng: F bel", "");
    check_under(&view, &agreed(Terms::Support { by, from, to }), |orders| {
        count(orders, "A bur S A ruh - bel") == 1 && count(orders, "A pic - bel") == 0
    });
}

#[test]
fn a_missile_deters_a_first_strike_but_answers_one() {
    let armed = "fra: M gas, A par; ger: M pru, A mun; rus: M fin; aus: M gal; ita: M apu; eng: M cly; tur: M syr";
    check(&mad(board("S1903M", armed, ""), &[]), |orders| count(orders, "!") == 0);
    let invaded = board("S1903M", &format!("{armed}; ger: A bur"), "ger: mar, bel, hol");
    let view = mad(invaded, &["pic"]);
    let german = ["ber", "kie", "mun", "hol", "bel"].map(|centre| format!("M gas ! {centre}"));
    check(&view, |orders| german.iter().any(|shot| orders.contains(shot)));
    check_under(&view, &agreed(Terms::NoFirstStrike), |orders| {
        !german.iter().any(|shot| orders.contains(shot))
    });
}

#[test]
fn a_build_with_no_site_becomes_a_missile() {
    let view = mad(board("W1901A", "fra: A par, A mar, F bre", "fra: spa"), &[]);
    check(&view, |orders| orders.len() == 1 && orders[0].starts_with("M "));
}

#[test]
fn a_capital_moves_out_of_reach() {
    let view = nd1(board("F1902M", "fra: A mar; ger: A bur, A pic", "fra: por"), |view| {
        view.capitals.insert(PowerId::of("fra"), ProvinceId::of("par"));
    });
    check(&view, |orders| count(orders, "capital por") == 1);
}

#[test]
fn credits_go_to_units_and_then_to_missiles() {
    let with_credits = |credits| {
        nd1(board("W1902A", "fra: A par, A mar, A bur", ""), |view| {
            view.credits.insert(PowerId::of("fra"), credits);
        })
    };
    check(&with_credits(2), |orders| orders.len() == 1 && count(orders, " D") == 1);
    check(&with_credits(4), |orders| orders.len() == 1 && count(orders, " bre B") == 1);
    check(&with_credits(7), |orders| orders.len() == 2 && count(orders, "NM ") == 1);
}
