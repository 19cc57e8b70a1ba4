//! A club's site and stories, as a reader sees them.

use crate::club::Club;
use crate::site::readable;
use fieldpost::archive;
use itertools::Itertools;
use std::{collections::BTreeMap, fs, path::PathBuf};

pub struct Site(pub PathBuf);

/// The words of some markup, with one space wherever a block or a cell ends.
pub fn words(markup: &str) -> String {
    let markup = markup.split_once("</style>").map_or(markup, |(_, body)| body);
    let spaced = ["</h2>", "</td>", "</th>", "</li>", "</p>", "<br>"]
        .iter()
        .fold(markup.to_owned(), |markup, tag| markup.replace(tag, " "));
    let text = spaced.split('<').map(|part| part.split_once('>').map_or(part, |(_, text)| text));
    readable(&text.collect::<String>()).replace("&nbsp;", " ").split_whitespace().join(" ")
}

#[track_caller]
pub fn assert_has(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "{wanted:?} is not in: {text}");
}

impl Club {
    /// Brings the archive up to date.
    pub fn site(&self) -> Site {
        let root = self.dir.path().join("site");
        archive::build(self.store(), &root, |_, _| ()).unwrap();
        Site(root)
    }

    pub fn story(&self, game: &str) -> String {
        let record = self.store().record(game).unwrap().unwrap();
        archive::story(&record, &self.store().pictures(record.photographs()).unwrap())
    }
}

impl Site {
    pub fn markup(&self, path: &str) -> String {
        fs::read_to_string(self.0.join(path)).unwrap()
    }

    /// All but the list of files, which has a hash of the moment when each game began.
    pub fn files(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let mut files = crate::host::files(&self.0);
        files.retain(|path, _| !path.starts_with(".fieldpost-site.json"));
        files
    }

    /// The folder of a top game.
    pub fn folder(&self, game: &str) -> PathBuf {
        let folders = fs::read_dir(self.0.join("games")).unwrap().map(Result::unwrap);
        let mut folders = folders.filter(|folder| {
            folder.file_name().to_string_lossy().rsplit_once('-').unwrap().0 == game
        });
        folders.next().unwrap().path()
    }

    pub fn page_of(&self, game: &str, page: &str) -> String {
        words(&fs::read_to_string(self.folder(game).join(page)).unwrap())
    }

    /// The index's table of players, its head first.
    pub fn league(&self) -> Vec<String> {
        let index = self.markup("index.html");
        let table =
            index.split_once("id=\"players\">").unwrap().1.split_once("</table>").unwrap().0;
        table.split("</tr>").map(words).filter(|row| !row.is_empty()).collect()
    }

    /// The page that the index links to under this name.
    pub fn record_of(&self, name: &str) -> String {
        let index = self.markup("index.html");
        let before = index.rsplit_once(&format!("\">{name}</a>")).unwrap().0;
        words(&self.markup(before.rsplit_once('"').unwrap().1))
    }
}
