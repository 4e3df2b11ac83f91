//! The desktop's notifications.

use crate::platform::NAME;

#[cfg(any(windows, target_os = "macos"))]
#[derive(Default)]
pub(super) struct Notifier {}

#[cfg(any(windows, target_os = "macos"))]
impl Notifier {
    pub fn show(&mut self, title: &str, body: &str) -> anyhow::Result<()> {
        notify_rust::Notification::new().appname(NAME).summary(title).body(body).show()?;
        Ok(())
    }
}

/// Speaks to the session bus through the zbus that accessibility already brings in.
#[cfg(not(any(windows, target_os = "macos")))]
#[derive(Default)]
pub(super) struct Notifier {
    /// Kept open, since some desktops withdraw the notifications of a sender that has left.
    bus: Option<zbus::Connection>,
}

#[cfg(not(any(windows, target_os = "macos")))]
impl Notifier {
    pub fn show(&mut self, title: &str, body: &str) -> anyhow::Result<()> {
        const SERVICE: Option<&str> = Some("org.freedesktop.Notifications");
        const PATH: &str = "/org/freedesktop/Notifications";
        // A body is markup, and what a player wrote must stay text.
        let body = body.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        let (replaces, icon, actions, usual_time) = (0_u32, "", Vec::<&str>::new(), -1_i32);
        let hints = std::collections::HashMap::<&str, zbus::zvariant::Value>::new();
        let arguments = (NAME, replaces, icon, title, body, actions, hints, usual_time);
        tokio::runtime::Builder::new_current_thread().build()?.block_on(async {
            let bus = match self.bus.take() {
                Some(bus) => bus,
                None => zbus::Connection::session().await?,
            };
            bus.call_method(SERVICE, PATH, SERVICE, "Notify", &arguments).await?;
            self.bus = Some(bus);
            Ok(())
        })
    }
}
