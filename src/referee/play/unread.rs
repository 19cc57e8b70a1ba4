//! `ready` covers only what was read: text that we did not read holds the step, as a mistake does.

use super::PlayerMail;
use crate::referee::state::{Instruction, Player};

/// `open_lines` are those that the player has been asked about already. A mail program may add the
/// same file or signature to the "ready" that answers us, and that must not hold the step again.
pub(super) fn hold_step(player: &mut Player, mail: &mut PlayerMail, open_lines: &[String]) {
    let goes_on =
        mail.writer.answers_reply && mail.content.instructions.contains(&Instruction::Ready);

    for text in &mail.typed.unread {
        let is_known_signature = text.in_signature && player.ignored_lines.contains(&text.line);
        if is_known_signature {
            continue;
        }

        if !(goes_on && open_lines.contains(&text.line)) {
            mail.content
                .instructions
                .push(Instruction::Unclear(text.line.clone(), text.mistake.clone()));
        } else if text.in_signature {
            player.ignored_lines.push(text.line.clone());
        }
    }
}
