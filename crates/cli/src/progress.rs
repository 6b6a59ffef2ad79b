//! Progress on standard error: a bar on a terminal, and a line now and then in a log.

use std::io::{self, IsTerminal, Write};
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{MultiProgress, ProgressBar, ProgressStyle};

const LOG_EVERY: Duration = Duration::from_secs(5);

static BARS: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// Prints a line to standard error without tearing a bar.
pub fn print_above(line: &str) {
    BARS.suspend(|| _ = io::stderr().write_all(format!("{line}\n").as_bytes()));
}

/// The progress of one job. It can be shared between threads, and clears itself when dropped.
pub struct Progress {
    label: String,
    bar: Option<ProgressBar>,
    logged: Mutex<Instant>,
}

impl Progress {
    pub fn new(label: &str) -> Self {
        let bar = io::stderr().is_terminal().then(|| BARS.add(ProgressBar::no_length()));
        Self { label: label.to_owned(), bar, logged: Mutex::new(Instant::now()) }
    }

    /// Says that `done` of `total` units are done. `detail` is shown beside it: `12 MB`, `loss 2.1`.
    pub fn set(&self, done: u64, total: Option<u64>, detail: &str) {
        let total = total.filter(|&total| total > 0);
        if let Some(bar) = &self.bar {
            if bar.position() == 0 || total != bar.length() {
                let template = match total {
                    Some(_) => "{prefix} [{bar:24}] {percent:>3}% {msg} ({eta} left)",
                    None => "{prefix} {msg} ({elapsed})",
                };
                let style = ProgressStyle::with_template(template).expect("the template is valid");
                bar.set_style(style.progress_chars("=> "));
                bar.set_prefix(self.label.clone());
                total.inspect(|&total| bar.set_length(total));
            }
            bar.set_position(done);
            bar.set_message(detail.to_owned());
            return;
        }
        let mut logged = self.logged.lock().unwrap_or_else(PoisonError::into_inner);
        if logged.elapsed() >= LOG_EVERY {
            *logged = Instant::now();
            let share = total.map(|total| format!(" {}%", done.min(total) * 100 / total));
            print_above(
                format!("{}:{} {detail}", self.label, share.unwrap_or_default()).trim_end(),
            );
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
        }
    }
}
