//! The manual keeps up with the product.

use crate::folder::Folder;
use std::fs;
use std::path::{Path, PathBuf};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn pages(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let under = |path: PathBuf| if path.is_dir() { pages(&path) } else { vec![path] };
    paths.flat_map(under).filter(|path| path.extension().is_some_and(|end| end == "md")).collect()
}

#[test]
fn every_command_and_flag_is_in_the_reference() {
    let (folder, reference) =
        (Folder::new(), fs::read_to_string(root().join("docs/commands.md")).unwrap());
    let help = folder.run(&["--help"]);
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let names = listed
        .filter(|line| !line.starts_with("   "))
        .filter_map(|line| line.split_whitespace().next());
    let names: Vec<_> = names.filter(|name| *name != "help").collect();
    assert!(names.len() > 15);
    for name in names {
        assert!(reference.contains(&format!("`{name}")), "{name}");
        for flag in
            folder.run(&[name, "--help"]).split_whitespace().filter(|word| word.starts_with("--"))
        {
            let flag = flag.trim_matches(|c: char| !c.is_ascii_alphabetic() && c != '-');
            assert!(reference.contains(flag), "{name} {flag}");
        }
    }
}

#[test]
fn no_link_is_broken() {
    for page in pages(&root().join("docs"))
        .into_iter()
        .chain(["README.md", "ARCHITECTURE.md"].map(|name| root().join(name)))
    {
        let text = fs::read_to_string(&page).unwrap();
        for link in text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            assert!(
                link.contains("://") || page.parent().unwrap().join(link).exists(),
                "{}: {link}",
                page.display()
            );
        }
    }
}

#[test]
fn every_order_in_the_players_guide_is_accepted() {
    let (folder, guide) =
        (Folder::new(), fs::read_to_string(root().join("docs/playing.md")).unwrap());
    let blocks: Vec<_> =
        guide.split("```orders\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(!blocks.is_empty());
    for (number, orders) in blocks.iter().enumerate() {
        let game = format!("g{number}");
        folder.start("sweet-1969", &game, &["american", "british"], &["--set", "turns=together"]);
        folder.run(&["run", "--once"]);
        for seat in ["american", "british"] {
            folder.reply(&folder.report(&game, seat).unwrap(), seat, "ready");
        }
        folder.run(&["run", "--once"]);
        let before = folder.mails("american").len();
        folder.reply(&folder.report(&game, "american").unwrap(), "american", orders);
        folder.run(&["run", "--once"]);
        let answer = fieldpost::post::open(&fs::read(&folder.mails("american")[before]).unwrap())
            .unwrap()
            .text;
        assert!(
            ["Ignored", "could not", "not a ", "not passed"]
                .iter()
                .all(|fault| !answer.contains(fault)),
            "{answer}"
        );
    }
}
