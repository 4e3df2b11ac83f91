//! The script of a game's lesson. Every rival's order is in it, so it always goes the same way.

/// A seat's name, or `*` for every rival, and its orders between semicolons.
pub(crate) type Cue = (&'static str, &'static str);

pub(crate) struct Course {
    pub seat: &'static str,
    pub players: u8,
    /// `KEY=VALUE` pairs.
    pub options: &'static [&'static str],
    pub seed: u64,
    /// What is played before the lesson opens, a phase at a time.
    pub prelude: &'static [&'static [Cue]],
    /// The last has [`Task::Finish`].
    pub lessons: &'static [Lesson],
}

pub(crate) struct Lesson {
    pub task: Task,
    pub title: &'static str,
    pub text: &'static str,
}

pub(crate) enum Task {
    /// To put this order in the draft.
    Order(&'static str),
    /// To accept a seat's offer: that its unit in the first province supports a move from the
    /// second to the third.
    Accept(&'static str, [&'static str; 3]),
    /// To say ready, which is followed by these orders.
    Ready(&'static [Cue]),
    /// To give an order that acts at once, which is followed by these.
    Act(&'static str, &'static [Cue]),
    Finish,
}

pub(super) const fn lesson(task: Task, title: &'static str, text: &'static str) -> Lesson {
    Lesson { task, title, text }
}
