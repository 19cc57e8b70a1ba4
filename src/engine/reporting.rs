//! The pieces that every game builds its reports from.

use crate::board::Seat;
use crate::page::{Block, Example};
use crate::scene::Coat;
use crate::words::reader::Form;

/// A heading and its blocks, or nothing if there are no blocks.
pub fn section(heading: impl Into<String>, blocks: impl IntoIterator<Item = Block>) -> Vec<Block> {
    let blocks: Vec<Block> = [Block::Heading(heading.into())].into_iter().chain(blocks).collect();
    if blocks.len() > 1 { blocks } else { Vec::new() }
}

/// The examples of some forms of order, for `help`.
pub fn examples<V, O>(forms: &[Form<V, O>]) -> Block {
    let help = forms.iter().flat_map(|form| form.help);
    Block::Examples(help.map(|(order, meaning)| Example::new(order, *meaning)).collect())
}

/// A bulleted list, unless it would be empty.
pub fn bullets(items: impl IntoIterator<Item = impl Into<String>>) -> Option<Block> {
    let items: Vec<String> = items.into_iter().map(Into::into).collect();
    (!items.is_empty()).then_some(Block::List(items))
}

/// A table, unless it would have no rows.
pub fn table<const N: usize>(
    head: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> Option<Block> {
    let rows: Vec<Vec<String>> = rows.into_iter().map(Vec::from).collect();
    (!rows.is_empty()).then(|| Block::Table { head: head.map(String::from).into(), rows })
}

/// The label of a chart's bars: "Start" for turn 0, then "Turn 1" and so on.
pub fn turn_label(turn: usize) -> String {
    if turn == 0 { "Start".to_owned() } else { format!("Turn {turn}") }
}

/// Different coats for two opposing seats. Each wears the one that its name calls for if it can,
/// and otherwise blue or red.
pub fn opposing_coats(seats: [&Seat; 2]) -> [Coat; 2] {
    let [first, second] = seats.map(Coat::of);
    let other_than = |coat| if coat == Some(Coat::Blue) { Coat::Red } else { Coat::Blue };

    let first = first.unwrap_or(other_than(second));
    let second = second.filter(|&coat| coat != first).unwrap_or(other_than(Some(first)));
    [first, second]
}
