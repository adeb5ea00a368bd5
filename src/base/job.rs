//! Work in the background. Every kind of it is a [`Job`], which can be followed and cancelled, and
//! which answers even if it panics.

use std::any::Any;
use std::marker::PhantomData;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use super::control::{Cancelled, Control};
use super::text::excerpt;
use super::threads;

/// A job ended for a reason that is nothing to do with its work.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum JobFailed {
    #[error("a fault in this program stopped the work ({0})")]
    Panicked(String),
    #[error("the system has no thread to spare for the work")]
    NoThread,
}

/// All answers travel as this one type, as a channel for each type takes long to compile.
type Parcel = Box<dyn Any + Send>;

/// Work under way, whose answers are `T`. Dropping it cancels the work.
pub struct Job<T, E = JobFailed> {
    pub control: Control,
    answers: Receiver<Parcel>,
    contents: PhantomData<Result<T, E>>,
}

impl<T: Send + 'static, E: From<JobFailed> + Send + 'static> Job<T, E> {
    /// Does `work` on a thread of its own.
    pub fn start(work: impl FnOnce(&Control) -> Result<T, E> + Send + 'static) -> Self {
        Worker::new(|| ()).run(|(), control| work(control))
    }

    /// The next answer, if it comes within `patience`.
    pub fn answer(&self, patience: Duration) -> Option<Result<T, E>> {
        let parcel = threads::receive(&self.answers, patience)?;
        Some(*parcel.downcast().expect("only `Worker::stream` makes a job, and packs its answers"))
    }
}

impl<T, E> Drop for Job<T, E> {
    fn drop(&mut self) {
        self.control.cancel();
    }
}

/// How a job hands over each of its answers. It waits while the earlier ones are not collected.
pub type Deliver<'a, T> = &'a dyn Fn(T) -> Result<(), Cancelled>;

/// A job as it is sent to the worker's thread. Its arguments are the worker's state, if that exists
/// yet, and the function that makes a fresh state.
type Order<S> = Box<dyn FnOnce(&mut Option<S>, &dyn Fn() -> S) + Send>;

/// A thread that does jobs one after another, and keeps some state `S` between them.
pub struct Worker<S> {
    orders: Sender<Order<S>>,
}

impl<S: 'static> Worker<S> {
    /// `fresh` makes the state for the first job, and again after a panic may have damaged it.
    pub fn new(fresh: impl Fn() -> S + Send + 'static) -> Self {
        let (orders, inbox) = mpsc::channel::<Order<S>>();
        let fresh: Box<dyn Fn() -> S + Send> = Box::new(fresh);
        let serve = move || {
            let mut state = None;
            std::iter::from_fn(|| threads::receive(&inbox, Duration::MAX))
                .for_each(|order| order(&mut state, &fresh));
        };
        // If no thread can be started, every job that is sent later answers with `NoThread`.
        threads::spawn(serve).ok();
        Self { orders }
    }

    /// A job with one answer.
    pub fn run<T: Send + 'static, E: From<JobFailed> + Send + 'static>(
        &self,
        work: impl FnOnce(&mut S, &Control) -> Result<T, E> + Send + 'static,
    ) -> Job<T, E> {
        self.stream(|state, control, deliver| work(state, control).map(|it| _ = deliver(it)))
    }

    /// A job with any number of answers. An error is its last.
    pub fn stream<T: Send + 'static, E: From<JobFailed> + Send + 'static>(
        &self,
        work: impl FnOnce(&mut S, &Control, Deliver<T>) -> Result<(), E> + Send + 'static,
    ) -> Job<T, E> {
        let (sender, answers) = mpsc::sync_channel(2);
        let job = Job { control: Control::of_job(), answers, contents: PhantomData };
        let pack = |answer: Result<T, E>| Box::new(answer) as Parcel;
        let (control, spare_sender) = (job.control.clone(), sender.clone());
        let order: Order<S> = Box::new(move |state, fresh| {
            let deliver =
                |answer| threads::send(&sender, pack(Ok(answer))).then_some(()).ok_or(Cancelled);
            let attempt = || work(state.get_or_insert_with(fresh), &control, &deliver);
            let outcome = catch_unwind(AssertUnwindSafe(attempt)).unwrap_or_else(|panic| {
                *state = None;
                Err(failure_of(&*panic).into())
            });
            if let Err(cause) = outcome {
                // The send fails if the job was dropped, and then nobody is waiting to hear of the error.
                threads::send(&sender, pack(Err(cause)));
            }
        });
        if self.orders.send(order).is_err() {
            spare_sender.send(pack(Err(JobFailed::NoThread.into()))).ok();
        }
        job
    }

    /// Waits until every job is done and the state has been dropped.
    pub fn finish(self) {
        let (is_done, done) = mpsc::channel::<Parcel>();
        let last: Order<S> = Box::new(move |state, _| drop((state.take(), is_done)));
        self.orders.send(last).ok();
        threads::receive(&done, Duration::MAX);
    }
}

fn failure_of(panic: &dyn Any) -> JobFailed {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    JobFailed::Panicked(excerpt(formatted.or(panic.downcast_ref().copied()).unwrap_or("a panic")))
}

#[cfg(test)]
#[test]
fn a_panic_is_an_answer_and_the_next_job_gets_a_fresh_state() {
    let worker = Worker::new(|| 0);
    let count = |panics: bool| {
        let job: Job<u32> = worker.run(move |count, _| {
            *count += 1;
            assert!(!panics, "out of order");
            Ok(*count)
        });
        job.answer(Duration::from_secs(60)).expect("it never answered")
    };
    let failure = Err(JobFailed::Panicked("out of order".into()));
    assert_eq!([false, false, true, false].map(count), [Ok(1), Ok(2), failure, Ok(1)]);
}
