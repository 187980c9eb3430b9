//! Questioning several instances of a generator at once.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{panic, thread};

use crate::Error;

/// Runs `work` on each worker, the first on this thread. They must share one list of tasks: if the
/// system refuses a thread, those that started still do all the work.
pub(crate) fn side_by_side<W: Send>(
    workers: &mut [W],
    work: impl Fn(&mut W) -> Result<(), Error> + Sync,
) -> Result<(), Error> {
    let Some((first, others)) = workers.split_first_mut() else { return Ok(()) };
    thread::scope(|scope| {
        let spawn = |worker| thread::Builder::new().spawn_scoped(scope, || work(worker)).ok();
        let threads: Vec<_> = others.iter_mut().map_while(spawn).collect();
        threads.into_iter().fold(work(first), |outcome, thread| {
            outcome.and(thread.join().unwrap_or_else(|cause| panic::resume_unwind(cause)))
        })
    })
}

/// A panic in another worker ends the search anyway, so a poisoned lock needs no handling.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
