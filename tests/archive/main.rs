//! The site, the story, exports and `try`, through the built binary.

mod dice;
mod games;
mod host;
mod http;
mod other_bots;
mod secrets;
mod site;
mod story;
mod trial;
mod try_out;
mod verify;
