//! The tasks that wait for the engine's thread, and how much memory they may take.

use std::sync::mpsc::{self, Receiver, Sender};

use super::session::Task;

const MAX_BYTES: usize = 64 << 20;
/// What a task counts for beside the text of its command.
const TASK_BYTES: usize = 256;

/// The reader's end.
pub struct Queue {
    tasks: Sender<(Task, usize)>,
    freed: Receiver<usize>,
    bytes: usize,
}

impl Queue {
    /// The queue, and its tasks as they come.
    pub fn new() -> (Queue, impl Iterator<Item = Task> + Send) {
        let ((tasks, waiting), (free, freed)) = (mpsc::channel(), mpsc::channel());
        let taken = waiting.into_iter().map(move |(task, bytes)| {
            // The reader may have ended.
            let _ = free.send(bytes);
            task
        });
        (Queue { tasks, freed, bytes: 0 }, taken)
    }

    pub fn push(&mut self, task: Task, line: &str) {
        let bytes = TASK_BYTES + line.len();
        self.bytes = self.bytes + bytes - self.freed.try_iter().sum::<usize>();
        self.tasks.send((task, bytes)).expect("the engine's thread outlives the reader");
    }

    pub fn is_full(&self) -> bool {
        self.bytes > MAX_BYTES
    }

    pub fn wait_for_room(&mut self) {
        while self.is_full() {
            self.bytes -= self.freed.recv().expect("the engine's thread outlives the reader");
        }
    }
}
