//! Each game's lesson, followed to its end as its words say.

use super::desk::Desk;

/// Each step is its title, then the controls to press.
#[track_caller]
fn follow(game: &str, steps: &[(&str, &str)]) -> Desk {
    let mut ada = Desk::new("Ada");
    for control in ["Learn to play", "Lesson", game] {
        ada.click(control);
    }
    for (title, controls) in steps {
        ada.see(title);
        controls
            .split(", ")
            .filter(|it| !it.is_empty())
            .for_each(|it| ada.click(&it.replace(';', ",")));
    }
    ada.see("Play now");
    ada
}

#[test]
fn diplomacy() {
    let mut ada = follow(
        "Diplomacy",
        &[
            ("You are France", "Paris, Burgundy"),
            ("Support that move", "Marseilles, Support, Paris"),
            ("Put to sea", "Brest, Mid-Atlantic Ocean"),
            ("Everyone moves at once", "Ready"),
            ("Make a deal", "Deals, Accept"),
            ("Take England at its word", "Burgundy, Belgium"),
            ("Take a centre", "Marseilles, Spain"),
            ("Will England keep", "Ready"),
            ("You take Belgium and Spain", "Brest, Build army"),
            ("And another", "Paris, Build army"),
            ("End the year", "Ready"),
            ("Go by sea", "Brest, Portugal"),
            ("Order the convoy", "Mid-Atlantic Ocean, Convoy, Brest"),
            ("Germany is massing", "Ready"),
            ("Dislodged French army in Belgium", "Belgium, Picardy"),
            ("Fall back", "Ready"),
            ("French army in Portugal", ""),
        ],
    );
    ada.click("Next lesson");
    ada.see("Build a missile");
}

#[test]
fn mad() {
    follow(
        "M.A.D. Diplomacy",
        &[
            ("Build a missile", "Gascony, Build missile"),
            ("Everyone will see it", "Ready"),
            ("Germany now has a missile, in Kiel", "Ready"),
            ("Step out of the way", "Burgundy, Belgium"),
            ("Fire back", "Gascony, Fire, Munich, Confirm strike"),
            ("Mutual destruction", "Ready"),
            ("You fire at Germany, in Munich", ""),
            ("French army in Belgium", ""),
        ],
    );
}

#[test]
fn nuclear_diplomacy() {
    follow(
        "Nuclear Diplomacy I",
        &[
            ("Centres pay", "Mid-Atlantic Ocean, Portugal"),
            ("Collect", "Ready"),
            ("Buy a missile", "Paris, Build missile"),
            ("Money talks", "Ready"),
            ("Italy lends 1 credit to France", "Paris, Fire missile, Munich, Confirm strike"),
            ("Stay out of it", "Ready"),
            ("Walk in", "Burgundy, Munich"),
            ("Take it", "Ready"),
            ("You take Munich", ""),
        ],
    );
}

#[test]
fn nuclear_risk() {
    follow(
        "Nuclear Risk",
        &[
            ("One at a time", "Brest, Mid-Atlantic Ocean"),
            ("Attack with dice", "Paris, Burgundy, Marseilles, Attack"),
            ("French army in Burgundy", "End my go"),
            ("Germany attacks you", "☢ Nuke, Munich, Confirm strike"),
            ("Radioactive contamination in Munich", ""),
            ("French army in Burgundy", ""),
        ],
    );
}

#[test]
fn cities() {
    let (stock, aim) = (["Stockpile a nuke"; 3].join(", "), ["Aim at Beacon"; 6].join(", "));
    follow(
        "Cities",
        &[
            ("Hide your capital", "Put the capital in Alder"),
            ("Defend it", "Defend Alder"),
            ("Take aim", "Aim at Basalt, Aim at Basalt"),
            ("Both fire at once", "Ready"),
            ("Borovia loses Basalt", &stock),
            ("A quiet turn", "Ready"),
            ("Count, and strike", &aim),
            ("Everything you have", "Ready"),
            ("Avaria is the last nation standing", ""),
        ],
    );
}

#[test]
fn new_world_order() {
    let mut ada = follow(
        "New World Order",
        &[
            ("Build a wing", "Paris, Build wing"),
            ("Name a coalition", "UN, Second, Cuba (E), Third, Kenya (E)"),
            ("Your nomination is not made yet", "Nominate"),
            ("End the winter", "Ready"),
            ("Do a favour", "Nation, Give to, Cuba (E)"),
            ("Each nation has a vote", "UN, Yes: Cuba; France; Kenya"),
            ("The world decides", "Ready"),
            ("The coalition of Cuba, France and Kenya won", ""),
        ],
    );
    ada.click("UN");
    ada.see("Peru voted for 1");
    ada.see("Russia voted for 2");
}

#[test]
fn a_lesson_waits_for_its_own_orders_and_can_give_them() {
    let mut ada = Desk::new("Ada");
    for control in ["Learn to play", "Paris", "Picardy", "Ready"] {
        ada.click(control);
    }
    ada.see("Not yet");
    for rules in brink_rules::GAMES {
        ada.click("Lesson");
        ada.click(rules.info().name);
        while ada.control("Play now").is_none() {
            ada.click("Do it for me");
            ada.step();
            assert!(!ada.shows("Not yet") && !ada.shows("only from its own orders"));
        }
    }
}
