//! The lesson: favours buy votes, and votes win.

use crate::games::course::Task::{Finish, Order, Ready};
use crate::games::course::{Course, Lesson, lesson};

pub(super) const COURSE: Course = Course {
    seat: "France",
    players: 42,
    options: &["first_vote_year=2010", "hidden_units=false"],
    seed: 0,
    prelude: &[],
    lessons: LESSONS,
};

#[rustfmt::skip]
const LESSONS: &[Lesson] = &[
    lesson(Order("W prs B"), "Build a wing",
        "You are France, and every nation starts with centres and no units. Wings fly over land \
         and sea. Click Paris, then Build wing."),
    lesson(Order("nominate cub fra ken"), "Name a coalition",
        "Nobody wins by conquest: three nations win together, by a vote. Small ones need fewer \
         votes. Open UN, choose Cuba and Kenya, and press Nominate."),
    lesson(Ready(&[("Russia", "nominate chn rus usa")]), "End the winter",
        "Your other builds become armies. Press Ready."),
    lesson(Order("give tech to cub"), "Do a favour",
        "Votes are won with support, credits and nuclear technology. Open Nation, and under \
         Give to choose Cuba."),
    lesson(Order("vote yes cub fra ken"), "Vote",
        "Each nation has a vote for every star that it holds, and may back several coalitions. \
         Open UN, and press Yes for yours."),
    lesson(Ready(&[
        ("Cuba", "accept tech from fra"),
        ("*", "vote yes cub fra ken"),
        ("Russia", "vote no cub fra ken; vote yes chn rus usa"),
        ("China", "vote no cub fra ken; vote yes chn rus usa"),
    ]), "The world decides",
        "Press Ready."),
    lesson(Finish, "A new world order",
        "The UN tab shows who voted for whom. In a real game the first vote is years away, and \
         nukes, terrorists and pirates decide who is left to cast it."),
];
