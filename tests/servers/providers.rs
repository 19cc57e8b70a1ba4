//! A whole battle through each big provider, as far as its ways are known from its users' reports.

use crate::bounces::{gmail_limit, report};
use crate::club::*;
use crate::script::{Limit, PLAIN, Provider, Quirks, REFEREE};
use chrono::TimeDelta;
use fieldpost::post;
use std::process::Command;

const GMAIL: Quirks = Quirks {
    spam_folder: ("\\HasNoChildren \\Junk", "[Gmail]/Spam"),
    stamp: "X-Received: by 2002:a05::1 with SMTP id a1\nARC-Seal: i=1; cv=none\n\
        ARC-Authentication-Results: i=1; mx.google.test; dmarc=pass\n\
        Authentication-Results: mx.google.test;\n dkim=pass;\n dmarc=VERDICT (p=NONE)\n",
    limit: Limit::Reply("DATA", "550-5.4.5 Daily user sending limit exceeded.\n550 5.4.5 - gsmtp"),
    ..PLAIN
};

const OUTLOOK: Quirks = Quirks {
    spam_folder: ("\\Junk", "Junk Email"),
    stamp: "Authentication-Results: spf=pass (sender IP is 192.0.2.1)\n \
        smtp.mailfrom=home.test;dmarc=VERDICT action=none\nX-MS-Exchange-Organization-SCL: 1\n\
        X-Auto-Response-Suppress: DR, OOF, AutoReply\nX-Microsoft-Antispam: BCL:0;\n",
    rewrite: |mail| {
        let id = format!("Message-ID: <AM0PR{}@eurprd.outlook.test>", rand::random::<u32>());
        let ours = mail.lines().find(|line| line.starts_with("Message-ID:")).unwrap();
        mail.replacen(ours, &id, 1)
    },
    wants_token: true,
    limit: Limit::Reply(
        ".",
        "554 5.2.0 STOREDRV.Submission.Exception:SubmissionQuotaExceededException",
    ),
    ..PLAIN
};

const ICLOUD: Quirks = Quirks {
    spam_folder: ("", "Junk"),
    stamp: "X-Apple-MoveToFolder: INBOX\nX-Apple-Action: MOVE_TO_FOLDER/INBOX\n\
        Authentication-Results: bimi.icloud.test; bimi=skipped\nX-ARC-Info: policy=fail; arc=none\n\
        Authentication-Results: dmarc.icloud.test; dmarc=VERDICT header.from=home.test\n",
    limit: Limit::Reply("RCPT", "450 4.7.1 Error: too much mail from umpire"),
    ..PLAIN
};

const FASTMAIL: Quirks = Quirks {
    spam_folder: ("\\Junk", "Spam"),
    stamp: "X-Sieve: CMU Sieve 3.0\nX-Spam-score: 0.0\n\
        Authentication-Results: mx3.fastmail.test; x-ptr=pass\n\
        Authentication-Results: mx3.fastmail.test; arc=none\n\
        Authentication-Results: mx3.fastmail.test;\n dkim=none;\n dmarc=VERDICT\n",
    limit: Limit::Reply("RCPT", "551 5.7.1 Already reached per-hour sending limit"),
    ..PLAIN
};

const YAHOO: Quirks = Quirks {
    spam_folder: ("", "Bulk"),
    stamp: "X-YMailISG: q7Xa\nAuthentication-Results: atlas1.yahoo.test;\n dmarc=VERDICT(p=NONE);\n",
    rewrite: |mail| {
        let ours = mail.lines().find_map(|line| line.strip_prefix("Message-ID: ")).unwrap();
        let with_ref = format!("References: {}\r\n ", ours.replace('@', ".ref@"));
        mail.replacen("References: ", &with_ref, 1)
    },
    has_plus_tags: false,
    limit: Limit::Reply("MAIL", "550 Request failed; Mailbox unavailable"),
    ..PLAIN
};

/// Bob's mail always lands in spam. One mail is forged, the IMAP session is ended once, and in the
/// second step the provider's limit keeps Bob's report from him for longer than a period.
fn play_a_battle(quirks: Quirks) {
    let mut club = Club::playing(quirks, Some(OWNER));

    let forged = club.reply(ANN, "delegate\nready");
    let forged = club.provider.state().stamped(&forged, "fail");
    club.provider.state().inbox.push(forged);
    club.run();
    assert_eq!(club.game().waiting_for.len(), 2, "a forged mail was obeyed");

    let mut has_ended = false;
    club.provider.intercept(move |line| {
        let ends = line.starts_with("LIST") && !std::mem::replace(&mut has_ended, true);
        ends.then(|| "* BYE Session expired\nTAG NO bye".into())
    });

    while club.game().verdict.is_none() {
        let step = club.game().step;
        club.write(ANN, "delegate\nready");
        club.write_to_spam(BOB, "delegate\nready");

        if step == 1 {
            club.provider.state().allowance = 1;
            club.wait(hours(60), hours(4));
            assert!(club.provider.state().turned_back > 0);

            club.provider.state().allowance = usize::MAX;
            club.wait(hours(4), TimeDelta::minutes(30));
            assert!(club.time_left() > hours(43), "{} is left", club.time_left());
        }
        club.run();
        assert_eq!(club.game().step, step + 1);
    }

    club.assert_all_is_well();
    let steps = club.game().step as usize;
    assert!(steps > 2);
    for player in [ANN, BOB] {
        assert_eq!(club.reports(player).len(), steps + 1);
        let last = post::open(club.reports(player)[steps].as_bytes()).unwrap();
        assert!(last.html.contains("data:image/png"));
    }
    assert_eq!((club.mail(OWNER).len(), club.told(OWNER, "not getting through")), (1, 0));
}

#[test]
fn gmail() {
    play_a_battle(GMAIL);
}

#[test]
fn gmail_with_its_limit_as_a_bounce() {
    play_a_battle(Quirks { limit: Limit::Bounce(gmail_limit), ..GMAIL });
}

#[test]
fn outlook() {
    play_a_battle(OUTLOOK);
}

/// The key can then come back only in References.
#[test]
fn outlook_with_its_limit_as_a_bounce_and_no_plus_tags() {
    let limit = Limit::Bounce(|mail| report("550 5.1.8 Access denied, bad outbound sender", mail));
    play_a_battle(Quirks { limit, has_plus_tags: false, ..OUTLOOK });
}

#[test]
fn icloud() {
    play_a_battle(ICLOUD);
}

#[test]
fn fastmail() {
    play_a_battle(FASTMAIL);
}

#[test]
fn yahoo() {
    play_a_battle(YAHOO);
}

/// All that `doctor` says of a provider.
fn doctor(provider: &Provider) -> String {
    let ([imap, smtp], dir) = (provider.tables(), tempfile::tempdir().unwrap());
    let has_plus_tags = provider.state().quirks.has_plus_tags;
    let config = format!(
        "address = '{REFEREE}'\nplus_addressing = {has_plus_tags}\n[imap]\n{imap}[smtp]\n{smtp}"
    );
    std::fs::write(dir.path().join("fieldpost.toml"), config).unwrap();

    let mut doctor = Command::new(env!("CARGO_BIN_EXE_fieldpost"));
    let output = doctor.args(["doctor", "--wait", "0s"]).current_dir(&dir).output().unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

#[test]
fn doctor_passes_each_provider_and_names_a_bounce_or_a_shut_folder() {
    for quirks in [GMAIL, OUTLOOK, ICLOUD, FASTMAIL, YAHOO] {
        let said = doctor(&Provider::new(quirks));
        assert!(said.contains("All is well"), "{said}");
    }

    let provider = Provider::new(Quirks { limit: Limit::Bounce(gmail_limit), ..GMAIL });
    provider.state().allowance = 0;
    assert!(doctor(&provider).contains("bounced (You have reached a limit"));

    provider.answer("EXAMINE \"[Gmail]", "TAG NO locked");
    assert!(doctor(&provider).contains("will not open the spam folder"));
}
