//! What goes on beside a long job: the progress line, and saving a checkpoint.

use std::{
    io::IsTerminal,
    sync::{Arc, Mutex, MutexGuard},
    time::{Duration, Instant},
};

use grundy::{
    Control, Findings, Progress,
    file::{Checkpoint, FileError},
    memory::Bytes,
};
use indicatif::{HumanCount, ProgressBar};

use crate::{failure::Failure, games::Stored, signals};

const QUIET_FOR: Duration = Duration::from_secs(1);

/// A checkpoint of any game.
trait Save: Send + Sync {
    fn save(&self) -> Result<(), FileError>;
    fn save_if_due(&self) -> Result<(), FileError>;
}

impl<K: Stored, V: Stored> Save for Checkpoint<K, V> {
    fn save(&self) -> Result<(), FileError> {
        Checkpoint::save(self)
    }

    fn save_if_due(&self) -> Result<(), FileError> {
        Checkpoint::save_if_due(self)
    }
}

#[derive(Clone)]
pub struct Watch(Arc<Mutex<State>>);

struct State {
    start: Instant,
    /// When the line was last cleared, and the nodes by then.
    since: (Instant, u64),
    nodes: u64,
    line: Option<ProgressBar>,
    checkpoint: Option<Box<dyn Save>>,
}

impl Watch {
    /// Watches the work done under the control that it returns.
    pub fn new(control: Control, has_checkpoint: bool) -> (Self, Control) {
        let start = Instant::now();
        let watch = Self(Arc::new(Mutex::new(State {
            start,
            since: (start, 0),
            nodes: 0,
            line: None,
            checkpoint: None,
        })));
        if has_checkpoint {
            let watch = watch.clone();
            signals::on_termination(move || {
                watch.clear();
                let _ = watch.save().map_err(|failure| failure.report());
            });
        }
        let is_shown = std::io::stderr().is_terminal();
        if !is_shown && !has_checkpoint {
            return (watch, control);
        }
        (watch.clone(), control.with_observer(move |progress| watch.observe(progress, is_shown)))
    }

    /// Takes charge of saving a checkpoint, and returns the control to work under.
    pub fn keep<K: Stored, V: Stored>(&self, checkpoint: Checkpoint<K, V>, control: Control) -> Control {
        let control = control.with_checkpoint(&checkpoint);
        self.state().checkpoint = Some(Box::new(checkpoint));
        control
    }

    pub fn save(&self) -> Result<(), Failure> {
        Ok(self.state().checkpoint.as_ref().map_or(Ok(()), |checkpoint| checkpoint.save())?)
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
        self.0.lock().expect("watching does not panic")
    }

    fn observe(&self, progress: &Progress, is_shown: bool) {
        let mut state = self.state();
        state.nodes = progress.nodes;
        if let Some(Err(error)) = state.checkpoint.as_ref().map(|checkpoint| checkpoint.save_if_due()) {
            Failure::from(error).at("the checkpoint was not saved").report();
        }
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
