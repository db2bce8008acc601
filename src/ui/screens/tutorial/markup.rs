//! A lesson's text as it is shown: with the player's own keys in it, and wrapped.

use std::ops::Range;

use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

use crate::content::schema::LessonDef;
use crate::content::{ExtraWarning, ScenarioPart, closest};
use crate::ui::kit::action::Action;
use crate::ui::kit::click_targets::ClickTarget;
use crate::ui::kit::keymap::bindings;
use crate::ui::kit::page::Row;
use crate::ui::kit::theme;
use crate::ui::{Canvas, Key, Keymap};

const MARK: &str = "mark";
/// The least and the most lines of a prompt. A shorter one is padded, so that the map does not jump.
pub const LINES: Range<usize> = 3..5;
/// The width of the text on the smallest screen.
const MIN_WIDTH: u16 = 78;

#[derive(Clone, Copy)]
enum MarkupToken {
    Key(Option<Key>),
    Mark,
}

pub struct LessonText {
    text: String,
    tokens: Vec<(Range<usize>, MarkupToken)>,
    /// Names in braces that mean nothing. They are shown as they were written.
    unknown_names: Vec<String>,
}

fn names() -> impl Iterator<Item = (&'static str, Action)> {
    bindings().map(|binding| (binding.action.into(), binding.action))
}

/// Finds what would not be shown as the lesson's author meant it.
pub fn check_markup(lesson: &LessonDef) -> Vec<ExtraWarning> {
    let mut remarks = check_text(&lesson.closing, ScenarioPart::Closing);
    for (index, step) in lesson.steps.iter().enumerate() {
        remarks.extend(check_text(&step.text, ScenarioPart::Step(index)));
        remarks.extend(
            step.cues.iter().enumerate().flat_map(|(at, cue)| check_text(&cue.text, ScenarioPart::Cue(index, at))),
        );
    }
    remarks
}

fn check_text(text: &str, about: ScenarioPart) -> Vec<ExtraWarning> {
    let text = LessonText::new(text, &Keymap::default());
    let mut remarks = Vec::new();
    for name in &text.unknown_names {
        let message = format!("there is no action `{name}`, so its braces will be shown");
        let remedy = match closest(name, names().map(|(known, _)| known).chain([MARK])) {
            Some(known) => format!("did you mean `{{{known}}}`?"),
            None => "use an action's name, as `salient settings` gives it".into(),
        };
        remarks.push(ExtraWarning { about, message, remedy });
    }
    let lines = text.lines(MIN_WIDTH).len();
    if lines > LINES.end && !matches!(about, ScenarioPart::Closing) {
        let message = format!("this takes {lines} lines at 80 columns, and only {} are shown", LINES.end);
        remarks.push(ExtraWarning { about, message, remedy: "shorten it, or make two steps of it".into() });
    }
    remarks
}

impl LessonText {
    pub fn new(mut source: &str, keymap: &Keymap) -> Self {
        let mut text = Self { text: String::new(), tokens: Vec::new(), unknown_names: Vec::new() };
        while let Some((before, rest)) = source.split_once('{')
            && let Some((name, after)) = rest.split_once('}')
        {
            text.text += before;
            text.push_placeholder(name, keymap);
            source = after;
        }
        text.text += source;
        text
    }

    /// Where each line lies in the text.
    pub fn lines(&self, width: u16) -> Vec<Range<usize>> {
        let mut end = 0;
        let place = |line: std::borrow::Cow<str>| {
            let start = end + self.text[end..].find(&*line).unwrap_or(0);
            end = start + line.len();
            start..end
        };
        textwrap::wrap(&self.text, usize::from(width)).into_iter().map(place).collect()
    }

    /// The parts of a line that are keys or pointers.
    fn tokens_in(&self, line: &Range<usize>) -> impl Iterator<Item = (Range<usize>, MarkupToken)> {
        let cut = |(at, token): &(Range<usize>, MarkupToken)| (at.start.max(line.start)..at.end.min(line.end), *token);
        self.tokens.iter().map(cut).filter(|(at, _)| !at.is_empty())
    }

    pub fn row(&self, line: &Range<usize>) -> Row {
        let mut row = Row::new();
        let mut written = line.start;
        for (range, token) in self.tokens_in(line) {
            row = row.text(&self.text[written..range.start]);
            written = range.end;
            row = match token {
                MarkupToken::Key(_) => row.bold(&self.text[range], theme::ACCENT),
                MarkupToken::Mark => row.badge(&self.text[range], theme::BLACK, theme::WHITE),
            };
        }
        row.text(&self.text[written..line.end])
    }

    /// Draws it so that a click on a key presses that key.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        for (room, line) in area.rows().zip(self.lines(area.width)) {
            canvas.row(room, &self.row(&line));
            for (at, token) in self.tokens_in(&line) {
                let x = self.text[line.start..at.start].width() as u16;
                let width = self.text[at].width() as u16;
                if let MarkupToken::Key(Some(key)) = token {
                    canvas.add_click_target(Rect { x: room.x + x, width, ..room }, ClickTarget::Key(key));
                }
            }
        }
    }

    /// Appends what a name in braces stands for.
    fn push_placeholder(&mut self, name: &str, keymap: &Keymap) {
        let is_named = |known: &str| known.eq_ignore_ascii_case(name.trim());
        if let Some((action_name, action)) = names().find(|(known, _)| is_named(known)) {
            let key = keymap.keys(action).first().copied();
            let text = key.map_or_else(|| format!("a key for `{action_name}` (F2 sets one)"), |key| key.to_string());
            self.push_token(&text, MarkupToken::Key(key));
        } else if is_named(MARK) {
            self.push_token("►◄", MarkupToken::Mark);
        } else {
            self.unknown_names.push(name.into());
            self.text += &format!("{{{name}}}");
        }
    }

    fn push_token(&mut self, text: &str, token: MarkupToken) {
        let start = self.text.len();
        self.text += text;
        self.tokens.push((start..self.text.len(), token));
    }
}
