//! What has happened: reports, their playing out on the map, and the chart.

pub(super) mod bulletin;
pub(super) mod chart;
mod filter;
pub(super) mod playback;
pub(super) mod report;
