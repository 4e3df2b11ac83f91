//! Orders, and their notation.

use std::fmt;

use brink_protocol::games::cities::{CitiesView, CityId};
use serde::{Deserialize, Serialize};

use super::names::{self, counted};
use crate::Refusal;

/// More than a nation could build in the longest game.
const MOST: u32 = 100_000;

/// The most of a mistyped word that a refusal repeats.
const LONGEST_ECHO: usize = 32;

const HOW: &str =
    "Write \"fire 2 at CITY\", \"defend CITY 2\", \"build 2 nukes\" or \"capital CITY\"";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Capital,
    Industry,
}

impl Role {
    pub(super) fn title(self) -> &'static str {
        match self {
            Role::Capital => "capital",
            Role::Industry => "centre of industry",
        }
    }
}

/// Where nukes are kept, `None` is the silos.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Order {
    /// `capital Alder`, `industry Amber`.
    Name { role: Role, city: CityId },
    /// `defend Alder 2`.
    Defend { city: CityId, count: u32 },
    /// `build 2 nukes`, `build 2 nukes in Alder`.
    Build { store: Option<CityId>, count: u32 },
    /// `fire 2 at Birch`, `fire 2 at Birch from Alder`. Builds those that are not in store.
    Fire { at: CityId, from: Option<CityId>, count: u32 },
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let site = |word: &str, site: Option<CityId>| {
            site.map(|city| format!(" {word} {}", names::city(city))).unwrap_or_default()
        };
        match *self {
            Order::Name { role: Role::Capital, city } => write!(f, "capital {}", names::city(city)),
            Order::Name { role: Role::Industry, city } => {
                write!(f, "industry {}", names::city(city))
            }
            Order::Defend { city, count } => write!(f, "defend {} {count}", names::city(city)),
            Order::Build { store, count } => {
                write!(f, "build {}{}", counted(count, "nuke"), site("in", store))
            }
            Order::Fire { at, from, count } => {
                write!(f, "fire {count} at {}{}", names::city(at), site("from", from))
            }
        }
    }
}

impl Order {
    /// Whether the two differ at most in how many, or name the same centre.
    pub(super) fn replaces(&self, earlier: &Order) -> bool {
        match (*self, *earlier) {
            (Order::Name { role: a, .. }, Order::Name { role: b, .. }) => a == b,
            (Order::Defend { city: a, .. }, Order::Defend { city: b, .. }) => a == b,
            (Order::Build { store: a, .. }, Order::Build { store: b, .. }) => a == b,
            (Order::Fire { at: a, from: x, .. }, Order::Fire { at: b, from: y, .. }) => {
                (a, x) == (b, y)
            }
            _ => false,
        }
    }

    pub(super) fn in_words(&self) -> String {
        match *self {
            Order::Name { role, city } => {
                format!("Make {} the {}", names::city(city), role.title())
            }
            Order::Defend { city, count } => {
                format!("Build {} in {}", counted(count, "defence"), names::city(city))
            }
            Order::Build { store, count } => {
                format!(
                    "Build {} in {}",
                    counted(count, "nuke"),
                    store.map_or("silos", names::city)
                )
            }
            Order::Fire { at, from, count } => format!(
                "Fire {} at {}, {}{}",
                counted(count, "nuke"),
                names::city(at),
                names::nation(at.nation),
                from.map(|city| format!(", from {}", names::city(city))).unwrap_or_default(),
            ),
        }
    }
}

/// The words of a line, sorted by what they are. Their order matters only after "from".
#[derive(Default)]
struct Phrase {
    role: Option<Role>,
    fire: bool,
    build: bool,
    defence: bool,
    nuke: bool,
    count: Option<u32>,
    city: Option<CityId>,
    from: Option<CityId>,
}

pub(super) fn parse(view: &CitiesView, line: &str) -> Result<Order, Refusal> {
    let phrase = read_phrase(view, line)?;
    let count = phrase.count.unwrap_or(1);
    let city = |missing: &str| phrase.city.ok_or_else(|| Refusal(format!("Name {missing}")));
    let launch = phrase.fire || (phrase.nuke && !phrase.build && phrase.city.is_some());
    let verbs = [phrase.role.is_some(), phrase.defence, phrase.fire || phrase.nuke];
    if verbs.iter().filter(|&&verb| verb).count() != 1 || (phrase.from.is_some() && !launch) {
        return Err(Refusal(HOW.into()));
    }
    Ok(if let Some(role) = phrase.role {
        Order::Name { role, city: city("one of your cities")? }
    } else if phrase.defence {
        Order::Defend { city: city("the city to defend")?, count }
    } else if launch {
        Order::Fire { at: city("the city to fire at")?, from: phrase.from, count }
    } else {
        Order::Build { store: phrase.city, count }
    })
}

fn read_phrase(view: &CitiesView, line: &str) -> Result<Phrase, Refusal> {
    let line = line.to_lowercase();
    let mut phrase = Phrase::default();
    let mut after_from = false;
    if line.split_whitespace().any(|word| word.starts_with('-') && word.parse::<i64>().is_ok()) {
        return Err(Refusal("A number must be 1 or more".into()));
    }
    for word in line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()) {
        let digits = word.strip_prefix('x').or(word.strip_suffix('x')).unwrap_or(word);
        match word {
            "capital" | "cap" => phrase.role = Some(Role::Capital),
            "industry" | "ind" => phrase.role = Some(Role::Industry),
            "fire" | "f" | "launch" | "strike" | "attack" => phrase.fire = true,
            "build" | "b" | "store" => phrase.build = true,
            "defend" | "d" | "def" | "defence" | "defences" | "defense" | "defenses" => {
                phrase.defence = true;
            }
            "nuke" | "nukes" | "n" | "missile" | "missiles" => phrase.nuke = true,
            "from" => after_from = true,
            "a" | "at" | "in" | "on" | "to" | "with" | "is" | "the" | "silo" | "silos" | "x" => {}
            _ if !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()) => {
                let count = digits.parse().ok().filter(|count| (1..=MOST).contains(count));
                let count =
                    count.ok_or_else(|| Refusal(format!("A number must be from 1 to {MOST}")))?;
                if phrase.count.replace(count).is_some() {
                    return Err(Refusal("Give one number a line".into()));
                }
            }
            _ if view.nations.iter().any(|nation| nation.name.eq_ignore_ascii_case(word)) => {}
            _ => {
                let slot = if after_from { &mut phrase.from } else { &mut phrase.city };
                if slot.replace(find_city(view, word)?).is_some() {
                    return Err(Refusal(
                        "Name one city a line, and a launch site after \"from\"".into(),
                    ));
                }
                after_from = false;
            }
        }
    }
    Ok(phrase)
}

/// A city by its name, the start of it, or its nation's letter and its number: `b3`.
fn find_city(view: &CitiesView, word: &str) -> Result<CityId, Refusal> {
    let number = word.get(1..).filter(|it| !it.starts_with('0')).and_then(|it| it.parse().ok());
    let matches = |&id: &CityId| {
        let typed = if number == Some(id.number + 1) { &word[..1] } else { word };
        names::city(id).get(..typed.len()).is_some_and(|start| start.eq_ignore_ascii_case(typed))
    };
    let found: Vec<CityId> = view.cities().map(|(id, _)| id).filter(matches).collect();
    match found[..] {
        [city] => Ok(city),
        [] => Err(Refusal(format!("There is no city \"{word:.LONGEST_ECHO$}\". {HOW}"))),
        _ => {
            let names: Vec<&str> = found.into_iter().map(names::city).collect();
            Err(Refusal(format!("\"{word}\" could be {}", names.join(" or "))))
        }
    }
}
