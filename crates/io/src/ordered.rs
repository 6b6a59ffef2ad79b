//! Working through a stream in parallel without losing its order.

use std::collections::VecDeque;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};

/// Items in flight for each thread: enough that one slow item does not idle the others.
const ITEMS_A_THREAD: usize = 64;
/// Bytes of input in flight. A larger item runs alone.
const BYTES: usize = 4 << 20;

/// Runs `work` on each item in the current rayon pool, and hands the results to `sink` in the
/// items' order. Items are read and sunk on the calling thread, only a little ahead of the work:
/// `size` says how many bytes each holds.
///
/// ```
/// let mut lengths = Vec::new();
/// hikifuda_io::map_in_order(["引札", "ad"], |text| text.len(), str::len, |length| {
///     lengths.push(length);
///     Ok::<(), std::io::Error>(())
/// })?;
/// assert_eq!(lengths, [6, 2]);
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// # Errors
/// The first error of `sink`, which stops the reading.
pub fn map_in_order<T: Send, U: Send, E>(
    items: impl IntoIterator<Item = T>,
    size: impl Fn(&T) -> usize,
    work: impl Fn(T) -> U + Sync,
    mut sink: impl FnMut(U) -> Result<(), E>,
) -> Result<(), E> {
    let most = ITEMS_A_THREAD * rayon::current_num_threads();
    let (work, stopped) = (&work, &AtomicBool::new(false));
    rayon::in_place_scope(|scope| {
        let (mut waiting, mut bytes) = (VecDeque::new(), 0);
        let mut items = items.into_iter().map(|item| (size(&item), item)).peekable();
        loop {
            while let Some((size, item)) = items.next_if(|(size, _)| {
                waiting.is_empty() || waiting.len() < most && bytes + size <= BYTES
            }) {
                let (sender, receiver) = mpsc::sync_channel(1);
                scope.spawn(move |_| {
                    if !stopped.load(Ordering::Relaxed) {
                        _ = sender.send(panic::catch_unwind(AssertUnwindSafe(|| work(item))));
                    }
                });
                waiting.push_back((size, receiver));
                bytes += size;
            }
            let Some((size, receiver)) = waiting.pop_front() else { return Ok(()) };
            bytes -= size;
            let result = wait(&receiver).unwrap_or_else(|panic| panic::resume_unwind(panic));
            sink(result).inspect_err(|_| stopped.store(true, Ordering::Relaxed))?;
        }
    })
}

/// A caller that is itself one of the pool's threads must work while it waits.
fn wait<U>(receiver: &Receiver<U>) -> U {
    loop {
        if let Ok(result) = receiver.try_recv() {
            return result;
        }
        if rayon::yield_now() != Some(rayon::Yield::Executed) {
            return receiver.recv().expect("each task sends once");
        }
    }
}
