//! The workspace of one command: the time, the change so far, and the mail to be written.

use super::draft::Draft;
use super::{RefereeConfig, press};
use crate::page::Block;
use crate::post::Address;
use crate::store::{Change, Purpose, Store};
use anyhow::Result;
use chrono::{DateTime, TimeDelta, Utc};

/// The most replies that an address gets in a day, unless a new report comes between.
const REPLY_CAP: u32 = 30;

pub(super) struct Sitting<'a> {
    pub store: &'a Store,
    pub config: &'a RefereeConfig,
    pub now: DateTime<Utc>,
    pub change: Change,
    drafts: Vec<Draft>,
}

impl<'a> Sitting<'a> {
    pub fn new(store: &'a Store, config: &'a RefereeConfig, now: DateTime<Utc>) -> Self {
        Self { store, config, now, change: Change::default(), drafts: Vec::new() }
    }

    /// How many replies an address has had that count toward its cap.
    pub fn replies_to(&self, address: &Address) -> Result<u32> {
        let stored = self.store.replies_to(address.as_str(), self.now - TimeDelta::days(1))?;
        let drafted = self
            .drafts
            .iter()
            .filter(|draft| draft.purpose == Purpose::Reply && draft.to == *address);
        Ok(stored + drafted.count() as u32)
    }

    pub fn is_capped(&self, address: &Address) -> Result<bool> {
        Ok(self.replies_to(address)? >= REPLY_CAP)
    }

    /// Queues a mail, unless it is a reply to an address that has had its fill.
    pub fn post(&mut self, draft: Option<Draft>) -> Result<()> {
        let Some(mut draft) = draft else { return Ok(()) };
        if draft.purpose == Purpose::Reply {
            match REPLY_CAP.saturating_sub(self.replies_to(&draft.to)?) {
                0 => {
                    tracing::info!("no reply to {}, who has had {REPLY_CAP} today", draft.to);
                    return Ok(());
                }
                1 => draft.page.blocks.push(Block::Paragraph(
                    "That is a great many replies, so this is the last for a day, or until your next report. \
                     Your orders still count."
                        .into(),
                )),
                _ => {}
            }
        }
        self.drafts.push(draft);
        Ok(())
    }

    /// Finishes the mail, and commits it with everything else.
    pub fn rise(mut self) -> Result<()> {
        let (mails, packed) =
            press::print(&self.config.our_address, self.now, &self.drafts, || self.change.pack());
        self.change.mails = mails?;
        self.store.commit(&self.change, packed?)?;
        for row in &self.change.steps {
            tracing::info!("played step {} of {}", row.step.number, row.game);
        }
        Ok(())
    }
}
