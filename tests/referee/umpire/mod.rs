//! The umpire, by mail and through the host's command.

mod amendments;
mod fog;
mod results;
mod undo;

use crate::club::*;
use crate::wars::{TINY_WAR, war};
use fieldpost::archive;
use fieldpost::games::REGISTRY;
use fieldpost::referee::NewGame;

pub const UMA: &str = "uma@game.test";
const AMERICAN: &str = "american@game.test";
const BRITISH: &str = "british@game.test";

fn umpired(game: NewGame) -> Club {
    Club::with(NewGame { umpire: Some(address(UMA)), ..game })
}

fn tiny_war() -> Club {
    umpired(NewGame { watchers: vec![address(CY)], ..war(TINY_WAR, &["american", "british"]) })
}

/// Battles have just begun at Alder and at Birch.
fn two_battles() -> Club {
    let mut club = tiny_war();
    club.march_on_two_fronts();
    club
}

impl Club {
    fn march_on_two_fronts(&mut self) {
        self.order("g", "american", "ready");
        self.order("g", "british", "march Howe to Alder\nmarch Fraser to Birch\nready");
    }

    /// Answers the umpire's latest report.
    fn umpire(&mut self, typed: &str) -> Vec<Mail> {
        self.write(UMA, typed)
    }

    /// Fails unless only the umpire hears of these lines, and no step is made.
    #[track_caller]
    fn assert_refused(&mut self, typed: &str, why: &str) {
        let revision = self.store().catalogue().unwrap()[0].revision;
        let mails = self.umpire(typed);

        assert_says(&only_to(&mails, UMA), why);
        assert_eq!(mails.len(), 1, "{typed}");
        assert_eq!(self.store().catalogue().unwrap()[0].revision, revision, "{typed}");
    }

    fn as_host(&mut self, lines: &str) -> (anyhow::Result<String>, Vec<Mail>) {
        let lines: Vec<String> = lines.lines().map(str::to_owned).collect();
        (self.daemon.umpire("g", &lines), self.run())
    }

    /// What `verify` lists of the finished game, all of which it must replay.
    fn listed(&self) -> Vec<String> {
        let checked =
            archive::verify(&REGISTRY, &archive::export(&self.record()).unwrap()).unwrap();
        assert!(checked.not_replayed.is_empty());
        checked.interventions.iter().map(|it| format!("{}: {}", it.game, it.intervention)).collect()
    }

    /// Fails unless the story that the players were sent, and the site, both have these words.
    #[track_caller]
    fn assert_history_says(&self, words: &[&str]) {
        let site = self.build_site();
        let folder = std::fs::read_dir(site.join("games")).unwrap().next().unwrap().unwrap();
        let pages = std::fs::read_dir(folder.path()).unwrap().flatten();
        let pages: String =
            pages.filter_map(|page| std::fs::read_to_string(page.path()).ok()).collect();

        let story = archive::story(&self.record(), &Default::default());
        for words in words {
            assert!(story.contains(words), "the story lacks {words:?}");
            assert!(pages.contains(words), "the site lacks {words:?}");
        }
    }
}
