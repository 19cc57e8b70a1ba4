//! Typed lines, however a phone has dressed them.

use crate::seeded;
use fieldpost::words::{Line, fold, nearest, slug};
use proptest::prelude::*;

#[test]
fn phones_and_lists_change_no_word() {
    for typed in [
        "Move 3 to h4.",
        "- move 3 to H4",
        "MOVE 3 TO H4!",
        "\u{2022}\u{a0}move\u{202f}3 to H4",
        "\u{feff}\u{201c}move 3 to H4\u{201d}",
        "*move 3 to H4*",
        "move 3 to \u{41d}4",
        "Please move 3 to H4, thanks \u{1f642}",
        "\u{ff4d}ove \u{ff13} to \u{ff28}4",
    ] {
        assert_eq!(Line::new(typed).words(), ["move", "3", "to", "h4"], "{typed}");
    }
}

#[test]
fn names_fold_to_plain_letters() {
    assert_eq!(fold("St. John\u{2019}s"), "st johns");
    assert_eq!(fold("Trois-Rivie\u{300}res"), fold("trois-rivières"));
    assert_eq!(slug("../<b>Été 1777</b>"), "b-ete-1777-b");
}

#[test]
fn a_suggestion_is_made_only_when_one_choice_is_nearest() {
    assert_eq!(nearest("Camdne", ["Camden", "Cheraw"]), Some("Camden"));
    assert_eq!(nearest("Boston", ["Camden", "Cheraw"]), None);
    assert_eq!(nearest("hold", ["bold", "cold"]), None);
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn any_text_folds_once_and_for_all(text in any::<String>()) {
        let folded = fold(&text);
        prop_assert!(folded.is_ascii());
        prop_assert_eq!(fold(&folded), folded);
        prop_assert!(Line::new(&text).words().iter().all(|word| !word.is_empty()));
    }
}
