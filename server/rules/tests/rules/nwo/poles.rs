//! Two fleets that must leave one pole.

use brink_rules::Rules;
use brink_rules::nwo::Nwo;
use serde_json::json;

use super::{Play, at};

/// South Africa has driven the United Kingdom from the South Pole in the fall.
fn contested() -> Play {
    let mut game = at("S2012M", "gbr: F fal, owns fal; zaf: F agu, F bou");
    game.play("gbr: F fal - spo").play("zaf: F agu - spo, F bou S F agu - spo");
    assert_eq!(game.view().board.dislodged.len(), 2);
    game
}

#[test]
fn ruling_6_the_winner_and_the_loser_at_a_pole_each_take_their_own_retreat() {
    for orders in ["gbr: F spo R fal; zaf: F spo R agu", "gbr: F spo R fal", "zaf: F spo R agu", ""]
    {
        contested().play(orders).shows("gbr: F fal; zaf: F agu, F bou");
    }
}

#[test]
fn ruling_6_one_of_two_fleets_at_a_pole_disbands_alone() {
    contested().play("gbr: F spo D").shows("gbr: -; zaf: F agu, F bou");
    contested().play("zaf: F spo D").shows("gbr: F fal; zaf: F bou");
    contested().play("gbr: F spo D; zaf: F spo D").shows("gbr: -; zaf: F bou");
}

#[test]
fn a_state_stored_with_two_fleets_in_one_province_plays_on() {
    for phase in ["W2012A", "S2013M"] {
        let mut stored = at(phase, "gbr: F fal, owns fal; zaf: F bou").position.to_json();
        stored["pieces"].as_array_mut().unwrap().push(json!({"owner": "zaf", "unit": "F fal"}));
        let mut game = Play::from(Nwo.load(&stored).unwrap());
        assert_eq!(game.position.invariants(), Ok(()));
        game.shows("gbr: F fal; zaf: F bou, F ars");
        game.until("S2013M").play("zaf: F ars - fal; gbr: F fal H").until("S2014M");
    }
}
