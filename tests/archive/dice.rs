//! The worked example of `docs/dice.md` is what the dice really do.

use fieldpost::board::Secret;
use sha2::{Digest, Sha256};

const MANUAL: &str = include_str!("../../docs/dice.md");

fn printed_by(command: &str) -> &'static str {
    let mut lines = MANUAL.lines().skip_while(|line| *line != format!("$ {command}"));
    lines.nth(1).expect(command).trim_end_matches("  -")
}

#[test]
fn a_roll_can_be_checked_by_hand() {
    let secret = Secret::from_seed(1);
    let digits = secret.reveal();
    assert!(MANUAL.contains(&format!("$ secret={digits}\n")));
    assert_eq!(printed_by(r#"printf "$secret" | sha256sum"#), secret.commitment());

    let hash = printed_by(r#"printf "$secret:3:1" | sha256sum"#);
    assert_eq!(hash, hex::encode(Sha256::digest(format!("{digits}:3:1"))));
    let by_hand = u64::from_str_radix(&hash[..16], 16).unwrap() % 6 + 1;
    let division = format!("python3 -c 'print(0x{} % 6 + 1)'", &hash[..16]);
    assert_eq!(printed_by(&division), by_hand.to_string());
    assert_eq!(u64::from(secret.dice(3).d6()), by_hand);

    let battle = printed_by(r#"printf "$secret:battle:4:0" | sha256sum"#);
    assert_eq!(battle, secret.for_battle(4, 0).reveal());
}
