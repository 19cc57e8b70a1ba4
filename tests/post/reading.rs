//! What a person typed, whatever their mail program made of it.

use crate::{html, mail, mail_of, multipart, plain, read, typed};
use fieldpost::post::{Content, Unreadable};

const ORDERS: [&str; 2] = ["move 3 to H4", "ready"];

#[track_caller]
fn text(body: &str) -> Vec<String> {
    typed(mail_of(&plain(body)))
}

#[track_caller]
fn page(body: &str) -> Vec<String> {
    typed(mail_of(&html(body)))
}

#[test]
fn any_declared_charset_and_encoding_is_read() {
    let cases = [
        (
            "windows-1252",
            "quoted-printable",
            "tell blue: caf=E9 =93noir=94",
            "tell blue: café “noir”",
        ),
        ("koi8-r", "base64", "0NLJ18XU", "привет"),
        ("utf-16", "base64", "//5yAGUAYQBkAHkA", "ready"),
        ("iso-2022-jp", "7bit", "\x1b$BG-\x1b(B", "猫"),
    ];
    for (charset, encoding, body, line) in cases {
        let head = format!(
            "Content-Type: TEXT/PLAIN; charset={charset}\nContent-Transfer-Encoding: {encoding}"
        );
        assert_eq!(typed(mail(&head, body)), [line]);
    }
}

#[test]
fn odd_spaces_invisible_marks_and_link_targets_are_taken_out() {
    assert_eq!(
        text("\u{feff}move\u{a0}3\u{202f}to H\u{200b}4 \u{2028}\u{200e}ready\u{fffc}"),
        ORDERS
    );
    assert_eq!(
        text("new camden with b@game.test<mailto:b@game.test>"),
        ["new camden with b@game.test"]
    );
}

#[test]
fn paragraph_breaks_and_dropped_quotes_are_one_empty_line() {
    let letter =
        read(mail_of(&plain("\n\ntell blue: hello\n\n\n\nmove 3 to H4\n> What now?\nready\n\n")));
    let lines = ["tell blue: hello", "", "move 3 to H4", "", "ready"];
    assert_eq!(letter.content, Content::Letter(lines.map(String::from).into()));
}

#[test]
fn flowed_lines_are_joined_but_never_across_a_quote() {
    let flowed =
        |more, body| typed(mail(&format!("Content-Type: text/plain; format=flowed{more}"), body));
    assert_eq!(flowed("", "move 3 \nto H4\n> quoted \nready"), ORDERS);
    assert_eq!(flowed("; DelSp=Yes", "move 3 to H \n4\nready \n-- \nAnn"), ORDERS);
}

#[test]
fn hard_wrapped_lines_are_mended() {
    let march = "march Greene to Camden via Hillsborough, Salisbury, Charlotte and Hanging";
    assert_eq!(text(&format!("{march}\nRock\nready")), [&format!("{march} Rock"), "ready"]);
    let chat = "That was a dreadful turn for my poor grenadiers, but no, I certainly won't";
    assert_eq!(text(&format!("{chat}\nresign")), [format!("{chat} resign")]);
}

#[test]
fn a_sentence_is_mended_whatever_a_server_adds_below() {
    let chat = "That was a dreadful turn for me, but do not think for a moment that I will";
    assert_eq!(
        text(&format!("{chat}\nquit\n\n{}", "Scanned for viruses. ".repeat(6)))[0],
        format!("{chat} quit")
    );
}

#[test]
fn a_returned_header_is_dropped_under_any_banner_and_whatever_field_comes_first() {
    for header in [
        "---- Eredeti üzenet ----\nFeladó: Fieldpost <umpire@game.test>\nDátum: 2027. 01. 04. 12:00\nTárgy: x",
        "Gesendet: Montag, 4. Januar 2027 um 12:00 Uhr\nVon: Fieldpost <umpire@game.test>\nBetreff: x",
        "ma 4.1.2027 klo 12.00 Fieldpost (umpire@game.test)\nkirjoitti:",
    ] {
        assert_eq!(
            text(&format!("move 3 to H4\nready\n\n{header}\n\n> FIELDPOST")),
            ORDERS,
            "{header}"
        );
    }
}

#[test]
fn a_heading_of_the_writers_own_ends_nothing() {
    for heading in [
        "As I wrote on 1/1/27:",
        "Fieldpost orders, 2 Jan 2027:",
        "From: Howe\nTo: Fieldpost\nSubject: Orders",
    ] {
        assert!(
            text(&format!("Hi\n\n{heading}\n\nmove 3 to H4\nready"))
                .ends_with(&ORDERS.map(String::from)),
            "{heading}"
        );
    }
}

#[test]
fn an_order_under_a_long_line_is_not_joined_to_it() {
    let chat = "That was a dreadful turn for my poor grenadiers, so now I'll be careful";
    assert_eq!(text(&format!("{chat}\nmove 3 to H4\nready")), [chat, ORDERS[0], ORDERS[1]]);
    assert_eq!(text(&format!("{chat}.\nready"))[1], "ready");
}

#[test]
fn html_lines_end_where_a_reader_sees_them_end() {
    for body in [
        "<div>move 3\n to <b>H</b>4</div><div>ready</div>",
        "<style>p{}</style><title>resign</title>move&nbsp;3 to H4<BR/>ready",
        "<table><tr><td>move 3</td><td>to H4</td></tr><tr><td>ready</table>",
        "<pre>move 3 to H4\nready</pre>",
        "<ul><li>move 3 to H4<li><p>ready</p></ul>",
        "<div style='DISPLAY: none'><div>quit</div></div><p>move 3 to H4<p><s>resign</s><p>ready",
        "<blockquote style='margin:0 0 0 40px;border:none'>move 3 to H4</blockquote>ready",
    ] {
        assert_eq!(page(body), ORDERS, "{body}");
    }
}

#[test]
fn a_numbered_list_gets_its_numbers_back() {
    let list = "<ol start=3><li>forward</li><li><p>fire</p></li><li value=7>hold</li></ol>ready";
    assert_eq!(page(list), ["3. forward", "4. fire", "7. hold", "ready"]);
}

#[test]
fn a_body_split_around_a_photo_is_read_whole_and_attachments_not_at_all() {
    let photo = "Content-Type: image/jpeg\nContent-Transfer-Encoding: base64\n\n/9j/4AAQ";
    let notes = "Content-Type: text/plain\nContent-Disposition: attachment; filename=a.txt\n\nquit";
    let forwarded = "Content-Type: message/rfc822\n\nFrom: bob@game.test\n\nresign";
    let split =
        multipart("mixed", &[&plain(ORDERS[0]), photo, &plain(ORDERS[1]), notes, forwarded]);
    assert_eq!(typed(mail_of(&split)), ORDERS);
    let rich = multipart("related", &[&html(ORDERS[0]), photo, &html(ORDERS[1])]);
    assert_eq!(
        typed(mail_of(&multipart("alternative", &[&plain("move 3 to H4ready"), &rich]))),
        ORDERS
    );
}

#[test]
fn the_alternative_that_holds_the_letter_is_read() {
    let either =
        |text, rich| typed(mail_of(&multipart("alternative", &[&plain(text), &html(rich)])));
    assert_eq!(either("This mail is in HTML.", "ready"), ["ready"]);
    assert_eq!(either("ready", "<p></p>"), ["ready"]);
    assert_eq!(either("ready\n> FIELDPOST", "See the text part."), ["ready"]);
}

#[test]
fn of_two_forms_the_one_that_is_neither_run_together_nor_cut_short_is_read() {
    let banner =
        "-------- Original message --------From: Fieldpost <umpire@game.test> Date: 04/01/2027";
    let run_together = plain(&format!("ReadySent from my Galaxy\n{banner}\nFIELDPOST"));
    let rich = html("<div>Ready</div><div>Sent from my Galaxy</div><div>FIELDPOST</div>");
    assert_eq!(typed(mail_of(&multipart("alternative", &[&run_together, &rich]))), ["Ready"]);
    assert_eq!(text(&format!("move 3 to H4Sent from my Galaxy\n{banner}\nFIELDPOST")), [ORDERS[0]]);

    let whole = plain("move 3 to H4\nready\n> FIELDPOST");
    let closed = multipart("alternative", &[&whole, &html("<div>move 3 to H")]);
    let unclosed = closed.rsplit_once("--alternative").unwrap().0;
    for mail in [mail_of(&closed), mail_of(unclosed)] {
        assert_eq!(typed(&mail), ORDERS);
        assert_eq!(read(&mail).unread_parts, []);
    }
}

#[test]
fn attributions_are_dropped_in_any_language_however_wrapped() {
    for attribution in [
        "On Mon, Jan 4, 2027 at 12:00\u{202f}PM Fieldpost <\numpire@game.test> wrote:",
        "On Mon, Jan 4, 2027 at 12:00 PM Fieldpost <umpire@game.test\n> wrote:",
        "Le lun. 4 janv. 2027 à 12:00, Fieldpost <umpire@game.test> a\nécrit :",
        "Fieldpost <umpire@game.test> schrieb am Mo., 4. Jan.\n2027, 12:00:",
        "2027年1月4日(月) 12:00 Fieldpost <umpire@game.test>:",
        "Ar 4 Ion 2027 am 12:00, ysgrifennodd Fieldpost:",
        "04.01.2027, 12:00, \"Fieldpost\" <umpire@game.test>:",
        "Quoting Fieldpost <umpire@game.test>:",
        "You wrote:",
    ] {
        for quote in ["> FIELDPOST\n> move 9 to A1", "FIELDPOST\nmove 9 to A1"] {
            assert_eq!(
                text(&format!("move 3 to H4\nready\n{attribution}\n\n{quote}")),
                ORDERS,
                "{attribution}"
            );
        }
    }
}

#[test]
fn lines_that_only_look_like_the_start_of_an_original_are_kept() {
    for letter in [
        "away until 24 March 2027 18:00",
        "new sweet-1969 with Bob <bob@game.test> every mon 20:00",
        "tell blue: on 3 May 2027 you wrote:\nthat you would attack",
        "On 3 May 2027 I am away, so here are my orders:\nmove 3 to H4",
        "Greene: avoid\nMorgan: fight\nstance: hold",
        "To: General Howe\nFrom: General Gates\nDate: 4 January 2027\nready",
        "--- left flank ---\nmove 3 to H4",
        "FIELDPOST is great fun\nI love FIELDPOST\nready",
        "3 to H4",
    ] {
        for original in [
            "> FIELDPOST",
            "On 4 Jan 2027, Fieldpost wrote:\n> FIELDPOST",
            "\nFrom: Fieldpost\nSent: Monday\nTo: Ann\n\nFIELDPOST\nmove 9 to A1",
        ] {
            assert_eq!(
                text(&format!("{letter}\n{original}")).join("\n"),
                letter,
                "above {original}"
            );
        }
    }
}

#[test]
fn orders_between_the_attribution_and_the_quote_or_in_its_place_are_read() {
    let attribution = "On 4 Jan 2027, Fieldpost wrote:";
    assert_eq!(text(&format!("move 3 to H4\n{attribution}\nready\n> FIELDPOST")), ORDERS);
    assert_eq!(text(&format!("{attribution}\nmove 3 to H4\nready")), ORDERS);
}

#[test]
fn an_earlier_mail_of_the_writers_own_is_not_read_again() {
    for introduction in [
        "-----Original Message-----",
        "---------- Forwarded message ---------\nFrom: Ann <ann@game.test>\nDate: Monday",
        "*Van:* Ann\n*Verzonden:* maandag\n*Aan:* Fieldpost",
        "Oddi wrth: ann@game.test\nAnfonwyd: 04 Ionawr 2027 12:00\nAt: Dyfarnwr",
        "On 4 Jan 2027, Ann wrote:",
    ] {
        let earlier = "move 3 to A1\n\nOn 3 Jan 2027, Fieldpost wrote:\n> FIELDPOST";
        assert_eq!(text(&format!("move 3 to H4\nready\n\n{introduction}\n\n{earlier}")), ORDERS);
    }
}

#[test]
fn nothing_after_an_unquoted_masthead_is_read_however_it_is_decorated() {
    for masthead in [
        "FIELDPOST",
        "  **FIELDPOST**",
        "# FIELDPOST",
        "| FIELDPOST |",
        "F I E L D P O S T",
        "FIELDPOST ====== camden",
        "FIELDPOSTCamden, turn 3",
        "On Monday, Fieldpost <umpire@game.test> wrote:  FIELDPOST camden",
    ] {
        assert_eq!(
            text(&format!("move 3 to H4\nready\n{masthead}\nmove 9 to A1")),
            ORDERS,
            "{masthead}"
        );
        let below = read(mail_of(&plain(&format!("Sent from my iPad\n{masthead}\n\nready"))));
        assert_eq!(below.content, Content::Unreadable(Unreadable::TypedBelow));
    }
}

#[test]
fn signatures_are_dropped_and_orders_below_them_are_not() {
    let disclaimer = "This email is confidential and is intended only for the person to whom it\n\
        is addressed. If it has reached you in error, please delete it.";
    for signature in
        ["-- \nAnn Smith\n3 Camden Road\n", "Sent from my iPhone", "Get Outlook for iOS", "--"]
    {
        assert_eq!(text(&format!("move 3 to H4\n{signature}\nready\n\n{disclaimer}")), ORDERS);
    }
    let gmail = "move 3 to H4<br><span>-- </span><br><div class=gmail_signature>Ann</div><br>ready";
    assert_eq!(page(gmail), ORDERS);
}

#[test]
fn the_tail_of_a_rewrapped_map_is_dropped_and_a_terse_order_is_not() {
    let (map, prose) = (". ~ 12 ".repeat(10), "Your men hold the bridge. ".repeat(3));
    assert_eq!(
        text(&format!("> {map}\n. 3 H4\n> {prose}\n3 H4\n> {map}\nready")),
        ["3 H4", "ready"]
    );
}

#[test]
fn any_line_ending_will_do() {
    for ending in ["\n", "\r"] {
        assert_eq!(typed(mail_of(&plain("move 3 to H4\nready")).replace("\r\n", ending)), ORDERS);
    }
}

#[test]
fn a_saved_mail_may_start_with_a_byte_order_mark_or_an_mbox_line() {
    for start in ["\u{feff}", "\r\n\r\n", "From ann@game.test Mon Jan  4 12:00:00 2027\n"] {
        let mail = format!("{start}{}", mail_of(&html("move 3 to H4<br>ready")));
        assert_eq!(typed(&mail), ORDERS);
        assert!(read(mail).from.is_some());
    }
}
