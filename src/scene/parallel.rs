//! Runs two closures in parallel.

/// Runs `here` on this thread while `elsewhere` runs on the pool.
///
/// The caller takes half the work because, if it slept, Linux would tend to run both new threads
/// on one other core and leave this one idle.
pub fn both<A, B: Send>(here: impl FnOnce() -> A, elsewhere: impl FnOnce() -> B + Send) -> (A, B) {
    let mut second = None;
    let first = rayon::in_place_scope(|scope| {
        scope.spawn(|_| second = Some(elsewhere()));
        here()
    });
    (first, second.expect("a scope ends after all its work"))
}
