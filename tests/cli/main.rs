//! The built binary, on Maildirs.

mod commands;
mod folder;
mod manual;
mod survival;
