//! The dialog that asks a host where their friends are. Nothing contacts a relay before it has.

use brink_protocol::Relay;
use brink_remote::ProfileFolder;
use egui::{CollapsingHeader, Ui};

use crate::model::{Command, Dialog, HostForm, setting};
use crate::platform::hosting::{self, Guests};
use crate::ui::{layout, theme};

pub(in crate::screens) fn open(profile: &ProfileFolder) -> Command {
    let saved = |key| profile.setting(key).unwrap_or_default().to_owned();
    let (relay, join_page) = (saved(setting::RELAY), saved(setting::JOIN_PAGE));
    Command::Dialog(Dialog::Host(HostForm { relay, join_page }))
}

fn given(typed: &str) -> Option<&str> {
    Some(typed.trim()).filter(|it| !it.is_empty())
}

/// False once the dialog should close.
pub(super) fn show(ui: &mut Ui, form: &mut HostForm, commands: &mut Vec<Command>) -> bool {
    let relay = given(&form.relay).map(str::parse::<Relay>).transpose();
    let bad_page = given(&form.join_page).is_some_and(|it| hosting::join_site(Some(it)).is_none());
    let problem = match &relay {
        Err(error) => Some(error.to_string()),
        _ => bad_page.then(|| "a page's address is like https://play.example.org".to_owned()),
    };
    let whose = match &relay {
        Ok(Some(relay)) => format!("your relay, {}", relay.host()),
        _ => "a public relay run by n0, who make iroh".to_owned(),
    };
    let far = format!("No port to open. They find you through {whose}. It cannot read the game.");
    let near = "For friends on your Wi-Fi or VPN, or if you open a port. No relay is contacted.";

    let mut chosen = None;
    layout::long_part(ui, "hosting", 120.0, |ui| {
        ui.add_enabled_ui(problem.is_none(), |ui| {
            if layout::choice(ui, "Friends on the internet", &far, false, 0.0).clicked() {
                chosen = Some(Guests::Internet);
            }
        });
        if layout::choice(ui, "Only this network", near, false, 0.0).clicked() {
            chosen = Some(Guests::Network);
        }
        let open = problem.as_ref().map(|_| true);
        CollapsingHeader::new("Use your own relay or page").open(open).show(ui, |ui| {
            for (typed, name, hint) in [
                (&mut form.relay, "Relay", "https://relay.example.org"),
                (&mut form.join_page, "Page for guests in a browser", "https://play.example.org"),
            ] {
                ui.label(theme::caption(ui, name));
                ui.add(layout::field(typed, hint, f32::INFINITY)).accessible_name(name);
            }
            problem.iter().for_each(|problem| layout::problem(ui, problem));
        });
    });
    if chosen.is_some() && problem.is_none() {
        for (key, typed) in [(setting::RELAY, &form.relay), (setting::JOIN_PAGE, &form.join_page)] {
            commands.push(Command::Setting(key, given(typed).map(str::to_owned)));
        }
    }
    commands.extend(chosen.map(Command::Host));
    chosen.is_none()
}
