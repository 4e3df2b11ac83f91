//! Each game's view.

pub mod board;
pub mod cities;
pub mod mad;
pub mod nd1;
pub mod nwo;
pub mod risk;

/// Makes types views. Nothing outside this crate can.
macro_rules! views {
    ($($view:ty),* $(,)?) => {$(
        impl crate::payload::sealed::Sealed for $view {}
        impl crate::View for $view {}
    )*};
}
use views;
