//! The lesson: goes, dice, and a nuke out of turn.

use crate::games::course::Task::{Act, Finish, Ready};
use crate::games::course::{Course, Lesson, lesson};

pub(super) const COURSE: Course = Course {
    seat: "France",
    players: 7,
    options: &[],
    // Germany goes before France, and loses the first roll.
    seed: 34,
    prelude: &[&[("Germany", "A mun - bur")]],
    lessons: LESSONS,
};

#[rustfmt::skip]
const LESSONS: &[Lesson] = &[
    lesson(Act("F bre - mao", &[]), "One at a time",
        "You are France, and it is your go. Nothing is sealed here: each unit acts once a \
         season, at once. Click the fleet in Brest, then the Mid-Atlantic Ocean."),
    lesson(Act("A par - bur with mar", &[("Germany", "A bur R mun")]), "Attack with dice",
        "Germany is in Burgundy. You roll a die, and one more for each supporter; the highest \
         wins. Click Paris, Burgundy, then Marseilles, and press Attack."),
    lesson(Ready(&[("Germany", "A mun - bur")]), "End your go",
        "You won, and all your units are used. Press End my go."),
    lesson(Act("nuke mun", &[]), "Fire at any time",
        "Germany attacks back, and the dice wait for anyone with a nuke. Press Nuke, click \
         Munich, and confirm the strike."),
    lesson(Finish, "The attack is off",
        "Munich is contaminated until two units die cleaning it. You have one nuke left, and so \
         has the threat of it. Eighteen centres win."),
];
