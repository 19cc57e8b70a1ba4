//! The built binary, on Maildirs.

mod commands;
mod folder;
mod formats;
mod manual;
mod survival;
