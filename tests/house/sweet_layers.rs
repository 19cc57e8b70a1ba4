//! Imports go one way inside the Sweet rules too.

use crate::imports::forbid;

#[test]
fn reports_do_not_import_bots() {
    forbid("games/sweet/reports", &["bots::", "::bots"].map(String::from));
}
