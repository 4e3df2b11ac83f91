//! The lesson: a missile deters, and what happens when it does not.

use crate::games::course::Task::{Finish, Order, Ready};
use crate::games::course::{Course, Lesson, lesson};

pub(super) const COURSE: Course = Course {
    seat: "France",
    players: 7,
    options: &[],
    seed: 0,
    prelude: &[&[("France", "A mar - spa; A par - bur"), ("Germany", "F kie - hol")], &[]],
    lessons: LESSONS,
};

#[rustfmt::skip]
const LESSONS: &[Lesson] = &[
    lesson(Order("M gas B"), "Build a missile",
        "You are France, and Spain has earned you a build. A missile can stand in any empty \
         home province. Click Gascony, then Build missile."),
    lesson(Ready(&[("Germany", "M kie B")]), "Everyone will see it",
        "A missile is public, and cannot move. Press Ready."),
    lesson(Ready(&[("Germany", "A mun - ruh; A ber - mun")]), "Hold your fire",
        "Germany has one too. Neither can be stopped, and both would land, so the threat is \
         worth more than the strike. Give no orders, and press Ready."),
    lesson(Order("A bur - bel"), "Step out of the way",
        "Germany is aiming at your army in Burgundy. Moves resolve before missiles land, so a \
         unit that leaves escapes. Click the army, then Belgium."),
    lesson(Order("M gas ! mun"), "Fire back",
        "Click your missile, then Fire, then Munich, and confirm the strike."),
    lesson(Ready(&[("Germany", "M kie ! bur")]), "Mutual destruction",
        "Targets are secret until the phase resolves. Press Ready."),
    lesson(Finish, "Nobody has won",
        "Munich and Burgundy are wasteland for good, and fallout freezes their neighbours for a \
         season. With fewer centres left, fewer are needed to win: more than half."),
];
