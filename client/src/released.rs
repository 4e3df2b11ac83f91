//! The public paths of items that live elsewhere. The unit tests' build leaves this file out, so
//! the crate's own code cannot come to rely on it.

pub(crate) mod root {
    pub use crate::games::presets::Preset;
    pub use crate::games::presets_of as presets;
    pub use crate::screens::table::calendar::calendar;
    pub use crate::ui::theme;
}

pub(crate) mod board {
    pub use crate::model::{Icon, Ink, Look, Scene, Stance, Token};
}

pub(crate) mod games {
    pub use crate::model::{Ask, GamePanel, Situation, Standing, Standings};
}

pub(crate) mod play {
    pub use crate::model::{PlayCommand, PlayModel, SideTab};
}
