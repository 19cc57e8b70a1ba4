//! Tells a step as a story: the most important thing first, and then the rest in its order.

use super::naming::Namer;
use super::{cards, fighting, history, manoeuvres};
use crate::games::sweet::event::Event;
use crate::games::sweet::table::{Field, Phase, Side};
use crate::page::Block;
use crate::words::{count, list, sentence};
use itertools::Itertools;
use std::cmp::Reverse;

/// The paragraphs of a side's turn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum NewsTopic {
    Movement,
    Artillery,
    SmallArms,
    Melee,
    Spoils,
    FailedOrders,
}

/// Something worth telling.
pub struct News {
    pub topic: NewsTopic,
    /// Roughly ten for each man killed.
    pub weight: u32,
    /// One short sentence for the summary, if it could ever belong there.
    pub headline: Option<String>,
    pub text: String,
}

impl News {
    pub fn new(topic: NewsTopic, weight: u32, headline: &str, text: String) -> Self {
        Self { topic, weight, headline: Some(sentence(headline)), text }
    }

    pub fn aside(topic: NewsTopic, text: &str) -> Self {
        Self { topic, weight: 0, headline: None, text: sentence(text) }
    }
}

/// News of this weight opens a side's story, ahead of its usual place.
const LEADING_WEIGHT: u32 = 40;

/// The summary and the dispatch.
pub fn of_step(field: &Field, events: &[Event]) -> (String, Vec<Block>) {
    let namer = Namer(field);
    let mut blocks = Vec::new();
    let mut headlines: Vec<(u32, String)> = Vec::new();

    if events.contains(&Event::Deployed) {
        let (headline, story) = manoeuvres::deployment_story(namer, events);
        headlines.extend(headline.into_iter().map(|headline| (0, headline)));
        blocks.extend(story);
    }

    let starts = events.iter().enumerate().filter_map(|(start, event)| match *event {
        Event::Sequence { side, .. } => Some((start, side)),
        _ => None,
    });
    for (index, (start, side)) in starts.enumerate() {
        let after = &events[start + 1..];
        let length =
            after.iter().take_while(|event| !matches!(event, Event::Sequence { .. })).count();
        let (events, later) = after.split_at(length);

        let mut news = manoeuvres::news(namer, side, events);
        news.extend(fighting::news(namer, events, later));
        headlines.extend(news.iter().filter_map(|it| Some((it.weight, it.headline.clone()?))));

        let when = if field.terms.together { [" first", " next"][index.min(1)] } else { "" };
        blocks.push(Block::Heading(format!("The {} move{when}", field.terms.armies[side].people)));
        blocks.extend(paragraphs(news));
        blocks.extend(cards::drawn(namer, events));
    }

    headlines.sort_by_key(|(weight, _)| Reverse(*weight));
    let mut headlines = headlines.into_iter().map(|(_, headline)| headline);
    let summary = match field.phase {
        Phase::Over(ending) => {
            blocks.extend(history::whole_battle(namer, ending));
            [history::verdict(field, ending)]
                .into_iter()
                .chain(headlines.next())
                .chain([history::casualties(namer)])
                .join(" ")
        }
        _ => headlines.take(2).chain([strength_and_score(namer)]).join(" "),
    };
    (summary, blocks)
}

fn paragraphs(mut news: Vec<News>) -> Vec<Block> {
    let greatest = news.iter().position_min_by_key(|it| Reverse(it.weight));
    let lead = greatest
        .filter(|&index| news[index].weight >= LEADING_WEIGHT)
        .map(|index| news.remove(index).text);

    news.sort_by_key(|it| it.topic);
    let topics = news.chunk_by(|one, other| one.topic == other.topic);
    let rest = topics.map(|news| news.iter().map(|it| &it.text).join(" "));
    lead.into_iter().chain(rest).map(Block::Paragraph).collect()
}

/// Strengths and score, in a sentence.
fn strength_and_score(namer: Namer<'_>) -> String {
    let field = namer.0;
    let [south, north] = Side::BOTH.map(|side| field.strength(side));
    let stronger = if south >= north { Side::South } else { Side::North };
    let (more, fewer) = (south.max(north), south.min(north));
    let figures = if more == fewer {
        format!("each side has {}", count(more, "figure", "figures"))
    } else {
        format!("{} have {more} figures to {fewer}", namer.people(stronger))
    };

    let spent = Side::BOTH.into_iter().filter(|&side| field.strength(side) < field.steady_at(side));
    let spent = list(spent.map(|side| namer.people(side)));
    if !spent.is_empty() {
        return sentence(&format!("{figures}, and {spent} will break when this turn ends"));
    }

    let [south, north] = field.score;
    let leader = if south > north { Side::South } else { Side::North };
    let (more, fewer) = (south.max(north), south.min(north));
    sentence(&match more {
        0 => figures,
        _ if more == fewer => format!("{figures}, and the score is {more} all"),
        _ if leader == stronger && field.strength(leader) > field.strength(leader.other()) => {
            format!("{figures}, and lead on points, {more} to {fewer}")
        }
        _ => format!("{figures}; {} lead on points, {more} to {fewer}", namer.people(leader)),
    })
}
