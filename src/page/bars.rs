//! Scales a chart's values to bars.

use super::{Chart, Series};

pub(super) struct Bar<'a> {
    pub series: &'a Series,
    pub value: u32,
    pub length: u32,
}

impl Chart {
    /// Each label with a bar for each series. Lengths round up, so only zero has an empty bar.
    pub(super) fn rows(&self, longest: u32) -> Vec<(&str, Vec<Bar<'_>>)> {
        let values = self.series.iter().flat_map(|series| &series.values);
        let most = u64::from(values.copied().max().unwrap_or(0).max(1));
        let bar = |series, value| {
            let length = (u64::from(value) * u64::from(longest)).div_ceil(most) as u32;
            Bar { series, value, length }
        };

        let rows = self.labels.iter().enumerate().map(|(row, label)| {
            let value = |series: &Series| series.values.get(row).copied().unwrap_or(0);
            (label.as_str(), self.series.iter().map(|series| bar(series, value(series))).collect())
        });
        rows.collect()
    }
}
