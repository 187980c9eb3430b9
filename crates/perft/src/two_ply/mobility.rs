//! The moves of their pieces other than the king, and how a move that gives no check and leaves
//! the pins alone changes them.
//!
//! Each square gets a value, such that a move changes the count by the value of the square that it
//! leaves, less that of the square where it lands.
//!
//! - A piece of ours on a slider's ray cuts off the moves beyond it. One in a pawn's way takes the
//!   single step, the double step or both, and one where a pawn captures gives it a move. So those
//!   are the value of an empty square or one of ours. Knights do not care where we stand.
//! - A capture takes away the victim's moves, and gives one to each piece that defended it.
//!
//! Lifting and dropping interfere only when both concern one ray, which means moving along it, or
//! one pawn: staying in its way, or taking it from a square that it attacks. The callers see to those.

use halfmove_accel::Lanes;

use super::tally::Tally;
use crate::geometry::{RANK_1, RANK_2, RANK_5, RANK_6};
use crate::setwise::*;

/// The greatest number that [`Mobility::values`] holds.
pub const MOST: u64 = 63;

pub struct Mobility<V> {
    /// Their moves other than the king's, had we passed.
    pub count: V,
    /// The values, all raised alike so that none is negative. On our own squares they are taken from
    /// [`MOST`], so that origins and targets can be summed together.
    ///
    /// A value is at most 29: 27 for rays and 2 for steps, or 21 and 4 on the first rank, or 12 for a
    /// pawn about to promote. It is at least -8 for each of their kinds of defender: sliders, knights
    /// and pawns. It is raised by 16, and by 2 for each line that has sliders.
    pub values: Tally<V, 6>,
    /// The rays of the sliders that may move along them.
    pub rays: ByDirection<V>,
    /// The squares on which a piece, were it alone, would stop a pawn's step.
    pub stops: V,
    /// The pawns that can capture along each diagonal.
    pub capturers: [V; 2],
    /// Where a piece that leaves one of the `stops` may still concern the same pawn.
    in_the_way: V,
}

impl<V: Lanes> Mobility<V> {
    /// All but the knights. `attacks` are their sliders' rays.
    #[inline(always)]
    pub fn new(
        boards: &Boards<V>,
        rays: &Rays<V>,
        our_threats: &Threats<V>,
        attacks: &ByDirection<V>,
    ) -> Mobility<V> {
        let mut mobility = Mobility::of_pawns(boards, our_threats);
        let (theirs, empty) = (boards.theirs(), boards.empty());
        let (straight, diagonal) = (boards.straight() & theirs, boards.diagonal() & theirs);
        // How many rays have each square as a move.
        let mut counted = Tally([boards.none(); 4]);
        let any_pinned = our_threats.shields(straight | diagonal).any();
        for_lines!(LINE if straight.any(), diagonal.any() => {
            let sliders = our_threats.movable(boards.sliders(LINE) & theirs, LINE);
            let mut reach = attacks[LINE];
            if any_pinned {
                reach = [rays.from(sliders, LINE, RISING), rays.from(sliders, LINE, FALLING)];
            }
            mobility.rays[LINE] = reach;
            let moves = [reach[RISING] & !theirs, reach[FALLING] & !theirs];
            let twos = counted.add_two(0, moves[RISING], moves[FALLING]);
            counted.add(1, twos);
            let a = moves_beyond(moves[RISING] | sliders, theirs, empty, LINE, RISING);
            let b = moves_beyond(moves[FALLING] | sliders, theirs, empty, LINE, FALLING);

            let values = &mut mobility.values;
            // Defended squares lose one, which is to say that all others gain one.
            let others = [!(reach[RISING] & theirs), !(reach[FALLING] & theirs)];
            let twos = [values.add_two(0, a[0], b[0]), values.add_two(0, others[0], others[1])];
            let fours = [values.add_two(1, twos[0], twos[1]), values.add_two(1, a[1], b[1])];
            let eights = values.add_two(2, fours[0], fours[1]);
            // A line has no room for four moves each way.
            let (last_fours, old) = (a[2] | b[2], values.0[2]);
            values.0[2] = old ^ last_fours;
            let sixteens = values.add_two(3, eights, old & last_fours);
            values.add(4, sixteens);
        });
        let [ones, twos, fours, eights] = counted.0;
        mobility.count += ones.count() + twos.count().shift(1);
        if (fours | eights).any() {
            mobility.count += fours.count().shift(2) + eights.count().shift(3);
        }
        for bits in &mut mobility.values.0 {
            *bits = *bits ^ boards.ours();
        }
        mobility
    }

    #[inline(always)]
    fn of_pawns(boards: &Boards<V>, our_threats: &Threats<V>) -> Mobility<V> {
        let (ours, theirs, empty) = (boards.ours(), boards.theirs(), boards.empty());
        let (none, pawns) = (boards.none(), boards.pawns() & theirs);
        let ahead = step(our_threats.movable(pawns, FILE), FILE, FALLING);
        let stops = ahead | step(ahead & empty, FILE, FALLING) & RANK_5.0;
        let stops_both = ahead & RANK_6.0 & step(empty, FILE, RISING);
        let east = step(our_threats.movable(pawns, EAST), EAST, FALLING);
        let west = step(our_threats.movable(pawns, WEST), WEST, FALLING);
        let capturers = [step(east & ours, EAST, RISING), step(west & ours, WEST, RISING)];
        // A step counts on the squares that would stop it, and on its pawn's.
        let single = stops & !theirs | step(ahead & empty, FILE, RISING);
        let double = stops_both & !theirs | step(stops_both & empty, FILE, RISING);

        // They begin at 14, and the two complements add 2.
        let mut values = Tally([none, !none, !none, !none, none, none]);
        let twos = [values.add_two(0, single, double), values.add_two(0, !east, !west)];
        let fours = values.add_two(1, twos[0], twos[1]);
        values.add(2, fours);
        let twos = values.add_two(0, capturers[0], capturers[1]);
        values.add(1, twos);
        let (once, twice) = (stops & empty | (east | west) & ours, east & west & ours);
        let mut count = once.count() + twice.count();

        if (pawns & RANK_2.0).any() {
            // Each promotion is three moves more.
            let promotions = (once & RANK_1.0 | (twice & RANK_1.0).shift(8)).count();
            count += promotions + promotions.shift(1);
            let pushes = single & (pawns & RANK_2.0 | RANK_1.0);
            for gain in [pushes, capturers[0] & RANK_2.0, capturers[1] & RANK_2.0] {
                values.add(0, gain);
                values.add(1, gain);
            }
            for loss in [east & RANK_1.0, west & RANK_1.0] {
                values.subtract(0, loss);
                values.subtract(1, loss);
            }
        }
        let in_the_way = pawns | stops | RANK_5.0;
        Mobility { count, values, rays: [[none; 2]; 4], stops, capturers, in_the_way }
    }

    /// The squares on any ray along `line`.
    #[inline(always)]
    pub fn on(&self, line: usize) -> V {
        self.rays[line][RISING] | self.rays[line][FALLING]
    }

    /// The targets at which a piece from `from` concerns a pawn that its leaving does too.
    #[inline(always)]
    pub fn same_pawn(&self, from: V) -> V {
        let blocker = from & self.stops;
        (blocker.shift(8) | blocker.shift(16) | blocker.shift(-8)) & self.in_the_way
            | from.shift(stride(EAST, RISING)) & self.capturers[0]
            | from.shift(stride(WEST, RISING)) & self.capturers[1]
    }

    /// The moves along `line` that lead away from a slider that attacks `from`, and so are hard; and
    /// how much too high the values put the `easy` ones towards it, which keep its ray short.
    /// `attacks` are those of the piece on that line.
    #[inline(always)]
    pub fn along(&self, line: usize, from: V, attacks: V, easy: V, theirs: V) -> (V, V) {
        let (lower, higher) = (attacks & (from - 1), attacks & !(from - 1));
        let away = higher & (from & self.rays[line][RISING]).where_any()
            | lower & (from & self.rays[line][FALLING]).where_any();
        (away, (easy & attacks & !away).count().times((away & !theirs).count()))
    }

    /// Adds the knights, given how many moves land on each square. Returns the moves that they lose.
    #[inline(always)]
    pub fn add_knights(&mut self, mut knights: V, theirs: V, landings: &Tally<V, 3>) -> V {
        let mut lost = theirs.splat(0);
        while let Some(knight) = take_lowest(&mut knights) {
            let attacks = knight_attacks(knight);
            let moves = (attacks & !theirs).count();
            self.count += moves;
            self.values.subtract(0, attacks & theirs);
            lost += moves.times(landings.at(knight));
        }
        lost
    }
}

/// For each of `squares`, how many moves a slider there would have in one direction, as three planes.
#[inline(always)]
fn moves_beyond<V: Lanes>(squares: V, theirs: V, empty: V, line: usize, way: usize) -> [V; 3] {
    let (passable, back) = (step(empty, line, 1 - way), -stride(line, way));
    let one = step(!theirs, line, 1 - way);
    let two = passable & one.shift(back);
    let three = passable & two.shift(back);
    let four = passable & three.shift(back);
    let five = passable & four.shift(back);
    let six = passable & five.shift(back);
    let seven = passable & six.shift(back);
    let twos = two ^ four ^ six;
    [squares & (one ^ three ^ five ^ seven ^ twos), squares & twos, squares & four]
}
