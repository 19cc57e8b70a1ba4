//! A database from any release opens whole, and its games go on.

use crate::folder::Folder;
use std::fs;

/// A finished rug game, a battle under way, and a war that waits for one of its battles.
const FORMAT_1: &[u8] = include_bytes!("../formats/format-1/backup.db");

#[test]
fn a_database_of_format_1_is_archived_verified_and_played_on() {
    let folder = Folder::new();
    fs::write(folder.path().join("fieldpost.db"), FORMAT_1).unwrap();
    assert!(folder.run(&["archive", "--out", "site"]).contains("3 games"));
    fs::write(folder.path().join("rug.json"), folder.run(&["export", "rug"])).unwrap();
    folder.run(&["verify", "rug.json"]);

    for (top, game) in [("battle", "battle"), ("war", "war-ticonderoga")] {
        let before = folder.status(top)["step"].as_u64().unwrap();
        folder.run(&["resume", top]);
        folder.run(&["run", "--once"]);
        for seat in folder.status(game)["waiting_for"].as_array().unwrap() {
            let seat = seat.as_str().unwrap();
            folder.reply(&folder.report(game, seat).unwrap(), seat, "ready");
        }
        folder.run(&["run", "--once"]);
        assert_eq!(folder.status(top)["step"], before + 1, "{top}");
    }
}
