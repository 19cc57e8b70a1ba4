//! Whole games by `demo`, and the archive of many.

use crate::folder::Folder;
use crate::sheet::{Sheet, median};

const BATTLES: u64 = 100;

pub fn measure(sheet: &Sheet) {
    let folder = Folder::new();
    for (work, scenario, target) in
        [("a battle", "sweet-1969", 15.0), ("a war", "carolinas-1781", 100.0)]
    {
        let demo =
            |seed: u64| folder.time(&["demo", "--scenario", scenario, "--seed", &seed.to_string()]);
        sheet.timed(
            &format!("`demo` of {work}, archive included"),
            median((sheet.seed..sheet.seed + 3).map(demo).collect()),
            target,
        );
    }
    for number in 0..BATTLES {
        folder.run(&[
            "new",
            "sweet-1969",
            "--name",
            &format!("g{number}"),
            "--player=american=bot",
            "--player=british=bot",
        ]);
    }
    folder.round();
    let archive = || folder.time(&["archive", "--out", "site"]);
    archive();
    sheet.timed(
        "`archive` again over 100 battles",
        median((0..5).map(|_| archive()).collect()),
        2.0,
    );
}
