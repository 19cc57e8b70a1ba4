//! Every choice that a game offers can be written down, and is then obeyed.

use crate::positions::after;
use crate::seeded;
use fieldpost::board::{Dice, Engagement, Seat, Secret, Way};
use fieldpost::engine::{Bot, DynGame, Input, Need, OrderEntry, Target, bot_orders};
use fieldpost::games::REGISTRY;
use fieldpost::page::Page;
use fieldpost::scene::Location;
use fieldpost::words::Reading;
use proptest::prelude::*;

/// Where the forecast's map can be pointed at.
fn locations(entry: &dyn OrderEntry) -> Vec<Location> {
    let forecast = Page { blocks: entry.forecast(), ..Page::default() };
    let Some(fieldpost::page::Illustration::Map(scene)) = forecast.illustrations().next() else {
        panic!("no map")
    };
    let areas = scene.whole().areas();
    areas.into_iter().map(|area| area.location).collect()
}

/// Takes some choices at random, one after another. Each time, every choice of that unit must be
/// on the map, and its line must read as itself under the lines that would stand with it.
fn choose_at_random(blank: &dyn OrderEntry, dice: &mut Dice) -> Box<dyn OrderEntry> {
    let (mut entry, on_the_map) = (blank.fork(), locations(blank));

    for _ in 0..4 {
        let units = entry.choices(None).units;
        assert!(units.iter().all(|unit| on_the_map.contains(&unit.at)));
        let unit = units.get(dice.roll(units.len() as u32 + 1) as usize - 1);
        let mut offered = entry.choices(unit.map(|unit| unit.key.as_str())).offered;

        // Most choices are long marches, which are all alike.
        offered.retain(|it| !matches!(it.target, Some(Target::Later(_))) || dice.roll(8) == 1);
        for choice in &offered {
            assert!(choice.target.is_none_or(|target| on_the_map.contains(&target.location())));
            let (mut chosen, mut written) = (entry.fork(), blank.fork());
            chosen.enter(&choice.order).unwrap();

            for line in chosen.lines() {
                let reading = written.read(&line);
                let is_plain = matches!(&reading, Reading::Obey(it) if !it.is_loose);
                assert!(is_plain, "{line}: {reading:?}");
            }
            assert_eq!(written.orders(), chosen.orders());
        }

        dice.pick(&offered).iter().for_each(|choice| entry.enter(&choice.order).unwrap());
    }
    entry
}

fn offers(game: &dyn DynGame, unit: Option<&str>) -> Vec<(String, Option<Target>)> {
    let choices = game.order_entry(&game.need().seats()[0]).choices(unit);
    choices.offered.into_iter().map(|choice| (choice.order.line, choice.target)).collect()
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn the_line_of_every_choice_is_obeyed(scenario in 0..REGISTRY.scenarios.len(), steps in 0..7u32, seed in 0..1000u64) {
        let mut game = after(REGISTRY.scenarios[scenario].0, steps, seed);
        let (seats, mut dice) = (game.need().seats().to_vec(), Dice::scratch(seed));
        let seat = dice.pick(&seats).unwrap().clone();

        let orders = choose_at_random(&*game.order_entry(&seat), &mut dice).orders();
        game.resolve(&Input::Orders([(seat, orders)].into()), &mut dice).unwrap();
    }
}

#[test]
fn a_wars_battle_offers_its_deployment_and_the_stances() {
    let mut war = after("carolinas-1781", 0, 1);
    let battles = (1..=12).find_map(|step| {
        let (need, secret) = (war.need(), Secret::from_seed(1));
        let orders =
            |seat: &Seat| (seat.clone(), bot_orders(&*war, seat, Bot::General, &secret, step));
        let input = Input::Orders(need.seats().iter().map(orders).collect());

        war.resolve(&input, &mut secret.dice(step)).unwrap();
        if let Need::Battles(battles) = war.need() { Some(battles) } else { None }
    });

    let engagement = Engagement { way: Way::OneMail, ..battles.unwrap().remove(0) };
    let battle = REGISTRY.engage(&engagement).unwrap();
    let blank = battle.order_entry(&battle.need().seats()[0]);
    for seed in 0..3 {
        choose_at_random(&*blank, &mut Dice::scratch(seed));
    }

    assert_eq!(offers(&*battle, None)[0], ("stance attack".to_owned(), None));
    let unit = &blank.choices(None).units[0];
    assert!(offers(&*battle, Some(&unit.key))[0].0.starts_with(&format!("deploy {} at", unit.key)));
}
