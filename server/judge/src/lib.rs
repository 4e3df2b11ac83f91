//! Diplomacy adjudication: moves, retreats and adjustments, on any map.
//!
//! Start from a [`Position`]: the units, the rulebook, and whatever a game has closed, frozen or
//! struck. It checks one order, lists the legal ones, and resolves a phase into a [`Verdict`] for
//! every order. [`read_order`] and [`Words`] read what people type.
//!
//! This crate knows no game by name and no secret, keeps no calendar and does no I/O.
//!
//! ```
//! use brink_judge::{Outcome, Piece, Position};
//! use brink_maps::PowerId;
//!
//! let (france, germany) = (PowerId::of("fra"), PowerId::of("ger"));
//! let pieces = [Piece::new(france, "A par".parse()?), Piece::new(germany, "A mun".parse()?)];
//! let orders = [(france, "A par - bur".parse()?), (germany, "A mun - bur".parse()?)];
//! let moves = Position::new(brink_maps::europe(), &pieces).resolve_moves(&orders);
//! assert!(matches!(moves.verdicts[0].outcome, Outcome::Bounced { .. }));
//! # Ok::<(), brink_maps::NotationError>(())
//! ```

mod adjustments;
mod illegal;
mod moves;
mod order;
mod outcome;
mod position;
mod retreats;
mod routes;
mod rulebook;
mod typed;

pub use adjustments::{Allowance, BuildSites};
pub use illegal::Illegal;
pub use moves::Moves;
pub use order::Order;
pub use outcome::{Outcome, Resolution, Verdict};
pub use position::{Piece, Position};
pub use retreats::Dislodged;
pub use rulebook::{AdjacentConvoy, ConvoyDisruption, ConvoyParadox, Rulebook};
pub use typed::{ParseError, Pasted, Readings, Words, order_lines, own_lines, pasted, read_order};
