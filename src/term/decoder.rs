//! Turns a terminal's bytes into input, however they are split up. It holds a bounded amount, and drops what it
//! does not know without losing the keys that follow.

use std::time::Duration;

use super::sequences;
use crate::ui::{Input, Key, Mouse};

const ESCAPE: u8 = 0x1b;
const BELL: u8 = 0x07;
const PASTE_END: &[u8] = b"\x1b[201~";
const LONGEST_SEQUENCE: usize = 32;
/// No text field holds nearly as much. The rest of a paste is read and dropped.
const LONGEST_PASTE: usize = 4096;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Report {
    Input(Input),
    Mouse(Mouse),
    /// The answer to a question about the cursor. Columns count from 1.
    CursorColumn(u16),
}

#[derive(Default)]
pub struct Decoder {
    state: State,
    /// The body of the sequence, character or paste being read.
    held: Vec<u8>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum State {
    #[default]
    Ground,
    /// Some terminals follow a carriage return with a line feed.
    AfterReturn,
    /// An escape was taken for the key, though a stalled link may yet bring the rest of a sequence.
    AfterEsc,
    Character,
    Escape,
    /// After an escape and this byte.
    Sequence(u8),
    /// The three raw bytes of an old mouse report.
    OldMouse,
    /// A report in free text, which began with this byte and which we never ask for.
    Text(u8),
    TextEscape,
    /// So many bytes of the closing sequence have been seen.
    Paste(usize),
}

fn key(key: Key) -> Report {
    Report::Input(Input::Key(key))
}

impl Decoder {
    /// How long to wait for the rest of what has begun before calling `give_up`.
    pub fn patience(&self) -> Option<Duration> {
        let milliseconds = match self.state {
            State::Ground | State::AfterReturn => return None,
            State::Escape => 100,
            State::Paste(_) => 10_000,
            _ => 1000,
        };
        Some(Duration::from_millis(milliseconds))
    }

    pub fn feed(&mut self, bytes: &[u8]) -> Vec<Report> {
        // No finger types two keys in one packet, so this is the tail of a sequence.
        if self.state == State::AfterEsc && matches!(bytes, [b'[' | b'O', b'A'..=b'D' | b'0'..=b'9' | b'<', ..]) {
            self.state = State::Escape;
        }
        let mut reports = Vec::new();
        bytes.iter().for_each(|&byte| self.take(byte, &mut reports));
        reports
    }

    /// Makes what it can of an unfinished sequence.
    pub fn give_up(&mut self) -> Vec<Report> {
        let reports = match self.state {
            State::Escape => vec![key(Key::Esc)],
            State::Sequence(opener) | State::Text(opener) if self.held.is_empty() => {
                vec![key(Key::Esc), key(Key::Char(opener.into()))]
            }
            _ => Vec::new(),
        };
        self.enter(if self.state == State::Escape { State::AfterEsc } else { State::Ground });
        reports
    }

    fn enter(&mut self, state: State) {
        self.state = state;
        self.held.clear();
    }

    fn hold(&mut self, bytes: &[u8], limit: usize) {
        self.held.extend(bytes.iter().take(limit - self.held.len()));
    }

    fn take(&mut self, byte: u8, reports: &mut Vec<Report>) {
        match (self.state, byte) {
            (State::Paste(matched), _) => self.paste(matched, byte, reports),
            (State::AfterReturn, b'\n' | 0) => self.enter(State::Ground),
            (State::Character, 0x80..=0xbf) => {
                self.held.push(byte);
                match std::str::from_utf8(&self.held) {
                    Err(error) if error.error_len().is_none() => return,
                    text => reports.extend(text.unwrap_or_default().chars().map(|c| key(Key::Char(c)))),
                }
                self.enter(State::Ground);
            }
            (State::Escape | State::TextEscape, b'[' | b'O') => self.enter(State::Sequence(byte)),
            // This is how the Linux console sends Shift-Tab.
            (State::Escape, b'\t') => {
                reports.push(key(Key::BackTab));
                self.enter(State::Ground);
            }
            (State::Escape, b']' | b'P' | b'_') => self.enter(State::Text(byte)),
            (State::Sequence(b'['), b'M') if self.held.is_empty() => self.enter(State::OldMouse),
            // The Linux console's function keys have a second bracket.
            (State::Sequence(b'['), b'[') if self.held.is_empty() => self.held.push(byte),
            // rxvt ends its shifted keys with a dollar, which is otherwise no final byte.
            (State::Sequence(_), b'$') if self.held.iter().all(u8::is_ascii_digit) => self.enter(State::Ground),
            (State::Sequence(_), 0x20..=0x3f) => self.hold(&[byte], LONGEST_SEQUENCE),
            (State::Sequence(b'['), b'~') if self.held == b"200" => self.enter(State::Paste(0)),
            (State::Sequence(opener), 0x40..=0x7e) => {
                let whole = self.held.len() < LONGEST_SEQUENCE;
                reports.extend(sequences::meaning(opener, &self.held, byte).filter(|_| whole));
                self.enter(State::Ground);
            }
            (State::OldMouse, 0 | 0x20..) => {
                self.held.push(byte.saturating_sub(0x20));
                if let [button, column, row] = self.held[..] {
                    reports.extend(sequences::mouse(button.into(), column.into(), row.into(), button & 0x43 == 3));
                    self.enter(State::Ground);
                }
            }
            (State::Text(_), ESCAPE) => self.enter(State::TextEscape),
            (State::Text(_), BELL) | (State::TextEscape, b'\\') => self.enter(State::Ground),
            (State::Text(_), 0x20..) => self.hold(&[byte], LONGEST_SEQUENCE),
            // No key uses Alt, so an escape before anything else is Esc followed by a quick finger.
            _ => {
                reports.extend(self.give_up());
                self.begin(byte, reports);
            }
        }
    }

    fn begin(&mut self, byte: u8, reports: &mut Vec<Report>) {
        self.enter(match byte {
            ESCAPE => State::Escape,
            b'\r' => State::AfterReturn,
            0xc2..=0xf4 => State::Character,
            _ => State::Ground,
        });
        reports.push(key(match byte {
            b'\r' | b'\n' => Key::Enter,
            b'\t' => Key::Tab,
            0x08 | 0x7f => Key::Backspace,
            0x01..=0x1a => Key::Ctrl((b'a' + byte - 1).into()),
            0x20..=0x7e => Key::Char(byte.into()),
            0xc2..=0xf4 => return self.held.push(byte),
            _ => return,
        }));
    }

    fn paste(&mut self, matched: usize, byte: u8, reports: &mut Vec<Report>) {
        if byte != PASTE_END[matched] {
            self.hold(&PASTE_END[..matched], LONGEST_PASTE);
            self.state = State::Paste(usize::from(byte == ESCAPE));
            if byte != ESCAPE {
                // Terminals send a paste's line ends as carriage returns.
                self.hold(&[if byte == b'\r' { b'\n' } else { byte }], LONGEST_PASTE);
            }
        } else if matched + 1 < PASTE_END.len() {
            self.state = State::Paste(matched + 1);
        } else {
            reports.push(Report::Input(Input::Paste(String::from_utf8_lossy(&self.held).into_owned())));
            self.enter(State::Ground);
        }
    }
}
