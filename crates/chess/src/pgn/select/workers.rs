//! Work on many threads, with its results in order.

use std::collections::VecDeque;
use std::sync::mpsc;
use std::thread;

/// Gives the items to the threads in turn, with at most two waiting for each. If no thread can be
/// started, it takes no item.
pub(super) fn map_in_order<I: Send, T: Send, E>(
    mut items: impl Iterator<Item = I>,
    threads: usize,
    work: impl Fn(I) -> T + Sync,
    mut take: impl FnMut(T) -> Result<(), E>,
) -> Result<(), E> {
    thread::scope(|scope| {
        let start = |_| {
            let ((give, given), (finish, finished)) = (mpsc::channel(), mpsc::channel());
            let work = &work;
            let run = move || given.into_iter().try_for_each(|item| finish.send(work(item)).ok());
            thread::Builder::new().spawn_scoped(scope, run).ok().map(|_| (give, finished))
        };
        let workers = Vec::from_iter((0..threads).map_while(start));
        let mut waiting = VecDeque::new();
        // A channel fails only if its worker has panicked, which the scope passes on.
        let mut take_from =
            |finished: &mpsc::Receiver<T>| finished.recv().map_or(Ok(()), &mut take);
        for ((give, finished), item) in workers.iter().cycle().zip(&mut items) {
            let _ = give.send(item);
            waiting.push_back(finished);
            if waiting.len() >= 2 * workers.len() {
                waiting.pop_front().map_or(Ok(()), &mut take_from)?;
            }
        }
        waiting.into_iter().try_for_each(take_from)
    })
}
