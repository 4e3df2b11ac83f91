//! Plays the alerts' sounds, in a build that has them.

pub(super) const BUILT_IN: bool = cfg!(any(feature = "sound", not(target_os = "linux")));

#[cfg(any(feature = "sound", not(target_os = "linux")))]
pub(super) use device::play;

#[cfg(not(any(feature = "sound", not(target_os = "linux"))))]
pub(super) fn play(_: crate::platform::alerts::Cause) -> anyhow::Result<()> {
    anyhow::bail!("this build has no sound")
}

#[cfg(any(feature = "sound", not(target_os = "linux")))]
mod device {

    use std::num::NonZero;
    use std::time::Duration;

    use rodio::DeviceSinkBuilder;
    use rodio::buffer::SamplesBuffer;

    use crate::platform::alerts::Cause;
    use crate::platform::tones::{RATE, samples};

    /// Seconds for the device to play what it has taken.
    const DRAIN: f32 = 0.3;

    /// The device is open only while it sounds, so an idle client leaves it asleep, and
    /// headphones plugged in since the last alert are used.
    pub fn play(cause: Cause) -> anyhow::Result<()> {
        let samples = samples(cause);
        let seconds = samples.len() as f32 / RATE.get() as f32;
        let mut device = DeviceSinkBuilder::open_default_sink()?;
        device.log_on_drop(false);
        device.mixer().add(SamplesBuffer::new(NonZero::<u16>::MIN, RATE, samples));
        std::thread::sleep(Duration::from_secs_f32(seconds + DRAIN));
        Ok(())
    }
}
