//! Undo and redo.

/// Steps in the order that they were made, and how many of them stand.
#[derive(Debug, Clone)]
pub(crate) struct UndoStack<Step> {
    steps: Vec<Step>,
    standing: usize,
}

impl<Step> UndoStack<Step> {
    /// Adds a step, and forgets those that were undone.
    pub(crate) fn push(&mut self, step: Step) {
        self.steps.truncate(self.standing);
        self.steps.push(step);
        self.standing += 1;
    }

    /// Takes back the last step and lends it, so that it can be reversed or swapped.
    pub(crate) fn undo(&mut self) -> Option<&mut Step> {
        self.standing = self.standing.checked_sub(1)?;
        self.steps.get_mut(self.standing)
    }

    pub(crate) fn redo(&mut self) -> Option<&mut Step> {
        let step = self.steps.get_mut(self.standing)?;
        self.standing += 1;
        Some(step)
    }

    /// Undoes or redoes until `count` steps stand, or all do.
    pub(crate) fn seek(&mut self, count: usize) {
        self.standing = count.min(self.steps.len());
    }

    /// Makes the oldest standing step final, to bound memory.
    pub(crate) fn forget_oldest(&mut self) {
        if self.standing > 0 {
            self.steps.remove(0);
            self.standing -= 1;
        }
    }

    pub(crate) fn done(&self) -> &[Step] {
        &self.steps[..self.standing]
    }

    pub(crate) fn undone(&self) -> &[Step] {
        &self.steps[self.standing..]
    }
}

impl<Step> Default for UndoStack<Step> {
    fn default() -> Self {
        Vec::new().into()
    }
}

impl<Step> From<Vec<Step>> for UndoStack<Step> {
    fn from(steps: Vec<Step>) -> Self {
        let standing = steps.len();
        Self { steps, standing }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_step_replaces_the_undone_ones() {
        let mut history = UndoStack::from(vec!['a', 'b', 'c']);
        assert_eq!(history.undo(), Some(&mut 'c'));
        assert_eq!(history.undo(), Some(&mut 'b'));
        assert_eq!(history.redo(), Some(&mut 'b'));
        assert_eq!(history.undone(), ['c']);
        history.push('x');
        assert_eq!(history.done(), ['a', 'b', 'x']);
        assert_eq!(history.redo(), None);
    }
}
