//! Whole tables on a fake clock.

mod leak;
#[allow(dead_code)]
mod rig;
