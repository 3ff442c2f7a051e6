//! The program under test, and running it on all the cores.

use std::ffi::OsString;
use std::io;
use std::num::NonZero;
use std::path::Path;
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::Duration;

use super::Specification;
use super::cases::Case;
use crate::console::UsageError;
use crate::text::printable;
use crate::versus::Run;

/// Output beyond four times what is expected, and this much more, is a flood.
const SPARE_OUTPUT_BYTES: usize = 256 << 10;

pub(super) struct Program<'a> {
    pub(super) name: &'a OsString,
    pub(super) arguments: &'a [OsString],
    pub(super) timeout: Duration,
}

impl Program<'_> {
    pub(super) fn run<S: Specification>(&self, case: &Case<S>) -> Result<Run, UsageError> {
        let mut command = Command::new(self.name);
        command.args(self.arguments);
        let max_output = 4 * case.expected.len() + SPARE_OUTPUT_BYTES;
        Run::of(command, &case.input, self.timeout, max_output)
            .map_err(|error| self.explain(&error))
    }

    fn explain(&self, error: &io::Error) -> UsageError {
        let (path, name) = (
            Path::new(self.name),
            printable(&self.name.to_string_lossy()),
        );
        let advice = match error.kind() {
            io::ErrorKind::NotFound if path.is_file() && path.components().count() == 1 => {
                format!("; for the one in this folder, write `./{name}`")
            }
            io::ErrorKind::NotFound if path.is_file() => {
                "; the file is there, so check the interpreter that it names".to_owned()
            }
            io::ErrorKind::NotFound if name.contains(' ') => {
                "; no shell is used, so give each argument as a word of its own".to_owned()
            }
            _ => String::new(),
        };
        UsageError(format!("cannot start `{name}`: {error}{advice}"))
    }
}

/// Maps `items` in parallel, and stops after the `wanted`-th result that is a hit. The results are
/// those that a single thread would give, because items are taken in order and the surplus is cut.
pub(super) fn map_until<T: Sync, R: Send>(
    items: &[T],
    work: impl Fn(&T) -> R + Sync,
    is_hit: impl Fn(&R) -> bool + Sync,
    wanted: usize,
) -> Vec<R> {
    let (next, hits) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let take_items = || {
        let mut done: Vec<(usize, R)> = Vec::new();
        while hits.load(Ordering::Relaxed) < wanted {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(item) = items.get(index) else { break };
            let result = work(item);
            hits.fetch_add(usize::from(is_hit(&result)), Ordering::Relaxed);
            done.push((index, result));
        }
        done
    };
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    let mut done = thread::scope(|scope| {
        // A thread that cannot be started leaves its share to the others.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, take_items).ok();
        let others: Vec<_> = (1..cores.min(items.len())).filter_map(spawn).collect();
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
    let mut results: Vec<R> = done.into_iter().map(|(_, result)| result).collect();
    let last = (0..results.len())
        .filter(|&index| is_hit(&results[index]))
        .nth(wanted - 1);
    results.truncate(last.map_or(usize::MAX, |index| index + 1));
    results
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_results_are_in_order_and_end_at_the_wanted_hit() {
        let numbers: Vec<u32> = (1..100).collect();
        let doubled = |wanted| map_until(&numbers, |n| n * 2, |n| n % 3 == 0, wanted);
        assert_eq!(doubled(2), [2, 4, 6, 8, 10, 12]);
        assert_eq!(doubled(50).len(), 99);
    }
}
