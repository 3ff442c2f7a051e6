//! Looking ahead while the riders can still meet: alpha-beta with iterative deepening.
//!
//! Both move at once, but the search lets the rival answer each of our moves as if it had seen it.
//! The score is then one that we can be sure of, whatever the rival guesses. Depth counts steps.

use rand::seq::SliceRandom;

use super::field::{Cell, Field, scramble};
use super::judge::{Judge, SUREST, Score, Verdict};
use super::table::{Entry, Habits, Table};
use super::territory::Survey;
use super::thrift::{Thrift, Window};
use crate::rng::Rng;
use crate::tron::Heading;
use crate::versus::{Budget, Stopped};

const WIN: Score = SUREST + 1;
const INFINITY: Score = WIN + 1;

/// A draw counts as a little worse than an even game, so that we play on where nothing is risked.
const DRAW: Score = -2;

/// Equal regions are a draw only if the rival fills its own without a slip.
const PARTED_DRAW: Score = -1;

/// A parted position saves the search its depth. Each step of that pays for riding out this many.
const RIDING_PER_DEPTH: i32 = 12;

/// A step with no more pairs of moves than this costs no depth.
const FORCED_PAIRS: usize = 2;

/// No line is followed further than this, however forced it is.
const LONGEST_LINE: u32 = 120;

/// What lasts from one move of a game to the next.
pub(super) struct Searcher {
    judge: Judge,
    table: Table,
    habits: [Habits; 2],
    deepest: i32,
}

impl Searcher {
    /// Looks `deepest` steps ahead at most.
    pub(super) fn new(deepest: i32) -> Self {
        Self {
            judge: Judge::new(),
            table: Table::new((6 + 2 * deepest.unsigned_abs()).min(17)),
            habits: [Habits::new(), Habits::new()],
            deepest,
        }
    }

    pub(super) fn are_apart(&self, field: &Field) -> bool {
        matches!(self.judge.survey(field), Survey::Apart { .. })
    }

    /// The best move that the budget finds, and its score. Between equals `favourite` wins, or else
    /// chance.
    pub(super) fn choose(
        &mut self,
        field: &Field,
        favourite: Option<Heading>,
        budget: &mut Budget,
        rng: &mut Rng,
    ) -> Option<(Heading, Score)> {
        self.habits.iter_mut().for_each(Habits::fade);
        let mut moves: Vec<Heading> = field.free.exits(field.me).collect();
        moves.shuffle(rng);
        moves.sort_by_key(|&heading| Some(heading) != favourite);
        let deepest = self.deepest;
        let mut search = Search {
            searcher: self,
            budget,
            field: field.clone(),
            line_length: 0,
        };
        let mut answers = [None; 4];
        // A pass that is cut short has still put its best move so far first.
        let passes =
            (1..=deepest).map_while(|depth| search.rank(&mut moves, &mut answers, depth).ok());
        let score = passes.last().unwrap_or_default();
        Some((*moves.first()?, score))
    }
}

/// The search for one move. Once it gives [`Stopped`], its field is no longer in order.
struct Search<'a, 'b> {
    searcher: &'a mut Searcher,
    budget: &'a mut Budget<'b>,
    field: Field,
    line_length: u32,
}

impl Search<'_, '_> {
    /// Brings the best of `moves` to the front, and gives its score.
    fn rank(
        &mut self,
        moves: &mut [Heading],
        answers: &mut [Option<Heading>; 4],
        depth: i32,
    ) -> Result<Score, Stopped> {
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
        Ok(alpha)
    }

    /// The score of the position in hand.
    fn score(&mut self, depth: i32, window: Window) -> Result<Score, Stopped> {
        self.budget.spend(self.field.free.shape.work())?;
        let Field { free, me, rival } = &self.field;
        let pairs = match (free.exits(*me).len(), free.exits(*rival).len()) {
            (0, 0) => return Ok(DRAW),
            (0, _) => return Ok(-WIN),
            (_, 0) => return Ok(WIN),
            (mine, rivals) => mine * rivals,
        };
        let key = free.key() ^ scramble((me.index() as u64) << 32 | (rival.index() as u64) << 16);
        let Searcher { table, judge, .. } = self.searcher;
        let mut entry = match table.get(key) {
            Some(entry) => entry,
            None => match judge.judge(&self.field, RIDING_PER_DEPTH * depth, self.budget)? {
                Verdict::Apart(0) => return Ok(PARTED_DRAW),
                Verdict::Apart(score) => return Ok(score),
                Verdict::Open(glance) => {
                    let entry = Entry::new(key, glance);
                    table.put(key, entry);
                    entry
                }
            },
        };
        if let Some(score) = entry.settles(depth, window.alpha, window.beta) {
            return Ok(score);
        }
        let glance = Score::from(entry.glance);
        let mut searched = depth + i32::from(pairs <= FORCED_PAIRS);
        if window.is_narrow() {
            searched -= Thrift::OURS.steps_spared(window.alpha - glance);
            searched -= Thrift::RIVALS.steps_spared(glance - window.alpha);
        }
        if depth <= 0 || searched <= 0 || self.line_length >= LONGEST_LINE {
            return Ok(glance);
        }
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
    ) -> Result<Score, Stopped> {
        let me = self.field.me;
        let moves = self.searcher.habits[0].order(me, self.field.free.exits(me), entry.best);
        let mut best = -INFINITY;
        for (index, heading) in moves.enumerate() {
            let answer = &mut entry.answers[heading as usize];
            let (mut score, narrow) = (INFINITY, Window::above(window.alpha));
            for (depth, window) in Thrift::OURS.trials(index, depth, narrow, window) {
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
    ) -> Result<Score, Stopped> {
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
                let narrow = Window::above(window.beta - 1);
                for (depth, window) in Thrift::RIVALS.trials(index, depth, narrow, window) {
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
        }
        [self.field.me, self.field.rival] = heads;
    }
}
