//! A window in which nothing happens.

use super::desk::Desk;

/// Whether every wish for another pass came from the clock, and how many there were.
fn only_the_clock(desk: &Desk) -> Option<usize> {
    let mut causes = desk.harness.ctx.repaint_causes();
    // The warning of a near deadline asks for one pass, minutes away.
    causes.retain(|cause| !cause.file.ends_with("watch.rs"));
    causes.iter().all(|cause| cause.file.ends_with("clock.rs")).then_some(causes.len())
}

#[test]
fn an_idle_window_repaints_only_for_its_clock() {
    let mut solo = Desk::new("Ada");
    ["Play now", "Start"].into_iter().for_each(|button| solo.click(button));
    solo.see("No clock");
    solo.until("no repaint", |desk| only_the_clock(desk) == Some(0));

    let mut host = Desk::new("Ada");
    let buttons = ["Host for friends", "Only this network", "Create table", "Start the game"];
    buttons.into_iter().for_each(|button| host.click(button));
    host.see("Spring 1901 moves");
    host.until("the clock alone", |desk| only_the_clock(desk) == Some(1));
}
