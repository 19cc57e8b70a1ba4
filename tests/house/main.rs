//! The shape of the source, and the ground floor that every game stands on.

mod board;
mod imports;
mod order_entry;
mod scenario_files;
mod sweet_layers;
mod words;
