//! What goes on beside a long job: the progress line, and saving a checkpoint.

use std::{
    io::IsTerminal,
    path::Path,
    sync::{Arc, Mutex, MutexGuard},
    time::{Duration, Instant},
};

use grundy::{Findings, Progress, memory::Bytes};
use grundy_catalog::{CheckpointFile, Error, Settings};
use indicatif::{HumanCount, ProgressBar};

use crate::{exit::Exit, signals};

const QUIET_FOR: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub struct Watch {
    state: Arc<Mutex<State>>,
    checkpoint: Option<CheckpointFile>,
}

struct State {
    start: Instant,
    /// When the line was last cleared, and the nodes by then.
    since: (Instant, u64),
    nodes: u64,
    line: Option<ProgressBar>,
}

impl Watch {
    /// Watches the work done under the settings that it returns, and keeps it in the checkpoint at this path.
    pub fn new(settings: Settings, checkpoint: Option<&Path>) -> (Self, Settings) {
        let (start, checkpoint) = (Instant::now(), checkpoint.map(CheckpointFile::new));
        let state = Arc::new(Mutex::new(State { start, since: (start, 0), nodes: 0, line: None }));
        let watch = Self { state, checkpoint: checkpoint.clone() };
        if checkpoint.is_some() {
            let watch = watch.clone();
            signals::on_termination(move || _ = watch.finish().map_err(|error| Exit::from(error).report()));
        }
        let (is_shown, observer, mut control) =
            (std::io::stderr().is_terminal(), watch.clone(), settings.control);
        if is_shown || checkpoint.is_some() {
            control = control.with_observer(move |progress| observer.observe(progress, is_shown));
        }
        (watch, Settings { control, checkpoint, ..settings })
    }

    /// Takes the progress line away, and saves the checkpoint.
    pub fn finish(&self) -> Result<(), Error> {
        self.clear();
        self.checkpoint.as_ref().map_or(Ok(()), CheckpointFile::save)
    }

    /// Takes the progress line away, before other output.
    pub fn clear(&self) {
        let mut state = self.state();
        if let Some(line) = state.line.take() {
            line.finish_and_clear();
            state.since = (Instant::now(), state.nodes);
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect("watching does not panic")
    }

    fn observe(&self, progress: &Progress, is_shown: bool) {
        if let Some(Err(error)) = self.checkpoint.as_ref().map(CheckpointFile::save_if_due) {
            Exit::from(error).at("the checkpoint was not saved").report();
        }
        let mut state = self.state();
        state.nodes = progress.nodes;
        if is_shown && state.start.elapsed() > QUIET_FOR {
            let rate = (progress.nodes - state.since.1) as f64 / state.since.0.elapsed().as_secs_f64();
            let text = format!("{}s  {}", state.start.elapsed().as_secs(), describe(progress, rate));
            let line = state.line.get_or_insert_with(ProgressBar::new_spinner);
            line.set_message(text);
            line.tick();
        }
    }
}

fn describe(progress: &Progress, rate: f64) -> String {
    let findings = match &progress.findings {
        Findings::Steps(done, total) => return format!("{} of {}", HumanCount(*done), HumanCount(*total)),
        Findings::RuledOut(values) if !values.is_empty() => {
            format!("ruled out {}", values.iter().map(ToString::to_string).collect::<Vec<_>>().join(", "))
        }
        Findings::Between(bounds) if bounds.lower > i32::MIN && bounds.upper < i32::MAX => {
            format!("score from {} to {}", bounds.lower, bounds.upper)
        }
        _ => "nothing ruled out yet".into(),
    };
    let fill = 100 * progress.memo.entries / progress.memo.capacity.max(1);
    format!(
        "{} nodes/s  memo {fill}% of {}  {findings}",
        HumanCount(rate as u64),
        Bytes(progress.memo.bytes.into())
    )
}
