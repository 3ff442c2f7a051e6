//! A start and the turns played from it.

use super::{IllegalTurn, Outcome, Position, Side, Turn};

const MAX_OCCURRENCES: usize = 3;
const MAX_TURNS: usize = 500;

/// A game, finished or not.
///
/// It prints as a record, and [`str::parse`] reads one.
///
/// ```
/// use trojka::gangsters::{Game, Outcome, Position};
///
/// let mut game = Game::new(Position::classic());
/// game.play(game.position().parse_turn("c2-b2,c1-e3")?)?;
/// game.agree_draw();
/// assert!(game.to_string().ends_with("c2-b2,c1-e3\n.\n"));
///
/// let read: Game = game.to_string().parse()?;
/// assert_eq!(read.outcome(), Some(Outcome::Agreed));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Game {
    start: Position,
    turns: Vec<Turn>,
    position: Position,
    /// A resignation, a loss on time or a draw, which the position cannot show.
    declared: Option<Outcome>,
}

impl Game {
    /// A game in which nothing has been played.
    pub fn new(start: Position) -> Self {
        Self {
            start,
            turns: Vec::new(),
            position: start,
            declared: None,
        }
    }

    /// The position before the first turn.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The turns so far, from the first.
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// The position after the last turn.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// How the game has ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.declared.or_else(|| self.position.outcome())
    }

    /// Who has won. `None` for a draw, and while the game goes on.
    pub fn winner(&self) -> Option<Side> {
        self.outcome()?.winner()
    }

    /// Plays the mover's turn.
    ///
    /// # Errors
    /// If the turn breaks a rule or the game is over. The game is then unchanged.
    pub fn play(&mut self, mut turn: Turn) -> Result<(), IllegalTurn> {
        if self.declared.is_some() {
            return Err(IllegalTurn::GameOver);
        }
        let next = self.position.play(turn)?;
        if next.mover() == self.position.mover() {
            turn.car_slide = None;
        }
        self.position = next;
        self.turns.push(turn);
        Ok(())
    }

    /// Takes back the last turn, and any ending with it.
    pub fn undo(&mut self) -> Option<Turn> {
        self.reopen();
        let turn = self.turns.pop()?;
        self.position = self.position.before(turn);
        Some(turn)
    }

    /// Takes back a resignation, a loss on time or a draw.
    pub(crate) fn reopen(&mut self) {
        self.declared = None;
    }

    /// Ends an unfinished game as a draw.
    pub fn agree_draw(&mut self) {
        self.declare(Outcome::Agreed);
    }

    /// Ends an unfinished game as a loss for `side`.
    pub fn resign(&mut self, side: Side) {
        self.declare(Outcome::Resigned(side));
    }

    /// Ends the game as a draw if its position has occurred three times or it has 500 turns.
    /// The rules have no such draw; it is there so that a computer's games end.
    pub fn draw_if_endless(&mut self) {
        let is_now = |seen: &Position| *seen == self.position;
        if self.turns.len() >= MAX_TURNS {
            self.declare(Outcome::TooLong);
        } else if self.positions().filter(is_now).count() >= MAX_OCCURRENCES {
            self.declare(Outcome::Repetition);
        }
    }

    /// The legal turns after which [`Self::draw_if_endless`] would find a repetition.
    pub(crate) fn repeating_turns(&self) -> Vec<Turn> {
        let mut turns = self.position.turns();
        let seen: Vec<Position> = self.positions().collect();
        turns.retain(|&turn| {
            let next = self.position.after(turn);
            seen.iter().filter(|&earlier| *earlier == next).count() + 1 >= MAX_OCCURRENCES
        });
        turns
    }

    /// A new game in which the other side begins, with the start that this one's first mover had.
    pub(crate) fn return_game(&self) -> Self {
        Self::new(self.start.with_sides_exchanged())
    }

    /// Who plays the turn with this index.
    pub(crate) fn mover_of(&self, index: usize) -> Side {
        Side::BOTH[(self.start.mover() as usize + index) % 2]
    }

    /// The start, and the position after each turn.
    pub(crate) fn positions(&self) -> impl Iterator<Item = Position> {
        let later = self.turns.iter().scan(self.start, |position, &turn| {
            *position = position.after(turn);
            Some(*position)
        });
        std::iter::once(self.start).chain(later)
    }

    /// Ends an unfinished game in a way that its position does not show.
    pub(crate) fn declare(&mut self, outcome: Outcome) {
        if self.outcome().is_none() {
            self.declared = Some(outcome);
        }
    }
}
