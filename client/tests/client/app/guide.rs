//! The guided first game.

use super::desk::Desk;

const LAST: &str = "That is a whole year";
const LATER: [&str; 3] = ["A stronger force dislodged", "one unit for each centre", LAST];

#[test]
fn a_newcomer_is_led_through_a_year_and_can_stop_halfway() {
    let mut ada = Desk::new("Ada");
    ada.click("Learn to play");
    for (lesson, clicks) in [
        ("You are France", &["Paris", "Burgundy"][..]),
        ("Support that move", &["Do it for me"]),
        ("Put to sea", &["Brest", "Mid-Atlantic Ocean"]),
        ("Everyone moves at once", &["Ready"]),
        ("Take a centre", &["Marseilles", "Spain"]),
    ] {
        ada.see(lesson);
        clicks.iter().for_each(|name| ada.click(name));
    }
    ada.see("And another");

    let mut ada = ada.restart();
    ada.click("Resume");
    ada.see("And another");
    ada.enter("Typed orders", "F mao - por");
    ada.see("Your own choice");
    ada.click("Ready");
    // The bots' fall decides whether there is a retreat, or anything to build.
    let mut lesson = "Your own choice";
    while lesson != LAST {
        ada.see_no(lesson);
        ada.until("a lesson", |desk| LATER.iter().any(|it| desk.shows(it)));
        lesson = LATER.into_iter().find(|it| ada.shows(it)).unwrap();
        if lesson != LAST {
            ada.click("Ready");
        }
    }
    ada.click("Finish the guide");
    ada.see_no(LAST);
}
