use brink_protocol::{Options, table_options};

fn settle(pairs: &[&str]) -> Result<Options, String> {
    Options::parse(pairs)
        .and_then(|options| options.settle(table_options::ALL))
        .map_err(|error| error.to_string())
}

#[test]
fn options_are_read_as_people_type_them_and_defaults_fill_the_rest() {
    let options =
        settle(&["Move-Seconds = 060", "anonymous=Yes", "press=NONE", "misses=None"]).unwrap();
    assert_eq!((options.number("move_seconds"), options.flag("anonymous")), (Some(60), true));
    assert_eq!((options.text("press"), options.number::<u32>("misses")), ("none", None));
    assert_eq!(options.number("delay_seconds"), Some(120));
    assert_eq!(options.settle(table_options::ALL).unwrap(), options);
}

#[test]
fn a_bad_option_names_itself_and_what_would_do() {
    for (pair, cause) in [
        ("fast", "write KEY=VALUE"),
        ("speed=1", "no option \"speed\"; the options are move_seconds,"),
        ("press=loud", "one of full, public, none"),
        ("misses=-1", "from 1 to 20, or none"),
        ("anonymous=maybe", "true or false"),
        ("time_zone=a\nb", "one short line"),
    ] {
        let error = settle(&[pair]).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}
