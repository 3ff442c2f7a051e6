//! A position whose slides are animated, one after another.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::board::Scene;

use crate::gangsters::rules::{Position, Slide, Turn};
use crate::shell::{FRAME_TIME, Session};

/// A person knows what they have just done; another's turn must be slow enough to follow.
const OWN_SLIDE_TIME: Duration = Duration::from_millis(130);
const WATCHED_SLIDE_TIME: Duration = Duration::from_millis(300);

struct Animation {
    before: Position,
    slide: Slide,
    start: Instant,
    end: Instant,
}

pub(super) struct AnimatedBoard {
    /// The position after all animations. Keys act on this, so they never wait for one.
    pub(super) position: Position,
    queue: VecDeque<Animation>,
    next_frame: Option<Instant>,
}

impl AnimatedBoard {
    pub(super) fn new(position: Position) -> Self {
        Self {
            position,
            queue: VecDeque::new(),
            next_frame: None,
        }
    }

    /// Shows a person's own slide, cutting short whatever still moves.
    pub(super) fn slide(&mut self, slide: Slide, session: &Session) {
        self.queue.clear();
        self.animate(slide, OWN_SLIDE_TIME, session);
    }

    /// Shows another's turn, after whatever still moves.
    pub(super) fn watch(&mut self, turn: Turn, session: &Session) {
        for slide in turn.slides() {
            self.animate(slide, WATCHED_SLIDE_TIME, session);
        }
    }

    fn animate(&mut self, slide: Slide, duration: Duration, session: &Session) {
        if !session.theme.less_motion {
            let start = self.still_from(session.now);
            self.queue.push_back(Animation {
                before: self.position,
                slide,
                start,
                end: start + duration,
            });
            self.next_frame = Some(session.now + FRAME_TIME);
        }
        self.position = self.position.after_slide(slide);
    }

    /// When the last animation ends, or `now`.
    pub(super) fn still_from(&self, now: Instant) -> Instant {
        self.queue.back().map_or(now, |last| last.end.max(now))
    }

    pub(super) fn deadline(&self) -> Option<Instant> {
        self.next_frame
    }

    pub(super) fn tick(&mut self, now: Instant) {
        self.queue.retain(|animation| animation.end > now);
        self.next_frame = (!self.queue.is_empty()).then(|| now + FRAME_TIME);
    }

    /// The piece in motion, or else the position with what `decorate` marks on it.
    pub(super) fn scene<'a>(
        &'a self,
        session: &'a Session,
        decorate: impl FnOnce(&mut Scene),
    ) -> Scene<'a> {
        let now = session.now;
        let Some(animation) = self.queue.iter().find(|animation| animation.end > now) else {
            let mut scene = Scene::new(self.position.layout(), &session.theme);
            decorate(&mut scene);
            return scene;
        };
        let elapsed = now.saturating_duration_since(animation.start);
        let time = elapsed.div_duration_f32(animation.end - animation.start);
        let mut scene = Scene::new(animation.before.layout(), &session.theme);
        // Ease-out.
        scene.animation = Some((animation.slide, time * (2.0 - time)));
        scene
    }
}
