//! What every page keeps to, as a mail's text part and as its HTML part.

use fieldpost::page::*;
use fieldpost::scene::Coat;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

const SCRIPT: &str = "<script>alert(1)</script>";

fn page(blocks: Vec<Block>) -> Page {
    Page { title: "The Bridge at Concord".into(), subtitle: "Turn 3, British move".into(), blocks }
}

/// Every kind of block but a map, with `text` in every string and `rows` in every list.
fn page_of(text: &str, rows: usize) -> Page {
    let text = || text.to_owned();
    let texts = |count| vec![text(); count];
    let entry = RosterEntry {
        badge: "3".into(),
        coat: Coat::Red,
        name: text(),
        state: text(),
        notes: texts(2),
        orders: vec!["hold 3".into()],
    };
    let series = Series { name: text(), coat: Coat::Blue, values: vec![u32::MAX, 0, 7] };
    let blocks = vec![
        Block::Heading(text()),
        Block::Lead(text()),
        Block::Paragraph(text()),
        Block::Note(text()),
        Block::Callout { title: text(), text: text() },
        Block::List(texts(rows)),
        Block::Table { head: texts(4), rows: vec![texts(4); rows] },
        Block::Roster(vec![entry; rows]),
        Block::Examples(vec![Example::new("ready", text()); rows]),
        Block::Mistake { line: text(), why: text(), suggestions: vec!["hold 3".into()] },
        Block::Letter { from: text(), lines: texts(rows) },
        Block::Quotation { paragraphs: texts(rows), caption: text() },
        Block::Dice(vec![Throw { what: text(), dice: dice(), result: text() }; rows]),
        Block::Chart(Chart { title: text(), labels: texts(rows), series: vec![series; 2] }),
    ];
    Page { title: text(), subtitle: text(), blocks }
}

fn dice() -> Vec<Die> {
    [2, 6, 3, 1, 5, 4].map(|face| Die { face, hit: face > 4 }).into()
}

fn report(units: usize, throws: usize) -> Page {
    let entry = |number: usize| RosterEntry {
        badge: number.to_string(),
        coat: Coat::Blue,
        name: "2nd Maryland Continentals".into(),
        state: "18 line at H4".into(),
        notes: vec!["Marching to J6, which it reaches next turn.".into()],
        orders: vec!["3 engage 22".into(), "charge 3 at 22".into()],
    };
    let throw = Throw {
        what: "2nd Maryland Continentals fire at the 33rd Foot".into(),
        dice: dice(),
        result: "2 fell".into(),
    };
    page(vec![
        Block::Lead("The line held.".into()),
        Block::Roster((1..=units).map(entry).collect()),
        Block::Examples(vec![Example::new("move 3 to H4", "march the Marylanders")]),
        Block::Dice(vec![throw; throws]),
    ])
}

fn visible(html: &str) -> String {
    html2text::config::plain().raw_mode(true).string_from_read(html.as_bytes(), 400).unwrap()
}

#[test]
fn both_parts_start_with_the_masthead_alone() {
    let page = report(3, 3);
    assert_eq!(page.text().lines().next(), Some(MASTHEAD));
    assert_eq!(visible(&page.html(&[])).trim().lines().next().map(str::trim), Some(MASTHEAD));
}

#[test]
fn markup_in_any_string_stays_text() {
    let html = page_of(SCRIPT, 2).html(&[]);
    assert!(!html.contains("<script"));
    assert!(visible(&html).contains(SCRIPT));
}

#[test]
fn every_class_in_a_mail_brings_its_style() {
    assert!(!page_of("word", 2).html(&[]).contains("style=\"\""));
}

/// Thunderbird's measure of contrast, under which it drops a background in dark mode.
#[test]
fn every_badge_but_the_white_keeps_its_colour_in_thunderbirds_dark_mode() {
    let luminance = |style: &str, property: &str| {
        let hex = style.split_once(property).unwrap().1.split([';', '"']).next().unwrap();
        let rgb = u32::from_str_radix(&hex.repeat(6 / hex.len()), 16).unwrap().to_be_bytes();
        0.2125 * f64::from(rgb[1]) + 0.7154 * f64::from(rgb[2]) + 0.0721 * f64::from(rgb[3])
    };

    for coat in Coat::ALL.iter().copied().filter(|coat| *coat != Coat::White) {
        let Block::Roster(mut roster) = report(1, 0).blocks.remove(1) else { panic!() };
        roster[0].coat = coat;
        let html = page(vec![Block::Roster(roster)]).html(&[]);
        let badge = html.split_once("class=\"badge").unwrap().1;

        let (ground, text) = (luminance(badge, "background:#"), luminance(badge, ";color:#"));
        assert!(ground <= 200.0 && ground.max(text) / ground.min(text) > 3.5, "{coat:?}");
        assert!(!html.contains("clip-path"));
    }
}

#[test]
fn a_busy_report_is_sent_whole() {
    let html = report(25, 60).html(&[]);
    assert!(html.len() < 60_000, "{} bytes", html.len());
    assert_eq!(html.matches("2 fell").count(), 60);
}

#[test]
fn the_dice_are_abridged_before_anything_else() {
    let page = report(25, 900);
    let html = page.html(&[]);
    assert!(html.contains("more, which the plain-text part"));
    assert!(html.contains("move 3 to H4"));
    assert_eq!(html.matches("18 line at H4").count(), 25);
    assert_eq!(page.text().matches("2 fell").count(), 900);
}

#[test]
fn no_page_makes_eighty_kilobytes_of_html() {
    let many_blocks = page(vec![Block::Paragraph("A short line.".into()); 20_000]);
    for page in [page_of(&"\"".repeat(9_000), 12), page_of("x", 3_000), many_blocks] {
        assert!(page.html(&[]).len() < 80_000);
    }
}

#[test]
fn dice_show_their_pips_and_their_hits() {
    let page = report(0, 1);
    assert!(visible(&page.html(&[])).contains("⚁ ⚅ ⚂ ⚀ ⚄ ⚃"));
    assert!(page.text().contains("2 [6] 3 1 [5] 4"));
}

#[test]
fn an_example_or_a_hash_stands_alone_on_its_line() {
    let hash = "0123456789abcdef".repeat(4);
    let mut page = report(1, 1);
    page.blocks.push(Block::Code(hash.clone()));
    let text = page.text();
    for wanted in ["move 3 to H4", &hash] {
        assert!(text.lines().any(|line| line.trim() == wanted));
    }
}

proptest! {
    #![proptest_config(Config {
        cases: 64,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn text_is_narrow_and_never_looks_quoted_or_signed(
        text in "(>|-- |\n|\r|\t| |é|regiment|[a-z]{1,90}){0,30}"
    ) {
        for line in page_of(&text, 2).text().lines() {
            prop_assert!(line.chars().count() <= 66, "{line}");
            prop_assert!(!line.starts_with('>') && line != "-- " && !line.contains('\r'), "{line}");
        }
    }
}
