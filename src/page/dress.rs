//! How markup gets its look: a site links a stylesheet, and a mail carries the rules in its tags.

use crate::scene::Coat;
use askama::filters::Safe;
use itertools::Itertools;
use std::{collections::BTreeMap, sync::LazyLock};

/// The width in pixels of a mail on a wide screen.
pub(super) const SHEET_WIDTH: u32 = 660;

/// Each class of the stylesheet, and its declarations.
static RULES: LazyLock<BTreeMap<&str, &str>> = LazyLock::new(|| {
    let rule = |line: &'static str| line.strip_prefix('.')?.strip_suffix('}')?.split_once('{');
    include_str!("../../templates/page/blocks.css").lines().filter_map(rule).collect()
});

#[derive(Clone, Copy)]
pub(super) enum Dress {
    Mail,
    Site,
}

impl Dress {
    /// The attributes of an element with these classes. A mail keeps the classes for dark mode.
    pub(super) fn of(self, classes: &str) -> Safe<String> {
        Safe(match self {
            Dress::Site => format!("class=\"{classes}\""),
            Dress::Mail => {
                let style = classes.split(' ').filter_map(|class| RULES.get(class)).join(";");
                format!("class=\"{classes}\" style=\"{style}\"")
            }
        })
    }

    /// In the colour and shape that the unit's number has on the map.
    pub(super) fn badge(self, coat: Coat) -> Safe<String> {
        self.of(match coat {
            Coat::Blue => "badge blue round",
            Coat::Red => "badge red",
            Coat::Green => "badge green hexagon",
            Coat::Yellow => "badge yellow shield",
        })
    }

    /// On a site, blocks stand under a chapter's own heading.
    pub(super) fn heading_level(self) -> u8 {
        match self {
            Dress::Mail => 2,
            Dress::Site => 3,
        }
    }

    /// The size to declare for a picture. Outlook obeys it, and ignores the style.
    pub(super) fn fit(self, (width, height): (u32, u32)) -> (u32, u32) {
        match self {
            Dress::Mail => (SHEET_WIDTH, height.saturating_mul(SHEET_WIDTH) / width.max(1)),
            Dress::Site => (width, height),
        }
    }
}

/// The stylesheet's class for a coat.
pub fn coat_class(coat: Coat) -> &'static str {
    match coat {
        Coat::Blue => "blue",
        Coat::Red => "red",
        Coat::Green => "green",
        Coat::Yellow => "yellow",
    }
}
