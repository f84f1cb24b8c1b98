//! x
use blockgame::*; use grundy::{*, heap::*};
fn main() {
  for a in std::env::args().skip(1) { let t = std::time::Instant::now();
    if let Some((c,n)) = a.split_once(':') { let mut s = Sequence::new(if c=="g" {HeapRules::grundys_game()} else {HeapRules::octal(c).unwrap()}); let r = s.extend_to(n.parse().unwrap(), &Control::default()); print!("{:?} {:?} {} {}", r.is_ok(), s.period(), s.max_value(), s.computed_to()); }
    else { let (g,_) = Placement::blockgame().parse(a.trim_start_matches('u')).unwrap(); let u = a.starts_with('u'); let tb = TableBuilder{untiled:u, ..Default::default()}.build(&g).unwrap(); print!("{:?} {}", t.elapsed(), tb.losing().unwrap()); }
    println!(" {a} {:?}", t.elapsed()); }
}
