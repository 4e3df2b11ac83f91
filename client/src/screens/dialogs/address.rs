//! The dialog in which a host picks the address for their link, and has the router opened.

use std::net::IpAddr;

use brink_protocol::Link;
use egui::Ui;

use crate::model::{Command, readdress, setting};
use crate::platform::hosting::{Hosting, Port, Reach};
use crate::ui::{layout, theme};

/// `shared` is the link as it stands. False once the dialog should close.
pub(super) fn show(
    ui: &mut Ui,
    hosting: &dyn Hosting,
    shared: &Link,
    typed: &mut String,
    commands: &mut Vec<Command>,
) -> bool {
    let typed_one = layout::long_part(ui, "addresses", 170.0, |ui| {
        let mut offer = |ui: &mut Ui, address: &str, about: &str, remember: bool| {
            let chosen = readdress(hosting.link(), address).is_ok_and(|link| link == *shared);
            if layout::choice(ui, address, about, chosen, 0.0).clicked() {
                commands
                    .push(Command::Setting(setting::ADDRESS, remember.then(|| address.to_owned())));
            }
        };
        // The router's address can change, so the link follows it instead of remembering it.
        if let Port::Open(outside) = hosting.port() {
            offer(ui, &outside.to_string(), "Anyone, through your router", false);
        }
        let own = hosting.addresses();
        let alone = own.iter().all(|&(_, reach)| reach == Reach::ThisComputer);
        for &(address, reach) in own.iter().filter(|it| alone || it.1 != Reach::ThisComputer) {
            offer(ui, &address.to_string(), audience(address, reach), true);
        }
        if alone {
            layout::problem(ui, "no other computer can reach this one. Join a network first.");
        } else if own.iter().all(|&(_, reach)| reach != Reach::Internet) {
            router(ui, hosting, commands);
        }
        another(ui, hosting.link(), typed, commands)
    });
    ui.label(theme::caption(ui, format!("Your link names {}.", shared.authority())));
    !layout::buttons(ui, |ui| ui.button("Done").clicked()) && !typed_one
}

fn audience(address: IpAddr, reach: Reach) -> &'static str {
    match reach {
        Reach::Internet => "Anyone",
        Reach::InternetV6 => "Friends who have IPv6, if your router's firewall lets them in",
        Reach::Network if address.is_ipv6() => "Friends on your own network or VPN, over IPv6",
        Reach::Network => "Friends on your own network",
        Reach::Vpn => "Friends on your VPN",
        Reach::ThisComputer => "Only this computer",
    }
}

fn router(ui: &mut Ui, hosting: &dyn Hosting, commands: &mut Vec<Command>) {
    let (port, number) = (hosting.port(), hosting.link().port);
    theme::section(ui, "Friends elsewhere");
    match &port {
        Port::Closed => drop(ui.label(format!(
            "Your router must pass port {number} on to this computer. Most will if asked (by UPnP \
             or NAT-PMP). It closes again when you stop hosting."
        ))),
        Port::Asking => drop(ui.label("Asking your router…")),
        Port::Open(_) => {
            let words = "The port is open until you stop hosting. If friends still cannot join, \
                         allow Brinkmanship in this computer's firewall.";
            theme::notice(ui, words, theme::palette(ui).success);
        }
        Port::Failed { reason, can_be_done_by_hand } => {
            layout::problem(ui, &format!("{reason}."));
            let own = hosting.addresses().iter().find(|(address, _)| address.is_ipv4());
            if let Some((own, _)) = own.filter(|_| *can_be_done_by_hand) {
                ui.label(format!(
                    "By hand: in the router's settings, forward port {number} (TCP, and UDP if \
                     you can) to {own}. Then write the router's public address below."
                ));
            }
        }
    }
    let (button, open) = match port {
        Port::Closed => (theme::primary_button(ui, "Open the router's port"), true),
        Port::Failed { .. } => (egui::Button::new("Ask again"), true),
        Port::Open(_) => (egui::Button::new("Close the port"), false),
        Port::Asking => return,
    };
    if ui.add(button).clicked() {
        commands.push(Command::RouterPort { open });
    }
}

/// True if the player has chosen the address that they typed.
fn another(ui: &mut Ui, link: &Link, typed: &mut String, commands: &mut Vec<Command>) -> bool {
    theme::section(ui, "Another address");
    let address = typed.trim().to_owned();
    let problem = readdress(link, &address).err();
    let row = ui.horizontal(|ui| {
        let width = layout::room_beside(ui, "Use this address");
        let field = layout::field(typed, "A name or an address", width);
        let field = ui.add(field).accessible_name("Address");
        let button = ui.add_enabled(problem.is_none(), egui::Button::new("Use this address"));
        problem.is_none() && (button.clicked() || layout::entered(&field))
    });
    if let Some(problem) = problem.filter(|_| !address.is_empty()) {
        layout::problem(ui, &problem);
    }
    commands.extend(row.inner.then_some(Command::Setting(setting::ADDRESS, Some(address))));
    row.inner
}
