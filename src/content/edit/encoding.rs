//! How a file's text is stored, so that it is written back the way that it came.

use crate::content::diagnostics::source::FileText;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum UnicodeEncoding {
    #[default]
    Utf8,
    Utf16Little,
    Utf16Big,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FileEncoding {
    encoding: UnicodeEncoding,
    byte_order_mark: bool,
    /// Lines end in a carriage return alone. Other line ends stay in the text as they are.
    bare_returns: bool,
}

impl FileEncoding {
    /// The text in a file's bytes, and the form that gives those bytes again. `None` if they are not sound text.
    pub(super) fn decode(bytes: &[u8]) -> Option<(String, Self)> {
        let text = FileText::decode("", bytes).source.text.clone();
        let mut forms = [UnicodeEncoding::Utf8, UnicodeEncoding::Utf16Little, UnicodeEncoding::Utf16Big]
            .into_iter()
            .flat_map(|encoding| {
                [(false, false), (true, false), (false, true), (true, true)]
                    .map(|(byte_order_mark, bare_returns)| Self { encoding, byte_order_mark, bare_returns })
            });
        forms.find(|form| form.encode(&text) == bytes).map(|form| (text, form))
    }

    pub(super) fn encode(self, text: &str) -> Vec<u8> {
        let text = format!("{}{text}", if self.byte_order_mark { "\u{feff}" } else { "" });
        let text = if self.bare_returns { text.replace('\n', "\r") } else { text };
        match self.encoding {
            UnicodeEncoding::Utf8 => text.into_bytes(),
            UnicodeEncoding::Utf16Little => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            UnicodeEncoding::Utf16Big => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}
