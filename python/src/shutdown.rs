//! Daemon threads at the interpreter's exit.
//!
//! Before version 3.14, Python ends such a thread where it next asks for the GIL, by unwinding its
//! stack, and that aborts the process if there is Rust on the stack. So the exit waits for the calls
//! from Rust into Python that are under way, and later ones raise `SystemExit`, which is silent.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::thread;
use std::time::{Duration, Instant};

use pyo3::exceptions::PySystemExit;
use pyo3::prelude::*;
use pyo3::types::IntoPyDict;

/// A call that takes longer is most likely blocked for good, as on a silent pipe.
const PATIENCE: Duration = Duration::from_secs(1);

static IS_EXITING: AtomicBool = AtomicBool::new(false);
static CALLS: AtomicUsize = AtomicUsize::new(0);

thread_local! {
    static OWN_CALLS: Cell<usize> = const { Cell::new(0) };
    /// The thread that runs the exit's handlers goes on as usual.
    static RUNS_EXIT: Cell<bool> = const { Cell::new(false) };
}

struct Call;

impl Call {
    fn begin() -> Call {
        OWN_CALLS.set(OWN_CALLS.get() + 1);
        CALLS.fetch_add(1, SeqCst);
        Call
    }
}

impl Drop for Call {
    fn drop(&mut self) {
        OWN_CALLS.set(OWN_CALLS.get() - 1);
        CALLS.fetch_sub(1, SeqCst);
    }
}

/// Runs `work`, which may run Python code, with the GIL.
pub fn call_back<T>(work: impl FnOnce(Python<'_>) -> PyResult<T>) -> PyResult<T> {
    let _call = Call::begin();
    ensure_running()?;
    Python::attach(work)
}

/// For a long [`call_back`] to ask between its steps.
pub fn ensure_running() -> PyResult<()> {
    if IS_EXITING.load(SeqCst) && !RUNS_EXIT.get() {
        Err(PySystemExit::new_err(()))
    } else {
        Ok(())
    }
}

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let py = module.py();
    py.import("atexit")?.call_method1("register", (wrap_pyfunction!(wait_for_calls, module)?,))?;
    if let Some(at_fork) = py.import("os")?.getattr_opt("register_at_fork")? {
        let hooks = [("after_in_child", wrap_pyfunction!(forget_other_threads, module)?)];
        at_fork.call((), Some(&hooks.into_py_dict(py)?))?;
    }
    Ok(())
}

#[pyfunction]
fn wait_for_calls(py: Python<'_>) {
    RUNS_EXIT.set(true);
    IS_EXITING.store(true, SeqCst);
    let started = Instant::now();
    py.detach(|| {
        while CALLS.load(SeqCst) > OWN_CALLS.get() && started.elapsed() < PATIENCE {
            thread::sleep(Duration::from_millis(1));
        }
    });
}

#[pyfunction]
fn forget_other_threads() {
    CALLS.store(OWN_CALLS.get(), SeqCst);
}
