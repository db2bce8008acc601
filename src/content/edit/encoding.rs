//! How a file's text is stored, so that an edited file is written back in the same form.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use crate::content::diagnostics::source::FileText;

#[derive(Clone, Copy, Debug)]
pub struct FileEncoding {
    /// The encoding that the file's byte order mark names. A file without a mark is UTF-8.
    marked: Option<&'static Encoding>,
    /// Lines end in a carriage return alone. Other line ends stay in the text as they are.
    has_bare_returns: bool,
}

impl FileEncoding {
    /// Returns a file's text and the encoding that gives the same bytes again, or `None` if they are not valid text.
    pub fn decode(bytes: &[u8]) -> Option<(String, Self)> {
        let text = FileText::decode("", bytes).source.text.clone();
        let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
        let candidates = [false, true].map(|has_bare_returns| Self { marked, has_bare_returns });
        let encoding = candidates.into_iter().find(|encoding| encoding.encode(&text) == bytes)?;
        Some((text, encoding))
    }

    pub fn encode(self, text: &str) -> Vec<u8> {
        let mut text = if self.has_bare_returns { text.replace('\n', "\r") } else { text.to_owned() };
        if self.marked.is_some() {
            text.insert(0, '\u{feff}');
        }
        // `encoding_rs` reads UTF-16 but does not write it.
        if self.marked == Some(UTF_16LE) {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if self.marked == Some(UTF_16BE) {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else {
            text.into_bytes()
        }
    }
}
