//! Looking ahead while the riders can still meet: alpha-beta with iterative deepening.
//!
//! Both move at once, but the search lets the rival answer each of our moves as if it had seen it.
//! The score is then one that we can be sure of, whatever the rival guesses. Depth counts steps.

use rand::seq::SliceRandom;

use super::budget::{Budget, Spent};
use super::field::{Cell, Field, scramble};
use super::judge::{Judge, SUREST, Score, Verdict};
use super::table::{Entry, Habits, Table};
use crate::chance::Chance;
use crate::tron::Heading;

const WIN: Score = SUREST + 1;
const INFINITY: Score = WIN + 1;

/// A draw counts as a little worse than an even game, so that we play on where nothing is risked.
const DRAW: Score = -2;

/// From this depth on, a move that is not the first is tried less deeply before it is believed.
const REDUCED_FROM: i32 = 3;

/// A position judged this far from the score in question is searched a step less deeply.
const CLEAR_MARGIN: Score = 60;

/// A step with no more pairs of moves than this costs no depth.
const FORCED_PAIRS: usize = 2;

/// No line is followed further than this, however forced it is.
const LONGEST_LINE: u32 = 120;

/// Scores outside it need not be exact.
#[derive(Debug, Clone, Copy)]
struct Window {
    alpha: Score,
    beta: Score,
}

impl Window {
    /// Asks only whether a score is above `score`.
    fn above(score: Score) -> Self {
        Self {
            alpha: score,
            beta: score + 1,
        }
    }

    fn is_narrow(self) -> bool {
        self.beta - self.alpha == 1
    }
}

/// What lasts from one move of a game to the next.
pub(super) struct Searcher {
    judge: Judge,
    table: Table,
    habits: [Habits; 2],
    deepest: i32,
}

impl Searcher {
    /// Looks `deepest` steps ahead at most.
    pub(super) fn new(field: &Field, deepest: i32) -> Self {
        Self {
            judge: Judge::new(field.free.shape),
            table: Table::new((6 + 2 * deepest.unsigned_abs()).min(17)),
            habits: [Habits::new(), Habits::new()],
            deepest,
        }
    }

    pub(super) fn are_apart(&mut self, field: &Field) -> bool {
        matches!(self.judge.judge(field), Verdict::Apart(_))
    }

    /// The best move that the budget finds. Between equals `favourite` wins, or else chance.
    pub(super) fn choose(
        &mut self,
        field: &Field,
        favourite: Option<Heading>,
        budget: &mut Budget,
        chance: &mut Chance,
    ) -> Option<Heading> {
        self.habits.iter_mut().for_each(Habits::fade);
        let mut moves: Vec<Heading> = field.free.exits(field.me).collect();
        moves.shuffle(chance);
        moves.sort_by_key(|&heading| Some(heading) != favourite);
        let mut depths = 1..=self.deepest;
        let mut search = Search {
            searcher: self,
            budget,
            field: field.clone(),
            key: field.free.key(),
            line_length: 0,
        };
        let mut answers = [None; 4];
        // A pass that is cut short has still put its best move so far first.
        let _ = depths.try_for_each(|depth| search.rank(&mut moves, &mut answers, depth));
        moves.first().copied()
    }
}

/// The search for one move. Once it gives [`Spent`], its field is no longer in order.
struct Search<'a, 'b> {
    searcher: &'a mut Searcher,
    budget: &'a mut Budget<'b>,
    field: Field,
    /// Of the free cells.
    key: u64,
    line_length: u32,
}

impl Search<'_, '_> {
    /// Brings the best of `moves` to the front.
    fn rank(
        &mut self,
        moves: &mut [Heading],
        answers: &mut [Option<Heading>; 4],
        depth: i32,
    ) -> Result<(), Spent> {
        let mut alpha = -INFINITY;
        for index in 0..moves.len() {
            let (heading, answer) = (moves[index], &mut answers[moves[index] as usize]);
            if index > 0
                && self.rivals_choice(heading, answer, depth, Window::above(alpha))? <= alpha
            {
                continue;
            }
            let score = self.rivals_choice(
                heading,
                answer,
                depth,
                Window {
                    alpha,
                    beta: INFINITY,
                },
            )?;
            if score > alpha {
                alpha = score;
                moves[..=index].rotate_right(1);
            }
        }
        Ok(())
    }

    /// The score of the position in hand.
    fn score(&mut self, depth: i32, window: Window) -> Result<Score, Spent> {
        self.budget.spend(self.field.free.shape.work())?;
        let Field { free, me, rival } = &self.field;
        let pairs = match (free.exits(*me).len(), free.exits(*rival).len()) {
            (0, 0) => return Ok(DRAW),
            (0, _) => return Ok(-WIN),
            (_, 0) => return Ok(WIN),
            (mine, rivals) => mine * rivals,
        };
        let is_leaf = depth <= 0 || self.line_length >= LONGEST_LINE;
        let key = self.key ^ scramble((me.index() as u64) << 32 | (rival.index() as u64) << 16);
        let known = if is_leaf {
            None
        } else {
            self.searcher.table.get(key)
        };
        let mut entry = match known {
            Some(entry) => entry,
            None => match self.searcher.judge.judge(&self.field) {
                Verdict::Apart(0) => return Ok(DRAW),
                Verdict::Open(glance) if !is_leaf => Entry::new(key, glance),
                Verdict::Open(score) | Verdict::Apart(score) => return Ok(score),
            },
        };
        if let Some(score) = entry.settles(depth, window.alpha, window.beta) {
            return Ok(score);
        }
        let margin = (Score::from(entry.glance) - window.alpha).abs();
        let is_clear = window.is_narrow() && margin > CLEAR_MARGIN && depth > 1;
        let searched = depth - i32::from(is_clear) + i32::from(pairs <= FORCED_PAIRS);
        let score = self.our_choice(&mut entry, searched, window)?;
        entry.learn(score, depth, window.alpha, window.beta);
        self.searcher.table.put(key, entry);
        Ok(score)
    }

    fn our_choice(
        &mut self,
        entry: &mut Entry,
        depth: i32,
        mut window: Window,
    ) -> Result<Score, Spent> {
        let me = self.field.me;
        let moves = self.searcher.habits[0].order(me, self.field.free.exits(me), entry.best);
        let mut best = -INFINITY;
        for (index, heading) in moves.enumerate() {
            let answer = &mut entry.answers[heading as usize];
            let mut score = INFINITY;
            for (depth, window) in trials(index, depth, Window::above(window.alpha), window) {
                if score > window.alpha {
                    score = self.rivals_choice(heading, answer, depth, window)?;
                }
            }
            best = best.max(score);
            if score > window.alpha {
                (window.alpha, entry.best) = (score, Some(heading));
            }
            if score >= window.beta {
                self.searcher.habits[0].reward(me, heading, depth);
                break;
            }
        }
        Ok(best)
    }

    /// The score of our heading, given the rival's best `answer`, which is tried first and updated.
    fn rivals_choice(
        &mut self,
        ours: Heading,
        answer: &mut Option<Heading>,
        depth: i32,
        mut window: Window,
    ) -> Result<Score, Spent> {
        let (me, rival) = (self.field.me, self.field.rival);
        let moves = self.searcher.habits[1].order(rival, self.field.free.exits(rival), *answer);
        let mut worst = WIN;
        for (index, heading) in moves.enumerate() {
            let targets = [me.towards(ours), rival.towards(heading)];
            let mut score = DRAW;
            if targets[0] != targets[1] {
                self.toggle(targets, targets);
                self.line_length += 1;
                score = -INFINITY;
                for (depth, window) in trials(index, depth, Window::above(window.beta - 1), window)
                {
                    if score < window.beta {
                        score = self.score(depth - 1, window)?;
                    }
                }
                self.line_length -= 1;
                self.toggle(targets, [me, rival]);
            }
            worst = worst.min(score);
            if score < window.beta {
                (window.beta, *answer) = (score, Some(heading));
            }
            if score <= window.alpha {
                self.searcher.habits[1].reward(rival, heading, depth);
                break;
            }
        }
        Ok(worst)
    }

    /// Takes or frees two cells, and puts the heads in place.
    fn toggle(&mut self, cells: [Cell; 2], heads: [Cell; 2]) {
        for cell in cells {
            self.field.free.toggle(cell);
            self.key ^= cell.key();
        }
        [self.field.me, self.field.rival] = heads;
    }
}

/// The searches that the move at `index` must pass, cheapest first, to become the best. Most later
/// moves fail a shallow one with the `narrow` window, and cost no more than that.
fn trials(
    index: usize,
    depth: i32,
    narrow: Window,
    full: Window,
) -> impl Iterator<Item = (i32, Window)> {
    let shallow = (index > 0 && depth >= REDUCED_FROM).then_some((depth - 1, narrow));
    let probe = (index > 0 && depth > 1 && !full.is_narrow()).then_some((depth, narrow));
    [shallow, probe, Some((depth, full))].into_iter().flatten()
}
