//! The desktop's notifications.

use crate::platform::NAME;

/// The identifier in `deploy/packages/packager.json`.
#[cfg(any(windows, target_os = "macos"))]
const ID: &str = "org.brinkmanship.brink";

#[cfg(any(windows, target_os = "macos"))]
#[derive(Default)]
pub(super) struct Notifier {
    introduced: bool,
}

#[cfg(any(windows, target_os = "macos"))]
impl Notifier {
    pub fn show(&mut self, title: &str, body: &str) -> anyhow::Result<()> {
        if !std::mem::replace(&mut self.introduced, true) {
            introduce()?;
        }
        let mut notification = notify_rust::Notification::new();
        #[cfg(windows)]
        notification.app_id(ID);
        notification.appname(NAME).summary(title).body(body).show()?;
        Ok(())
    }
}

/// Windows shows a toast only from a name that it knows, and a program from a zip has no installer.
#[cfg(windows)]
fn introduce() -> anyhow::Result<()> {
    let key = format!(r"Software\Classes\AppUserModelId\{ID}");
    Ok(windows_registry::CURRENT_USER.create(key)?.set_string("DisplayName", NAME)?)
}

/// Otherwise macOS asks the player which application is meant. Outside its bundle this fails, and
/// the library's own choice stands.
#[cfg(target_os = "macos")]
fn introduce() -> anyhow::Result<()> {
    notify_rust::set_application(ID).ok();
    Ok(())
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
