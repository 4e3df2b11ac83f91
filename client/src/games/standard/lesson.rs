//! The guided first game: one year as France.

use brink_protocol::SeatId;

use crate::games::listing::{Course, Lesson};

pub(super) const COURSE: Course =
    Course { seat: SeatId(2), lessons: LESSONS, retreat: (&["S1901R", "F1901R"], RETREAT) };

const LESSONS: &[Lesson] = &[
    Lesson {
        phase: "S1901M",
        order: Some("A par - bur"),
        title: "You are France. Move an army",
        text: "The dots are supply centres, and 18 of them win. Your units are the ringed ones. \
               Click the army in Paris, then Burgundy, just east of it.",
    },
    Lesson {
        phase: "S1901M",
        order: Some("A mar S A par - bur"),
        title: "Support that move",
        text: "Germany may want Burgundy too, and equal forces bounce. Support makes it two \
               against one: click the army in Marseilles, then Support, then the army in \
               Paris.",
    },
    Lesson {
        phase: "S1901M",
        order: Some("F bre - mao"),
        title: "Put to sea",
        text: "Fleets move by sea and along coasts. Drag the fleet in Brest to the Mid-Atlantic \
               Ocean, west of it.",
    },
    Lesson {
        phase: "S1901M",
        order: None,
        title: "Everyone moves at once",
        text: "All seven powers order in secret, and nothing happens until all are done. You can \
               still change your mind. Press Ready, at the bottom right.",
    },
    Lesson {
        phase: "F1901M",
        order: Some("A mar - spa"),
        title: "Take a centre",
        text: "The arrows show what everyone did, and Report says why any order failed. A centre \
               is yours if you stand on it after the fall. Move the army in Marseilles to Spain.",
    },
    Lesson {
        phase: "F1901M",
        order: Some("F mao - por"),
        title: "And another",
        text: "Portugal is free too. Click your fleet, then Portugal; or press T, type \
               F mao - por and press Enter.",
    },
    Lesson {
        phase: "F1901M",
        order: None,
        title: "Your own choice",
        text: "Burgundy could try for Belgium, or fall back to guard Marseilles. A unit with no \
               order holds. Decide, then press Ready.",
    },
    Lesson {
        phase: "W1901A",
        order: None,
        title: "Build",
        text: "You may have one unit for each centre. New ones start in empty home centres: \
               click a lit one and choose the kind of unit. Then press Ready.",
    },
    Lesson {
        phase: "S1902M",
        order: None,
        title: "That is a whole year",
        text: "Move, support, take centres, build: play on from here. The line under your power's \
               name always says what you can do now. Nobody wins alone, so against people, talk.",
    },
];

const RETREAT: Lesson = Lesson {
    phase: "",
    order: None,
    title: "Retreat",
    text: "A stronger force dislodged your unit, now edged in red. Click it and a lit province, or \
           it is disbanded. Then press Ready.",
};
