//! `ready` covers only what was read.

use crate::club::*;
use crate::irrevocable::sweet_battle;
use fieldpost::post::Kind;

const PLAIN: &str = "Content-Type: text/plain; charset=utf-8";
const HTML: &str = "Content-Type: text/html; charset=utf-8";
const ORDERS_FILE: &str =
    "Content-Type: text/plain\nContent-Disposition: attachment; filename=\"plan.txt\"\n\n2 forward";

pub fn multipart(to: &Mail, kind: &str, parts: &[&str]) -> String {
    let body: String = parts.iter().map(|part| format!("--edge\n{part}\n")).collect();
    to.reply_with(
        &format!("Content-Type: multipart/{kind}; boundary=edge"),
        &format!("{body}--edge--\n"),
    )
}

/// The step waits, the answer says why, and `ready` in answer to that goes on without the text.
#[track_caller]
fn assert_holds(write: impl Fn(&Mail) -> String, words: &[&str]) {
    let mut club = Club::at_anns_move();
    let report = club.report(ANN);
    let receipt = only_to(&club.deliver(write(&report)), ANN);
    words.iter().for_each(|words| assert_says(&receipt, words));

    club.wait(hours(1));
    assert_eq!(club.step(), 1);
    club.answer(&receipt, "ready");
    assert_eq!(club.orders(2, "red"), [""; 0]);
}

#[test]
fn an_indented_or_barred_block_holds_the_step() {
    let indented = |report: &Mail| {
        let typed = "<p>Here:</p><blockquote>3 face west<br>2 forwrad</blockquote><p>ready</p>";
        report.reply_with(
            HTML,
            &format!("{typed}<blockquote type=cite>{}</blockquote>", report.opened.html),
        )
    };
    assert_holds(indented, &["3 face west", "2 forwrad", "indented"]);

    for mark in ["|", ">"] {
        assert_holds(
            |report| report.reply_with(PLAIN, &format!("{mark} 3 face west\nready")),
            &["3 face west"],
        );
    }
}

#[test]
fn an_order_inside_the_quote_or_below_an_unmarked_original_holds_the_step() {
    let within = |report: &Mail, added: &str| {
        let quote = report.quoted().replacen("> A skirmish", &format!("> A skirmish{added}"), 1);
        report.reply_with(PLAIN, &format!("See below\nready\n\n{quote}"))
    };
    assert_holds(
        |report| within(report, "\n> 3 face west"),
        &["3 face west", "inside the quoted mail"],
    );
    assert_holds(|report| within(report, " 3 face west"), &["3 face west"]);
    assert_holds(
        |report| report.reply_with(PLAIN, &format!("ready\n\n{}\n3 face west", report.opened.text)),
        &["3 face west"],
    );
}

#[test]
fn an_order_in_the_subject_or_the_signature_holds_the_step() {
    assert_holds(
        |report| report.reply_with("Subject: 3 face west", &report.quoted()),
        &["stands in the subject"],
    );
    assert_holds(
        |report| {
            report
                .reply_with(&format!("Subject: Re: {} 3 face west", report.opened.subject), "ready")
        },
        &["stands in the subject"],
    );
    assert_holds(
        |report| report.reply_with(PLAIN, "ready\n-- \nAnn\n3 face west"),
        &["in your signature"],
    );
}

#[test]
fn a_part_that_is_not_read_holds_the_step_and_is_named() {
    assert_holds(
        |report| multipart(report, "mixed", &["\nPlan attached\nready", ORDERS_FILE]),
        &["plan.txt", "attached file"],
    );
    assert_holds(
        |report| {
            multipart(report, "mixed", &["\n", "Content-Type: application/ms-tnef\n\neJ8+Ig=="])
        },
        &["winmail.dat"],
    );
    assert_holds(
        |report| {
            let parts = [
                "Content-Type: application/pgp-encrypted\n\nVersion: 1",
                "Content-Type: application/octet-stream\n\nhQEM",
            ];
            multipart(report, "encrypted", &parts)
        },
        &["is encrypted"],
    );
    assert_holds(
        |report| report.reply_with(PLAIN, "-----BEGIN PGP MESSAGE-----\n\nhQEM"),
        &["is encrypted"],
    );
    for (kind, cause) in [("signed-data", "S/MIME signature"), ("enveloped-data", "is encrypted")] {
        let head = format!("Content-Type: application/pkcs7-mime; smime-type={kind}");
        assert_holds(|report| report.reply_with(&head, "MIAGCSqG"), &[cause]);
    }
    assert_holds(
        |report| multipart(report, "mixed", &["\nready\nAnd now"]).replace("--edge--\n", ""),
        &["cut short"],
    );
}

#[test]
fn a_correction_that_cannot_be_read_reopens_finished_orders() {
    let mut club = Club::in_battle();
    club.write(ANN, "2 forward\nready");
    let correction = multipart(&club.report(ANN), "mixed", &["\n", ORDERS_FILE]);
    club.deliver(correction);
    assert_eq!(club.waiting_for(), ["red", "blue"]);
}

#[test]
fn the_same_file_on_the_ready_that_answers_our_question_holds_nothing() {
    let mut club = Club::at_anns_move();
    let report = club.report(ANN);
    let receipt =
        only_to(&club.deliver(multipart(&report, "mixed", &["\nready", ORDERS_FILE])), ANN);
    club.deliver(multipart(&receipt, "mixed", &["\nready", ORDERS_FILE]));
    assert_eq!(club.step(), 2);
}

#[test]
fn pictures_signatures_and_our_own_examples_hold_nothing() {
    for mut club in [Club::at_anns_move(), sweet_battle()] {
        let report = club.report(ANN);
        let text = format!("\nready\n\n{}\n-- \nAnn Smith\n3 Camden Road", report.quoted());
        let others = [
            "Content-Type: image/jpeg\nContent-Disposition: attachment; filename=table.jpg\n\nJFIF",
            "Content-Type: application/pgp-signature\n\niQEz",
            "Content-Type: text/vcard; name=ann.vcf\n\nBEGIN:VCARD",
        ];
        club.deliver(multipart(&report, "mixed", &[&[text.as_str()], &others[..]].concat()));
        assert_eq!(club.step(), 2);
    }
}

#[test]
fn the_end_of_a_letters_line_that_was_wrapped_in_the_quote_is_not_obeyed() {
    for last_word in ["quit", "extend", "ready"] {
        let mut club = Club::in_battle();
        let typed =
            format!("tell red: You cannot hope to win this one, so why not just {last_word}");
        let letter = only_to(&club.write(BOB, &typed), ANN);

        let quote =
            letter.quoted().replace(&format!(" {last_word}\n"), &format!("\n{last_word}\n"));
        let mails = club.deliver(letter.reply_with(PLAIN, &format!("Never!\n\n{quote}")));
        assert!(mails.len() == 1 && mails[0].is(Kind::Notice));
        assert_says(&mails[0], "nothing has changed");
    }
}

#[test]
fn a_ready_that_comes_before_we_have_asked_waves_no_mistake_aside() {
    let mut club = Club::at_anns_move();
    let report = club.report(ANN);
    club.post(&report, ANN, "9 forward");
    assert_says(&only_to(&club.answer(&report, "ready"), ANN), "You wrote: 9 forward");
    assert_eq!(club.step(), 1);
}

#[test]
fn an_order_at_the_end_of_a_paragraph_too_long_to_read_holds_the_step() {
    let paragraph = format!("{}2 forward", "What a lovely day it was. ".repeat(320));
    let says = ["over 8,000 bytes"];

    assert_holds(|to| to.reply_with(PLAIN, &format!("{paragraph}\nready")), &says);
    assert_holds(|to| to.reply_with(HTML, &format!("<p>{paragraph}<p>ready")), &says);
}
