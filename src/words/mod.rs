//! Typed lines become words, and what cannot be read becomes a mistake with a suggestion.

mod line;
mod mistake;
mod names;
mod prose;

pub use line::{Line, fold};
pub use mistake::{Mistake, Reading, nearest};
pub use names::{free_name, slug};
pub use prose::{count, list, list_or, one_decimal, pick_wording, sentence};
