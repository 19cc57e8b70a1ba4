//! The shape of the source, and the ground floor that every game stands on.

mod board;
mod desk;
mod imports;
mod scenario_files;
mod words;
