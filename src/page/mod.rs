//! A page says what a mail or an archive chapter holds; this module sets it as text and as HTML.

mod blocks;

pub use blocks::*;

use crate::scene::Scene;
use serde::{Deserialize, Serialize};

/// The first line of every mail. It shows where an unmarked original begins in a reply.
pub const MASTHEAD: &str = "FIELDPOST";

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Page {
    pub title: String,
    pub subtitle: String,
    pub blocks: Vec<Block>,
}

impl Page {
    /// The scenes of its maps, in order.
    pub fn scenes(&self) -> impl Iterator<Item = &Scene> {
        self.blocks.iter().filter_map(|block| match block {
            Block::Map(map) => Some(&*map.scene),
            _ => None,
        })
    }

    /// A mail's text part.
    pub fn text(&self) -> String {
        String::new()
    }

    /// A mail's HTML part. `sources` has the address of each of [`Page::scenes`].
    pub fn html(&self, _sources: &[String]) -> String {
        String::new()
    }
}
