//! Work off the loop's thread, and the post that brings its answers back.

use std::any::Any;
use std::marker::PhantomData;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::page::Address;

/// How long the program's end waits for cancelled workers to tidy up.
const WORKERS_GRACE: Duration = Duration::from_secs(2);

/// Workers give way to the loop, so that a frame never waits for a processor.
#[cfg(target_os = "linux")]
const WORKERS_NICENESS: i32 = 10;

pub(super) enum Envelope {
    Message {
        to: Address,
        message: Box<dyn Any + Send>,
        /// Set if the sender was cancelled after it wrote.
        withdrawn: Arc<AtomicBool>,
    },
    Warning(String),
}

/// Carries letters to the loop, and wakes it.
#[derive(Clone)]
pub(super) struct EventSender {
    letters: Sender<Envelope>,
    ring: Arc<dyn Fn() + Send + Sync>,
}

impl EventSender {
    pub(super) fn new(ring: impl Fn() + Send + Sync + 'static) -> (Self, Receiver<Envelope>) {
        let (letters, inbox) = mpsc::channel();
        let ring = Arc::new(ring);
        (Self { letters, ring }, inbox)
    }

    fn warn(&self, report: &color_eyre::Report) {
        self.send(Envelope::Warning(format!("{report:#}")));
    }

    fn send(&self, letter: Envelope) {
        if self.letters.send(letter).is_ok() {
            (self.ring)();
        }
    }
}

/// A worker's own end of the line to its screen.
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
            withdrawn: Arc::clone(&self.cancelled),
        });
    }

    /// Tells the user of a failure, even after the screen or the program has closed.
    pub(crate) fn warn(&self, report: &color_eyre::Report) {
        self.sender.warn(report);
    }

    /// The time. Workers ask this, and not the system, so that tests repeat exactly.
    #[allow(clippy::unused_self)]
    pub(crate) fn now(&self) -> Instant {
        Instant::now()
    }

    /// Whether nobody waits for the answer any more. Long work asks often, and gives up.
    pub(crate) fn is_cancelled(&self) -> bool {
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

type Chore = Box<dyn FnOnce() + Send>;

/// The threads that the screens have started.
pub(super) struct Workers {
    pub(super) sender: EventSender,
    workers: Vec<JoinHandle<()>>,
    chores: Option<(Sender<Chore>, JoinHandle<()>)>,
}

impl Workers {
    pub(super) fn new(sender: EventSender) -> Self {
        Self {
            sender,
            workers: Vec::new(),
            chores: None,
        }
    }

    pub(super) fn spawn<Message: Send + 'static>(
        &mut self,
        to: Address,
        work: impl FnOnce(&Job<Message>) + Send + 'static,
    ) -> Worker {
        let job = Job::new(self.sender.clone(), to);
        let worker = Worker(Arc::clone(&job.cancelled));
        self.workers.retain(|thread| !thread.is_finished());
        self.workers.push(thread::spawn(move || {
            // Only on Linux is this one thread's business; elsewhere the loop would yield too.
            #[cfg(target_os = "linux")]
            let _ = rustix::process::nice(WORKERS_NICENESS);
            work(&job);
        }));
        worker
    }

    pub(super) fn queue(
        &mut self,
        chore: impl FnOnce() -> color_eyre::Result<()> + Send + 'static,
    ) {
        let (chores, _) = self.chores.get_or_insert_with(|| {
            let (chores, queue) = mpsc::channel::<Chore>();
            let thread = thread::spawn(|| queue.into_iter().for_each(|chore| chore()));
            (chores, thread)
        });
        let sender = self.sender.clone();
        let _ = chores.send(Box::new(move || {
            if let Err(report) = chore() {
                sender.warn(&report);
            }
        }));
    }

    /// Waits until every queued chore is done.
    pub(super) fn finish_writes(&mut self) {
        if let Some((chores, thread)) = self.chores.take() {
            drop(chores);
            let _ = thread.join();
        }
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        self.finish_writes();
        let deadline = Instant::now() + WORKERS_GRACE;
        while !self.workers.iter().all(JoinHandle::is_finished) && Instant::now() < deadline {
            thread::sleep(Duration::from_millis(1));
        }
    }
}
