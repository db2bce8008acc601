//! The problems of one run: in order, each once, and none that merely follows from another.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::Path;

use super::source::Span;
use super::{Problem, Severity, counted, printable};

/// How many errors of one file are kept, and how many warnings. The rest are only counted.
const MOST_IN_A_FILE: usize = 100;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Problems {
    files: BTreeMap<String, InFile>,
    /// Words in text that was reported and then passed over. They may define what seems to be missing.
    unread: BTreeSet<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct InFile {
    kept: BTreeMap<(Option<usize>, String), Problem>,
    /// By severity, kept or not.
    counts: [usize; 2],
    /// It could not be read to its end.
    torn: bool,
}

impl Problems {
    pub fn push(&mut self, problem: Problem) {
        let file = self.files.entry(problem.file.clone()).or_default();
        let key = (problem.offset(), problem.message.clone());
        // What is only a warning in game data can be an error in a scenario that uses the data.
        let is_warning = |kept: &Problem| kept.severity == Severity::Warning;
        if problem.severity == Severity::Error && file.kept.get(&key).is_some_and(is_warning) {
            file.kept.remove(&key);
            file.counts[Severity::Warning as usize] -= 1;
        }
        if !file.kept.contains_key(&key) {
            let count = &mut file.counts[problem.severity as usize];
            *count += 1;
            if *count <= MOST_IN_A_FILE {
                file.kept.insert(key, problem);
            }
        }
    }

    /// Reports an error whose remedy is worked out only if it will be shown, as that takes a search.
    pub(super) fn push_with(&mut self, problem: Problem, advise: impl FnOnce(Problem) -> Problem) {
        let key = (problem.offset(), problem.message.clone());
        let no_room =
            |file: &InFile| file.counts[Severity::Error as usize] >= MOST_IN_A_FILE || file.kept.contains_key(&key);
        self.push(if self.files.get(&problem.file).is_some_and(no_room) { problem } else { advise(problem) });
    }

    /// Reports that there is no `noun` called `id`, unless unread text may define it.
    pub(super) fn unknown<'a>(&mut self, at: &Span, noun: &str, id: &str, known: impl Iterator<Item = &'a str>) {
        if !self.may_hide(id) {
            let problem = Problem::error(at, format!("there is no {noun} `{id}`"));
            self.push_with(problem, |problem| problem.suggest(id, known));
        }
    }

    /// Adds the problems of another run, which may have found some of the same.
    pub fn absorb(&mut self, other: &Self) {
        other.iter().for_each(|problem| self.push(problem.clone()));
        for (name, theirs) in &other.files {
            let ours = self.files.entry(name.clone()).or_default();
            // Those that were kept have been counted above.
            for severity in [0, 1].into_iter().filter(|&severity| theirs.counts[severity] > MOST_IN_A_FILE) {
                ours.counts[severity] = ours.counts[severity].max(theirs.counts[severity]);
            }
            ours.torn |= theirs.torn;
        }
        self.unread.extend(other.unread.iter().cloned());
    }

    /// Notes text that has been passed over.
    pub(super) fn pass_over(&mut self, text: &str) {
        let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        self.unread.extend(words.filter(|word| (1..=64).contains(&word.len())).map(str::to_ascii_lowercase));
    }

    pub(super) fn may_hide(&self, word: &str) -> bool {
        self.unread.contains(word)
    }

    /// Notes that the rest of a file has been passed over.
    pub(super) fn tear(&mut self, rest: &Span) {
        self.files.entry(rest.source.name.clone()).or_default().torn = true;
        self.pass_over(rest.text());
    }

    pub(super) fn is_torn(&self, at: &Span) -> bool {
        self.files.get(&at.source.name).is_some_and(|file| file.torn)
    }

    /// By file, then by line.
    pub fn iter(&self) -> impl Iterator<Item = &Problem> {
        self.files.values().flat_map(|file| file.kept.values())
    }

    /// How many were found, including those too many to keep.
    pub fn count(&self, severity: Severity) -> usize {
        self.files.values().map(|file| file.counts[severity as usize]).sum()
    }

    /// How many were too many to keep.
    pub fn left_out(&self) -> usize {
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
    pub fn or_value<T>(self, value: Option<T>) -> Result<T, Self> {
        value.filter(|_| !self.has_errors()).ok_or(self)
    }
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        let mut problems = Self::default();
        problems.push(problem);
        problems
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let more = Some(self.left_out()).filter(|&more| more > 0).map(|more| format!("{more} more are not shown"));
        f.write_str(&self.iter().map(Problem::to_string).chain(more).collect::<Vec<_>>().join("\n\n"))
    }
}

impl std::error::Error for Problems {}
