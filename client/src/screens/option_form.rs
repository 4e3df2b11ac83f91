//! Controls for options, chosen from each option's description.

use brink_bots::Level;
use brink_protocol::{OptionKind, OptionSpec, Options, Time};
use egui::{DragValue, Ui};
use jiff::ToSpan;
use jiff::tz::TimeZone;

use crate::ui::{layout, theme, wording};

const M: u64 = 60;
const H: u64 = 60 * M;
const D: u64 = 24 * H;

#[rustfmt::skip]
const SPANS: &[u64] = &[
    0, 10, 15, 20, 30, 45, M, 90, 2 * M, 3 * M, 4 * M, 5 * M, 7 * M, 10 * M, 15 * M, 20 * M, 30 * M,
    45 * M, H, 2 * H, 4 * H, 8 * H, 12 * H, D, 36 * H, 2 * D, 3 * D, 5 * D, 7 * D, 14 * D, 30 * D,
];

/// The descriptions are written for a command line, where these are numbers and codes.
const HELP: &[(&str, &str)] = &[
    ("move_seconds", ""),
    ("retreat_seconds", "Also the time to answer a prompt."),
    ("build_seconds", ""),
    ("moves_at", "A weekly deadline takes the place of the time allowed."),
    ("retreats_at", ""),
    ("builds_at", ""),
    ("pause_seconds", "How long votes may pause in all. Auto is 30 minutes live and 7 days slow."),
    ("start_at", "Start by itself at this time, by your computer's time zone."),
    ("bots", "The level of the bots that fill empty seats."),
    ("delay_seconds", "How far spectators are held back."),
];

pub(super) fn row(ui: &mut Ui, spec: &OptionSpec, options: &mut Options, now: Time) {
    let mut value = options.get(spec.key).unwrap_or(spec.default).to_owned();
    let help = HELP.iter().find(|(key, _)| *key == spec.key).map_or(spec.help, |(_, help)| help);
    layout::labelled(ui, spec.label, help, |ui| control(ui, spec, &mut value, now));
    options.set(spec.key, value);
}

fn control(ui: &mut Ui, spec: &OptionSpec, value: &mut String, now: Time) {
    let worded = |value: String| (value.clone(), wording::value(spec, &value));
    match (spec.key, spec.kind) {
        ("start_at", _) => moment(ui, "Start at", Some("When the host says"), value, now),
        ("moves_at" | "retreats_at" | "builds_at", _) => weekly(ui, spec.label, value),
        (OptionSpec::POSITION, _) => {
            drop(ui.add(layout::field(value, "The usual", 200.0)).accessible_name(spec.label))
        }
        ("bots", _) => {
            let levels = Level::ALL.iter().map(ToString::to_string);
            layout::pick(
                ui,
                spec.label,
                value,
                [String::new()].into_iter().chain(levels).map(worded),
            );
        }
        (_, OptionKind::Flag) => {
            let mut on = value == "true";
            layout::switch(ui, spec.label, &mut on);
            *value = on.to_string();
        }
        (_, OptionKind::OneOf(words)) => {
            let choices = words.iter().map(|word| worded(word.to_string()));
            if words.len() > 3 || spec.key == "scoring" {
                layout::pick(ui, spec.label, value, choices);
            } else {
                layout::segments(ui, value, choices);
            }
        }
        (key, OptionKind::Number { min, max, or }) if key.ends_with("_seconds") => {
            let mut spans: Vec<u64> = SPANS.iter().copied().chain(value.parse()).collect();
            spans.retain(|span| (min..=max).contains(span));
            spans.sort_unstable();
            spans.dedup();
            let choices = or.map(str::to_owned).into_iter().chain(spans.iter().map(u64::to_string));
            layout::pick(ui, spec.label, value, choices.map(worded));
        }
        (_, OptionKind::Number { min, max, or }) => {
            let mut number = value.parse::<u64>().ok();
            if let Some(word) = or {
                let some = number.unwrap_or(7.clamp(min, max));
                layout::segments(
                    ui,
                    &mut number,
                    [(None, worded(word.into()).1), (Some(some), "Set".into())],
                );
            }
            if let Some(number) = &mut number {
                let drag = DragValue::new(number).range(min..=max).speed(0.1);
                ui.add_sized([64.0, theme::control(ui)], drag).accessible_name(spec.label);
            }
            *value = number.map_or(or.unwrap_or_default().to_owned(), |number| number.to_string());
        }
        (key, OptionKind::Text) => {
            ui.add(layout::field(value, "", 200.0).char_limit(64)).accessible_name(spec.label);
            let own = TimeZone::system();
            if let Some(own) =
                own.iana_name().filter(|own| key == "time_zone" && !own.ends_with(value.as_str()))
                && ui.button(format!("Use {own}")).clicked()
            {
                *value = own.to_owned();
            }
        }
    }
}

/// The quarter hours of a day, as hours and minutes: the chosen one, and all that are not `past`.
fn time_of_day(
    ui: &mut Ui,
    name: &str,
    time: &mut jiff::civil::Time,
    past: Option<jiff::civil::Time>,
) -> bool {
    let chosen = *time;
    let quarters = jiff::civil::Time::midnight().series(15.minutes()).take(96);
    let quarters = quarters.filter(|&it| it == chosen || past.is_none_or(|past| it > past));
    layout::pick(ui, name, time, quarters.map(|time| (time, time.strftime("%H:%M").to_string())))
}

fn weekly(ui: &mut Ui, name: &str, value: &mut String) {
    let set = wording::weekly(value);
    let mut day = set.map(|(day, _)| day);
    let mut time = set.map_or(jiff::civil::time(12, 0, 0, 0), |(_, time)| time);
    let days = jiff::civil::Weekday::Monday.cycle_forward().take(7);
    let days = days.map(|day| (Some(day), format!("{day:?}s")));
    let mut changed =
        layout::pick(ui, name, &mut day, [(None, "Not weekly".into())].into_iter().chain(days));
    changed |= day.is_some() && time_of_day(ui, &format!("{name}, time"), &mut time, None);
    if changed {
        let name = day.map(|day| wording::DAYS[day.to_monday_zero_offset() as usize]);
        *value = name.map(|day| format!("{day} {}", time.strftime("%H:%M"))).unwrap_or_default();
    }
}

/// A day and a time, as seconds since 1970 or, where there are words for that, `none`.
pub(super) fn moment(ui: &mut Ui, name: &str, never: Option<&str>, value: &mut String, now: Time) {
    let zone = TimeZone::system();
    let local = |seconds: u64| zone.to_datetime(wording::timestamp(Time(seconds * 1000)));
    let set = value.parse().ok().map(local);
    let next_hour = local((now.0 / 1000 / H + 1) * H);
    let (mut date, mut time) = (set.map(|it| it.date()), set.unwrap_or(next_hour).time());
    let dates = local(now.0 / 1000 + 15 * M).date().series(1.day()).take(28);
    let dates = dates.map(|date| (Some(date), date.strftime("%A %-d %B").to_string()));
    let never = never.map(|words| (None, words.to_owned()));
    let mut changed = layout::pick(ui, name, &mut date, never.into_iter().chain(dates));
    let present = local(now.0 / 1000);
    let past = (date == Some(present.date())).then_some(present.time());
    changed |= date.is_some() && time_of_day(ui, &format!("{name}, time"), &mut time, past);
    if changed {
        let start = date.and_then(|date| zone.to_timestamp(date.to_datetime(time)).ok());
        *value = start.map_or("none".to_owned(), |start| start.as_second().to_string());
    }
}
