//! M.A.D. Diplomacy: each rule of the source, and each ruling.

use super::script::{centres, scenarios};

scenarios! {
    rule_1_the_1971_rulebook_applies: "mad
        given units eng: A lon, F eng, F nth | fra: F bre, F mao
        play eng: A lon - bel, F eng C A lon - bel, F nth C A lon - bel | fra: F bre - eng, F mao S F bre - eng
        says A lon - bel => The convoy was broken";

    rule_2_and_ruling_1_a_missile_takes_a_build_and_cannot_move_or_be_supported: "mad
        given units fra: A par, A mar
        at W1901A
        play fra: M bur B, F bre B
        says F bre B => refused: You have no builds left
        play fra: M bur - gas, A par S M bur, A mar - bur
        says M bur - gas => refused: The missile in Burgundy cannot move
        says A par S M bur => refused: The missile in Burgundy can neither give nor receive support
        says A mar - bur => A power cannot dislodge its own unit
        play fra: M bur S A par
        says M bur S A par => refused
        then units fra: A par, A mar, M bur";

    rule_3_and_ruling_2_any_land_but_home_and_own_units: "mad
        given units fra: M par, M bre, M mar, M gas, A bel
        given centres fra: par, bre, mar, bel, spa
        play fra: M par ! pic, M bre ! bel, M mar ! nth, M gas ! swi
        says M par ! pic => refused: A missile cannot be fired at Picardy, one of your home provinces
        says M bre ! bel => refused: A missile cannot be fired at Belgium, which holds your own unit
        says M mar ! nth => refused: A missile can only be fired at land
        then wasteland swi";

    rule_4_a_strike_destroys_stayers_and_newcomers_and_the_centre: "mad
        given units fra: M par, M bre, M mar | ger: A mun, A ber, A kie | rus: A war
        play fra: M par ! mun, M bre ! ber, M mar ! gal | ger: A ber - pru | rus: A war - gal
        then units ger: A pru, A kie
        then centres ger: kie
        at F1902M
        given fallout boh
        play ger: A kie - mun
        says A kie - mun => refused: Munich is wasteland";

    rule_5_and_ruling_6_fallout_freezes_land_and_sea_for_a_season: "mad
        given units fra: M par, A pic | eng: F nth, A lon | ger: A ruh, A kie
        play fra: M par ! hol
        then fallout bel, hel, kie, nth, ruh
        play eng: F nth C A lon - nwy | ger: A ruh - mun, A kie S A ruh | fra: A pic - bel
        says F nth C A lon - nwy => refused: North Sea is frozen
        says A ruh - mun => refused: Ruhr is frozen
        says A kie S A ruh => refused: Kiel is frozen
        says A pic - bel => refused: Belgium is frozen
        then fallout";

    rule_6_a_fired_missile_frees_a_build: "mad
        given units fra: M par, A bur, F bre
        at F1901M
        play fra: M par ! war
        play fra: M par B
        then units fra: M par, A bur, F bre";

    rule_7_a_foreign_unit_sets_a_missile_off: "mad
        given units fra: M bur | ger: A mun, A ber
        play ger: A mun - bur
        then units ger: A ber
        then wasteland bur
        then fallout bel, gas, mar, mun, par, pic, ruh, swi";

    rule_7_a_bounce_over_a_missile_leaves_it: "mad
        given units fra: M bur | ger: A mun | ita: A mar
        play ger: A mun - bur | ita: A mar - bur
        then wasteland
        then units fra: M bur | ger: A mun | ita: A mar";

    rule_8_a_majority_of_surviving_centres_wins: format!("mad
        given centres fra: {}
        given units fra: A gas, M par
        at F1901M
        play
        then ending
        at F1901M
        play fra: M par ! war
        then ending Victory, fra", centres(17, "war"));

    rule_9_and_ruling_9_victory_waits_for_a_conventional_unit: format!("mad
        given centres fra: par, {}
        given units fra: M gas
        at F1901M
        play
        then ending
        then contenders
        play fra: A par B
        then ending Victory, fra", centres(17, "par"));

    step_1_a_fired_missile_leaves_its_province_empty: "mad
        given units fra: M bur | ger: A mun
        play fra: M bur ! war | ger: A mun - bur
        then units ger: A bur
        then wasteland war";

    step_2_a_unit_in_a_target_still_supports: "mad
        given units fra: M par, A bur | ger: A mun, A ruh
        play fra: M par ! mun | ger: A ruh - bur, A mun S A ruh - bur
        then dislodged fra: A bur";

    step_3_a_unit_dislodged_from_a_target_is_destroyed: "mad
        given units fra: M par | ger: A mun | aus: A boh, A tyr
        play fra: M par ! mun | aus: A boh - mun, A tyr S A boh - mun
        then units aus: A tyr
        then phase F1901M";

    step_4_retreats_avoid_wasteland_missiles_and_old_fallout_but_not_new: "mad
        given units fra: M par, M pic, A bur | ger: A mun, A ruh
        given wasteland spa
        given fallout gas, mar
        play fra: M par ! hol | ger: A ruh - bur, A mun S A ruh - bur
        play fra: A bur R pic, A bur R gas, A bur R bel
        says A bur R pic => refused: Picardy is occupied
        says A bur R gas => refused: Gascony is frozen
        then units fra: M pic, A bel | ger: A mun, A bur
        then fallout bel, hel, kie, nth, ruh";

    step_4_no_retreat_into_this_seasons_strike: "mad
        given units fra: M par, A bur | ger: A mun, A ruh
        play fra: M par ! bel | ger: A ruh - bur, A mun S A ruh - bur
        play fra: A bur R bel
        says A bur R bel => refused: Belgium is wasteland";

    ruling_3_where_a_missile_is_built: "mad
        given centres fra: par, spa, por, bel | ger: mar | eng: hol
        given units ger: A gas
        at W1901A
        play fra: M mar B, M gas B, M spa B, M pic B | eng: M wal B
        says M mar B => refused
        says M gas B => refused
        says M spa B => refused
        says M wal B => refused
        then units fra: M pic | ger: A gas";

    ruling_4_the_target_is_judged_at_the_start_of_the_phase: "mad
        given units fra: M par, A pic
        play fra: M par ! bel, A pic - bel
        then units";

    ruling_4_crossing_missiles_both_land_and_a_struck_one_makes_no_blast: "mad
        given units fra: M par, M bre | ger: M ber | rus: M mos
        play fra: M par ! ber, M bre ! mos | ger: M ber ! par
        then wasteland ber, mos, par
        then units";

    ruling_4_hitting_wasteland_renews_its_fallout: "mad
        given units fra: M par, A bur
        given wasteland syr
        play fra: M par ! syr
        then fallout arm, eas, smy";

    ruling_5_a_fall_strike_only_stops_builds: "mad
        given units fra: M par | ger: A boh
        at F1901M
        play fra: M par ! sil
        play ger: A ber B, A kie B
        says A ber B => refused: Berlin is frozen
        then fallout
        then units ger: A boh, A kie";

    ruling_5_next_move_also_freezes_the_spring: "mad fallout=next-move
        given units fra: M par | tur: A smy
        at F1901M
        play fra: M par ! syr
        play
        then fallout arm, eas, smy
        play tur: A smy - con
        says A smy - con => refused
        then fallout";

    ruling_6_switzerland_has_five_neighbours: "mad
        given units eng: M lon, A wal
        play eng: fire lon at Switzerland
        then fallout bur, mar, mun, pie, tyr";

    ruling_7_fallout_stops_a_missile_but_not_supply: "mad
        given units ger: M ber, A kie, A boh | fra: M par, M bre
        play fra: M par ! sil
        play ger: M ber ! war | fra: M bre ! sil
        says M ber ! war => refused: The missile in Berlin is under fallout
        play
        then units ger: M ber, A kie, A boh";

    ruling_8_missiles_outlast_removals_and_centres: "mad
        given centres ger: ber
        given units fra: M par, A bur | ger: A ber
        at W1901A
        play fra: M par D
        says M par D => refused: The missile in Paris cannot be disbanded
        then units fra: M par | ger: A ber
        then survivors fra, ger
        then contenders ger
        play fra: M par ! war
        then survivors ger";

    ruling_8_no_army_or_fleet_no_win_at_the_last_year: "mad turn_limit=1
        given centres fra: par, bre | ger: ber
        given units fra: M par, M bre | ger: A ber
        at F1901M
        play
        then ending Limit, ger";

    ruling_9_if_no_centre_survives_nobody_wins: format!("mad
        given wasteland {}
        given centres rus: war
        given units fra: M gas, A bur
        play fra: M gas ! war
        then ending Nobody", centres(33, "war"));

    a_destroyed_centre_restarts_the_ten_quiet_years: "mad
        given centres fra: par, bre
        given units fra: M par, A bre
        at F1910M
        play fra: M par ! bel
        play
        then ending";

    two_players_cannot_strike_italy_in_1914_and_need_two_thirds: format!("mad short_table=rulebook players=2
        given centres fra: {}
        given units fra: M gas, A bur
        at F1914M
        play fra: M gas ! rom
        says M gas ! rom => refused: Rome is closed to strikes
        then ending
        at F1914M
        given wasteland ven, vie
        play
        then ending Victory, eng", centres(22, "rom nap ven vie"));
}
