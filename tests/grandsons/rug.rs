//! Sets up positions, and plays turns on them with loaded dice.

use fieldpost::board::{Audience, Dice, Seat, Secret};
use fieldpost::engine::{
    Bot, DynGame, DynOrder, Input, Need, OrderEntry, StepReport, Verdict, play,
};
use fieldpost::games::REGISTRY;
use itertools::Itertools;
use serde_json::Value;
use std::collections::BTreeMap;

pub const ALL: [&str; 4] = ["red", "blue", "green", "yellow"];
/// Initiative dice that put the seats in their usual order.
const IN_ORDER: [u32; 4] = [6, 5, 4, 3];

pub struct Rug(pub Box<dyn DynGame>);

impl Rug {
    /// The built-in game, before anyone has deployed.
    pub fn unbox(seats: &[&str], options: &[&str]) -> Rug {
        Rug::from_file(REGISTRY.built_in("throw-rug").unwrap(), seats, options)
    }

    /// The built-in game at turn 1, with the seats going in their usual order.
    pub fn lined_up(seats: &[&str], options: &[&str]) -> Rug {
        let mut rug = Rug::unbox(seats, options);
        rug.play(&[], &IN_ORDER);
        rug
    }

    /// Turn 1 of a position, given by companies like "red 6 line E4 north", which are numbered
    /// as they come. "officer" after one puts the officer with it.
    pub fn set(companies: &[&str]) -> Rug {
        Rug::set_with(companies, &[])
    }

    pub fn set_with(companies: &[&str], options: &[&str]) -> Rug {
        let companies = companies.iter().map(|company| company.split(' ').collect_vec());
        let armies = companies.into_group_map_by(|words| words[0]);
        let mut file = "rules = 'grandsons'\ntitle = 'Test'\ncompanies = [{}]\n".to_owned();
        for (seat, army) in &armies {
            let listed = army.iter().map(|words| {
                let [_, figures, troop, at, facing, ..] = words[..] else { panic!("{words:?}") };
                format!(
                    "{{ figures = {figures}, troop = '{troop}', at = '{at}', facing = '{facing}' }}"
                )
            });
            let officer =
                army.iter().position(|words| words.contains(&"officer")).map_or(0, |at| at + 1);
            file +=
                &format!("[{seat}]\nofficer = {officer}\ncompanies = [{}]\n", listed.format(", "));
        }
        let mut rug = Rug::from_file(&file, &armies.into_keys().collect_vec(), options);
        rug.play(&[], &IN_ORDER);
        rug
    }

    pub fn from_file(file: &str, seats: &[&str], options: &[&str]) -> Rug {
        let scenario = REGISTRY.scenario(file).unwrap();
        let seats = seats.iter().map(|seat| Seat::new(seat)).collect_vec();
        Rug(scenario.start(&seats, &scenario.options_with(options).unwrap()).unwrap())
    }

    /// Plays a step of orders like "red: 1 fire", each of which must be accepted.
    pub fn play(&mut self, orders: &[&str], dice: &[u32]) {
        let mut desks = BTreeMap::new();
        for order in orders {
            let (seat, line) = order.split_once(": ").unwrap();
            let order_entry =
                desks.entry(Seat::new(seat)).or_insert_with(|| self.order_entry(seat));
            assert_accepted(&mut **order_entry, line);
        }
        let orders = desks.into_iter().map(|(seat, order_entry)| (seat, order_entry.orders()));
        self.0.resolve(&Input::Orders(orders.collect()), &mut Dice::loaded(dice)).unwrap();
    }

    pub fn resign(&mut self, seat: &str) {
        self.0.resolve(&Input::Resignation(Seat::new(seat)), &mut Dice::loaded(&IN_ORDER)).unwrap();
    }

    /// Bots play to the end, and `watch` sees the table after every step.
    pub fn play_out(
        &mut self,
        seed: u64,
        bot: impl Fn(&str) -> Bot,
        mut watch: impl FnMut(&dyn DynGame, &Input<DynOrder>),
    ) -> Verdict {
        let bot = |seat: &Seat| bot(seat.as_str());
        play(&REGISTRY, &mut *self.0, &Secret::from_seed(seed), &bot, &mut watch).unwrap()
    }

    pub fn order_entry(&self, seat: &str) -> Box<dyn OrderEntry> {
        self.0.order_entry(&Seat::new(seat))
    }

    pub fn report(&self, seat: &str) -> StepReport {
        self.0.report(&Audience::Seat(Seat::new(seat)))
    }

    /// The last step's events of one kind.
    pub fn events(&self, kind: &str) -> Vec<Value> {
        self.0.events().into_iter().filter(|event| event["event"] == kind).collect()
    }

    /// A company such as "red 1", as "6 at E4 facing north" or "gone".
    pub fn company(&self, name: &str) -> String {
        let (army, number) = name.split_once(' ').unwrap();
        let tag = serde_json::json!({ "army": army, "number": number.parse::<u8>().unwrap() });
        let found = companies(&*self.0).into_iter().find(|company| company["tag"] == tag);
        found.map_or("gone".into(), |one| {
            format!("{} at {} facing {}", one["figures"], one["square"], one["facing"])
                .replace('"', "")
        })
    }

    /// An officer's square, or "gone".
    pub fn officer(&self, seat: &str) -> String {
        let state = state(&*self.0);
        let army = state["armies"].as_array().unwrap().iter().find(|army| army["seat"] == seat);
        army.unwrap()["officer"]["square"].as_str().unwrap_or("gone").to_owned()
    }

    pub fn awaited(&self) -> String {
        self.0.need().seats().iter().join(" ")
    }

    /// The winner, "draw", or "still playing".
    pub fn result(&self) -> String {
        match self.0.need() {
            Need::Nothing(verdict) => {
                verdict.winners.first().map_or("draw".into(), Seat::to_string)
            }
            _ => "still playing".into(),
        }
    }
}

pub fn state(table: &dyn DynGame) -> Value {
    let mut state: Value = serde_json::from_slice(&table.save()).unwrap();
    // A war keeps its battle's state inside its own.
    state.get_mut("battle").map(Value::take).unwrap_or(state)
}

pub fn companies(table: &dyn DynGame) -> Vec<Value> {
    state(table)["companies"].as_array().unwrap().clone()
}

pub fn assert_accepted(order_entry: &mut dyn OrderEntry, line: &str) {
    let reading = order_entry.read(line);
    assert!(matches!(reading, fieldpost::words::Reading::Obey(_)), "{line}: {reading:?}");
}
