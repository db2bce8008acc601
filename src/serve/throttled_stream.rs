//! A connection that is read no faster than a limit.
//!
//! With compression, a few hundred bytes can inflate to a packet of 256 KiB, which is the most that russh allows. Some
//! packets never reach our handler, so the only way to bound that work is to bound the bytes that come in.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::{Duration, Instant};

use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use tokio::time::{Sleep, sleep};

use super::limits::{InputAllowance, WIRE_BURST, WIRE_RATE};

const PAUSE: Duration = Duration::from_millis(100);

pub struct ThrottledStream<S> {
    stream: S,
    allowance: InputAllowance,
    pause: Option<Pin<Box<Sleep>>>,
}

impl<S> ThrottledStream<S> {
    pub fn new(stream: S) -> Self {
        Self { stream, allowance: InputAllowance::new(WIRE_RATE, WIRE_BURST, Instant::now()), pause: None }
    }
}

impl<S: AsyncRead + Unpin> AsyncRead for ThrottledStream<S> {
    fn poll_read(mut self: Pin<&mut Self>, context: &mut Context, buffer: &mut ReadBuf) -> Poll<io::Result<()>> {
        loop {
            if let Some(pause) = &mut self.pause {
                ready!(pause.as_mut().poll(context));
                self.pause = None;
            }
            if self.allowance.spend(0, Instant::now()) {
                break;
            }
            self.pause = Some(Box::pin(sleep(PAUSE)));
        }
        let filled_before = buffer.filled().len();
        ready!(Pin::new(&mut self.stream).poll_read(context, buffer))?;
        // A read that overdraws the allowance is paid for by waiting before the next.
        self.allowance.spend(buffer.filled().len() - filled_before, Instant::now());
        Poll::Ready(Ok(()))
    }
}

impl<S: AsyncWrite + Unpin> AsyncWrite for ThrottledStream<S> {
    fn poll_write(mut self: Pin<&mut Self>, context: &mut Context, bytes: &[u8]) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.stream).poll_write(context, bytes)
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}

#[cfg(test)]
mod tests {
    use tokio::io::AsyncReadExt;

    use super::*;

    #[tokio::test]
    async fn an_endless_sender_is_read_at_the_burst_and_then_the_rate() {
        let start = Instant::now();
        let mut stream = ThrottledStream::new(tokio::io::repeat(0));
        let mut piece = [0; 1024];
        let mut read = 0;
        while read < WIRE_BURST + 4 * piece.len() {
            let allowed = WIRE_BURST as f64 + WIRE_RATE as f64 * start.elapsed().as_secs_f64();
            assert!(read as f64 <= allowed + piece.len() as f64, "{read} bytes were read");
            read += stream.read(&mut piece).await.unwrap();
        }
    }
}
