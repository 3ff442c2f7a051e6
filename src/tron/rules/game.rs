//! The rules: both riders move at once, and whoever crashes loses.

use std::cmp::Ordering;

use crate::tron::{Arena, Heading, Player, Point, Turn};

/// What stands on a cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Tile {
    /// Nothing.
    Empty,
    /// An inner wall, or the frame.
    Wall,
    /// A rider, or the trail that it left.
    Trail(Player),
}

/// One line of a record: what happens next in a game.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// Player 1 and player 2 turn, then move one cell.
    Ride([Turn; 2]),
    /// The players agree a draw.
    AgreeDraw,
    /// A player gives the game up.
    Forfeit(Player),
}

/// What a rider ran into.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Obstacle {
    /// An inner wall, or the frame.
    Wall,
    /// This player's trail.
    Trail(Player),
    /// The other rider, on the cell where it stood or the one that it entered.
    Rider,
}

/// Where and why a rider crashed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Crash {
    /// The cell that the rider tried to enter.
    pub at: Point,
    /// What was there.
    pub obstacle: Obstacle,
}

/// How a game came out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    /// The other player crashed alone, or forfeited.
    Win(Player),
    /// Both crashed in one step, or they agreed.
    Draw,
}

impl Outcome {
    /// Who won, or `None` for a draw.
    pub fn winner(self) -> Option<Player> {
        match self {
            Self::Win(player) => Some(player),
            Self::Draw => None,
        }
    }
}

/// A step that the rules do not allow.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalStep {
    /// No step follows a game's end.
    #[error("the game is over")]
    GameOver,
    /// This player chose [`Turn::Back`] after the first step.
    #[error("turning back (`t`) is allowed in the first step only")]
    LateTurnBack(Player),
}

/// An arena and the steps made in it. It prints as the board of a batch game.
///
/// ```
/// use trojka::tron::{Arena, Game, Outcome, Player, Step, Turn};
///
/// let mut game = Game::new(Arena::classic());
/// game.play(Step::Ride([Turn::Left, Turn::Straight]))?;
/// while game.outcome().is_none() {
///     game.play(Step::Ride([Turn::Straight; 2]))?;
/// }
/// assert_eq!(game.outcome(), Some(Outcome::Win(Player::Two)));
///
/// game.undo();
/// assert_eq!(game.outcome(), None);
/// # Ok::<(), trojka::tron::IllegalStep>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Game {
    arena: Arena,
    owners: Vec<Option<Player>>,
    trails: [Vec<Point>; 2],
    steps: Vec<Step>,
    crashes: [Option<Crash>; 2],
}

impl Game {
    /// The riders stand on their starts, facing each other.
    pub fn new(arena: Arena) -> Self {
        let mut game = Self {
            owners: vec![None; arena.width() * arena.height()],
            trails: [Vec::new(), Vec::new()],
            steps: Vec::new(),
            crashes: [None; 2],
            arena,
        };
        for player in Player::BOTH {
            game.enter(player, game.arena.start(player));
        }
        game
    }

    /// Where the game is played.
    pub fn arena(&self) -> &Arena {
        &self.arena
    }

    /// Every step so far, the one that ended the game included.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The cells that `player` has stood on, from the start to the head. A crash adds none.
    pub fn trail(&self, player: Player) -> &[Point] {
        &self.trails[player.index()]
    }

    /// The cell that `player` stands on.
    pub fn head(&self, player: Player) -> Point {
        let trail = self.trail(player);
        trail[trail.len() - 1]
    }

    /// The way that `player` came to its head, or faces at the start.
    pub fn heading(&self, player: Player) -> Heading {
        match *self.trail(player) {
            [.., neck, head] => neck.heading_to(head),
            _ => self.head(player).heading_to(self.head(!player)),
        }
    }

    /// What stands on `point`.
    pub fn tile(&self, point: Point) -> Tile {
        match self.arena.index(point).and_then(|index| self.owners[index]) {
            Some(player) => Tile::Trail(player),
            None if self.arena.is_wall(point) => Tile::Wall,
            None => Tile::Empty,
        }
    }

    /// Where and why `player` crashed, if it did.
    pub fn crash(&self, player: Player) -> Option<Crash> {
        self.crashes[player.index()]
    }

    /// How the game came out, or `None` while it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        match (self.steps.last()?, self.crashes) {
            (Step::Forfeit(loser), _) => Some(Outcome::Win(!*loser)),
            (Step::AgreeDraw, _) | (_, [Some(_), Some(_)]) => Some(Outcome::Draw),
            (_, [Some(_), None]) => Some(Outcome::Win(Player::Two)),
            (_, [None, Some(_)]) => Some(Outcome::Win(Player::One)),
            (_, [None, None]) => None,
        }
    }

    /// Who has won, or `None` after a draw and while the game goes on.
    pub fn winner(&self) -> Option<Player> {
        self.outcome()?.winner()
    }

    /// Makes a step.
    ///
    /// # Errors
    ///
    /// If the step is not allowed. The game is then as it was.
    pub fn play(&mut self, step: Step) -> Result<(), IllegalStep> {
        if self.outcome().is_some() {
            return Err(IllegalStep::GameOver);
        }
        if let Step::Ride(turns) = step {
            let turns_back = |player: &Player| turns[player.index()] == Turn::Back;
            match Player::BOTH.into_iter().find(turns_back) {
                Some(player) if !self.steps.is_empty() => {
                    return Err(IllegalStep::LateTurnBack(player));
                }
                _ => self.ride(turns),
            }
        }
        self.steps.push(step);
        Ok(())
    }

    /// Takes the last step back and returns it, if there is one.
    pub fn undo(&mut self) -> Option<Step> {
        if self.outcome().is_none() && !self.steps.is_empty() {
            for player in Player::BOTH {
                self.set_owner(self.head(player), None);
                self.trails[player.index()].pop();
            }
        }
        self.crashes = [None; 2];
        self.steps.pop()
    }

    /// The cell that `turn` would take `player` to.
    fn target(&self, player: Player, turn: Turn) -> Point {
        self.head(player).towards(self.heading(player).after(turn))
    }

    pub(crate) fn is_empty(&self, point: Point) -> bool {
        self.tile(point) == Tile::Empty
    }

    /// Whether `turn` takes `player` to a cell that is empty now.
    pub(crate) fn is_safe(&self, player: Player, turn: Turn) -> bool {
        self.is_empty(self.target(player, turn))
    }

    /// The Voronoi partition: for each of the arena's points, who can reach it first, if it is empty.
    pub(crate) fn territory(&self) -> Vec<Option<Player>> {
        let [first, second] = Player::BOTH.map(|player| {
            let head = self.head(player);
            self.arena.distances(head, |point| self.is_empty(point))
        });
        let nearer = |(first, second): (Option<u32>, Option<u32>)| {
            let [first, second] = [first, second].map(|steps| steps.unwrap_or(u32::MAX));
            match first.cmp(&second) {
                Ordering::Less if first > 0 => Some(Player::One),
                Ordering::Greater if second > 0 => Some(Player::Two),
                _ => None,
            }
        };
        first.into_iter().zip(second).map(nearer).collect()
    }

    fn ride(&mut self, turns: [Turn; 2]) {
        let targets = Player::BOTH.map(|player| self.target(player, turns[player.index()]));
        self.crashes = Player::BOTH.map(|player| {
            let at = targets[player.index()];
            let obstacle = match self.tile(at) {
                Tile::Wall => Obstacle::Wall,
                Tile::Trail(_) if at == self.head(!player) => Obstacle::Rider,
                Tile::Trail(owner) => Obstacle::Trail(owner),
                Tile::Empty if targets[0] == targets[1] => Obstacle::Rider,
                Tile::Empty => return None,
            };
            Some(Crash { at, obstacle })
        });
        if self.crashes == [None; 2] {
            for player in Player::BOTH {
                self.enter(player, targets[player.index()]);
            }
        }
    }

    fn enter(&mut self, player: Player, point: Point) {
        self.set_owner(point, Some(player));
        self.trails[player.index()].push(point);
    }

    fn set_owner(&mut self, point: Point, owner: Option<Player>) {
        if let Some(index) = self.arena.index(point) {
            self.owners[index] = owner;
        }
    }
}
