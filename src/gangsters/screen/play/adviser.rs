//! What the engine tells a player who asks: a hint, and the analysis of every slide.

use std::time::Duration;

use crate::gangsters::engine::{self, Solution, TurnValues};
use crate::gangsters::screen::game_session::GameSession;
use crate::gangsters::screen::time_limit;
use crate::shell::{Context, Worker};

const HINT_TIME: Duration = Duration::from_secs(1);
const ANALYSIS_TIME: Duration = Duration::from_secs(10);

/// An answer from one of the adviser's workers.
pub(crate) enum Advice {
    Hint(Solution),
    Analysis { values: TurnValues, is_final: bool },
}

#[derive(Default)]
pub(super) enum Hint {
    #[default]
    Unasked,
    Searching {
        _worker: Worker,
    },
    Found(Solution),
}

/// The analysis of the position before the current turn.
#[derive(Default)]
pub(super) enum Analysis {
    #[default]
    Off,
    /// On, and not yet started for this position.
    Due,
    Running {
        so_far: Option<TurnValues>,
        _worker: Worker,
    },
    Done(TurnValues),
}

#[derive(Default)]
pub(super) struct Adviser {
    hint: Hint,
    analysis: Analysis,
}

impl Adviser {
    pub(super) fn hint(&self) -> &Hint {
        &self.hint
    }

    pub(super) fn shows_analysis(&self) -> bool {
        !matches!(self.analysis, Analysis::Off)
    }

    pub(super) fn is_analysing(&self) -> bool {
        matches!(self.analysis, Analysis::Running { .. })
    }

    pub(super) fn values(&self) -> Option<&TurnValues> {
        match &self.analysis {
            Analysis::Off | Analysis::Due => None,
            Analysis::Running { so_far, .. } => so_far.as_ref(),
            Analysis::Done(values) => Some(values),
        }
    }

    pub(super) fn toggle_analysis(&mut self) {
        self.analysis = match self.analysis {
            Analysis::Off => Analysis::Due,
            _ => Analysis::Off,
        };
    }

    pub(super) fn drop_hint(&mut self) {
        self.hint = Hint::Unasked;
    }

    /// Cancels the searches of the old position.
    pub(super) fn position_changed(&mut self) {
        self.drop_hint();
        if self.shows_analysis() {
            self.analysis = Analysis::Due;
        }
    }

    pub(super) fn start_hint<M: From<Advice> + Send + 'static>(
        &mut self,
        state: &GameSession,
        cx: &mut Context<M>,
    ) {
        let position = *state.game().position();
        let first_half = state.first_half();
        let worker = cx.spawn(move |job| {
            let mut turns = position.turns();
            turns.retain(|turn| first_half.is_none_or(|slide| turn.box_slide == slide));
            let should_stop = time_limit(job, HINT_TIME);
            let solution = engine::solve(&position, turns, &should_stop, &mut |_| {});
            job.send(Advice::Hint(solution).into());
        });
        self.hint = Hint::Searching { _worker: worker };
    }

    pub(super) fn start_analysis_if_due<M: From<Advice> + Send + 'static>(
        &mut self,
        state: &GameSession,
        cx: &mut Context<M>,
    ) {
        if !matches!(self.analysis, Analysis::Due) {
            return;
        }
        let position = *state.game().position();
        let worker = cx.spawn(move |job| {
            let send = |values, is_final| job.send(Advice::Analysis { values, is_final }.into());
            let limit = time_limit(job, ANALYSIS_TIME);
            let mut report = |values: &TurnValues| send(values.clone(), false);
            let values = engine::analyse_and_estimate(&position, &limit, &mut report);
            send(values, true);
        });
        self.analysis = Analysis::Running {
            so_far: None,
            _worker: worker,
        };
    }

    pub(super) fn receive(&mut self, advice: Advice) {
        match advice {
            Advice::Hint(solution) => self.hint = Hint::Found(solution),
            Advice::Analysis {
                values,
                is_final: true,
            } => self.analysis = Analysis::Done(values),
            Advice::Analysis { values, .. } => {
                if let Analysis::Running { so_far, .. } = &mut self.analysis {
                    *so_far = Some(values);
                }
            }
        }
    }
}
