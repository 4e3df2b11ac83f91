//! The shapes of the maps' provinces.

/// `of(id)` gives a map's outlines. A browser fetches a large map's when they are first asked for,
/// gives `None` meanwhile, and repaints when they have come.
pub(crate) use super::this::outlines::of;
