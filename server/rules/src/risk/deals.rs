//! What breaks a deal, where an action is proposed before it is carried out.

use brink_protocol::games::risk::{Prompt, RiskView};
use brink_protocol::{Promise, Report, Terms};

use crate::Witness;

/// The kinds of line that tell of a deed. Asking for help, or giving up, is none.
const DEEDS: &[&str] = &["move", "clean_up", "attack_declared", "retreat", "strike"];

pub(super) fn breach(witness: &Witness<'_, RiskView>, promise: Promise) -> Option<String> {
    let Witness { before, after, report } = *witness;
    // Support is given at a prompt, so only a refusal there withholds it.
    if let Terms::Support { by, from, to } = promise.terms {
        let action =
            before.action.as_ref().filter(|_| before.prompt == Prompt::Help(promise.by))?;
        let promised = (action.unit.province(), action.to.province) == (from, to)
            && action.helpers().filter(|&at| before.board.has_unit(promise.by, at)).eq([by]);
        let refused = report.lines.iter().any(|line| line.kind == "help_refused");
        let name = &brink_maps::europe().province(to)?.name;
        return (promised && refused).then(|| format!("gave no support into {name}"));
    }
    let deeds = report.lines.iter().filter(|line| DEEDS.contains(&line.kind.as_str()));
    let report = &Report { title: String::new(), lines: deeds.cloned().collect() };
    Witness { before: &before.board, after: &after.board, report }.breach(promise)
}
