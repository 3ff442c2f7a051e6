//! Alpha-beta with iterative deepening and principal variation search, while the riders can meet.
//!
//! The search is paranoid: moves are simultaneous, but the rival replies as if it had seen ours.
//! A score therefore holds whatever the rival guesses. A ply is one step of both riders.

use rand::seq::SliceRandom;

use super::eval::{Eval, Evaluator, Judgement, MAX_EVAL, Score};
use super::features::Analysis;
use super::history::History;
use super::position::SearchPosition;
use super::reductions::{Reductions, Window};
use super::transposition::{TableEntry, TranspositionTable};
use crate::rng::Rng;
use crate::tron::Heading;
use crate::versus::{Budget, Stopped};

pub(super) const WIN: Score = MAX_EVAL + 1;
const INFINITY: Score = WIN + 1;

/// Contempt: a head-on draw counts as worse than an even game, in which the rival may yet go wrong.
pub(super) const DRAW: Score = -30;

/// Equal regions are a draw only if the rival fills its own perfectly.
pub(super) const SEPARATED_DRAW: Score = -1;

/// A separated position is not searched, so it can afford a rollout of this many steps for each
/// ply of depth that is left.
const ROLLOUT_PER_DEPTH: i32 = 12;

/// A node with at most this many pairs of moves is extended by a ply.
const FORCED_PAIRS: usize = 2;

/// The limit on those extensions.
const MAX_PLY: u32 = 120;

/// What lasts from one move of a game to the next.
pub(super) struct Searcher {
    evaluator: Evaluator,
    table: TranspositionTable,
    history: [History; 2],
    pub(super) reductions: [Reductions; 2],
    pub(super) max_depth: i32,
}

impl Searcher {
    pub(super) fn new(max_depth: i32, judgement: Judgement) -> Self {
        Self {
            evaluator: Evaluator::new(judgement),
            table: TranspositionTable::new((6 + 2 * max_depth.unsigned_abs()).min(17)),
            history: [History::new(), History::new()],
            reductions: Reductions::BOTH,
            max_depth,
        }
    }

    pub(super) fn is_separated(&self, position: &SearchPosition) -> bool {
        matches!(self.evaluator.analyse(position), Analysis::Separated { .. })
    }

    /// The best move that the budget finds, and its score. Ties go to `preferred`, else at random.
    pub(super) fn choose(
        &mut self,
        position: &SearchPosition,
        preferred: Option<Heading>,
        budget: &mut Budget,
        rng: &mut Rng,
    ) -> Option<(Heading, Score)> {
        self.history.iter_mut().for_each(History::age);
        let mut moves: Vec<Heading> = position.free.exits(position.me).collect();
        moves.shuffle(rng);
        moves.sort_by_key(|&heading| Some(heading) != preferred);
        let max_depth = self.max_depth;
        let mut search = Search {
            searcher: self,
            budget,
            position: position.clone(),
            ply: 0,
        };
        let mut replies = [None; 4];
        // An iteration that is cut short has still put its best move so far first.
        let scores =
            (1..=max_depth).map_while(|depth| search.root(&mut moves, &mut replies, depth).ok());
        let score = scores.last().unwrap_or_default();
        Some((*moves.first()?, score))
    }
}

/// The search for one move. Once it gives [`Stopped`], its position is left mid-line.
struct Search<'a, 'b> {
    searcher: &'a mut Searcher,
    budget: &'a mut Budget<'b>,
    position: SearchPosition,
    ply: u32,
}

impl Search<'_, '_> {
    /// Brings the best of `moves` to the front, and gives its score.
    fn root(
        &mut self,
        moves: &mut [Heading],
        replies: &mut [Option<Heading>; 4],
        depth: i32,
    ) -> Result<Score, Stopped> {
        let mut alpha = -INFINITY;
        for index in 0..moves.len() {
            let heading = moves[index];
            let reply = &mut replies[moves[index] as usize];
            if index > 0 && self.min_node(heading, reply, depth, Window::null(alpha))? <= alpha {
                continue;
            }
            let score = self.min_node(heading, reply, depth, Window::new(alpha, INFINITY))?;
            if score > alpha {
                alpha = score;
                moves[..=index].rotate_right(1);
            }
        }
        Ok(alpha)
    }

    /// Probes the table, evaluates, extends or reduces, and then searches the current position.
    fn score(&mut self, depth: i32, window: Window) -> Result<Score, Stopped> {
        self.budget.spend(self.position.free.shape.node_cost())?;
        let SearchPosition { free, me, rival } = &self.position;
        let pairs = match (free.exits(*me).len(), free.exits(*rival).len()) {
            (0, 0) => return Ok(DRAW),
            (0, _) => return Ok(-WIN),
            (_, 0) => return Ok(WIN),
            (mine, rivals) => mine * rivals,
        };
        let hash = self.position.hash();
        let table = &mut self.searcher.table;
        let evaluator = &mut self.searcher.evaluator;
        let rollout_limit = ROLLOUT_PER_DEPTH * depth;
        let mut entry = match table.get(hash) {
            Some(entry) => entry,
            None => match evaluator.evaluate(&self.position, rollout_limit, self.budget)? {
                Eval::Separated(0) => return Ok(SEPARATED_DRAW),
                Eval::Separated(score) => return Ok(score),
                Eval::Contested(static_eval) => table.put(hash, TableEntry::new(hash, static_eval)),
            },
        };
        if let Some(score) = entry.cutoff(depth, window) {
            return Ok(score);
        }
        let static_eval = Score::from(entry.static_eval);
        let mut searched = depth + i32::from(pairs <= FORCED_PAIRS);
        if window.is_null() {
            let [ours, rivals] = self.searcher.reductions;
            searched -= ours.razoring(window.alpha - static_eval);
            searched -= rivals.razoring(static_eval - window.alpha);
        }
        if depth <= 0 || searched <= 0 || self.ply >= MAX_PLY {
            return Ok(static_eval);
        }
        let score = self.max_node(&mut entry, searched, window)?;
        entry.store(score, depth, window);
        self.searcher.table.put(hash, entry);
        Ok(score)
    }

    /// Our choice.
    fn max_node(
        &mut self,
        entry: &mut TableEntry,
        depth: i32,
        mut window: Window,
    ) -> Result<Score, Stopped> {
        let me = self.position.me;
        let reductions = self.searcher.reductions[0];
        let moves = self.searcher.history[0].order(me, self.position.free.exits(me), entry.best);
        let mut best = -INFINITY;
        for (index, heading) in moves.enumerate() {
            let reply = &mut entry.replies[heading as usize];
            let mut score = INFINITY;
            let null = Window::null(window.alpha);
            for (depth, window) in reductions.searches(index, depth, null, window) {
                if score > window.alpha {
                    score = self.min_node(heading, reply, depth, window)?;
                }
            }
            best = best.max(score);
            if score > window.alpha {
                window.alpha = score;
                entry.best = Some(heading);
            }
            if score >= window.beta {
                self.searcher.history[0].reward(me, heading, depth);
                break;
            }
        }
        Ok(best)
    }

    /// The rival's choice, knowing ours. Its best `reply` so far is tried first, and updated.
    fn min_node(
        &mut self,
        ours: Heading,
        reply: &mut Option<Heading>,
        depth: i32,
        mut window: Window,
    ) -> Result<Score, Stopped> {
        let me = self.position.me;
        let rival = self.position.rival;
        let moves = self.searcher.history[1].order(rival, self.position.free.exits(rival), *reply);
        let mut worst = WIN;
        let reductions = self.searcher.reductions[1];
        for (index, heading) in moves.enumerate() {
            let targets = [me.towards(ours), rival.towards(heading)];
            let mut score = DRAW;
            if targets[0] != targets[1] {
                self.position.toggle(targets, targets);
                self.ply += 1;
                score = -INFINITY;
                let null = Window::null(window.beta - 1);
                for (depth, window) in reductions.searches(index, depth, null, window) {
                    if score < window.beta {
                        score = self.score(depth - 1, window)?;
                    }
                }
                self.ply -= 1;
                self.position.toggle(targets, [me, rival]);
            }
            worst = worst.min(score);
            if score < window.beta {
                window.beta = score;
                *reply = Some(heading);
            }
            if score <= window.alpha {
                self.searcher.history[1].reward(rival, heading, depth);
                break;
            }
        }
        Ok(worst)
    }
}
