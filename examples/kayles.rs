//! A whole game, solved. In Kayles, a move knocks down one pin, or two that stand together.

use grundy::{ImpartialGame, Solver};

struct Kayles;
impl ImpartialGame for Kayles {
    type Position = u32;
    type Move = (u32, u32);
    fn moves(&self, &pins: &u32) -> impl Iterator<Item = (u32, u32)> {
        (1..=pins.min(2)).flat_map(move |hit| (0..=pins - hit).map(move |left| (left, hit)))
    }
    fn play(&self, &pins: &u32, (left, hit): (u32, u32)) -> impl IntoIterator<Item = u32> {
        [left, pins - left - hit]
    }
}
fn main() {
    println!("27 pins have the nimber {}", Solver::new(Kayles).nimber(&27).unwrap());
}
