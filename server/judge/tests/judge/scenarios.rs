//! Positions as a player could check them: each line is a power, an order, and how the reason for
//! its outcome begins. `---` is a garrison.

use brink_judge::{BuildSites, Illegal, Moves, Order, Piece, Position, Rulebook};
use brink_maps::{PowerId, ProvinceId, Terrain, Unit, UnitKind, europe, world};

fn check_with(conditions: impl FnOnce(Position<'_>) -> Position<'_>, script: &str) -> Moves {
    let (mut pieces, mut orders, mut reasons) = (Vec::new(), Vec::new(), Vec::new());
    for line in script.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let (order, reason) = line[4..].split_once(" => ").unwrap_or((&line[4..], ""));
        let (owner, order) =
            (line[..3].parse::<PowerId>().ok(), order.trim().parse::<Order>().unwrap());
        let piece = Piece { owner, unit: order.unit().unwrap() };
        pieces.extend((!pieces.contains(&piece)).then_some(piece));
        orders.extend(owner.map(|owner| (owner, order)));
        reasons.extend(owner.map(|_| reason));
    }
    let moves = conditions(Position::new(europe(), &pieces)).resolve_moves(&orders);
    for (verdict, expected) in moves.verdicts.iter().zip(reasons) {
        let reason = verdict.reason(europe());
        assert!(reason.starts_with(expected), "{}: {reason}", verdict.order);
    }
    moves
}

fn check(script: &str) -> Moves {
    check_with(|position| position, script)
}

fn check_1971(script: &str) -> Moves {
    check_with(|position| position.rulebook(Rulebook::OF_1971), script)
}

fn ids(text: &str) -> Vec<ProvinceId> {
    text.split(' ').map(ProvinceId::of).collect()
}

fn retreats(moves: &Moves) -> String {
    format!("{:?}", moves.dislodged[0].retreats)
}

#[test]
fn field_report_1_both_ways_to_ask_for_a_convoy() {
    for spelling in ["A nap - rom", "A nap - rom via convoy"] {
        check(&format!(
            "aus {spelling} => The convoy was broken: the unit in Tyrrhenian Sea was dislodged
             aus F tys C A nap - rom => Dislodged by the attack from Western Mediterranean
             fra F wes - tys
             fra F ion S F wes - tys"
        ));
    }
}

#[test]
fn field_report_2_default_removal_ties() {
    let russia = PowerId::of("rus");
    let pieces =
        ["F lvn", "A stp", "A ukr", "F bla"].map(|unit| Piece::new(russia, unit.parse().unwrap()));
    let position = Position::new(europe(), &pieces);
    let allowance = position.allowance(russia, &ids("stp sev war"), BuildSites::HomeCentres);
    assert_eq!(
        format!("{:?}", allowance.default_removals(europe())),
        "[F bla, F lvn, A ukr, A stp]"
    );
    assert_eq!(position.resolve_adjustments(&[allowance], &[]).pieces, pieces[..3]);
}

#[test]
fn field_report_3_garrisons_and_unplayed_units_never_retreat() {
    let attack = "fra A pie - ven => Moved \n fra A tyr S A pie - ven";
    assert_eq!(retreats(&check(&format!("--- A ven H \n {attack}"))), "[]");
    let unplayed = format!("ita A ven - tus => The unit in Venice is not yours \n {attack}");
    assert_eq!(retreats(&check_with(|p| p.unplayed([PowerId::of("ita")]), &unplayed)), "[]");
    check(
        "--- A ven H
         aus A tri S A ven => Support given
         fra A pie - ven => The unit in Venice held it off, 2 against 2
         fra A tyr S A pie - ven",
    );
}

#[test]
fn field_report_4_a_retreat_names_the_dislodged_unit() {
    let moves = check("tur F aeg - gre \n tur F ion S F aeg - gre \n aus A gre H");
    assert_eq!(retreats(&moves), "[alb, bul, ser]");
    let position = Position::new(europe(), &moves.pieces);
    let order = |power, text: &str| {
        position.check_retreat(&moves.dislodged, PowerId::of(power), text.parse().unwrap())
    };
    assert_eq!(order("aus", "F gre - ser").unwrap().to_string(), "A gre R ser");
    assert_eq!(order("tur", "F gre R alb"), Err(Illegal::NotDislodged(ProvinceId::of("gre"))));
}

#[test]
fn field_report_5_the_right_order_is_blamed() {
    check(
        "eng A lon - bel => Bounced with the unit from Holland, 1 against 1
         eng F nth C A lon - bel => The convoy held
         ger F hel - nth => The unit in North Sea held it off, 1 against 1
         ger A hol - bel => Bounced with the unit from London",
    );
}

#[test]
fn field_report_6_a_mover_cannot_be_supported_to_hold() {
    check(
        "aus A vie - gal => Bounced with the unit from Warsaw, 1 against 1. Dislodged by the attack from Tyrolia
         aus A bud S A vie => The unit in Vienna was ordered to move, and a unit ordered to move cannot be supported to hold
         rus A war - gal
         ita A tyr - vie => Moved
         ita A boh S A tyr - vie => Support given",
    );
}

#[test]
fn each_failure_has_its_own_reason() {
    check(
        "fra A par - mun => Paris cannot reach Munich by land
         fra F por - spa => Say which coast of Spain: spa/nc or spa/sc
         fra A gas - bur => A power cannot dislodge its own unit
         fra A bur S A ruh - bel => Support cut by the attack from Marseilles
         ita A mar - bur => The unit in Burgundy held it off
         ger A ruh - bel => Moved
         ger A mun - boh => Met the unit from Bohemia head on, 1 against 1
         aus A boh - mun
         aus A vie S A boh - tyr => The unit in Bohemia was not ordered to make that move
         eng A lon - nwy => The fleets ordered to convoy did not make a whole route
         eng F nth H => Held
         tur A con - tun => No chain of fleets could carry a unit from Constantinople to Tunis
         rus A mos - war => Moscow was given two different orders
         rus A mos - ukr => Moscow was given two different orders",
    );
    check(
        "fra A bur - mun => A power's support does not count against its own unit in Munich
         ger A ruh S A bur - mun
         ger A mun H",
    );
}

#[test]
fn the_1971_convoy_fails_if_any_route_is_broken() {
    let rest = "eng F eng C A lon - bel \n eng F nth C A lon - bel
                fra F bre S F mao - eng \n fra F mao - eng => Moved";
    check(&format!("eng A lon - bel => Moved by convoy \n {rest}"));
    check_1971(&format!("eng A lon - bel => The convoy was broken \n {rest}"));
    // A fleet that no route needs is not on one.
    check_1971(
        "eng A lon - bel => Moved by convoy \n eng F eng C A lon - bel \n eng F iri C A lon - bel
         fra F nao S F mao - iri \n fra F mao - iri => Moved",
    );
}

#[test]
fn the_1971_army_never_cuts_support_against_its_own_convoy() {
    let script = |army: &str, attack: &str| {
        format!(
            "fra A tun - nap => {army} \n fra F tys C A tun - nap \n fra F ion C A tun - nap
             ita F rom - tys => {attack} \n ita F nap S F rom - tys \n fra A apu S A tun - nap"
        )
    };
    check(&script("Moved by convoy", "The unit in Tyrrhenian Sea held it off"));
    check_1971(&script("The convoy was broken", "Moved"));
}

#[test]
fn the_1971_rulebook_leaves_other_paradoxes_to_szykman() {
    check_1971(
        "eng F edi - nth => Moved \n eng F lon S F edi - nth
         fra A bre - lon => The convoy's fate depended on itself \n fra F eng C A bre - lon
         ger F bel S F pic - eng \n ger F pic - eng => Moved
         rus A nwy - bel => The convoy's fate depended on itself \n rus F nth C A nwy - bel",
    );
}

#[test]
fn the_1971_army_sails_next_door_only_to_swap() {
    let swap = "ger F ska C A nwy - swe \n rus F swe - nwy";
    check(&format!("eng A nwy - swe => Met the unit from Sweden head on \n {swap}"));
    check_1971(&format!("eng A nwy - swe => Moved by convoy \n {swap}"));
    let walked = check_1971("fra A bel - hol via convoy => Moved");
    assert_eq!(walked.pieces[0].unit.to_string(), "A hol");
    check_1971(
        "eng A nwy - swe via convoy => Met the unit from Sweden head on \n eng F ska C A nwy - swe
         rus A swe - nwy \n ger F den - ska => Moved \n ger F nth S F den - ska",
    );
}

#[test]
fn wings_fly_over_anything_and_airlift() {
    check(
        "fra W mar - swi => Moved
         fra W bre - mao => Moved
         ger A kie - tyr => Moved by convoy
         ger W mun C A kie - tyr => The convoy held
         eng A lon - ruh => Moved by convoy
         eng F nth C A lon - ruh
         eng W hol C A lon - ruh",
    );
    check(
        "ger N kie - tyr => The convoy was broken: the unit in Munich was dislodged
         ger W mun C N kie - tyr
         fra A bur - mun
         fra W swi S A bur - mun => Support given",
    );
}

#[test]
fn a_fleet_convoys_through_an_island_territory_and_an_army_lands_on_one() {
    let (map, power) = (world(), world().powers()[0].id);
    let is = |terrain| move |id: &&ProvinceId| map[**id].terrain == terrain;
    let mut islands = map.provinces().iter().filter(|province| province.terrain == Terrain::Island);
    let (shore, sea, island) = islands
        .find_map(|island| {
            let sea = *island.borders.iter().find(is(Terrain::Sea))?;
            Some((*map[sea].borders.iter().find(is(Terrain::Coast))?, sea, island.id))
        })
        .unwrap();
    let (army, fleet) = (Unit::new(UnitKind::Army, shore), |at| Unit::new(UnitKind::Fleet, at));
    let pieces = [army, fleet(sea)].map(|unit| Piece::new(power, unit));
    let orders = [format!("{army} - {island} via convoy"), format!("F {sea} C {army} - {island}")];
    let moves =
        Position::new(map, &pieces).resolve_moves(&orders.map(|o| (power, o.parse().unwrap())));
    assert_eq!(moves.pieces[0].province(), island);

    let (shore, island) = map
        .provinces()
        .iter()
        .filter(|province| province.terrain == Terrain::Island)
        .find_map(|island| Some((*island.borders.iter().find(is(Terrain::Coast))?, island.id)))
        .unwrap();
    let sea = *map[island].borders.iter().find(is(Terrain::Sea)).unwrap();
    let pieces = [Unit::new(UnitKind::Army, shore), fleet(island), fleet(sea)]
        .map(|unit| Piece::new(power, unit));
    let position = Position::new(map, &pieces);
    assert!(position.legal_moves(island).iter().any(|order| matches!(order, Order::Convoy { .. })));
}

#[test]
fn a_missile_yields_to_foreigners_and_blocks_its_own() {
    let moves = check("fra M bur H => Dislodged \n ger A mun - bur => Moved");
    assert_eq!(retreats(&moves), "[]");
    check(
        "fra M bur - gas => The missile in Burgundy cannot move
         fra A par - bur => A power cannot dislodge its own unit
         fra A mar S M bur => The missile in Burgundy can neither give nor receive support",
    );
}

#[test]
fn a_nuke_moves_with_no_strength() {
    check(
        "fra N par - bur => Moved \n fra A bur - bel
         fra N mar - pie => Bounced \n ita N ven - pie => Bounced
         rus N war - gal => Bounced \n aus A vie - gal => Moved
         rus N sev - rum => The unit in Rumania held it off \n aus A rum S A bul => Support given
         aus A bul H
         eng N lon - wal => The unit in Wales held it off \n ger N wal H => Held",
    );
    let moves = check("fra N gas - spa \n ita A spa - gas => Moved");
    assert_eq!(retreats(&moves), "[bre, bur, mar, par]");
}

#[test]
fn closed_and_frozen_provinces() {
    check_with(
        |position| position.closed(ids("bur")).frozen(ids("mun nth")),
        "fra A par - bur => Burgundy is closed
         ger A mun - sil => Munich is frozen by fallout
         ger A kie S A mun => Munich is frozen by fallout
         aus A boh - mun => Munich is frozen by fallout
         eng F nth C A lon - bel => North Sea is frozen by fallout
         eng A lon - bel => No chain of fleets",
    );
}

#[test]
fn strikes_void_supports_and_convoys() {
    let moves = check_with(
        |position| position.struck(ids("mar eng")),
        "fra A par - bur => Bounced \n ger A mun - bur
         fra A mar S A par - bur => Support from a province struck by a missile is void
         eng A lon - bel => The convoy was broken: a missile struck English Channel
         eng F eng C A lon - bel \n eng F nth C A lon - bel
         fra F bre - eng => Moved \n fra F mao S F bre - eng",
    );
    assert_eq!(retreats(&moves), "[]");
}

#[test]
fn chaos_builds_use_any_owned_centre() {
    let (france, build) = (PowerId::of("fra"), "A bel B".parse().unwrap());
    let position = Position::new(europe(), &[]);
    let check = |sites| {
        position.check_adjustment(&position.allowance(france, &ids("bel"), sites), &[], build)
    };
    assert_eq!(check(BuildSites::AnyCentre), Ok(build));
    assert_eq!(check(BuildSites::HomeCentres), Err(Illegal::NotHomeCentre(ProvinceId::of("bel"))));
}
