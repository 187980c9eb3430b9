//! Long calls: other Python threads run meanwhile, and Ctrl-C ends them.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::{panic, thread, time::Duration};

use halfmove_engine::STACK_BYTES;
use pyo3::prelude::*;

const SIGNAL_INTERVAL: Duration = Duration::from_millis(20);

/// Runs `work` without the GIL. If a signal handler raises, `stop` must make the work end soon, and
/// the exception replaces its result.
///
/// Python runs handlers only on its main thread, so the caller's thread watches and another works.
pub fn interruptibly<T: Send>(
    py: Python<'_>,
    stop: impl FnOnce() + Send,
    work: impl FnOnce() -> T + Send,
) -> PyResult<T> {
    py.detach(|| {
        thread::scope(|scope| {
            let (is_working, ended) = mpsc::channel::<()>();
            let worker =
                thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || {
                    let _hangs_up_when_done = is_working;
                    work()
                })?;
            let mut signal = Ok(());
            while signal.is_ok()
                && ended.recv_timeout(SIGNAL_INTERVAL) == Err(RecvTimeoutError::Timeout)
            {
                // A daemon thread may still be here while the interpreter shuts down.
                signal = Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(()));
            }
            if signal.is_err() {
                stop();
            }
            let result = worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
            signal.map(|()| result)
        })
    })
}
