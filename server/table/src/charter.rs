//! What a table is: its game, options, seats' titles and chance, as its host set them.

use std::ops::Deref;
use std::time::Duration;

use brink_protocol::{
    NewTable, OptionError, OptionSpec, Options, Refused, SeatId, SeatTitle, TableId, TableSettings,
    Time, table_options,
};
use brink_rules::{Position, Rules, Seeds, Setup, SetupError};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::play::schedule::{DAY, Schedule};
use crate::stored::{Tracked, part};
use crate::{House, text};

/// How far ahead a start can be set.
pub(crate) const FURTHEST_START: Duration = DAY.saturating_mul(365);

/// All of a table's chance: three unrelated secrets.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Entropy {
    #[serde(with = "hex")]
    pub dice: [u8; 32],
    #[serde(with = "hex")]
    pub draws: [u8; 32],
    /// For seating, bots and ids.
    #[serde(with = "hex")]
    pub table: [u8; 32],
}

impl Entropy {
    fn derive(&self, purpose: &str) -> [u8; 32] {
        Sha256::new().chain_update(self.table).chain_update(purpose).finalize().into()
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Password {
    #[serde(with = "hex")]
    salt: [u8; 32],
    #[serde(with = "hex")]
    hash: [u8; 32],
}

impl Password {
    fn new(salt: [u8; 32], text: &str) -> Self {
        Self { salt, hash: Sha256::new().chain_update(salt).chain_update(text).finalize().into() }
    }

    pub fn is(&self, text: &str) -> bool {
        Self::new(self.salt, text).hash == self.hash
    }
}

/// What play never changes.
#[derive(Serialize, Deserialize)]
struct Founding {
    id: TableId,
    name: String,
    game: String,
    players: u8,
    options: Options,
    titles: Vec<SeatTitle>,
    entropy: Entropy,
    created: Time,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Charter {
    founding: Tracked<Founding>,
    password: Tracked<Option<Password>>,
    webhook: Tracked<Option<String>>,
    /// It began live, and has been made slow.
    slowed: Tracked<bool>,
    rematch: Tracked<Option<TableId>>,
    #[serde(default)]
    description: Tracked<String>,
    #[serde(default)]
    announcement: Tracked<String>,
}

part!(Charter { founding, password, webhook, slowed, rematch, description, announcement });

/// A table's options as they now stand, and what they mean.
pub(crate) struct Settings {
    pub options: Options,
    pub schedule: Schedule,
    read: TableSettings,
}

impl Deref for Settings {
    type Target = TableSettings;

    fn deref(&self) -> &TableSettings {
        &self.read
    }
}

impl Charter {
    pub fn new(
        id: TableId,
        rules: &dyn Rules,
        wanted: &NewTable,
        house: &House,
        entropy: Entropy,
        now: Time,
    ) -> Result<Self, Refused> {
        let info = rules.info();
        let specs = info.options.iter().chain(table_options::ALL);
        let options = wanted.options.settle(specs).map_err(Refused::invalid)?;
        let level = house.bot_level(options.text("bots")).map_err(Refused::invalid)?;
        let options = options.with("bots", level);
        let players = wanted.players.unwrap_or(info.usual_players);
        let titles = rules.seats(&options.only(info.options), players).map_err(Refused::invalid)?;
        check(&options, titles.len(), wanted, now)?;
        let name = match wanted.name.trim() {
            "" => info.name.to_owned(),
            name => text::name(name, house.name_chars)?,
        };
        let password = wanted.password.as_deref().filter(|password| !password.is_empty());
        let game = info.id.to_owned();
        let founding = Founding { id, name, game, players, options, titles, entropy, created: now };
        Ok(Self {
            founding: Tracked::new(founding),
            password: Tracked::new(password.map(|it| Password::new(entropy.derive("salt"), it))),
            webhook: Tracked::new(wanted.webhook.clone()),
            slowed: Tracked::default(),
            rematch: Tracked::default(),
            description: Tracked::default(),
            announcement: Tracked::default(),
        })
    }

    /// The same table with another name and options, for [`Charter::adopt`].
    pub fn amended(
        &self,
        rules: &dyn Rules,
        mut wanted: NewTable,
        house: &House,
        now: Time,
    ) -> Result<Self, Refused> {
        wanted.players = wanted.players.or(Some(self.founding.players));
        wanted.webhook.clone_from(&self.webhook);
        Self::new(self.id(), rules, &wanted, house, self.founding.entropy, now)
    }

    pub fn adopt(&mut self, mut amended: Self, description: String) {
        amended.founding.edit().created = self.created();
        self.founding = amended.founding;
        self.description.set(description);
    }

    pub fn unname(&mut self, name: &str) {
        name.clone_into(&mut self.founding.edit().name);
        self.description.set(String::new());
    }

    pub fn description(&self) -> &str {
        &self.description
    }

    pub fn announcement(&self) -> &str {
        &self.announcement
    }

    pub fn announce(&mut self, text: String) {
        self.announcement.set(text);
    }

    pub fn id(&self) -> TableId {
        self.founding.id
    }

    pub fn name(&self) -> &str {
        &self.founding.name
    }

    pub fn game(&self) -> &str {
        &self.founding.game
    }

    pub fn created(&self) -> Time {
        self.founding.created
    }

    pub fn titles(&self) -> &[SeatTitle] {
        &self.founding.titles
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.titles().iter().map(|title| title.name.as_str())
    }

    pub fn seats(&self) -> impl Iterator<Item = SeatId> + Clone + use<> {
        SeatId::all(self.titles().len())
    }

    pub fn title(&self, seat: SeatId) -> &str {
        &self.titles()[seat.index()].name
    }

    /// A seat named in a request.
    pub fn real_seat(&self, seat: SeatId) -> Result<SeatId, Refused> {
        let last = self.titles().len() - 1;
        if seat.index() <= last {
            Ok(seat)
        } else {
            Err(Refused::invalid(format!(
                "There is no seat {}; this table's are 0 to {last}",
                seat.0
            )))
        }
    }

    /// The options before or after the table was made slow.
    pub fn options(&self, slowed: bool) -> Options {
        let (options, day) = (self.founding.options.clone(), DAY.as_secs());
        if !slowed {
            return options;
        }
        options
            .with("move_seconds", day)
            .with("retreat_seconds", day / 2)
            .with("build_seconds", day / 2)
    }

    pub fn settings(&self) -> Result<Settings, OptionError> {
        let options = self.options(*self.slowed);
        let read = TableSettings::read(&options, self.titles().len());
        Ok(Settings { schedule: Schedule::new(&read)?, options, read })
    }

    pub fn is_slowed(&self) -> bool {
        *self.slowed
    }

    pub fn slow_down(&mut self) {
        self.slowed.set(true);
    }

    pub fn opening(&self, rules: &dyn Rules) -> Result<Position, SetupError> {
        let Founding { options, players, entropy, .. } = &*self.founding;
        rules.start(&Setup {
            options: options.only(rules.info().options),
            players: *players,
            seeds: Seeds { dice: entropy.dice, draws: entropy.draws },
        })
    }

    /// Bytes that nobody can foresee, and that are always the same for one purpose.
    pub fn seed(&self, purpose: &str) -> [u8; 32] {
        self.founding.entropy.derive(purpose)
    }

    /// Likewise, and below 2^53, so that any JSON reader keeps it exact.
    pub fn number(&self, purpose: &str) -> u64 {
        self.seed(purpose).iter().take(8).fold(0, |number, &byte| number << 8 | u64::from(byte))
            >> 11
    }

    pub fn password(&self) -> Option<&Password> {
        self.password.as_ref()
    }

    pub fn set_password(&mut self, password: Option<Password>) {
        self.password.set(password);
    }

    pub fn webhook(&self) -> Option<&str> {
        self.webhook.as_deref()
    }

    pub fn drop_webhook(&mut self) {
        self.webhook.set(None);
    }

    pub fn rematch(&self) -> Option<TableId> {
        *self.rematch
    }

    pub fn set_rematch(&mut self, id: TableId) {
        self.rematch.set(Some(id));
    }

    /// A table like this one.
    pub fn wanted_again(&self, game_master: bool) -> NewTable {
        NewTable {
            game: self.founding.game.clone(),
            name: self.founding.name.clone(),
            players: Some(self.founding.players),
            options: self.options(*self.slowed),
            password: None,
            webhook: self.webhook.clone(),
            game_master,
        }
    }
}

/// What each option's own range cannot say.
fn check(options: &Options, seats: usize, wanted: &NewTable, now: Time) -> Result<(), Refused> {
    let settings = TableSettings::read(options, seats);
    if settings.start_with > Some(seats) {
        let most = format!("at most the table's {seats} seats");
        Err(Refused::invalid(OptionError::value("start_with", options.text("start_with"), most)))
    } else if settings.rated && settings.start_with.is_some_and(|people| people < seats) {
        Err(Refused::invalid(OptionError::value(
            "start_with",
            options.text("start_with"),
            "every seat, at a rated table",
        )))
    } else if settings.rated && !options.text(OptionSpec::POSITION).is_empty() {
        Err(Refused::invalid("A rated game starts from the usual position"))
    } else if settings.start_at.is_some_and(|start| start < now) {
        Err(Refused::invalid("The scheduled start has already passed"))
    } else if settings.start_at > Some(now + FURTHEST_START) {
        Err(Refused::new(Refused::LIMIT, "A scheduled start is at most 365 days away"))
    } else if wanted.webhook.is_some() && settings.delay_seasons > 0 {
        Err(Refused::invalid(
            "A webhook is held back as spectators are, so with a delay in seasons every \
             deadline would be posted too late",
        ))
    } else {
        Ok(())
    }
}
