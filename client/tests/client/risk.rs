//! Nuclear Risk, driven by its widgets.

use brink_protocol::games::risk::{Prompt, RiskView};
use brink_protocol::{Ending, EndingKind, Payload, SeatId, Viewer};
use brink_rules::risk::{NuclearRisk, roll};
use brink_rules::{Rules, Seeds};
use egui::Role;
use egui_kittest::kittest::Queryable;

use crate::play::Player;
use crate::rehearsal::Rehearsal;
use crate::small_screen::{SIDEWAYS, UPRIGHT};

const GERMANY: SeatId = SeatId(3);
const ITALY: SeatId = SeatId(4);

fn view(table: &Rehearsal) -> RiskView {
    (*table.position.view(Viewer::Seat(table.seat)).open::<RiskView>().unwrap()).clone()
}

fn act(table: &mut Rehearsal, seat: SeatId, order: &str) {
    table.advance(table.position.act(seat, order).unwrap().1);
}

fn pass_until(table: &mut Rehearsal, prompt: Prompt) {
    while view(table).prompt != prompt {
        table.resolve(&[]);
    }
}

/// Italy's go in the fall, with a German army in Tyrolia and these rolls to come.
fn fall(seat: &str, rolls: &[u8]) -> Rehearsal {
    let mut table = Rehearsal::new("nuclear-risk", &[], seat);
    let fits = |seed: &[u8; 32]| (0..).zip(rolls).all(|(n, &pips)| roll(seed, n) == pips);
    let seed = (0..).map(|number| Seeds::from_number(number).dice).find(fits).unwrap();
    let mut state = table.position.to_json();
    state["cup"]["seed"] = seed.map(|byte| format!("{byte:02x}")).concat().into();
    table.position = NuclearRisk.load(&state).unwrap();
    pass_until(&mut table, Prompt::Go(GERMANY));
    act(&mut table, GERMANY, "A mun - tyr");
    while table.frame().phase != "F1901M" {
        table.resolve(&[]);
    }
    pass_until(&mut table, Prompt::Go(ITALY));
    table
}

fn after(mut table: Rehearsal, seat: SeatId, order: &str) -> Player {
    act(&mut table, seat, order);
    Player::at(table)
}

fn wait(player: &mut Player) {
    player.0.state_mut().resolve(&[]);
    player.0.run_steps(3);
}

#[test]
fn a_move_happens_at_once_and_the_go_is_ended_by_its_button() {
    let mut player = Player::at(fall("Italy", &[]));
    assert!(player.sees("Your go: 3 units left") && player.sees("Italy, going now. Nukes: 2"));
    player.click("Rome, Apulia");
    assert!(
        player.sees("Italian army in Rome moves to Apulia.")
            && player.sees("Your go: 2 units left")
    );
    assert!(player.click("End go").sees("Italy, has gone"));
}

#[test]
fn an_attack_shows_its_odds_before_and_its_dice_after() {
    let mut player = Player::at(fall("Italy", &[2, 5, 4]));
    assert!(player.click("Venice, Trieste").sees("42% to win"));
    assert!(player.click("Tyrolia").sees("58% to win"));
    assert!(player.click("+ Tyrolia (ask Germany)").sees("42% to win"));
    player.click("+ Tyrolia (ask Germany), Ask and attack");
    act(player.0.state_mut(), GERMANY, "yes");
    wait(&mut player);
    assert!(
        player.sees("Italy rolls 2 and 5 against 4, and takes Trieste.") && player.sees("Taken")
    );
}

#[test]
fn a_request_for_help_is_answered_on_its_card() {
    for (button, news) in
        [("Help", "Germany agrees to help."), ("Refuse", "Germany does not help.")]
    {
        let mut player = after(fall("Germany", &[]), ITALY, "A ven - tri with tyr");
        assert!(player.sees("Italy asks for help"));
        assert!(player.click(button).sees(news));
    }
}

#[test]
fn a_nuke_is_fired_in_a_rivals_go_only_once_confirmed() {
    let mut player = after(fall("Austria", &[1]), ITALY, "A ven - tri");
    assert!(player.sees("Italy attacks you"));
    assert!(player.click("☢ Nuke, Venice").sees("There now: Italian army, Italian centre."));
    assert!(player.click("Cancel").sees("Austria, "));
    assert!(view(player.0.state()).contamination.is_empty());
    player.click("☢ Nuke, Venice, Confirm strike");
    assert!(
        player.sees("Austria nukes Venice") && player.sees("Italy's advance into Trieste is off")
    );
}

#[test]
fn aiming_outlasts_the_prompt_in_which_it_began() {
    let mut player = Player::at(fall("Austria", &[]));
    player.click("☢ Nuke");
    player.0.state_mut().turn_lags = true;
    wait(&mut player);
    player.0.state_mut().turn_lags = false;
    assert!(player.click("Burgundy, Confirm strike").sees("Austria nukes Burgundy."));
}

#[test]
fn the_defender_passes_and_then_picks_a_retreat() {
    for widget in ["Albania", "→ Albania"] {
        let mut player = after(fall("Austria", &[6, 1]), ITALY, "A ven - tri");
        assert!(player.click("Pass").sees("Retreat from Trieste"));
        assert!(player.click(widget).sees("retreats to Albania."));
    }
}

#[test]
fn a_click_that_just_misses_one_prompt_does_not_answer_the_next() {
    let mut player = after(fall("Germany", &[1, 6]), ITALY, "F nap - ion");
    act(player.0.state_mut(), ITALY, "A ven - tri with tyr");
    player.0.step();
    player.0.get_by_label("Help").click();
    player.0.run_steps(3);
    assert_eq!(view(player.0.state()).prompt, Prompt::Help(GERMANY));
    assert!(player.click("Help").sees("Germany agrees") && !player.sees("End my go"));
}

#[test]
fn mutants_are_placed_by_clicks() {
    let mut player = after(fall("Russia", &[6]), ITALY, "nuke mos");
    assert!(player.click("Livonia, Mutant fleet").sees("Mutants! Place 2 more"));
    assert!(player.click("No more").sees("Waiting for Italy to move."));
}

#[test]
fn always_pass_is_a_checkbox() {
    let mut player = Player::at(fall("Austria", &[]));
    player.pick(Role::CheckBox, "Always pass");
    assert!(view(player.0.state()).players[0].always_passes);
}

/// Plays one battle, and ends the game. `tamper` may change the view in which the dice were shown.
fn end_screen(tamper: fn(&mut RiskView)) -> Player {
    let mut table = fall("Austria", &[1, 6]);
    act(&mut table, ITALY, "A ven - tri");
    table.resolve(&[]);
    let mut shown = view(&table);
    tamper(&mut shown);
    table.frames.last_mut().unwrap().view = Payload::new("nuclear-risk", shown);
    let mut player = Player::at(table);
    let table = player.0.state_mut();
    let draw =
        Ending { kind: EndingKind::Draw, winners: vec![table.seat], reason: "Agreed.".into() };
    table.advance(table.position.end(draw));
    player.0.run_steps(3);
    player
}

#[test]
fn the_end_screen_verifies_the_dice_that_were_shown() {
    assert!(end_screen(|_| {}).sees("Dice verified: all 2 rolls"));
    assert!(
        end_screen(|view| view.dice.rolls[0] = 5)
            .sees("Roll 1 was shown as 5, but the seed gives 1")
    );
    assert!(
        end_screen(|view| view.dice.commitment[0] ^= 1)
            .sees("is not the one that the server committed to")
    );
}

#[test]
fn an_attack_is_put_together_on_a_phone() {
    for size in [UPRIGHT, SIDEWAYS] {
        let mut player = Player::at(fall("Italy", &[]));
        assert!(
            player.resize(size).activate("Venice, Trieste").check("an attack").sees("42% to win")
        );
        assert!(
            player.click("+ Tyrolia (ask Germany)").check("a supported attack").sees("58% to win")
        );
        assert!(!player.click("Ask and attack").sees("to win"));
    }
}
