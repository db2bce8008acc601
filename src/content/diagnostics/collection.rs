//! The problems of one run: in order, each once, and none that merely follows from another.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::Path;

use super::source::SourceSpan;
use crate::content::{Diagnostic, Severity, counted, printable};

/// How many errors of one file are kept, and how many warnings. The rest are only counted.
const MAX_PER_FILE: usize = 100;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Diagnostics {
    files: BTreeMap<String, FileDiagnostics>,
    /// Words in text that was reported and then passed over. They may define what seems to be missing.
    skipped_words: BTreeSet<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct FileDiagnostics {
    kept: BTreeMap<(Option<usize>, String), Diagnostic>,
    /// By severity, kept or not.
    counts: [usize; 2],
    /// It could not be read to its end.
    is_truncated: bool,
}

impl Diagnostics {
    pub fn push(&mut self, diagnostic: Diagnostic) {
        let file = self.files.entry(diagnostic.file.clone()).or_default();
        let key = (diagnostic.offset(), diagnostic.message.clone());
        // What is only a warning in game data can be an error in a scenario that uses the data.
        let is_warning = |kept: &Diagnostic| kept.severity == Severity::Warning;
        if diagnostic.severity == Severity::Error && file.kept.get(&key).is_some_and(is_warning) {
            file.kept.remove(&key);
            file.counts[Severity::Warning as usize] -= 1;
        }
        if !file.kept.contains_key(&key) {
            let count = &mut file.counts[diagnostic.severity as usize];
            *count += 1;
            if *count <= MAX_PER_FILE {
                file.kept.insert(key, diagnostic);
            }
        }
    }

    /// Reports an error whose remedy is worked out only if it will be shown, as that takes a search.
    pub(crate) fn push_with(&mut self, diagnostic: Diagnostic, advise: impl FnOnce(Diagnostic) -> Diagnostic) {
        let key = (diagnostic.offset(), diagnostic.message.clone());
        let no_room = |file: &FileDiagnostics| {
            file.counts[Severity::Error as usize] >= MAX_PER_FILE || file.kept.contains_key(&key)
        };
        self.push(if self.files.get(&diagnostic.file).is_some_and(no_room) { diagnostic } else { advise(diagnostic) });
    }

    /// Reports that there is no `noun` called `id`, unless unread text may define it.
    pub(crate) fn report_unknown<'a>(
        &mut self,
        at: &SourceSpan,
        noun: &str,
        id: &str,
        known: impl Iterator<Item = &'a str>,
    ) {
        if !self.was_skipped(id) {
            let diagnostic = Diagnostic::error(at, format!("there is no {noun} `{id}`"));
            self.push_with(diagnostic, |diagnostic| diagnostic.suggest(id, known));
        }
    }

    /// Adds the problems of another run, which may have found some of the same.
    pub fn merge(&mut self, other: &Self) {
        other.iter().for_each(|diagnostic| self.push(diagnostic.clone()));
        for (name, theirs) in &other.files {
            let ours = self.files.entry(name.clone()).or_default();
            // Those that were kept have been counted above.
            for severity in [0, 1].into_iter().filter(|&severity| theirs.counts[severity] > MAX_PER_FILE) {
                ours.counts[severity] = ours.counts[severity].max(theirs.counts[severity]);
            }
            ours.is_truncated |= theirs.is_truncated;
        }
        self.skipped_words.extend(other.skipped_words.iter().cloned());
    }

    /// Notes text that has been passed over.
    pub(crate) fn note_skipped(&mut self, text: &str) {
        let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        self.skipped_words.extend(words.filter(|word| (1..=64).contains(&word.len())).map(str::to_ascii_lowercase));
    }

    pub(crate) fn was_skipped(&self, word: &str) -> bool {
        self.skipped_words.contains(word)
    }

    /// Notes that the rest of a file has been passed over.
    pub(crate) fn note_truncated(&mut self, rest: &SourceSpan) {
        self.files.entry(rest.source.name.clone()).or_default().is_truncated = true;
        self.note_skipped(rest.text());
    }

    pub(crate) fn is_truncated(&self, at: &SourceSpan) -> bool {
        self.files.get(&at.source.name).is_some_and(|file| file.is_truncated)
    }

    /// By file, then by line.
    pub fn iter(&self) -> impl Iterator<Item = &Diagnostic> {
        self.files.values().flat_map(|file| file.kept.values())
    }

    /// How many were found, including those too many to keep.
    pub fn count(&self, severity: Severity) -> usize {
        self.files.values().map(|file| file.counts[severity as usize]).sum()
    }

    /// How many were too many to keep.
    pub fn omitted_count(&self) -> usize {
        self.count(Severity::Error) + self.count(Severity::Warning) - self.iter().count()
    }

    pub fn is_empty(&self) -> bool {
        self.iter().next().is_none()
    }

    pub fn has_errors(&self) -> bool {
        self.count(Severity::Error) > 0
    }

    /// The first few warnings without their excerpts, to show as a game begins. `None` if there are none.
    pub fn notice(&self) -> Option<String> {
        const SHOWN: usize = 3;
        let count = self.count(Severity::Warning);
        if count == 0 {
            return None;
        }
        let mut paragraphs = vec![format!("This game's files have {}.", counted(count, "warning"))];
        for warning in self.iter().take(SHOWN) {
            let file = Path::new(&warning.file).file_name().unwrap_or_default().to_string_lossy();
            let line = warning.line().map(|line| format!(":{line}")).unwrap_or_default();
            paragraphs.push(printable(&format!("{file}{line}: {}", warning.message)));
        }
        paragraphs.push("`salient check` lists them all, each with its remedy.".into());
        Some(paragraphs.join("\n\n"))
    }

    /// `value`, unless it is missing or was built in spite of errors.
    pub fn into_result<T>(self, value: Option<T>) -> Result<T, Self> {
        value.filter(|_| !self.has_errors()).ok_or(self)
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Self {
        let mut diagnostics = Self::default();
        diagnostics.push(diagnostic);
        diagnostics
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let more = Some(self.omitted_count()).filter(|&more| more > 0).map(|more| format!("{more} more are not shown"));
        f.write_str(&self.iter().map(Diagnostic::to_string).chain(more).collect::<Vec<_>>().join("\n\n"))
    }
}

impl std::error::Error for Diagnostics {}
