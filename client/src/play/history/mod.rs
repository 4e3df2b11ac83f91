//! What has happened: reports, their playing out on the map, and the chart.

pub(super) mod chart;
mod notation;
pub(super) mod playback;
pub(super) mod report;
