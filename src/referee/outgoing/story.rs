//! Makes the story that a finished game's last report carries.

use super::draft::Attachment;
use crate::archive;
use crate::engine::Record;
use crate::referee::state::Party;
use crate::store::Store;
use crate::words::slug;
use anyhow::{Context, Result};

pub(super) fn story(store: &Store, party: &Party) -> Result<Attachment> {
    let html = archive::story(&record(store, party)?);
    Ok(Attachment { file_name: format!("{}.html", slug(&party.row.name)), html })
}

/// The stored record, with the games and steps of the present transaction added.
fn record(store: &Store, party: &Party) -> Result<Record> {
    let mut records: Vec<Record> = Vec::new();
    if let Some(mut top) = store.record(&party.row.name)? {
        let battles = std::mem::take(&mut top.battles);
        records.extend([top].into_iter().chain(battles));
    }

    for game in party.games().map(|game| &party[game]) {
        records
            .extend(game.new_origin.clone().map(|origin| game.row.record(origin, &party.names())));

        let record = records.iter_mut().find(|record| record.name == game.row.name);
        let record = record.context("its record is missing")?;
        record.steps.extend(game.new_steps.iter().map(|row| (row.played, row.step.clone())));
        record.verdict = game.row.verdict.clone();
    }

    let mut records = records.into_iter();
    let top = records.next().context("its record is missing")?;
    Ok(Record { battles: records.collect(), ..top })
}
