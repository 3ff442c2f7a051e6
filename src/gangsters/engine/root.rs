//! The root search: iterative deepening over the turns of one position.
//!
//! The prover and the heuristic search alternate, in growing slices of nodes. All their progress
//! is kept here, so the search can be stopped at any moment and still give its best turn.

use super::bitboard::Bitboard;
use super::prover::Prover;
use super::rays::{Node, RayTables};
use super::retrograde::{Graph, HORIZON};
use super::search::Search;
use super::transposition::{Bounds, Claim};
use super::{Candidate, Params, Solution, TurnValues, Value};
use crate::gangsters::rules::{Position, Turn};
use crate::versus::{Budget, Stopped};

const FIRST_SLICE: u64 = 4_000;
/// Longer slices all go to the prover, since only a proof can end a long search.
const LAST_HEURISTIC_SLICE: u64 = 20_000_000;

/// While a draw is being proved, that gets this many times the prover's work.
const GRAPH_SHARE: u64 = 3;

/// The analysis gives its estimates one node for this many of the prover's, which are cheaper.
const PROOF_NODES_PER_ESTIMATE: u64 = 8;

/// A turn, and what is known of it for the side that plays it. Depths count the turn itself.
struct RootMove<B> {
    turn: Turn,
    /// `None` if the turn ends the game.
    next: Option<Node<B>>,
    win: Bounds,
    loss: Bounds,
    is_drawn: bool,
    noise: f32,
    /// The heuristic score, with the noise.
    score: f32,
}

impl<B: Bitboard> RootMove<B> {
    fn new(rays: &RayTables<B>, position: &Position, candidate: Candidate) -> Self {
        let after = position.after(candidate.turn);
        let (next, win, loss) = match after.winner() {
            Some(winner) if winner == position.mover() => (None, Bounds::exactly(1), Bounds::NEVER),
            Some(_) => (None, Bounds::NEVER, Bounds::exactly(1)),
            None if candidate.is_draw => (None, Bounds::NEVER, Bounds::NEVER),
            None => (Some(rays.node(&after)), Bounds::UNKNOWN, Bounds::UNKNOWN),
        };
        Self {
            turn: candidate.turn,
            next,
            win,
            loss,
            is_drawn: false,
            noise: candidate.noise,
            score: candidate.noise,
        }
    }

    /// Whether `claim` holds within `depth` turns. The prover is asked only if the bounds do not say.
    fn holds(
        &mut self,
        claim: Claim,
        depth: u8,
        prover: &mut Prover<B>,
        budget: &mut Budget,
    ) -> Result<bool, Stopped> {
        let (bounds, opposite) = match claim {
            Claim::MoverWins => (&mut self.win, self.loss),
            Claim::MoverLoses => (&mut self.loss, self.win),
        };
        match (bounds.answer(depth), self.next) {
            (None, Some(next)) if !opposite.is_proved() => {
                let holds = prover.holds(&next, claim.next(), depth - 1, budget)?;
                bounds.record(depth, holds);
                Ok(holds)
            }
            (known, _) => Ok(known == Some(true)),
        }
    }

    fn value(&self) -> Value {
        match (self.win, self.loss) {
            (win, _) if win.is_proved() => Value::Win(win.holds_within),
            (_, loss) if loss.is_proved() => Value::Loss(loss.holds_within),
            _ if self.is_drawn => Value::Draw,
            _ => Value::Unknown,
        }
    }

    /// Takes the exact value of the position that it leads to.
    fn settle(&mut self, next: Value) {
        let value = next.negated();
        if value == Value::Unknown {
            return;
        }
        self.win = Bounds::NEVER;
        self.loss = Bounds::NEVER;
        self.is_drawn = value == Value::Draw;
        match value {
            Value::Win(turns) => self.win = Bounds::exactly(turns),
            Value::Loss(turns) => self.loss = Bounds::exactly(turns),
            Value::Draw | Value::Unknown => {}
        }
    }
}

pub(super) struct RootSearch<'a, B> {
    search: Search<'a, B>,
    prover: Prover<'a, B>,
    /// `None` if no draw is looked for, and once the graph is solved or has outgrown its memory.
    graph: Option<Graph<'a, B>>,
    budget: Budget<'a>,
    params: &'a Params,
    /// The best score comes first.
    moves: Vec<RootMove<B>>,
    /// The depth of the last proof that failed: of a win if it is odd, of a loss if it is even.
    refuted_depth: u8,
    is_exact: bool,
    /// The last depth that the heuristic search has completed.
    searched_depth: u8,
    /// How many moves it has scored at the next depth.
    searched_moves: usize,
}

impl<'a, B: Bitboard> RootSearch<'a, B> {
    pub(super) fn new(
        rays: &'a RayTables<B>,
        position: &Position,
        params: &'a Params,
        should_stop: &'a dyn Fn() -> bool,
    ) -> Self {
        let weights = &params.weights;
        let search = Search { rays, weights };
        let mut moves: Vec<RootMove<B>> = Vec::new();
        for &candidate in &params.candidates {
            let mut root_move = RootMove::new(rays, position, candidate);
            if let Some(next) = root_move.next {
                root_move.score -= search.eval(&next);
                // Checked here, so that a loss in two is seen even with no time at all.
                if params.proof_depth > 0 && rays.can_park(&next) {
                    root_move.loss = Bounds::exactly(2);
                }
                if let Some(tablebase) = &params.options.draws {
                    root_move.settle(
                        tablebase
                            .get(&rays.canonical(&next))
                            .unwrap_or(Value::Unknown),
                    );
                }
            }
            moves.push(root_move);
        }
        moves.sort_by(|one, other| other.score.total_cmp(&one.score));
        Self {
            search,
            prover: Prover::new(rays, params.options.threads),
            graph: params
                .options
                .draws
                .as_ref()
                .map(|_| Graph::new(rays, HORIZON)),
            budget: Budget::new(u64::MAX, should_stop),
            params,
            moves,
            refuted_depth: 0,
            is_exact: false,
            searched_depth: 1,
            searched_moves: 0,
        }
    }

    pub(super) fn solve(mut self, report: &mut dyn FnMut(&Solution)) -> Solution {
        let mut slice = FIRST_SLICE;
        loop {
            self.budget.allow(slice);
            let mut is_proof_done = self.deepen_proof(report).is_ok();
            if !self.is_exact && self.refuted_depth > HORIZON && self.graph.is_some() {
                self.explore_graph(slice);
                is_proof_done = false;
            }
            let needs_search = self.best().value() == Value::Unknown
                && slice <= LAST_HEURISTIC_SLICE
                && self.searched_depth < self.params.search_depth;
            if (is_proof_done && !needs_search) || self.budget.is_cancelled() {
                return self.solution();
            }
            if needs_search {
                self.budget.allow(slice);
                // If it is stopped, it goes on in its next slice.
                let _ = self.deepen_search();
            }
            slice = slice.saturating_add(slice / 2);
        }
    }

    /// Finds the exact value of every turn, and reports after each depth.
    pub(super) fn analyse(mut self, report: &mut dyn FnMut(&TurnValues)) -> TurnValues {
        let mut depth = 0;
        let mut deeper_scores: Vec<f32> = Vec::new();
        while depth < self.params.proof_depth
            && self.moves.iter().any(|mv| mv.value() == Value::Unknown)
        {
            let before = self.budget.spent();
            self.budget.allow(u64::MAX);
            if self.prove_every_move(depth + 1).is_err() {
                break;
            }
            depth += 1;
            let work = self.budget.spent() - before;
            if depth > HORIZON {
                self.explore_graph(FIRST_SLICE + work);
            }
            self.budget
                .allow(FIRST_SLICE + work / PROOF_NODES_PER_ESTIMATE);
            // If it is stopped, it goes on after the next depth.
            let _ = self.score_every_move(&mut deeper_scores);
            report(&self.turn_values(depth));
        }
        self.turn_values(depth)
    }

    /// Deepens the heuristic search with a full window for each undecided move. The scores of a depth
    /// wait in `deeper_scores` until all are known, since those of two depths cannot be compared.
    fn score_every_move(&mut self, deeper_scores: &mut Vec<f32>) -> Result<(), Stopped> {
        let window = (f32::NEG_INFINITY, f32::INFINITY);
        while self.searched_depth < self.params.search_depth {
            let depth = self.searched_depth + 1;
            while let Some(mv) = self.moves.get(deeper_scores.len()) {
                deeper_scores.push(match mv.next {
                    Some(next) if mv.value() == Value::Unknown => {
                        self.search
                            .score_move(&next, depth, 0, window, &mut self.budget)?
                    }
                    _ => mv.score,
                });
            }
            for (mv, score) in self.moves.iter_mut().zip(deeper_scores.drain(..)) {
                mv.score = score;
            }
            self.searched_depth = depth;
        }
        Ok(())
    }

    /// Goes on with the graph of undecided positions. Once it is whole, every move has its value.
    fn explore_graph(&mut self, provers_work: u64) {
        self.budget.allow(provers_work.saturating_mul(GRAPH_SHARE));
        if self.graph.is_none() || self.prove_every_move(HORIZON + 1).is_err() {
            return;
        }
        let Some(mut graph) = self.graph.take() else {
            return;
        };
        for mv in self.moves.iter().filter(|mv| mv.value() == Value::Unknown) {
            if let Some(next) = &mv.next {
                graph.insert(next);
            }
        }
        match graph.explore(&mut self.prover, &mut self.budget) {
            Err(Stopped) => self.graph = Some(graph),
            Ok(false) => {}
            Ok(true) => {
                let values = graph.values();
                let rays = self.search.rays;
                for mv in &mut self.moves {
                    let value = mv.next.and_then(|next| values.get(&rays.canonical(&next)));
                    mv.settle(value.copied().unwrap_or(Value::Unknown));
                }
                if let Some(tablebase) = &self.params.options.draws {
                    tablebase.replace(&values);
                }
            }
        }
    }

    fn prove_every_move(&mut self, depth: u8) -> Result<(), Stopped> {
        for mv in &mut self.moves {
            for claim in [Claim::MoverLoses, Claim::MoverWins] {
                mv.holds(claim, depth, &mut self.prover, &mut self.budget)?;
            }
        }
        Ok(())
    }

    /// Tries for a win at odd depths and for a loss at even ones, where most of them lie. Each
    /// attempt covers the depth below too, which is searched only to make a found length exact.
    fn deepen_proof(&mut self, report: &mut dyn FnMut(&Solution)) -> Result<(), Stopped> {
        // The best score may have passed to a move that has not been checked this deeply.
        self.every_move_loses(self.no_loss_within())?;
        while !self.is_exact && self.refuted_depth < self.params.proof_depth {
            let depth = self.refuted_depth + 1;
            let attempt = match depth % 2 {
                1 => Self::some_move_wins,
                _ => Self::every_move_loses,
            };
            if attempt(self, depth)? {
                attempt(self, depth - 1)?;
                self.is_exact = true;
            } else {
                self.refuted_depth = depth;
                report(&self.solution());
            }
        }
        Ok(())
    }

    fn some_move_wins(&mut self, depth: u8) -> Result<bool, Stopped> {
        let mut forcing_first: Vec<&mut RootMove<B>> = self.moves.iter_mut().collect();
        forcing_first.sort_by_cached_key(|mv| {
            let replies = mv.next.map(|next| self.search.rays.mobility(&next));
            (!mv.win.is_proved(), replies)
        });
        for mv in forcing_first {
            if mv.holds(Claim::MoverWins, depth, &mut self.prover, &mut self.budget)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Tries the best score first, so that the move which gets played is the one that was checked.
    fn every_move_loses(&mut self, depth: u8) -> Result<bool, Stopped> {
        let prover = &mut self.prover;
        let budget = &mut self.budget;
        for mv in &mut self.moves {
            let was_proved = mv.loss.is_proved();
            // If time runs out on this move it may be played, so rule out the quick losses first.
            for shallow in (2..depth).step_by(2) {
                mv.holds(Claim::MoverLoses, shallow, prover, budget)?;
            }
            if !mv.holds(Claim::MoverLoses, depth, prover, budget)? {
                return Ok(false);
            }
            if !was_proved {
                // The other scores are only upper bounds against this one, so search them again.
                self.searched_moves = 0;
                self.searched_depth = self.searched_depth.min(self.params.search_depth - 1).max(1);
            }
        }
        Ok(true)
    }

    fn deepen_search(&mut self) -> Result<(), Stopped> {
        while self.searched_depth < self.params.search_depth {
            if self.searched_moves == 0 {
                self.moves.sort_by_key(|mv| mv.loss.is_proved());
            }
            while self.searched_moves < self.moves.len() {
                self.score_move(self.searched_moves)?;
                self.searched_moves += 1;
            }
            self.moves
                .sort_by(|one, other| other.score.total_cmp(&one.score));
            self.searched_depth += 1;
            self.searched_moves = 0;
        }
        Ok(())
    }

    /// Scores one move at the next depth, and puts it first if it is the best so far.
    fn score_move(&mut self, index: usize) -> Result<(), Stopped> {
        let best = match index {
            0 => f32::NEG_INFINITY,
            _ => self.moves[0].score,
        };
        let mv = &mut self.moves[index];
        let budget = &mut self.budget;
        mv.score = match mv.next {
            _ if mv.loss.is_proved() => f32::NEG_INFINITY,
            None => mv.noise,
            Some(next) => {
                let depth = self.searched_depth + 1;
                let alpha = best - mv.noise;
                let window = (alpha, f32::INFINITY);
                match self
                    .search
                    .score_move(&next, depth, index, window, budget)?
                {
                    score if score > alpha => score + mv.noise,
                    // Rounding must not lift a move that failed low above the best.
                    bound => best.min(bound + mv.noise),
                }
            }
        };
        if mv.score > best {
            self.moves[..=index].rotate_right(1);
        }
        Ok(())
    }

    fn no_loss_within(&self) -> u8 {
        self.refuted_depth - self.refuted_depth % 2
    }

    /// The fastest win; else the best score among the undecided moves that the prover has checked
    /// most deeply; else the slowest loss.
    fn best(&self) -> &RootMove<B> {
        let rank = |mv: &&RootMove<B>| match mv.value() {
            value @ Value::Loss(_) => (value, mv.loss.fails_within),
            value => (value, mv.loss.fails_within.min(self.no_loss_within())),
        };
        // Of equals, `max_by_key` takes the last.
        let best = self.moves.iter().rev().max_by_key(rank);
        best.unwrap_or(&self.moves[0])
    }

    fn solution(&self) -> Solution {
        let best = self.best();
        Solution {
            value: best.value(),
            is_exact: self.is_exact || best.value() == Value::Draw,
            seeks_draw: self.graph.is_some(),
            score: best.score,
            best: Some(best.turn),
            no_win_within: (self.refuted_depth).saturating_sub(1 - self.refuted_depth % 2),
            no_loss_within: self.no_loss_within(),
            nodes: self.budget.spent(),
        }
    }

    fn turn_values(&self, depth: u8) -> TurnValues {
        let turns = self.moves.iter().map(|mv| (mv.turn, mv.value())).collect();
        let scores = self.moves.iter().map(|mv| mv.score).collect();
        TurnValues {
            turns,
            scores,
            depth,
        }
    }
}
