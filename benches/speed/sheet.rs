//! The yardstick, and the table of results.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

pub struct Sheet {
    yardstick: Duration,
    /// New for every run, so that no game here has been tuned to.
    pub seed: u64,
}

pub fn time(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

pub fn percentile(mut times: Vec<Duration>, percent: usize) -> Duration {
    times.sort();
    times[(times.len() - 1) * percent / 100]
}

pub fn median(times: Vec<Duration>) -> Duration {
    percentile(times, 50)
}

impl Sheet {
    pub fn begin() -> Sheet {
        let dir = tempfile::tempdir().unwrap();
        let packed = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/yardstick.svg.gz");
        let svg = Command::new("gzip").args(["-dc", packed]).output().unwrap().stdout;
        std::fs::write(dir.path().join("map.svg"), svg).unwrap();
        let draw = || {
            let mut command = Command::new("rsvg-convert");
            command
                .args(["map.svg", "-o", "map.png"])
                .current_dir(dir.path())
                .stdout(Stdio::null());
            assert!(command.status().expect("rsvg-convert is needed (librsvg2-bin)").success());
        };
        let sheet = Sheet {
            yardstick: median((0..9).map(|_| time(draw)).collect()),
            seed: rand::random::<u32>().into(),
        };
        println!("One yardstick is {:.0?}. Seeds start at {}.\n", sheet.yardstick, sheet.seed);
        println!("| Work | Measured | Target |\n|---|---|---|");
        sheet
    }

    pub fn row(&self, work: &str, measured: &str, target: &str, is_met: bool) {
        println!("| {work} | {measured} | {target}{} |", if is_met { "" } else { " (missed)" });
    }

    /// A time against a target in yardsticks.
    pub fn timed(&self, work: &str, took: Duration, target: f64) {
        let show = |ratio: f64| {
            if ratio < 0.67 { format!("1/{:.1}", 1.0 / ratio) } else { format!("{ratio:.1}") }
        };
        let ratio = took.div_duration_f64(self.yardstick);
        self.row(
            work,
            &format!("{} ({took:.1?})", show(ratio)),
            show(target).trim_end_matches(".0"),
            ratio <= target,
        );
    }
}
