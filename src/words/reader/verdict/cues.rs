//! Enters the commands of a line, but for those that the rest of it overrules.

use super::{LineReading, OrderList};
use crate::words::reader::clauses::ParsedClause;
use crate::words::reader::commands::{Command::*, Cue};
use crate::words::reader::cues::Cued::{self, Says};
use crate::words::reader::cues::Fit;
use crate::words::reader::names::Topic;
use crate::words::reader::sense::{Sense, Verb};
use crate::words::reader::terms::Tagged;
use itertools::Itertools;

impl<L: OrderList> LineReading<L> {
    pub fn read_cues(&mut self, line: &Tagged<'_>, cues: &[Cue]) {
        if cues.is_empty() {
            return;
        }

        let has = |cued| cues.iter().any(|cue| cue.cued == cued);
        let asks_how = line.tokens.iter().any(|token| token.text == "how");
        let asks_for_a_mail = [&Help, &Rules, &Resend, &Status].map(Says).into_iter().any(has);
        let says =
            |cue: &Cue, word| line.tokens[cue.tokens.clone()].iter().any(|it| it.text == word);
        let is_answered = |cue: &Cue| match cue.cued {
            Says(Cancel(_)) => true,
            // "I resign, no, only joking".
            _ if line.terms.iter().any(|term| {
                term.sense == Sense::Correction && term.tokens.start >= cue.tokens.end
            }) =>
            {
                true
            }
            _ if cue.has_order => self.orders.is_empty(),
            Says(Impossible(_)) => cues.len() > 1,
            // "Away for a week, let the bot play", and "I don't know how to play, send the rules".
            Says(Delegate) => has(Says(&Away)) || has(Says(&Suggest)) && cue.is_loose,
            // Advice comes with a map of its own.
            Says(Preview) if cue.is_loose && has(Says(&Suggest)) => true,
            Says(Resend) if cue.is_loose && has(Says(&Preview)) => true,
            // Whoever asks for more time says why, and does not want a bot.
            Says(Away) => has(Says(&Extend)) && cues.iter().any(|it| it.is_loose),
            // "OK, 3 to H4" and "yes, I resign" agree to nothing.
            Says(Yes) if cue.is_loose || line.names.topic == Topic::Claim => {
                !self.orders.is_empty()
                    || self.question.is_some()
                    || cues.iter().any(|other| other.cued != Says(&Yes))
            }
            Says(Confirm) => !self.orders.is_empty() || self.question.is_some(),
            // "I concede the report is accurate" gives up no war.
            Says(Resign) if has(Cued::Order(Verb::Withdraw)) || has(Says(&Confirm)) => true,
            // "I don't know what to do, how do I play" wants the orders, and no plan.
            Says(Help) if cue.is_loose && has(Says(&Suggest)) && !asks_how => true,
            Says(Suggest) if cue.is_loose && has(Says(&Help)) && asks_how => true,
            Says(Help | Suggest) if cue.is_loose && !self.orders.is_empty() => true,
            // "That's done for me, I concede".
            Says(Ready) if cue.is_loose && has(Says(&Resign)) => true,
            // "Is there a list? Send it".
            Says(Ready) if asks_for_a_mail && says(cue, "send") => true,
            Says(Ready) if cue.fit == Fit::Weak => {
                !self.orders.is_empty()
                    || cues.iter().any(|other| matches!(other.cued, Cued::Order(_)))
            }
            Says(Ready) => (has(Says(&Preview)) || has(Says(&Suggest))) && cue.is_loose,
            Cued::Order(Verb::StanceHold) => has(Cued::Order(Verb::StanceDelay)),
            Cued::Order(Verb::ByMail) => has(Cued::Order(Verb::EitherWay)),
            _ => false,
        };

        let wanted = cues.iter().filter(|cue| !is_answered(cue)).collect_vec();

        self.is_loose |= cues.iter().any(|cue| cue.is_loose);

        self.heeded.extend(cues.iter().filter(|cue| !cue.has_order).map(|cue| cue.tokens.clone()));

        for cue in wanted {
            let order = match cue.cued {
                Says(Confirm) if line.names.topic == Topic::Claim => Verb::Confirm,
                Says(command) => {
                    self.commands
                        .extend((!self.commands.contains(command)).then(|| command.clone()));
                    continue;
                }
                Cued::Order(verb) => verb,
            };
            self.read(line, &[ParsedClause::new(order)], 0);
        }
    }
}
