//! Proves draws, by retrograde analysis of the positions that play can reach.
//!
//! No search to a fixed depth can show that a game never ends. But most positions are decided
//! within a few turns, and the prover cuts those off. If the graph of the rest is small enough to
//! explore whole, wins and losses are propagated backwards through it, and what they do not reach
//! is drawn.

use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};
use std::rc::Rc;

use super::Value;
use super::bitboard::{Bitboard, Wide};
use super::prover::Prover;
use super::rays::{Node, RayTables};
use super::transposition::Claim;
use crate::versus::{Budget, Stopped};

/// Measured on `classic`: a smaller depth makes the graph larger, and a greater one makes each node slower.
pub(super) const HORIZON: u8 = 14;
const MAX_BYTES: usize = 128 << 20;

/// The values from the last graph that was solved, for later searches on the same board.
#[derive(Debug, Clone, Default)]
pub(crate) struct Tablebase(Rc<RefCell<HashMap<Node<Wide>, Value>>>);

impl Tablebase {
    const MAX_POSITIONS: usize = 1 << 17;

    /// `node` is canonical.
    pub(super) fn get(&self, node: &Node<impl Bitboard>) -> Option<Value> {
        self.0.borrow().get(&node.widened()).copied()
    }

    pub(super) fn replace(&self, values: &HashMap<Node<impl Bitboard>, Value>) {
        if (1..=Self::MAX_POSITIONS).contains(&values.len()) {
            let widened = values.iter().map(|(node, &value)| (node.widened(), value));
            self.0.replace(widened.collect());
        }
    }
}

pub(super) struct Graph<'a, B> {
    rays: &'a RayTables<B>,
    /// A position is in the graph only if neither side can force a win within this many turns.
    horizon: u8,
    indices: HashMap<Node<B>, u32>,
    /// In the order in which they were found.
    nodes: Vec<Node<B>>,
    /// Each a child and its parent.
    edges: Vec<(u32, u32)>,
    /// For each node that has been expanded, its number of children in the graph, or `None` if it
    /// has a move that wins within the horizon.
    child_counts: Vec<Option<u32>>,
}

impl<'a, B: Bitboard> Graph<'a, B> {
    pub(super) fn new(rays: &'a RayTables<B>, horizon: u8) -> Self {
        Self {
            rays,
            horizon,
            indices: HashMap::new(),
            nodes: Vec::new(),
            edges: Vec::new(),
            child_counts: Vec::new(),
        }
    }

    /// Adds a position that is undecided within the horizon, and gives its index.
    pub(super) fn insert(&mut self, node: &Node<B>) -> u32 {
        let node = self.rays.canonical(node);
        let index = self.indices.entry(node).or_insert_with(|| {
            self.nodes.push(node);
            self.nodes.len() as u32 - 1
        });
        *index
    }

    /// Explores breadth first, from where it last stopped. Says whether the graph fits in memory.
    pub(super) fn explore(
        &mut self,
        prover: &mut Prover<B>,
        budget: &mut Budget,
    ) -> Result<bool, Stopped> {
        while let Some(&node) = self.nodes.get(self.child_counts.len()) {
            if !self.reserve_for_a_node() {
                return Ok(false);
            }
            let parent = self.child_counts.len() as u32;
            let children = self.children(&node, prover, budget)?;
            for child in children.iter().flatten() {
                let child = self.insert(child);
                self.edges.push((child, parent));
            }
            self.child_counts
                .push(children.map(|children| children.len() as u32));
        }
        Ok(true)
    }

    /// Reserves memory for the children of one more node, within the limit.
    fn reserve_for_a_node(&mut self) -> bool {
        const MAX_MOVES: usize = 8 * 12 * 8;
        let bytes = self.indices.capacity() * (size_of::<(Node<B>, u32)>() + 1)
            + self.nodes.capacity() * (size_of::<Node<B>>() + size_of::<Option<u32>>())
            + self.edges.capacity() * size_of::<(u32, u32)>();
        // Each of them grows by doubling.
        bytes <= MAX_BYTES / 2
            && self.indices.try_reserve(MAX_MOVES).is_ok()
            && self.nodes.try_reserve(MAX_MOVES).is_ok()
            && self.edges.try_reserve(MAX_MOVES).is_ok()
    }

    /// The undecided positions that `node` leads to, or `None` if it has a winning move.
    fn children(
        &self,
        node: &Node<B>,
        prover: &mut Prover<B>,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Node<B>>>, Stopped> {
        let mut all: Vec<Node<B>> = Vec::new();
        self.rays
            .for_each_safe_move(node, |mv| all.push(self.rays.canonical(&node.after(mv))));
        let mut undecided: Vec<Node<B>> = Vec::new();
        for child in all {
            budget.spend(1)?;
            if !self.indices.contains_key(&child) {
                // Most moves lose very soon, which a shallow search shows more cheaply.
                if prover.holds(&child, Claim::MoverWins, self.horizon.min(3), budget)?
                    || prover.holds(&child, Claim::MoverWins, self.horizon, budget)?
                {
                    continue;
                }
                if prover.holds(&child, Claim::MoverLoses, self.horizon, budget)? {
                    return Ok(None);
                }
            }
            undecided.push(child);
        }
        Ok(Some(undecided))
    }

    /// The exact value of every node of a graph that has been explored whole.
    pub(super) fn values(mut self) -> HashMap<Node<B>, Value> {
        self.indices = HashMap::new();
        // A node is undecided within the horizon, so one that its moves decide takes one turn more.
        let value_of = |children: &Option<u32>| match children {
            None => Value::Win(self.horizon + 1),
            Some(0) => Value::Loss(self.horizon + 1),
            Some(_) => Value::Draw,
        };
        let mut values: Vec<Value> = self.child_counts.iter().map(value_of).collect();
        let mut queue: VecDeque<usize> = (0..values.len())
            .filter(|&index| values[index] != Value::Draw)
            .collect();
        self.edges.sort_unstable();
        // The queue is in order of length, so a win is found at its fastest and a loss at its slowest.
        while let Some(child) = queue.pop_front() {
            let first = self.edges.partition_point(|edge| (edge.0 as usize) < child);
            let edges = self.edges[first..]
                .iter()
                .take_while(|edge| edge.0 as usize == child);
            for parent in edges.map(|edge| edge.1 as usize) {
                let (Value::Draw, Some(count)) = (values[parent], &mut self.child_counts[parent])
                else {
                    continue;
                };
                *count -= 1;
                if *count == 0 || matches!(values[child], Value::Loss(_)) {
                    values[parent] = values[child].negated();
                    queue.push_back(parent);
                }
            }
        }
        self.nodes.into_iter().zip(values).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::gangsters::engine::{Options, Solution, analyse, solve_with};
    use crate::gangsters::rules::tests::sketch;
    use crate::gangsters::rules::{Position, Side};

    /// Every position that `start` can lead to, valued by the rules alone, one length at a time.
    fn plain_retrograde(start: Position) -> Vec<(Position, Value)> {
        let mut positions = vec![start];
        let mut indices = HashMap::from([(start, 0)]);
        let mut children: Vec<Vec<usize>> = Vec::new();
        while let Some(&position) = positions.get(children.len()) {
            let index_of = |turn| {
                let next = position.after(turn);
                *indices.entry(next).or_insert_with(|| {
                    positions.push(next);
                    positions.len() - 1
                })
            };
            children.push(position.turns().into_iter().map(index_of).collect());
        }
        let at_end = |end: &Position| {
            end.outcome()
                .map_or(Value::Draw, |_| Solution::of_finished(end).value)
        };
        let mut values: Vec<Value> = positions.iter().map(at_end).collect();
        loop {
            let best = |index: usize| {
                let mover = positions[index].mover();
                let turns = children[index].iter();
                let turns = turns.map(|&child| values[child].before_turn(mover, &positions[child]));
                turns.max().unwrap_or(values[index])
            };
            let next: Vec<Value> = (0..values.len()).map(best).collect();
            if next == values {
                return positions.into_iter().zip(values).collect();
            }
            values = next;
        }
    }

    #[test]
    fn small_boards_agree_with_plain_retrograde_analysis() {
        let mut draws = 0;
        let mut wins = 0;
        for rows in [
            "ggg/x.x/.k./rrr",
            "ggg/.x./k.x/rrr",
            "ggg/xx./.k./.xx/rrr",
            "ggg/x.x/.k./x.x/rrr",
        ] {
            let start = sketch(rows, Side::Red);
            let rays = RayTables::<u64>::new(&start);
            let mut budget = Budget::new(u64::MAX, &|| false);
            let mut plain = plain_retrograde(start);
            plain.retain(|(_, value)| (Value::Loss(3)..=Value::Win(3)).contains(value));
            let mut graph = Graph::new(&rays, 2);
            let mut prover = Prover::new(&rays, 1);
            for (position, _) in &plain {
                graph.insert(&rays.node(position));
            }
            assert_eq!(graph.explore(&mut prover, &mut budget), Ok(true));
            let values = graph.values();
            for (position, value) in &plain {
                assert_eq!(
                    values[&rays.canonical(&rays.node(position))],
                    *value,
                    "{position}"
                );
                if *value == Value::Draw {
                    draws += 1;
                } else {
                    wins += 1;
                }
            }
        }
        assert!(draws > 0 && wins > 0, "{draws} draws, {wins} wins");
    }

    #[test]
    fn a_draw_on_the_classic_board_is_proved_and_kept_by_the_best_turn() {
        let position = sketch("r.ggg/.g.xk/xg.../r.rrr", Side::Green);
        let options = Options {
            draws: Some(Tablebase::default()),
            threads: 1,
        };
        let solution = solve_with(&position, position.turns(), options, &|| false, &mut |_| {});
        assert_eq!((solution.value, solution.is_exact), (Value::Draw, true));
        let values = analyse(&position, 200, &|| false, &mut |_| {});
        assert!(values.turns.iter().all(|turn| turn.1 <= Value::Draw));
        assert!(
            values
                .turns
                .contains(&(solution.best.unwrap(), Value::Draw))
        );
    }
}
