//! Each game's panel. This is the one place in the client that lists the games.

mod cities;
mod form;
pub(crate) mod incoming;
mod mad;
mod nd1;
mod nwo;
mod panel;
mod risk;
mod standard;
mod standings;
pub(crate) mod strikes;

pub use panel::{Ask, GamePanel, Situation};
pub use standings::{Standing, Standings};

type NewPanel = fn() -> Box<dyn GamePanel>;

const PANELS: &[(&str, NewPanel)] = &[
    // One line a game.
    ("standard", new::<standard::Standard>),
    ("mad", new::<mad::Mad>),
    ("nd1", new::<nd1::Nd1>),
    ("nuclear-risk", new::<risk::Risk>),
    ("cities", new::<cities::Cities>),
    ("nwo", new::<nwo::NewWorldOrder>),
];

fn new<P: GamePanel + Default + 'static>() -> Box<dyn GamePanel> {
    Box::<P>::default()
}

/// A fresh panel for a game, or `None` if this build cannot show it.
pub fn panel(game: &str) -> Option<Box<dyn GamePanel>> {
    PANELS.iter().find(|(id, _)| *id == game).map(|(_, new)| new())
}
