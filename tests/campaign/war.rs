//! A war to test on, with its battles settled by hand.
//!
//! ```text
//!  Home - Ash - Birch - Cedar - Dale - Keep     Home is the American base, Keep the British.
//!   ~             \            /  |             Cedar scores 2; Elm is a fort, and scores 1.
//!   ~              `--- Elm --'   |             ~ is a waterway.
//!   ~                    |        |
//!   ~                   Fen       |
//!  Gull ~~~~ Heron ~~~~~~~~~~~~~ Ivy
//! ```

use fieldpost::board::{Audience, Dice, Engagement, Outcome, Seat, Secret, UnitId};
use fieldpost::engine::{Bot, DynGame, DynOrder, Input, Need, OrderEntry, StepReport, bot_orders};
use fieldpost::games::REGISTRY;
use fieldpost::words::{Mistake, Reading};
use serde_json::Value;

pub const BUILT_IN: [&str; 2] = ["hudson-1777", "carolinas-1781"];

const MAP: &str = r#"
rules = "campaign"
title = "A test"
battle_rules = "sweet"
places = [
  { name = "Home", at = [40.0, -80.0] },
  { name = "Ash", at = [40.0, -79.8] },
  { name = "Birch", at = [40.0, -79.6] },
  { name = "Cedar", at = [40.0, -79.4], points = 2 },
  { name = "Dale", at = [40.0, -79.2] },
  { name = "Keep", at = [40.0, -79.0] },
  { name = "Elm", at = [39.8, -79.4], fort = true, points = 1 },
  { name = "Fen", at = [39.6, -79.4] },
  { name = "Gull", at = [39.4, -80.0] },
  { name = "Heron", at = [39.4, -79.6] },
  { name = "Ivy", at = [39.4, -79.2] },
]
roads = [["Home", "Ash", "Birch", "Cedar", "Dale", "Keep"], ["Birch", "Elm", "Dale", "Ivy"], ["Elm", "Fen"]]
waterways = [["Home", "Gull", "Heron", "Ivy"]]
"#;

/// A scenario on the test map. A force is written "Greene at Ash: 20 line, 5 cavalry; seat = 2".
pub fn file(american: &[&str], british: &[&str]) -> String {
    let mut text = MAP.to_owned();
    for (side, base, forces) in [("american", "Home", american), ("british", "Keep", british)] {
        text += &format!("[[side]]\nname = \"{side}\"\nbase = \"{base}\"\n");
        text.extend(forces.iter().map(|force| crate::crossroads::force(force)));
    }
    text
}

pub struct War {
    pub table: Box<dyn DynGame>,
    pub secret: Secret,
    pub step: u32,
}

impl War {
    pub fn new(american: &[&str], british: &[&str]) -> War {
        War::start(&file(american, british), &["american", "british"], &[])
    }

    pub fn start(text: &str, seats: &[&str], settings: &[&str]) -> War {
        let scenario = REGISTRY.scenario(text).unwrap_or_else(|faults| panic!("{faults}"));
        let seats: Vec<Seat> = seats.iter().map(|seat| Seat::new(seat)).collect();
        let table = scenario.start(&seats, &scenario.options_with(settings).unwrap()).unwrap();
        War { table, secret: Secret::from_seed(0), step: 0 }
    }

    /// A built-in war with so many seats a side.
    pub fn built_in(name: &str, seats_a_side: usize, seed: u64) -> War {
        let seats = ["american", "british", "american-2", "british-2", "american-3", "british-3"];
        let war = War::start(REGISTRY.built_in(name).unwrap(), &seats[..2 * seats_a_side], &[]);
        War { secret: Secret::from_seed(seed), ..war }
    }

    pub fn resolve(&mut self, input: Input<DynOrder>) {
        self.step += 1;
        self.table.resolve(&input, &mut self.secret.dice(self.step)).unwrap();
    }

    /// Plays a turn with the orders of each side's first seat, one to a line.
    pub fn turn(&mut self, american: &str, british: &str) {
        self.turn_of(&[("american", american), ("british", british)]);
    }

    pub fn turn_of(&mut self, orders: &[(&str, &str)]) {
        assert!(matches!(self.table.need(), Need::Orders(_)), "the war does not want orders");
        let orders = orders
            .iter()
            .map(|(seat, text)| (Seat::new(seat), self.order_entry(seat, text).orders()));
        self.resolve(Input::Orders(orders.collect()));
    }

    pub fn wait(&mut self, turns: u32) {
        (0..turns).for_each(|_| self.turn("", ""));
    }

    /// A seat's sheet with these lines on it, all of which must be orders.
    pub fn order_entry(&self, seat: &str, text: &str) -> Box<dyn OrderEntry> {
        let mut order_entry = self.table.order_entry(&Seat::new(seat));
        for line in text.lines() {
            let reading = order_entry.read(line);
            assert!(matches!(reading, Reading::Obey(_)), "{line}: {reading:?}");
        }
        order_entry
    }

    pub fn mistake(&self, seat: &str, line: &str) -> Mistake {
        match self.order_entry(seat, "").read(line) {
            Reading::Ask(mistake) => mistake,
            other => panic!("{line}: {other:?}"),
        }
    }

    pub fn battles(&self) -> Vec<Engagement> {
        if let Need::Battles(battles) = self.table.need() { battles } else { Vec::new() }
    }

    pub fn battle(&self) -> Engagement {
        let [battle] = self.battles().try_into().expect("one battle");
        battle
    }

    /// Ends the one battle. `losses` pairs unit numbers with figures.
    pub fn won_by(&mut self, seat: &str, losses: &[(u16, u32)]) {
        self.settle(outcome(seat, losses));
    }

    pub fn settle(&mut self, outcome: Outcome) {
        self.battle();
        self.resolve(Input::Outcomes(vec![outcome]));
    }

    /// Plays one step with bots, or with invented outcomes. Says whether there was one to play.
    pub fn play_on(&mut self, american: Bot, british: Bot) -> bool {
        let input = match self.table.need() {
            Need::Nothing(_) => return false,
            Need::Battles(battles) => {
                let mut dice = self.secret.bot_rng(self.step, &Seat::new("umpire"));
                Input::Outcomes(battles.iter().map(|battle| invented(battle, &mut dice)).collect())
            }
            need => Input::Orders(
                (need.seats().iter())
                    .map(|seat| {
                        let bot =
                            if seat.side() == Seat::new("american") { american } else { british };
                        (seat.clone(), bot_orders(&*self.table, seat, bot, &self.secret, self.step))
                    })
                    .collect(),
            ),
        };
        self.resolve(input);
        true
    }

    pub fn state(&self) -> Value {
        serde_json::from_slice(&self.table.save()).unwrap()
    }

    pub fn force(&self, name: &str) -> Option<Value> {
        items(&self.state()["forces"]).iter().find(|force| force["name"] == name).cloned()
    }

    pub fn place_of(&self, name: &str) -> String {
        let place = number(&self.force(name).expect(name)["place"]) as usize;
        self.state()["charter"]["country"]["places"][place]["name"].as_str().unwrap().to_owned()
    }

    pub fn figures(&self, name: &str) -> u64 {
        figures(&self.force(name).expect(name))
    }

    /// The American score, then the British.
    pub fn score(&self) -> [u64; 2] {
        [0, 1].map(|side| number(&self.state()["score"][side]))
    }

    pub fn winners(&self) -> Option<Vec<String>> {
        let Need::Nothing(verdict) = self.table.need() else { return None };
        Some(verdict.winners.iter().map(Seat::to_string).collect())
    }

    pub fn report(&self, seat: &str) -> StepReport {
        self.table.report(&Audience::Seat(Seat::new(seat)))
    }

    /// All the words and map data of a seat's report.
    pub fn report_text(&self, seat: &str) -> String {
        serde_json::to_string(&self.report(seat)).unwrap()
    }
}

#[track_caller]
pub fn assert_told(war: &War, seat: &str, words: &str) {
    let report = war.report_text(seat);
    assert!(report.contains(words), "no \"{words}\" in {report}");
}

/// What is wrong with a file that must be refused.
pub fn faults(text: &str) -> String {
    REGISTRY.scenario(text).err().expect("a fault").to_string()
}

pub fn outcome(winner: &str, losses: &[(u16, u32)]) -> Outcome {
    let losses = losses.iter().map(|&(unit, figures)| (UnitId(unit), figures)).collect();
    Outcome { winner: Some(Seat::new(winner)), losses, ..Outcome::default() }
}

/// Any outcome that a battle could have, the larger army winning more often.
fn invented(battle: &Engagement, dice: &mut Dice) -> Outcome {
    let scale = battle.sides.iter().map(|side| side.figures() / 1000).max().unwrap() * 10 + 1;
    let [defender, attacker] = battle.sides.each_ref().map(|side| (side.figures() / scale).pow(3));
    let winner = &battle.sides[usize::from(dice.roll(defender + attacker) > defender)];
    let mut outcome = Outcome {
        winner: (dice.roll(12) > 1).then(|| winner.seat.clone()),
        withdrew: dice.roll(4) == 1,
        ..Outcome::default()
    };
    for side in &battle.sides {
        for unit in &side.regiments {
            let most =
                if side == winner && dice.roll(6) > 1 { unit.figures / 2 } else { unit.figures };
            outcome.losses.insert(unit.id, dice.roll(most + 1) - 1);
            match dice.roll(8) {
                1 => outcome.captured.push(unit.id),
                2 => outcome.destroyed.push(unit.id),
                _ => {}
            }
        }
    }
    outcome
}

pub fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

pub fn number(value: &Value) -> u64 {
    value.as_u64().unwrap()
}

pub fn figures(force: &Value) -> u64 {
    items(&force["units"]).iter().map(|unit| number(&unit["figures"])).sum()
}
