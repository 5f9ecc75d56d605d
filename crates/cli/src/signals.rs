//! Noticing that the process has been told to stop.

use std::io;

use tokio::signal::unix::{SignalKind, signal};

/// Ends at the next Ctrl-C, `kill` or hang-up. From this call on, none of them ends the process.
pub fn stop_request() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    let mut hangup = signal(SignalKind::hangup())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
            _ = hangup.recv() => {}
        }
    })
}
