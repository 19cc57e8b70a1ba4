//! Maps in plain characters, for a mail's text part.

mod battle;
mod war;

pub use battle::{plan, rug};
pub use war::theatre;

use super::{Coat, Side};

const WIDTH: usize = 66;

/// Appends a wrapped sentence with a hanging indent.
fn push_sentence(text: &mut String, indent: &str, sentence: &str) {
    let hanging = format!("{indent}  ");
    let options = textwrap::Options::new(WIDTH).initial_indent(indent).subsequent_indent(&hanging);
    let sentence = sentence.replace(char::is_control, " ");
    // Wrapping must not part a unit from its square, so those are tied with no-break spaces.
    text.push_str(&textwrap::fill(&sentence, options).replace('\u{a0}', " "));
    text.push('\n');
}

/// Adds a headed list, unless it is empty.
fn push_list(text: &mut String, indent: &str, heading: &str, items: impl Iterator<Item = String>) {
    let items: Vec<_> = items.map(|item| item.replace(char::is_whitespace, "\u{a0}")).collect();
    if !items.is_empty() {
        push_sentence(text, indent, &format!("{heading}: {}", items.join(", ")));
    }
}

fn side_name(sides: &[Side], coat: Coat) -> String {
    let side = sides.iter().find(|side| side.coat == coat);
    side.map_or_else(|| format!("{coat:?}"), |side| side.name.clone())
}
