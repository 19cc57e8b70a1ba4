//! Does two things at once.

/// Works on this thread too. Left asleep, its core would idle while Linux runs new threads on one other.
pub fn both<A, B: Send>(here: impl FnOnce() -> A, elsewhere: impl FnOnce() -> B + Send) -> (A, B) {
    let mut second = None;
    let first = rayon::in_place_scope(|scope| {
        scope.spawn(|_| second = Some(elsewhere()));
        here()
    });
    (first, second.expect("a scope ends after all its work"))
}
