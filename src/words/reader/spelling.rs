//! How near a typed word is to a known one, by its letters or by its sound.

use itertools::Itertools;

/// The known word that this one is a slip for. With two as near, there is none.
pub(super) fn nearest<'a>(typed: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    if typed.len() < 3 || typed.len() > 30 {
        return None;
    }

    let sound = sound_of(typed).collect_vec();
    let mut best: Option<(usize, &str)> = None;
    let mut is_tied = false;
    for word in known {
        let Some(cost) = cost(typed, &sound, word) else { continue };
        match best {
            Some((least, other)) if cost == least => is_tied |= other != word,
            Some((least, _)) if cost > least => {}
            _ => (best, is_tied) = (Some((cost, word)), false),
        }
    }

    best.filter(|_| !is_tied).map(|(_, word)| word)
}

fn cost(typed: &str, sound: &[u8], known: &str) -> Option<usize> {
    // People seldom get the first sound wrong, and this keeps the search short.
    let (first, other) = (typed.as_bytes()[0], *known.as_bytes().first()?);
    let is_swapped =
        typed.as_bytes().get(1) == Some(&other) && known.as_bytes().get(1) == Some(&first);
    if class(first) != class(other) && !is_swapped && first != b'p' && other != b'p'
        || typed.len().abs_diff(known.len()) > 3
    {
        return None;
    }

    let slips_allowed = if typed.len().max(known.len()) >= 8 { 2 } else { 1 };
    let is_long_enough = typed.len().max(known.len()) >= 4;
    if typed.len().abs_diff(known.len()) <= slips_allowed
        && is_long_enough
        && (first == other || is_swapped)
        // A slip changes two letters at most, and this is quicker to find out.
        && (letters_of(typed) ^ letters_of(known)).count_ones() as usize <= 2 * slips_allowed
    {
        let slips = strsim::osa_distance(typed, known);
        if slips <= slips_allowed {
            return Some(slips);
        }
    }

    (sound.len() >= 3 && typed.len() >= 4 && sound_of(known).eq(sound.iter().copied())).then_some(3)
}

/// A bit for each letter that a word has.
fn letters_of(word: &str) -> u32 {
    word.bytes().fold(0, |bits, letter| bits | 1 << (letter % 32))
}

/// Whether two words sound alike, however short they are.
pub(super) fn sounds_like(typed: &str, known: &str) -> bool {
    sound_of(typed).eq(sound_of(known))
}

/// The letter that stands for all those of a like sound. Vowels are all `a`.
fn class(letter: u8) -> u8 {
    match letter {
        b'a' | b'e' | b'i' | b'o' | b'u' | b'y' => b'a',
        b'c' | b'q' => b'k',
        b'z' => b's',
        b'j' => b'g',
        other => other,
    }
}

/// The consonants of a word as it is said, after its first sound.
fn sound_of(word: &str) -> impl Iterator<Item = u8> {
    let word =
        word.strip_prefix('k').filter(|rest| rest.starts_with('n')).unwrap_or(word).as_bytes();

    let said = word.iter().enumerate().flat_map(|(at, &letter)| match (letter, word.get(at + 1)) {
        (b'p', Some(b'h')) => [Some(b'f'), None],
        (b'd', Some(b'g')) | (b'g', Some(b'h')) => [None, None],
        (b'c', Some(b'e' | b'i')) => [Some(b's'), None],
        (b'x', _) => [Some(b'k'), Some(b's')],
        (b'm', _) if at > 0 => [Some(b'n'), None],
        _ if at > 0 && matches!(class(letter), b'a' | b'h' | b'w') => [None, None],
        _ => [Some(class(letter)), None],
    });
    said.flatten().dedup()
}
