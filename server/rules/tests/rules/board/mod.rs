//! The games of sealed orders on the standard board.

mod cases;
mod fog;
mod mad;
mod nd1;
mod script;
mod standard;
