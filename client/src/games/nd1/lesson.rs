//! The lesson: credits buy a missile, which clears the way for an army.

use crate::games::course::Task::{Finish, Order, Ready};
use crate::games::course::{Course, Lesson, lesson};

pub(super) const COURSE: Course = Course {
    seat: "France",
    players: 7,
    options: &[],
    seed: 0,
    prelude: &[&[], &[("France", "A mar - spa; F bre - mao; A par - bur")]],
    lessons: LESSONS,
};

#[rustfmt::skip]
const LESSONS: &[Lesson] = &[
    lesson(Order("F mao - por"), "Centres pay",
        "You are France. Each centre earns a credit a year, and your capital one more. You have \
         Spain in hand: click your fleet, then Portugal."),
    lesson(Ready(&[]), "Collect",
        "Press Ready. Income is paid after the fall."),
    lesson(Order("NM par B"), "Buy a missile",
        "You earned six credits. Three keep your units, and a missile costs the other three. \
         Click Paris, then Build missile."),
    lesson(Ready(&[("Italy", "lend 1 france")]), "Money talks",
        "Powers can lend each other credits, and Italy would like to see Germany hurt. Press \
         Ready."),
    lesson(Order("NM par - mun"), "Clear the way",
        "A missile destroys whatever stands in its target, at any range. Click Paris, then \
         Fire missile, then Munich, and confirm the strike."),
    lesson(Ready(&[]), "Stay out of it",
        "It would destroy a newcomer too, so your army waits in Burgundy. Press Ready."),
    lesson(Order("A bur - mun"), "Walk in",
        "Munich is empty and neutral, with no lasting damage. Click the army in Burgundy, then \
         Munich."),
    lesson(Ready(&[]), "Take it",
        "Press Ready."),
    lesson(Finish, "War as a budget",
        "Three credits bought a centre that pays every year. Missiles take no room and can be \
         given away, and whoever takes a centre takes the missiles in it."),
];
