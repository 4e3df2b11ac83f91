//! The settings dialog.

use egui::{Key, Modifiers, Theme, ThemePreference};

use super::desk::Desk;

#[test]
fn settings_take_effect_at_once_and_are_remembered() {
    let mut ada = Desk::new("Ada");
    for control in ["Settings", "Light", "Reduced motion: Yes", "Scale", "90%", "Close"] {
        ada.click(control);
    }
    let chosen = |desk: &Desk| {
        let ctx = &desk.harness.ctx;
        ctx.theme() == Theme::Light && brink::theme::reduced_motion(ctx) && ctx.zoom_factor() == 0.9
    };
    ada.until("the settings", chosen);
    let mut ada = ada.restart();
    ada.until("the same settings", chosen);

    ada.harness.key_press_modifiers(Modifiers::COMMAND, Key::Num0);
    ada.until("the usual scale", |desk| desk.harness.ctx.zoom_factor() == 1.0);
    ada.harness.key_press_modifiers(Modifiers::COMMAND, Key::Comma);
    ada.click("As the system");
    ada.step();
    assert_eq!(ada.harness.ctx.options(|it| it.theme_preference), ThemePreference::System);
}

#[test]
fn a_scale_too_large_for_the_window_waits_for_a_larger_one() {
    let mut ada = Desk::new("Ada");
    for control in ["Settings", "Scale", "150%"] {
        ada.click(control);
    }
    ada.see("This window fits 100%");
    assert_eq!(ada.harness.ctx.zoom_factor(), 1.0);
    ada.harness.set_size([1536.0, 960.0].into());
    ada.until("the chosen scale", |desk| desk.harness.ctx.zoom_factor() == 1.5);
}
