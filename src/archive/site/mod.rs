//! The static site: an index, a record for each player, and every game, redone only when it changes.

mod folder;
mod game;
mod index;

use crate::store::{Listing, Store};
use anyhow::{Context, Result};
use askama::Template;
use folder::Folder;
use game::Volume;
use sha2::{Digest, Sha256};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// Another release may set pages and draw maps differently, so it redoes them all.
const EDITION: &str = env!("CARGO_PKG_VERSION");

#[derive(Template)]
#[template(path = "archive/site.css", escape = "none")]
struct Stylesheet;

#[derive(Debug)]
pub struct Built {
    /// The page to open.
    pub index: PathBuf,
    pub games: usize,
    /// How many of them were new or had changed.
    pub redone: usize,
}

/// Brings the site in `out` up to date. `progress` hears how many games are done, and of how many.
///
/// A game that cannot be read or written does not stop the others: the error comes at the end.
pub fn build(store: &Store, out: &Path, mut progress: impl FnMut(usize, usize)) -> Result<Built> {
    let folder = Folder::open(out)?;
    let listings = store.catalogue()?;
    let mut earlier: BTreeMap<&str, &Volume> =
        folder.volumes().iter().map(|volume| (volume.card.name.as_str(), volume)).collect();
    let (mut volumes, mut redone, mut failure) = (Vec::new(), 0, None);
    for (done, listing) in listings.iter().enumerate() {
        progress(done, listings.len());
        let old = earlier.remove(listing.name.as_str());
        if let Some(old) = old.filter(|old| is_current(old, listing, &folder)) {
            volumes.push(old.clone());
            continue;
        }
        redone += 1;
        match publish(store, listing, &folder) {
            Ok(volume) => volumes.push(volume),
            Err(error) => {
                volumes.extend(old.cloned());
                failure.get_or_insert(error.context(format!("{} was left out", listing.name)));
            }
        }
    }
    let mut pages = index::pages(&volumes);
    pages.push(("fieldpost.css".into(), Stylesheet.to_string()));
    pages.push(("fieldpost.js".into(), include_str!("../../../templates/archive/site.js").into()));
    folder.finish(volumes, &pages)?;
    progress(listings.len(), listings.len());
    let built = Built { index: out.join(folder::INDEX), games: listings.len(), redone };
    failure.map_or(Ok(built), Err)
}

fn publish(store: &Store, listing: &Listing, folder: &Folder) -> Result<Volume> {
    let record = store.record(&listing.name)?.context("it is no longer in the database")?;
    game::publish(&record, stamp(listing), folder)
}

fn is_current(volume: &Volume, listing: &Listing, folder: &Folder) -> bool {
    volume.stamp == stamp(listing) && volume.files.iter().all(|file| folder.has(file))
}

fn stamp(listing: &Listing) -> String {
    short_hash(format!("{EDITION} {listing:?}"), 16)
}

/// A name that is safe in any file system and address. The hash tells "Ann" from "ann".
fn slug(name: &str) -> String {
    format!("{}-{}", crate::words::slug(name), short_hash(name, 4))
}

fn player_page(name: &str) -> String {
    format!("players/{}.html", slug(name))
}

fn short_hash(content: impl AsRef<[u8]>, bytes: usize) -> String {
    hex::encode(&Sha256::digest(content)[..bytes])
}
