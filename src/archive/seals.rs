//! The seals of an export: each is a hash of one step and of the seal before it.
//!
//! They are worked out from the file's JSON, never from our own types, so that a field added to
//! one of those cannot break the seals of an older file.

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};
use std::collections::BTreeMap;

/// What the seal of each of a game's steps should be.
pub(super) fn seals(game: &Value) -> Result<Vec<String>> {
    let is_format_1 = game["fieldpost"] == 1;
    let mut seal = if is_format_1 {
        hash(&(&game["commitment"], Origin1::deserialize(&game["origin"])?))?
    } else {
        hash(&(&game["commitment"], &game["origin"]))?
    };

    let mut seals = Vec::new();
    for step in game["steps"].as_array().into_iter().flatten() {
        let is_last = step["number"] == game["last_step"];
        let verdict = if is_last { &game["verdict"] } else { &Value::Null };

        seal =
            if is_format_1 { seal_1(&seal, step, verdict)? } else { seal_2(&seal, step, verdict)? };
        seals.push(seal.clone());
    }
    Ok(seals)
}

fn hash(value: &impl Serialize) -> Result<String> {
    Ok(hex::encode(Sha256::digest(serde_json::to_vec(value)?)))
}

/// A `Value` writes its keys in sorted order.
fn seal_2(previous: &str, step: &Value, verdict: &Value) -> Result<String> {
    let keys = step.as_object().into_iter().flatten();
    let sealed: BTreeMap<_, _> =
        keys.filter(|(key, _)| *key != "played" && *key != "seal").collect();
    hash(&(previous, sealed, verdict))
}

/// Format 1 hashed its objects with their keys in the order of the types below.
fn seal_1(previous: &str, step: &Value, verdict: &Value) -> Result<String> {
    let input = Option::<Input1>::deserialize(&step["input"])?;
    let rolls = &step["rolls"];
    let verdict = Option::<Verdict1>::deserialize(verdict)?;
    hash(&(
        previous,
        &step["number"],
        &step["turn"],
        input,
        rolls,
        &step["events"],
        &step["digest"],
        verdict,
    ))
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Origin1 {
    Scenario { text: Value, seats: Value, options: Value },
    Battle { step: Value, index: Value, engagement: Box<Engagement1> },
}

#[derive(Serialize, Deserialize)]
struct Engagement1 {
    rules: Value,
    title: Value,
    place: Value,
    ground: Ground1,
    objectives: Value,
    sides: Vec<Muster1>,
    way: Value,
    last_turn: Value,
}

#[derive(Serialize, Deserialize)]
struct Ground1 {
    drawing: Value,
    breastworks: Vec<Breastwork1>,
}

#[derive(Serialize, Deserialize)]
struct Breastwork1 {
    square: Value,
    face: Value,
}

#[derive(Serialize, Deserialize)]
struct Muster1 {
    seat: Value,
    title: Value,
    regiments: Vec<Regiment1>,
    stance: Value,
}

#[derive(Serialize, Deserialize)]
struct Regiment1 {
    id: Value,
    name: Value,
    troop: Value,
    figures: Value,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Input1 {
    Orders(Value),
    Outcomes(Vec<Outcome1>),
    Resignation(Value),
    Draw,
}

#[derive(Serialize, Deserialize)]
struct Outcome1 {
    winner: Value,
    withdrew: Value,
    losses: BTreeMap<u16, Value>,
    captured: Value,
    destroyed: Value,
}

#[derive(Serialize, Deserialize)]
struct Verdict1 {
    winners: Value,
    text: Value,
}
