//! The diagnostics of one load: sorted, without duplicates, and without those that only follow from another.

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
    /// The words in text that was skipped after an error. That text may define them, so they are not reported as
    /// missing.
    skipped_words: BTreeSet<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct FileDiagnostics {
    kept: BTreeMap<(Option<usize>, String), Diagnostic>,
    /// The number of diagnostics of each severity, including those that were not kept.
    counts: [usize; 2],
    /// Whether an error stopped the file from being read to its end.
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

    /// Like `push`, but `advise` adds the remedy only if the error will be shown, since finding a remedy can be slow.
    pub(crate) fn push_with(&mut self, diagnostic: Diagnostic, advise: impl FnOnce(Diagnostic) -> Diagnostic) {
        let key = (diagnostic.offset(), diagnostic.message.clone());
        let will_be_dropped = self
            .files
            .get(&diagnostic.file)
            .is_some_and(|file| file.counts[Severity::Error as usize] >= MAX_PER_FILE || file.kept.contains_key(&key));
        self.push(if will_be_dropped { diagnostic } else { advise(diagnostic) });
    }

    /// Reports that there is no `noun` called `id`, unless skipped text may define it.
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

    /// Adds the diagnostics of another load, leaving out duplicates.
    pub fn merge(&mut self, other: &Self) {
        for diagnostic in other.iter() {
            self.push(diagnostic.clone());
        }
        for (name, theirs) in &other.files {
            let ours = self.files.entry(name.clone()).or_default();
            // `push` counted those that `other` kept, so only its overflow is missing from the counts.
            for severity in [0, 1].into_iter().filter(|&severity| theirs.counts[severity] > MAX_PER_FILE) {
                ours.counts[severity] = ours.counts[severity].max(theirs.counts[severity]);
            }
            ours.is_truncated |= theirs.is_truncated;
        }
        self.skipped_words.extend(other.skipped_words.iter().cloned());
    }

    /// Records text that was skipped after an error.
    pub(crate) fn note_skipped(&mut self, text: &str) {
        let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        self.skipped_words.extend(words.filter(|word| (1..=64).contains(&word.len())).map(str::to_ascii_lowercase));
    }

    /// Whether `word` appears in text that was skipped after an error.
    pub(crate) fn was_skipped(&self, word: &str) -> bool {
        self.skipped_words.contains(word)
    }

    /// Records that the rest of a file was skipped.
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

    /// How many were found, including those that were not kept.
    pub fn count(&self, severity: Severity) -> usize {
        self.files.values().map(|file| file.counts[severity as usize]).sum()
    }

    /// How many were not kept because their file had too many.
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

    /// Returns `value` if it is present and there are no errors.
    pub fn into_result<T>(self, value: Option<T>) -> Result<T, Self> {
        match value {
            Some(value) if !self.has_errors() => Ok(value),
            _ => Err(self),
        }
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
        let mut paragraphs: Vec<String> = self.iter().map(Diagnostic::to_string).collect();
        let omitted = self.omitted_count();
        if omitted > 0 {
            paragraphs.push(format!("{omitted} more are not shown"));
        }
        f.write_str(&paragraphs.join("\n\n"))
    }
}

impl std::error::Error for Diagnostics {}
