//! The options of a rule set, checked in one place whether a scenario or `--set` gives them.

use crate::words::{list, list_or};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, str::FromStr};

/// An option that a rule set offers.
#[derive(Clone, Copy, Debug)]
pub struct OptionSpec {
    pub name: &'static str,
    pub values: Values,
    pub default: &'static str,
    pub meaning: &'static str,
}

#[derive(Clone, Copy, Debug)]
pub enum Values {
    Flag,
    /// From the first to the second, both included.
    Number(u32, u32),
    OneOf(&'static [&'static str]),
}

impl Values {
    pub fn describe(self) -> String {
        match self {
            Values::Flag => "true or false".to_owned(),
            Values::Number(least, most) => format!("a number from {least} to {most}"),
            Values::OneOf(words) => list_or(words),
        }
    }

    fn admit(self, value: &str) -> Option<String> {
        match (self, value) {
            (Values::Flag, "true" | "yes" | "on") => Some("true".to_owned()),
            (Values::Flag, "false" | "no" | "off") => Some("false".to_owned()),
            (Values::Flag, _) => None,
            (Values::Number(least, most), _) => value
                .parse()
                .ok()
                .filter(|n| (least..=most).contains(n))
                .map(|n: u32| n.to_string()),
            (Values::OneOf(words), _) => words.contains(&value).then(|| value.to_owned()),
        }
    }
}

/// A legal value for every option of one rule set.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Options(BTreeMap<String, String>);

impl Options {
    pub fn defaults(choices: &[OptionSpec]) -> Self {
        Self(choices.iter().map(|choice| (choice.name.into(), choice.default.into())).collect())
    }

    pub fn set(&mut self, choices: &[OptionSpec], name: &str, value: &str) -> Result<(), String> {
        let name = name.trim().to_lowercase();
        let Some(choice) = choices.iter().find(|choice| choice.name == name) else {
            let known = list(choices.iter().map(|choice| choice.name));
            return Err(format!("there is no option \"{name}\"; these rules have {known}"));
        };
        let Some(value) = choice.values.admit(&value.trim().to_lowercase()) else {
            return Err(format!(
                "{name} cannot be \"{value}\"; make it {}",
                choice.values.describe()
            ));
        };
        self.0.insert(name, value);
        Ok(())
    }

    /// An option as the rule set's own type: `bool`, a number or a `String`.
    /// It is asked for by its spec, so a misspelt name does not compile.
    pub fn get<T: FromStr + Default>(&self, spec: &OptionSpec) -> T {
        self.0.get(spec.name).and_then(|value| value.parse().ok()).unwrap_or_default()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }
}
