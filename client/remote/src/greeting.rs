//! What a server's answer to the hello means.

use brink_protocol::{Greeting, Hello};

/// How a server ends its refusal of a client that is too old.
pub(crate) const UPDATE_CLIENT: &str = "update your client";

/// The version agreed, or why there is none. `remedy` says how a newer client is got here.
pub(crate) fn agreed(greeting: Greeting, remedy: &str) -> Result<u16, String> {
    let ours = Hello::OURS.min_version..=Hello::OURS.max_version;
    match greeting {
        Greeting::Welcome { version } if ours.contains(&version) => Ok(version),
        Greeting::Welcome { version } => {
            Err(format!("it speaks protocol version {version}; {remedy}"))
        }
        Greeting::Refused { reason } => Err(reason.replace(UPDATE_CLIENT, remedy)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_newer_server_asks_for_the_remedy() {
        let read = |greeting| agreed(greeting, "reload this page");
        assert_eq!(read(Greeting::Welcome { version: 1 }), Ok(1));
        let too_old = Hello { min_version: 0, max_version: 0 }.answer();
        for newer in [too_old, Greeting::Welcome { version: 999 }] {
            assert!(read(newer).unwrap_err().ends_with("; reload this page"));
        }
        let full = Greeting::Refused { reason: "the server is full".into() };
        assert_eq!(read(full).unwrap_err(), "the server is full");
    }
}
