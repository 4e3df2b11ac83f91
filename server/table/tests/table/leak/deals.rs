//! Deals are known to their two parties, and tell neither what the other can see.

use brink_protocol::{DealStanding, Terms};

use super::Twins;
use crate::deals::{AUSTRIA, FRANCE, GERMANY, ITALY, RUSSIA, stay_out};

#[test]
fn nobody_else_learns_of_a_deal_or_its_breach_even_after_the_end() {
    let mut twins = Twins::new("standard", 7, "feed=everything");
    twins.a.agree(FRANCE, GERMANY, stay_out("bur"), 2);
    // A later deal's id must not show that there was an earlier one.
    twins.both(|rig| rig.agree(ITALY, AUSTRIA, Terms::Peace, 2));
    twins.order(GERMANY, &["A mun - bur"]);
    twins.resolve();
    assert_eq!(twins.a.breaches(FRANCE).len(), 1);
    twins.both(|rig| rig.restart(3));
    twins.assert_secret_from_all_but(&[FRANCE, GERMANY]);
    twins.both(|rig| {
        rig.table.shut(rig.now);
        rig.flush();
    });
    twins.assert_secret_from_all_but(&[FRANCE, GERMANY]);
    twins.assert_known_to(GERMANY);
}

#[test]
fn a_breach_out_of_sight_is_not_reported() {
    let mut twins = Twins::new("standard", 7, "fog=true");
    twins.both(|rig| rig.agree(FRANCE, RUSSIA, stay_out("ukr"), 1));
    twins.differ(RUSSIA, &["A mos - ukr"], &["A mos H"]);
    twins.resolve();
    assert_eq!(twins.a.breaches(RUSSIA).len(), 1);
    twins.resolve();
    twins.assert_secret_from_all_but(&[RUSSIA]);
    assert_eq!(twins.a.deal(FRANCE).standing, DealStanding::Kept);
}

#[test]
fn a_betrayer_does_not_learn_whether_it_was_seen() {
    let mut twins = Twins::new("standard", 7, "fog=true");
    twins.both(|rig| rig.agree(FRANCE, ITALY, stay_out("tys"), 3));
    twins.order(FRANCE, &["F bre - mao"]);
    // Under fog a retreat phase always follows.
    twins.resolve();
    twins.resolve();
    twins.differ(FRANCE, &["F mao - wes"], &["F mao H"]);
    twins.order(ITALY, &["F nap - tys"]);
    twins.resolve();
    assert_eq!((twins.a.breaches(FRANCE).len(), twins.b.breaches(FRANCE).len()), (1, 0));
    assert_eq!(twins.a.you(ITALY).deals, twins.b.you(ITALY).deals);
}
