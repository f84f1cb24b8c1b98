//! x
use blockgame::*; use grundy::{*, memo::*};
fn main() {
    let args: Vec<String> = std::env::args().collect();
    let threads = args[1].parse().unwrap();
    print!("{:26}", args[2]);
    let mut g = 0.0; let mut gn = 0.0;
    for b in &args[3..] {
        let (pieces, b) = match b.strip_prefix("b") { Some(b) => (Pieces::blockgame(), b), None => (Pieces::cram(), &b[..]) };
        let (game, p) = Placement::<u64>::new(pieces, 1, 1).unwrap().parse(b).unwrap();
        let t = std::time::Instant::now();
        let mut s = Solver::with_memo(game.clone(), AnyMemo::new(Backend::Auto, game, None).unwrap()).with_control(Control::default().with_threads(threads));
        let n = s.nimber(&p).unwrap();
        let e = t.elapsed().as_secs_f64(); g += e.ln(); gn += (s.stats().nodes as f64).ln();
        print!(" | {b}={n} {:.3}s {}k", e, s.stats().nodes / 1000);
    }
    println!(" || {:.0} {:.4}", (gn / (args.len() - 3) as f64).exp(), (g / (args.len() - 3) as f64).exp());
}
