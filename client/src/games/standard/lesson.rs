//! The lesson: moves, support, a deal, builds, a convoy and a retreat.

use crate::games::course::Task::{Accept, Finish, Order, Ready};
use crate::games::course::{Course, Lesson, lesson};

pub(super) const COURSE: Course =
    Course { seat: "France", players: 7, options: &[], seed: 0, prelude: &[], lessons: LESSONS };

#[rustfmt::skip]
const LESSONS: &[Lesson] = &[
    lesson(Order("A par - bur"), "You are France. Move an army",
        "The dots are supply centres, and 18 of them win. Your units are the ringed ones. Click \
         the army in Paris, then Burgundy, just east of it."),
    lesson(Order("A mar S A par - bur"), "Support that move",
        "Germany wants Burgundy too, and equal forces bounce. Support makes it two against one: \
         click the army in Marseilles, then Support, then the army in Paris."),
    lesson(Order("F bre - mao"), "Put to sea",
        "Fleets move by sea and along coasts. Click the fleet in Brest, then the Mid-Atlantic \
         Ocean, west of it."),
    lesson(Ready(&[
        ("Germany", "A mun - bur; F kie - hol; A ber - kie"),
        ("England", "F lon - nth; F edi - nwg"),
    ]), "Everyone moves at once",
        "All seven powers order in secret, and nothing happens until all are done. Press Ready."),
    lesson(Accept("England", ["nth", "bur", "bel"]), "Make a deal",
        "You won Burgundy. Nobody wins alone, and England offers to support you into Belgium. \
         Nothing enforces a deal. Open Deals, and press Accept."),
    lesson(Order("A bur - bel"), "Take England at its word",
        "The deal is drawn on the map. Click the army in Burgundy, then Belgium."),
    lesson(Order("A mar - spa"), "Take a centre",
        "A centre is yours if you stand on it after the fall. Click the army in Marseilles, \
         then Spain. A unit with no order, like your fleet, holds."),
    lesson(Ready(&[
        ("Germany", "F hol - bel; A kie - ruh; A mun - bur"),
        ("England", "F nth S A bur - bel; F nwg - nwy"),
    ]), "Will England keep its word?",
        "Press Ready to find out."),
    lesson(Order("A bre B"), "Build",
        "It did, and you have five centres. Each can keep a unit, and new ones start in empty \
         home centres. Click Brest, then Build army."),
    lesson(Order("A par B"), "And another",
        "Germany has slipped into Burgundy behind you. Click Paris, then Build army."),
    lesson(Ready(&[]), "End the year",
        "Press Ready."),
    lesson(Order("A bre - por via convoy"), "Go by sea",
        "A fleet at sea can carry an army. Click the army in Brest, then Portugal."),
    lesson(Order("F mao C A bre - por"), "Order the convoy",
        "The fleet needs its order too. Click it, then Convoy, then the army in Brest."),
    lesson(Ready(&[("Germany", "A ruh - bel; F hol S A ruh - bel; A bur S A ruh - bel")]), "Germany is massing",
        "Three German units border Belgium, and you have no deal with Germany. Press Ready."),
    lesson(Order("A bel R pic"), "Retreat",
        "Three against one dislodged your army, now edged in red. Click it, then Picardy. With \
         no order it would be disbanded."),
    lesson(Ready(&[]), "Fall back",
        "Press Ready."),
    lesson(Finish, "That is Diplomacy",
        "Move, support, convoy, build, and above all talk. The other five games add the bomb."),
];
