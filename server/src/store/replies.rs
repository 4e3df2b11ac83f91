//! A reply, as it is kept for a retry.
//!
//! Only a receipt can be large, and a retry brings its lines again. So most verdicts are kept as
//! one letter. The rest are kept whole while there is room, and after that in outline.

use brink_protocol::{Receipt, Reply, Verdict};
use serde::{Deserialize, Serialize};

/// For whole verdicts. With a letter for each of 500 lines, a record stays under 2 KB.
const ROOM: usize = 1200;
const UNKEPT: &str = "This line was refused; send it again to be told why";

const ACCEPTED: char = 'a';
const REPLACED: char = 'p';
const REFUSED: char = 'r';
const AS_BEFORE: char = 's';
const WHOLE: char = 'w';

/// The receipt without its verdicts, a letter for each verdict, and those that are whole.
#[derive(Serialize, Deserialize)]
struct Outline(brink_protocol::DecisionId, u32, bool, String, Vec<Verdict>);

/// `lines` are the orders that were sent, if any.
pub(super) fn pack(reply: &Reply, lines: &[String]) -> serde_json::Result<String> {
    let Reply::Receipt { receipt } = reply else { return serde_json::to_string(reply) };
    let (mut letters, mut whole, mut room) = (String::new(), Vec::new(), ROOM);
    for (index, verdict) in receipt.verdicts.iter().enumerate() {
        let (letter, text) = match verdict {
            Verdict::Accepted { order } => (ACCEPTED, Some(order)),
            Verdict::Replaced { order } => (REPLACED, Some(order)),
            Verdict::Refused { .. } => (REFUSED, None),
        };
        letters.push(if text.is_some() && text == lines.get(index) {
            letter
        } else if whole.last() == Some(verdict) {
            AS_BEFORE
        } else if let Some(left) = room.checked_sub(serde_json::to_string(verdict)?.len() + 1) {
            room = left;
            whole.push(verdict.clone());
            WHOLE
        } else {
            letter
        });
    }
    serde_json::to_string(&Outline(
        receipt.decision,
        receipt.version,
        receipt.ready,
        letters,
        whole,
    ))
}

pub(super) fn unpack(json: &str, lines: &[String]) -> Option<Reply> {
    let Ok(Outline(decision, version, ready, letters, whole)) = serde_json::from_str(json) else {
        return serde_json::from_str(json).ok();
    };
    let (mut whole, mut last) = (whole.into_iter(), None);
    let verdicts = letters.chars().enumerate().map(|(index, letter)| {
        let order = lines.get(index).cloned().unwrap_or_default();
        match letter {
            ACCEPTED => Some(Verdict::Accepted { order }),
            REPLACED => Some(Verdict::Replaced { order }),
            AS_BEFORE => last.clone(),
            WHOLE => Some(last.insert(whole.next()?).clone()),
            _ => Some(Verdict::Refused { reason: UNKEPT.to_owned() }),
        }
    });
    let verdicts = verdicts.collect::<Option<_>>()?;
    Some(Reply::Receipt { receipt: Receipt { decision, version, verdicts, ready } })
}

#[cfg(test)]
mod tests {
    use brink_protocol::DecisionId;

    use super::*;

    fn receipt(verdicts: Vec<Verdict>) -> Reply {
        let (decision, version) = (DecisionId(u64::MAX), u32::MAX);
        Reply::Receipt { receipt: Receipt { decision, version, verdicts, ready: false } }
    }

    #[test]
    fn an_ordinary_reply_comes_back_whole() {
        let lines = ["A par H", "par-bur", "F bre H", "?", "?"].map(String::from);
        let unknown = Verdict::Refused { reason: "That is not an order".to_owned() };
        let verdicts = vec![
            Verdict::Replaced { order: lines[0].clone() },
            Verdict::Accepted { order: "A par - bur".to_owned() },
            Verdict::Accepted { order: lines[2].clone() },
            unknown.clone(),
            unknown,
        ];
        for reply in [receipt(verdicts), Reply::Ok {}] {
            assert_eq!(unpack(&pack(&reply, &lines).unwrap(), &lines), Some(reply));
        }
    }

    #[test]
    fn the_largest_receipt_is_kept_small_and_still_says_which_lines_stand() {
        let lines: Vec<_> = (0..500).map(|number| format!("{number:\u{1}>200}")).collect();
        let verdicts = lines.iter().enumerate().map(|(index, line)| match index % 2 {
            0 => Verdict::Refused { reason: line[150..].to_owned() },
            _ => Verdict::Accepted { order: line.clone() },
        });
        let verdicts: Vec<_> = verdicts.collect();
        let packed = pack(&receipt(verdicts.clone()), &lines).unwrap();
        assert!(packed.len() < 1800, "{}", packed.len());
        let Some(Reply::Receipt { receipt }) = unpack(&packed, &lines) else { panic!() };
        assert_eq!(receipt.verdicts[..4], verdicts[..4]);
        let last = [Verdict::Refused { reason: UNKEPT.to_owned() }, verdicts[499].clone()];
        assert_eq!(receipt.verdicts[498..], last);
    }
}
