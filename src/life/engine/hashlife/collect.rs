//! Garbage collection, by mark and compact.

use super::store::{Id, Store};

/// How much is remembered of the squares that stay.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Keep {
    /// Every result of every square, and so their results in turn.
    AllResults,
    /// Only the results of the roots, which an unfinished step needs in order to get on.
    RootResults,
}

/// For each leaf and each branch: first whether it stays, and then its new place. 0 is neither.
struct Places([Vec<u32>; 2]);

impl Places {
    fn of(&mut self, id: Id) -> &mut u32 {
        &mut self.0[usize::from(id.is_leaf())][id.place()]
    }

    fn mark(&mut self, store: &Store, id: Id, keep: Keep) {
        if id == Id::EMPTY || id == Id::UNKNOWN || std::mem::replace(self.of(id), 1) == 1 {
            return;
        }
        if !id.is_leaf() {
            for quadrant in store.quadrants(id) {
                self.mark(store, quadrant, keep);
            }
            if keep == Keep::AllResults {
                self.mark_results(store, id, keep);
            }
        }
    }

    fn mark_results(&mut self, store: &Store, branch: Id, keep: Keep) {
        let branch = &store.branches.values[branch.place()];
        self.mark(store, branch.full_result, keep);
        self.mark(store, branch.short_result, keep);
    }

    /// What `id` is called after the collection: unknown, if it is gone.
    fn forward(&mut self, id: Id) -> Id {
        if id == Id::EMPTY || id == Id::UNKNOWN {
            return id;
        }
        match *self.of(id) {
            0 => Id::UNKNOWN,
            place if id.is_leaf() => Id::of_leaf(place),
            place => Id::of_branch(place),
        }
    }
}

/// Slides the marked values down, and puts their new places where their marks were.
fn compact<T: Copy>(values: &mut Vec<T>, places: &mut [u32]) {
    let mut length = 1;
    for (old, place) in places
        .iter_mut()
        .enumerate()
        .filter(|(_, mark)| **mark != 0)
    {
        values[length] = values[old];
        *place = length as u32;
        length += 1;
    }
    values.truncate(length);
}

impl Store {
    /// Drops whatever the branches in `roots` do not need, and gives those their new ids. Any other
    /// id is void afterwards.
    pub(super) fn collect(&mut self, roots: &mut [Id], keep: Keep) {
        let counts = [self.branches.values.len(), self.leaves.values.len()];
        let mut places = Places(counts.map(|count| vec![0; count]));
        for &root in &*roots {
            places.mark(self, root, keep);
            places.mark_results(self, root, keep);
        }
        compact(&mut self.branches.values, &mut places.0[0]);
        compact(&mut self.leaves.values, &mut places.0[1]);
        for branch in &mut self.branches.values {
            branch.quadrants = branch.quadrants.map(|id| places.forward(id));
            branch.full_result = places.forward(branch.full_result);
            branch.short_result = places.forward(branch.short_result);
        }
        for root in roots {
            *root = places.forward(*root);
        }
        self.branches.rebuild();
        self.leaves.rebuild();
    }
}
