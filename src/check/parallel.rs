//! Work on several threads.

use std::num::NonZero;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread;

pub(super) fn processors() -> usize {
    thread::available_parallelism().map_or(1, NonZero::get)
}

/// Maps `items` on up to `jobs` threads, and begins no more once a result `is_last`. The results
/// are in order, for as many of the first items as were begun.
pub(super) fn map_until<T: Sync, R: Send>(
    items: &[T],
    jobs: usize,
    work: impl Fn(&T) -> R + Sync,
    is_last: impl Fn(&R) -> bool + Sync,
) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let is_stopped = AtomicBool::new(false);
    let take_items = || {
        let mut done: Vec<(usize, R)> = Vec::new();
        while !is_stopped.load(Ordering::Relaxed) {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(item) = items.get(index) else { break };
            let result = work(item);
            is_stopped.fetch_or(is_last(&result), Ordering::Relaxed);
            done.push((index, result));
        }
        done
    };
    let mut done = thread::scope(|scope| {
        // A thread that cannot be started leaves its share to the others.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, take_items).ok();
        let others: Vec<_> = (1..jobs.min(items.len())).filter_map(spawn).collect();
        let mut done = take_items();
        for other in others {
            done.extend(
                other
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            );
        }
        done
    });
    done.sort_by_key(|(index, _)| *index);
    done.into_iter().map(|(_, result)| result).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_results_are_in_order_and_stop_at_the_last() {
        let numbers: Vec<u32> = (1..100).collect();
        assert_eq!(map_until(&numbers, 1, |n| n * 2, |n| *n == 6), [2, 4, 6]);
        assert_eq!(map_until(&numbers, 8, |n| *n, |_| false), numbers);
    }
}
