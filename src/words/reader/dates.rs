//! Reads when a player who is going away will be back.

use super::tokens::{Token, TokenKind, tokens};
use chrono::{Datelike, Days, Month, NaiveDate, Weekday};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DayOfReturn {
    /// The line does not say.
    Open,
    On(NaiveDate),
    /// It says something that is not one day within the next year, or that the absence starts later.
    Unclear,
}

/// Reads "until 24 March", "till Friday", "back on the 15th" and "for two weeks". Two bare numbers
/// are unclear, since either could be the month.
pub fn day_of_return(line: &str, today: NaiveDate) -> DayOfReturn {
    let tokens = tokens(line, 0);
    let starts_later = tokens.windows(2).any(|pair| {
        pair[0].is_word(&["from", "starting", "leaving"])
            && is_date_word(&pair[1])
            && !pair[1].is_word(&["today", "now", "tomorrow"])
    });

    // "Until then" and "till I am back" name no day.
    let is_dayless = |at: usize| {
        let mut rest = tokens[at + 1..].iter().take_while(|token| !token.is_mark()).peekable();
        rest.peek().is_some_and(|next| next.text == "then")
            || tokens[at..].iter().any(|token| token.text == "back")
                && rest.all(|token| {
                    token.is_word(&["i", "we", "am", "are", "get", "come", "back", "home"])
                })
                && !tokens[at..].iter().any(is_date_word)
    };
    let until = (0..tokens.len()).rfind(|&at| {
        let token = &tokens[at];
        !is_dayless(at)
            && token.is_word(&[
                "until",
                "till",
                "til",
                "untill",
                "back",
                "returning",
                "through",
                "thru",
            ])
    });
    let day = match (until, span(&tokens)) {
        _ if starts_later => None,
        (_, Some(days)) if until.is_none_or(|at| span(to_next_mark(&tokens[at..])).is_some()) => {
            today.checked_add_days(Days::new(days)).filter(|_| (1..=366).contains(&days))
        }
        (Some(at), _) if tokens[at].is_word(&["through", "thru"]) => {
            day_named(&tokens[at + 1..], line, today).and_then(|day| day.succ_opt())
        }
        (Some(at), _)
            if !tokens[at + 1..].iter().any(|token| token.is_word(&["notice", "write"])) =>
        {
            day_named(&tokens[at + 1..], line, today)
        }
        _ if tokens.iter().any(is_date_word) => None,
        _ => return DayOfReturn::Open,
    };
    day.map_or(DayOfReturn::Unclear, DayOfReturn::On)
}

fn to_next_mark(tokens: &[Token]) -> &[Token] {
    tokens.split(Token::is_mark).next().unwrap_or_default()
}

fn month(token: &Token) -> Option<Month> {
    token.text.replace("sept", "sep").parse().or(token.text.parse()).ok()
}

fn weekday(token: &Token) -> Option<Weekday> {
    let word = if token.is_word(&["tues", "thur", "thurs", "weds"]) {
        &token.text[..3]
    } else {
        &token.text
    };
    word.parse().ok()
}

fn is_date_word(token: &Token) -> bool {
    let is_number =
        matches!(token.kind, TokenKind::Number(_) | TokenKind::Ordinal(_) | TokenKind::Pair(..));
    is_number
        || weekday(token).is_some()
        || month(token).is_some() && token.text != "may"
        || token.is_word(&["tomorrow", "next", "weekend"])
}

/// "For a week", "the next 5 days", in days.
fn span(tokens: &[Token]) -> Option<u64> {
    tokens.iter().enumerate().find_map(|(at, token)| {
        let unit = match token.text.trim_end_matches('s') {
            "day" => 1,
            "week" => 7,
            "fortnight" => 14,
            "month" => 30,
            _ => return None,
        };

        let before =
            tokens[..at].iter().rfind(|token| !token.is_word(&["of", "more", "whole", "full"]))?;
        match before.kind {
            TokenKind::Number(count) => Some(unit * u64::from(count)),
            _ if before.is_word(&["a", "another"])
                || before.text == "next" && at > 1 && tokens[at - 2].text == "the" =>
            {
                Some(unit)
            }
            _ if before.text == "couple" => Some(2 * unit),
            _ => None,
        }
    })
}

fn day_named(tokens: &[Token], line: &str, today: NaiveDate) -> Option<NaiveDate> {
    let mut coming = today.iter_days().skip(1).take(366);
    let rest = &line[tokens.first()?.span.start..];
    if let Some(date) = rest.get(..10).and_then(|start| start.parse::<NaiveDate>().ok()) {
        return coming.find(|day| *day == date);
    }

    let (mut named_weekday, mut named_month, mut day, mut year) = (None, None, None, None);
    for token in
        tokens.iter().take_while(|token| !token.is_word(&["so", "but", "because", "and", "please"]))
    {
        match token.kind {
            TokenKind::Number(number @ 1..=31) | TokenKind::Ordinal(number @ 1..=31)
                if day.is_none() =>
            {
                day = Some(number)
            }
            TokenKind::Number(number @ 2000..) => year = Some(i64::from(number)),
            TokenKind::Number(_) | TokenKind::Ordinal(_) | TokenKind::Pair(..) => return None,
            _ if token.text == "tomorrow" => named_weekday = Some(today.weekday().succ()),
            _ => {
                named_weekday = named_weekday.or(weekday(token));
                named_month = named_month.or(month(token).map(|month| month.number_from_month()));
            }
        }
    }

    named_weekday.map(drop).or(day.map(drop))?;
    coming.find(|date| {
        named_weekday.is_none_or(|weekday| weekday == date.weekday())
            && named_month.is_none_or(|month| month == date.month())
            && day.is_none_or(|day| day == date.day())
            && year.is_none_or(|year| year == i64::from(date.year()))
    })
}
