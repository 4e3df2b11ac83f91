//! All that differs between a desktop and a browser. Each file here is the interface to one
//! service, and says what the platform's own folder must give it. The profile's storage differs
//! too, behind `brink_remote::ProfileFolder`, and the time of day is the server's, from `Remote`.

pub(crate) mod address;
pub(crate) mod alerts;
pub(crate) mod files;
pub(crate) mod hosting;
pub(crate) mod outlines;
pub(crate) mod work;

#[cfg(any(feature = "sound", not(target_os = "linux")))]
mod tones;

#[cfg(not(target_arch = "wasm32"))]
pub(crate) mod desktop;
#[cfg(not(target_arch = "wasm32"))]
use desktop as this;

#[cfg(target_arch = "wasm32")]
pub(crate) mod web;
#[cfg(target_arch = "wasm32")]
use web as this;

pub(crate) const NAME: &str = "Brinkmanship";
