//! Work off the loop's thread, and the messages that bring its answers back.

use std::any::Any;
use std::marker::PhantomData;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::page::Address;
use super::schedule::{self, Scheduler};

/// How long the program's end waits for cancelled workers to tidy up.
const WORKERS_GRACE: Duration = Duration::from_secs(2);

/// Makes this thread give way to the loop, so that a frame never waits for a processor.
pub(super) fn lower_priority() {
    // Only Linux sets the priority of one thread; elsewhere the loop's would drop too.
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(10);
}

/// Keeps threads from using up a limit on address space (`ulimit -v`). glibc would reserve 64 MiB of
/// it for each one's arena, however little that holds.
fn share_one_arena_under_a_limit() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[expect(unsafe_code, reason = "no crate wraps this call")]
    if rustix::process::getrlimit(rustix::process::Resource::As)
        .current
        .is_some()
    {
        // SAFETY: it sets one of the allocator's parameters, under the allocator's own lock.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
    }
}

pub(super) enum Envelope {
    Message {
        to: Address,
        message: Box<dyn Any + Send>,
        /// Set if the worker was cancelled after it sent this.
        cancelled: Arc<AtomicBool>,
    },
    Warning(String),
}

/// Carries messages to the loop, and wakes it.
#[derive(Clone)]
pub(super) struct EventSender {
    envelopes: Sender<Envelope>,
    wake: Arc<dyn Fn() + Send + Sync>,
}

impl EventSender {
    pub(super) fn new(wake: impl Fn() + Send + Sync + 'static) -> (Self, Receiver<Envelope>) {
        let (envelopes, inbox) = mpsc::channel();
        let wake = Arc::new(wake);
        (Self { envelopes, wake }, inbox)
    }

    pub(super) fn warn(&self, report: &color_eyre::Report) {
        self.send(Envelope::Warning(format!("{report:#}")));
    }

    fn send(&self, envelope: Envelope) {
        if self.envelopes.send(envelope).is_ok() {
            (self.wake)();
        }
    }
}

/// What a worker has of its screen: a way to answer it, and word of being cancelled.
pub(crate) struct Job<Message> {
    sender: EventSender,
    to: Address,
    cancelled: Arc<AtomicBool>,
    message: PhantomData<fn(Message)>,
}

impl<Message: Send + 'static> Job<Message> {
    pub(super) fn new(sender: EventSender, to: Address) -> Self {
        Self {
            sender,
            to,
            cancelled: Arc::default(),
            message: PhantomData,
        }
    }

    /// Sends the screen a message. Each one costs a redraw, so send no more than the eye can see.
    pub(crate) fn send(&self, message: Message) {
        self.sender.send(Envelope::Message {
            to: self.to,
            message: Box::new(message),
            cancelled: Arc::clone(&self.cancelled),
        });
    }

    /// Shows a failure as a warning.
    pub(super) fn warn(&self, report: &color_eyre::Report) {
        self.sender.warn(report);
    }

    /// The time. Workers ask this, and not the system, so that tests repeat exactly.
    #[allow(clippy::unused_self)]
    pub(crate) fn now(&self) -> Instant {
        schedule::now()
    }

    /// Whether nobody waits for the answer any more. Long work asks often, and gives up.
    pub(crate) fn is_cancelled(&self) -> bool {
        schedule::spend(1);
        self.cancelled.load(Ordering::Relaxed)
    }
}

/// The screen's end of a job. Dropping it cancels the job, and no message of its arrives after.
#[derive(Debug)]
#[must_use = "dropping a worker cancels it"]
pub(crate) struct Worker(Arc<AtomicBool>);

impl Drop for Worker {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// How a dialog answers the screen that opened it. A dismissed dialog gives no answer.
pub(crate) struct Reply<T>(pub(super) Box<dyn Fn(T)>);

impl<T> Reply<T> {
    pub(crate) fn send(&self, answer: T) {
        (self.0)(answer);
    }
}

type Write = Box<dyn FnOnce() + Send>;

/// The threads that the screens have started.
pub(super) struct Workers {
    pub(super) sender: EventSender,
    threads: Vec<JoinHandle<()>>,
    writes: Option<(Sender<Write>, JoinHandle<()>)>,
    pub(super) scheduler: Option<Box<dyn Scheduler>>,
}

impl Workers {
    pub(super) fn new(sender: EventSender) -> Self {
        share_one_arena_under_a_limit();
        Self {
            sender,
            threads: Vec::new(),
            writes: None,
            scheduler: None,
        }
    }

    pub(super) fn spawn<Message: Send + 'static>(
        &mut self,
        to: Address,
        work: impl FnOnce(&Job<Message>) + Send + 'static,
    ) -> Worker {
        let job = Job::new(self.sender.clone(), to);
        let worker = Worker(Arc::clone(&job.cancelled));
        self.threads.retain(|thread| !thread.is_finished());
        let schedule = self.scheduler.as_ref().map(|scheduler| scheduler.admit());
        let run = move || schedule::run(schedule, || work(&job));
        self.threads.push(thread::spawn(run));
        worker
    }

    pub(super) fn queue(
        &mut self,
        write: impl FnOnce() -> color_eyre::Result<()> + Send + 'static,
    ) {
        let (writes, _) = self.writes.get_or_insert_with(|| {
            let (writes, queue) = mpsc::channel::<Write>();
            let thread = thread::spawn(|| queue.into_iter().for_each(|write| write()));
            (writes, thread)
        });
        let sender = self.sender.clone();
        let _ = writes.send(Box::new(move || {
            if let Err(report) = write() {
                sender.warn(&report);
            }
        }));
    }

    /// Waits until every queued write is done.
    pub(super) fn finish_writes(&mut self) {
        if let Some((writes, thread)) = self.writes.take() {
            drop(writes);
            let _ = thread.join();
        }
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        if let Some(scheduler) = &self.scheduler {
            scheduler.release();
        }
        self.finish_writes();
        let deadline = Instant::now() + WORKERS_GRACE;
        while !self.threads.iter().all(JoinHandle::is_finished) && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(1));
        }
    }
}
