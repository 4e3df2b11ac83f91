//! The lesson: hidden defences, and a stockpile that overwhelms them.

use crate::games::course::Task::{Finish, Order, Ready};
use crate::games::course::{Course, Lesson, lesson};

pub(super) const COURSE: Course = Course {
    seat: "Avaria",
    players: 2,
    options: &["cities=2"],
    seed: 0,
    prelude: &[],
    lessons: LESSONS,
};

#[rustfmt::skip]
const LESSONS: &[Lesson] = &[
    lesson(Order("capital Alder"), "Hide your capital",
        "You are Avaria. Each city gives one build a turn, and your secret capital one more. \
         Click Alder to make it the capital."),
    lesson(Order("defend Alder 1"), "Defend it",
        "Each defence stops one nuke, and your rival cannot see where they are. Click Alder \
         again to defend it once."),
    lesson(Order("fire 2 at Basalt"), "Take aim",
        "One nuke more than its defences destroys a city. Aim at Basalt twice, to spend your \
         other two builds."),
    lesson(Ready(&[
        ("Borovia", "capital Beacon; defend Basalt 1; defend Beacon 1; fire 1 at Alder"),
    ]), "Both fire at once",
        "Press Ready."),
    lesson(Order("build 3 nukes"), "Save up",
        "Alder held and Basalt fell. Borovia will now dig in at Beacon, where small strikes \
         would be wasted. Press Stockpile a nuke three times."),
    lesson(Ready(&[("Borovia", "defend Beacon 2")]), "A quiet turn",
        "Borovia cannot tell a stockpile from a wall. Press Ready."),
    lesson(Order("fire 6 at Beacon"), "Count, and strike",
        "Borovia has had seven builds, and you saw it spend two. So Beacon has at most five \
         defences. Aim at it six times."),
    lesson(Ready(&[("Borovia", "defend Beacon 2")]), "Everything you have",
        "Press Ready."),
    lesson(Finish, "The last nation standing",
        "With more players, whoever fires is undefended against the rest. Agree on a joint \
         target under Deals, and see who keeps their word."),
];
