//! What tiles and threads gain on the largest table.

use blockgame::{Pieces, Placement, TableBuilder};
use grundy::Control;

use crate::{Fallible, process::time, report};

pub fn run() -> Fallible {
    let game = Placement::<u64>::new(Pieces::blockgame(), 6, 6)?;
    let sweep = |untiled, threads| {
        let builder = TableBuilder {
            untiled,
            control: Control::default().with_threads(threads),
            ..TableBuilder::default()
        };
        time(|| Ok(builder.build(&game)?.losing()?))
    };
    // A virtual machine is slow to hand over memory for the first time.
    sweep(false, 2)?;
    let (plain, alone, paired) = (sweep(true, 1)?, sweep(false, 1)?, sweep(false, 2)?);
    assert_eq!([alone.output, paired.output], [plain.output; 2]);
    report::row(
        "BLOCKGAME 6x6 table",
        "the same kernel, untiled",
        Some(plain.seconds),
        &[alone.seconds, paired.seconds],
    );
    Ok(())
}
