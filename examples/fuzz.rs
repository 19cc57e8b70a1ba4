//! Feeds mutated orders, mails or scenario files to their reader, and prints any input that panics.
//!
//! `cargo run --example fuzz -- orders|mail|scenario SECONDS [FILE.eml ...]`

use fieldpost::board::{Audience, Dice, Secret};
use fieldpost::engine::{Bot, DynGame, DynOrder, Input, Need, bot_orders};
use fieldpost::games::REGISTRY;
use fieldpost::post;
use fieldpost::words::Reading;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

const ODDITIES: [&str; 28] = [
    "0",
    "1",
    "64",
    "255",
    "256",
    "65535",
    "4294967295",
    "99999999999999999999",
    "-1",
    "A1",
    "BL64",
    "ZZ9",
    "é",
    "İ",
    "\u{feff}",
    "\u{1f642}",
    "\"\"",
    "[]",
    ",",
    ":",
    "\n",
    "\r\n\r\n",
    "\n> ",
    "<div>",
    "</blockquote>",
    "=?utf-8?q?=C3?=",
    "FIELDPOST\n",
    "--",
];
/// Reading one input should never take so long.
const SLOW: Duration = Duration::from_secs(30);

struct Fuzzer {
    dice: Dice,
    tried: u64,
    failed: u64,
}

impl Fuzzer {
    fn below(&mut self, count: usize) -> usize {
        self.dice.roll(count as u32) as usize - 1
    }

    /// One of the samples, with a few of its words swapped, cut or doubled.
    fn mutate(&mut self, samples: &[Vec<u8>]) -> Vec<u8> {
        let words = |sample: &[u8]| {
            sample
                .split_inclusive(|byte| b" \n".contains(byte))
                .map(<[u8]>::to_vec)
                .collect::<Vec<_>>()
        };
        let mut input = words(&samples[self.below(samples.len())]);
        for _ in 0..self.dice.roll(3) {
            let (at, donor) = (self.below(input.len()), words(&samples[self.below(samples.len())]));
            let oddity = ODDITIES[self.below(ODDITIES.len())];
            let (Some(word), Some(other)) = (input.get_mut(at), self.dice.pick(&donor)) else {
                continue;
            };
            let digits = word.iter().position(u8::is_ascii_digit).map(|start| {
                start..start + word[start..].iter().take_while(|byte| byte.is_ascii_digit()).count()
            });
            match (self.dice.roll(8), digits) {
                (1, _) => word.clear(),
                (2, _) => word.extend([other, b" ".as_slice()].concat()),
                (3, _) => *word = [other, b" ".as_slice()].concat(),
                (4, _) => *word = word.repeat(self.below(40)),
                (5, Some(digits)) => drop(word.splice(digits, self.below(70).to_string().bytes())),
                (6 | 7, Some(digits)) => drop(word.splice(digits, oddity.bytes())),
                _ => drop(word.splice(self.below(word.len() + 1).., oddity.bytes().chain([b' ']))),
            }
        }
        input.concat()
    }

    /// Says whether all went well.
    fn attempt(&mut self, input: &[u8], read: impl FnOnce()) -> bool {
        let start = Instant::now();
        let is_sound = catch_unwind(AssertUnwindSafe(read)).is_ok() && start.elapsed() < SLOW;
        self.tried += 1;
        if !is_sound {
            self.failed += 1;
            println!(
                "--- failed after {:?} on:\n{}",
                start.elapsed(),
                String::from_utf8_lossy(input)
            );
        }
        is_sound
    }

    fn mail(&mut self, samples: &[Vec<u8>]) {
        let mail = self.mutate(samples);
        self.attempt(&mail, || drop(post::read(&mail, None)));
    }

    /// A file that is accepted must also draw and play.
    fn scenario(&mut self) {
        let samples: Vec<_> =
            REGISTRY.scenarios.iter().map(|(_, text)| without_comments(text)).collect();
        let file = self.mutate(&samples);
        let secret = Secret::from_seed(self.tried);
        let is_thorough = self.dice.roll(4) == 1;
        self.attempt(&file, || {
            let Ok(scenario) = REGISTRY.scenario(&String::from_utf8_lossy(&file)) else { return };
            let Ok(mut table) = scenario.start(&scenario.usual_seats(), &scenario.options) else {
                return;
            };
            for step in 1..if is_thorough { 6 } else { 2 } {
                let need = table.need();
                let orders = need.seats().iter().map(|seat| {
                    (seat.clone(), bot_orders(&*table, seat, Bot::General, &secret, step))
                });
                let input = Input::Orders(orders.collect());
                if matches!(need, Need::Orders(_)) {
                    table.resolve(&input, &mut secret.dice(step)).unwrap();
                }
            }
            for map in table.report(&Audience::Hindsight).maps.iter().filter(|_| is_thorough) {
                drop((map.scene.png(), map.scene.characters()));
            }
        });
    }

    /// Plays a game with whatever mutated orders its reader accepts.
    fn orders(&mut self, table: &mut dyn DynGame, samples: &mut Vec<Vec<u8>>) {
        let secret = Secret::from_seed(self.tried);
        for step in 1.. {
            let input = match table.need() {
                Need::Nothing(_) => return,
                Need::Orders(seats) | Need::BotOrders(seats) | Need::Agreement(seats, _) => {
                    let orders = seats.iter().map(|seat| {
                        let advice = bot_orders(table, seat, Bot::Random, &secret, step);
                        let examples = table
                            .report(&Audience::Seat(seat.clone()))
                            .examples
                            .into_iter()
                            .map(|example| example.order);
                        samples.extend(
                            advice
                                .into_iter()
                                .map(|order| order.line)
                                .chain(examples)
                                .chain(["hold 3".into()])
                                .map(String::into_bytes),
                        );
                        (
                            seat.clone(),
                            self.sheet(table, seat, &samples[samples.len().saturating_sub(60)..]),
                        )
                    });
                    Input::Orders(orders.collect())
                }
                Need::Battles(engagements) => {
                    let outcomes = engagements.iter().map(|engagement| {
                        let mut battle =
                            REGISTRY.engage(engagement).expect("a war's battle has rules");
                        self.orders(
                            &mut *battle,
                            &mut vec![
                                b"by mail".into(),
                                b"tabletop".into(),
                                b"lost 2 from 3".into(),
                            ],
                        );
                        battle.outcome().unwrap_or_default()
                    });
                    Input::Outcomes(outcomes.collect())
                }
            };
            let play = || {
                table.resolve(&input, &mut secret.dice(step)).unwrap();
                table.report(&Audience::Hindsight);
            };
            if !self.attempt(format!("{input:?}").as_bytes(), play) {
                return;
            }
        }
    }

    fn sheet(
        &mut self,
        table: &dyn DynGame,
        seat: &fieldpost::board::Seat,
        samples: &[Vec<u8>],
    ) -> Vec<DynOrder> {
        let mut desk = table.order_entry(seat);
        for _ in 0..200 {
            let line = self.mutate(samples);
            self.attempt(&line, || {
                if let Reading::Ask(mistake) = desk.read(&String::from_utf8_lossy(&line)) {
                    mistake.suggestion.iter().for_each(|order| drop(desk.read(order)));
                }
            });
        }
        let (orders, previews) = (desk.orders(), self.dice.roll(8) == 1);
        self.attempt(desk.lines().join("\n").as_bytes(), || {
            drop((desk.describe_orders(), previews.then(|| desk.forecast())));
            let mut again = table.order_entry(seat);
            orders.iter().for_each(|order| drop(again.read(&order.line)));
            assert_eq!(again.orders(), orders, "stored orders must read back as themselves");
        });
        orders
    }
}

fn without_comments(text: &str) -> Vec<u8> {
    text.lines()
        .filter(|line| !line.trim_start().starts_with("# "))
        .flat_map(|line| line.bytes().chain([b'\n']))
        .collect()
}

fn main() -> anyhow::Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [reader, seconds, files @ ..] = &arguments[..] else {
        anyhow::bail!("give orders, mail or scenario, and the seconds to run")
    };
    let mails = files.iter().map(std::fs::read).collect::<Result<Vec<_>, _>>()?;
    let mut fuzzer = Fuzzer { dice: Dice::scratch(rand::random()), tried: 0, failed: 0 };
    let end = Instant::now() + Duration::from_secs(seconds.parse()?);
    while Instant::now() < end && fuzzer.failed < 20 {
        match reader.as_str() {
            "mail" if !mails.is_empty() => fuzzer.mail(&mails),
            "scenario" => fuzzer.scenario(),
            "orders" => {
                let scenario = REGISTRY
                    .scenario(REGISTRY.scenarios[fuzzer.below(REGISTRY.scenarios.len())].1)?;
                fuzzer.orders(
                    &mut *scenario.start(&scenario.usual_seats(), &scenario.options)?,
                    &mut Vec::new(),
                );
            }
            _ => anyhow::bail!("give orders, scenario, or mail with some .eml files to start from"),
        }
    }
    anyhow::ensure!(fuzzer.failed == 0, "{} of {} inputs failed", fuzzer.failed, fuzzer.tried);
    println!("{} inputs, none failed", fuzzer.tried);
    Ok(())
}
