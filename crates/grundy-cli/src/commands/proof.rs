use std::io::Write;

use grundy::{
    Control,
    file::{Kind, StoredFile},
    proof::Flaw,
};
use serde_json::json;

use crate::{
    args::{Check, Prove},
    failure::{Failure, Status},
    games::{self, Case, Proof, Settings, Subject},
    render,
    watch::Watch,
};

pub fn prove(args: &Prove, out: &mut dyn Write) -> Result<Status, Failure> {
    let subject = Subject {
        game: args.rules.game.trim().into(),
        position: args.position.trim().into(),
        misere: args.rules.misere,
    };
    let case = case_of(&subject)?;
    StoredFile::check_writable(&args.out, Kind::Certificate, &case.rules())?;
    if args.outcome
        && let Some(old) = StoredFile::open_if_written(&args.out)?
        && subject_of(&old)
            .and_then(|subject| case_of(&subject))
            .is_ok_and(|proved| proved.text() == case.text())
        && case.is_value_in(&old)
    {
        let cause =
            "it proves this position's value, so it will not be overwritten by a proof of the outcome alone";
        return Err(old.refuse(cause).into());
    }
    let (watch, control) = Watch::new(args.search.limits.control(), false);
    let settings = Settings {
        backend: args.search.backend(),
        memory: args.search.limits.memory,
        control,
        checkpoint: None,
    };
    let proved = case.prove(&settings, args.outcome, &subject, &args.out);
    watch.clear();
    print(out, args.json, "Proved", &subject, &proved?, Ok(()))
}

pub fn check(args: &Check, out: &mut dyn Write) -> Result<Status, Failure> {
    let control = args.time_limit.into_iter().fold(Control::default(), Control::with_time_limit);
    let file = StoredFile::open(&args.file)?;
    file.expect(Kind::Certificate, file.rules())?;
    let subject = subject_of(&file)?;
    let case = case_of(&subject).map_err(|failure| failure.at(args.file.display()))?;
    let (proof, verdict) = case.check(&file, &control)?;
    print(out, args.json, "Checked", &subject, &proof, verdict)
}

fn subject_of(file: &StoredFile) -> Result<Subject, Failure> {
    let unknown = || {
        file.refuse(format!(
            "it is a certificate for {}, a game that this program does not have; check it with the program that wrote it",
            file.rules()
        ))
    };
    let mut subject: Subject = file.details().map_err(|_| unknown())?;
    if file.version() == 1 {
        let meaning = |subject: &Subject| case_of(subject).ok().map(|case| (case.rules(), case.text()));
        let respelled = games::respelled(&subject);
        if meaning(&respelled).is_some_and(|meant| Some(meant) != meaning(&subject)) {
            subject = respelled;
        }
    }
    games::find(&subject.game).map_err(|_| unknown())?;
    Ok(subject)
}

fn case_of(subject: &Subject) -> Result<Box<dyn Case>, Failure> {
    games::find(&subject.game)?.with_misere(subject.misere)?.parse(&subject.position)
}

fn print(
    out: &mut dyn Write,
    json: bool,
    done: &str,
    subject: &Subject,
    proof: &Proof,
    verdict: Result<(), Flaw>,
) -> Result<Status, Failure> {
    let (Subject { game, position, misere }, Proof { claim, steps }) = (subject, proof);
    let flaw = verdict.err().map(|flaw| flaw.to_string());
    if json {
        let valid = flaw.is_none();
        render::json(
            out,
            &json!({ "game": game, "position": position, "misere": misere, "claim": claim, "steps": steps, "valid": valid, "flaw": flaw }),
        )?;
    } else if let Some(flaw) = &flaw {
        writeln!(out, "Not proved that in {game} {position} {claim}: {flaw}.")?;
    } else {
        writeln!(out, "{done} in {steps} steps: in {game} {position}, {claim}.")?;
    }
    Ok(if flaw.is_none() { Status::Done } else { Status::CheckFailed })
}
