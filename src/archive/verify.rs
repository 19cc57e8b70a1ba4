//! Checks an export: every roll against the secret, and every step against the rules.

use super::export::{Entry, Export, FORMAT};
use crate::board::{Outcome, Seat, Secret};
use crate::engine::{DynGame, Input, Need, Origin, Registry, Step, Verdict};
use anyhow::{Context, Result, anyhow, bail, ensure};
use itertools::Itertools;
use serde::Deserialize;

/// Far more than any army could be given, and few enough to read at once.
const MOST_ORDERS: usize = 20_000;

/// An export that holds up.
#[derive(Debug)]
pub struct Checked {
    pub name: String,
    pub title: String,
    /// For a player to compare with the opening mail.
    pub commitment: String,
    pub verdict: Verdict,
    /// These two count a war's battles too.
    pub steps: usize,
    pub rolls: usize,
    pub battles: usize,
    /// The rules that it was played with, if we lack them and so checked the dice alone.
    pub other_rules: Option<String>,
}

/// The error names the first step that differs.
pub fn verify(registry: &Registry, json: &str) -> Result<Checked> {
    let game = read(json)?;
    ensure!(
        game.secret.commitment() == game.commitment,
        "the secret is not the one that the game began with, so nothing holds from step 0 on: \
         its hash is {}",
        game.secret.commitment()
    );
    let all = || std::iter::once(&game).chain(&game.battles);
    let other_rules = all().find(|game| {
        !registry.rules(&game.rules).is_ok_and(|rules| rules.version == game.rules_version)
    });
    let table = match other_rules {
        None => Some(lay(registry, &game).context("step 0 differs")?),
        Some(_) => None,
    };
    Audit { registry, game: &game, table, outcomes: Vec::new() }.run()?;
    Ok(Checked {
        name: game.name.clone(),
        title: game.title.clone(),
        commitment: game.commitment.clone(),
        verdict: game.verdict.clone().context("the record has no verdict")?,
        steps: all().map(|game| game.steps.len()).sum(),
        rolls: all().flat_map(|game| &game.steps).map(|step| step.rolls.len()).sum(),
        battles: game.battles.len(),
        other_rules: other_rules
            .map(|game| format!("version {} of the {} rules", game.rules_version, game.rules)),
    })
}

fn read(json: &str) -> Result<Export> {
    #[derive(Deserialize)]
    struct Form {
        fieldpost: u32,
    }
    let unreadable =
        |error| anyhow!("this is not a game's record ({error}); \"fieldpost export\" makes one");
    let json = json.trim_start_matches('\u{feff}');
    let form: Form = serde_json::from_str(json).map_err(unreadable)?;
    ensure!(form.fieldpost <= FORMAT, "a newer Fieldpost wrote this record; upgrade this one");
    serde_json::from_str(json).map_err(unreadable)
}

/// Starts the game as `new` would, so that the rules see nothing that it would have refused.
fn lay(registry: &Registry, game: &Export) -> Result<Box<dyn DynGame>> {
    let Origin::Scenario { text, seats, options } = &game.origin else {
        bail!("a war's battle can be checked only as a part of its war");
    };
    let scenario = registry.scenario(text).context("its scenario cannot be played")?;
    let settings = options.iter().map(|(name, value)| format!("{name}={value}")).collect_vec();
    scenario.start(seats, &scenario.options_with(&settings)?)
}

/// The walk through one game, a war's battles having one each.
struct Audit<'a> {
    registry: &'a Registry,
    game: &'a Export,
    /// Nothing if the dice alone are checked.
    table: Option<Box<dyn DynGame>>,
    /// What came of the battles that the war has yet to hear of; nothing for one that was cut short.
    outcomes: Vec<Option<Outcome>>,
}

impl Audit<'_> {
    /// Answers with what the game hands back, if it is a war's battle that was replayed to its end.
    fn run(mut self) -> Result<Option<Outcome>> {
        let game = self.game;
        let mut battles = game.battles.iter().peekable();
        for (number, (entry, seal)) in (0..).zip(game.steps.iter().zip(game.seals()?)) {
            ensure!(entry.number == number, "step {number} is missing or out of its place");
            let differs = || format!("step {number} (turn {}) differs", entry.turn);
            self.step(entry, &seal).with_context(differs)?;
            let brought_on = |battle: &&Export| match battle.origin {
                Origin::Battle { step, .. } => step == number,
                Origin::Scenario { .. } => false,
            };
            for battle in battles.peeking_take_while(brought_on) {
                let outcome = self.battle(battle, number);
                self.outcomes.push(outcome.with_context(|| format!("in {:?}", battle.name))?);
            }
        }
        ensure!(game.steps.len() > game.last_step as usize, "step {} is missing", game.steps.len());
        if let Some(stray) = battles.next() {
            bail!("no step of the game brought on {:?}", stray.name);
        }
        let Some(table) = self.table else { return Ok(None) };
        let verdict = match table.need() {
            Need::Nothing(verdict) => Some(verdict),
            _ => None,
        };
        ensure!(
            verdict == game.verdict,
            "step {} differs: the game does not end there as the record says",
            game.last_step
        );
        Ok(table.outcome())
    }

    fn step(&mut self, entry: &Entry, seal: &str) -> Result<()> {
        check_rolls(entry, &self.game.secret)?;
        if let Some(Input::Outcomes(told)) = &entry.input {
            let fought = std::mem::take(&mut self.outcomes);
            ensure!(fought.len() == told.len(), "one of the battles that it hears of is missing");
            ensure!(
                self.table.is_none() || fought.iter().map(Option::as_ref).eq(told.iter().map(Some)),
                "its battles did not end as it says"
            );
        }
        if let Some(table) = &mut self.table {
            check_input(entry, &table.need(), &self.game.origin.seats())?;
            replay(entry, &mut **table, &self.game.secret)?;
        }
        ensure!(entry.seal == seal, "it has been altered since it was exported");
        Ok(())
    }

    fn battle(&self, battle: &Export, step: u32) -> Result<Option<Outcome>> {
        let Origin::Battle { index, engagement, .. } = &battle.origin else { return Ok(None) };
        ensure!(*index == self.outcomes.len(), "a battle of step {step} is missing before it");
        let secret = self.game.secret.for_battle(step, *index);
        ensure!(battle.secret == secret, "the secret does not derive from its war's");
        let engage = |war: &dyn DynGame| match war.need() {
            Need::Battles(asked) if asked.get(*index) == Some(engagement) => {
                self.registry.engage(engagement)
            }
            _ => bail!("step 0 differs: the war asks for no such battle after its step {step}"),
        };
        let table = self.table.as_deref().map(engage).transpose()?;
        Audit { registry: self.registry, game: battle, table, outcomes: Vec::new() }.run()
    }
}

fn check_rolls(entry: &Entry, secret: &Secret) -> Result<()> {
    for (number, roll) in (1..).zip(&entry.rolls) {
        let value = secret.roll(entry.number, number, roll.sides);
        ensure!(
            value == roll.value,
            "roll {number} is recorded as {}, but the secret gives {value}",
            roll.value
        );
    }
    Ok(())
}

/// Refuses what the referee would never have handed to the rules.
fn check_input(entry: &Entry, need: &Need, seats: &[Seat]) -> Result<()> {
    let fits = match (&entry.input, need) {
        (input, _) if entry.number == 0 => input.is_none(),
        (_, Need::Nothing(_)) => bail!("the game was already over"),
        (Some(Input::Orders(orders)), Need::Orders(_) | Need::TabletopResult(_)) => {
            orders.iter().all(|(seat, lines)| seats.contains(seat) && lines.len() <= MOST_ORDERS)
        }
        (Some(Input::Outcomes(told)), Need::Battles(asked)) => told.len() == asked.len(),
        (Some(Input::Resignation(seat)), _) => seats.contains(seat),
        (Some(Input::Draw), _) => true,
        _ => false,
    };
    ensure!(fits, "its input is not what the game was waiting for");
    Ok(())
}

fn replay(entry: &Entry, table: &mut dyn DynGame, secret: &Secret) -> Result<()> {
    let again = Step::play(table, entry.number, entry.input.clone(), secret, &[]);
    ensure!(again.events == entry.events, "its orders do not lead to the events recorded");
    ensure!(again.rolls == entry.rolls, "its orders do not call for the rolls recorded");
    ensure!(again.digest == entry.digest, "its orders do not leave the position recorded");
    Ok(())
}
