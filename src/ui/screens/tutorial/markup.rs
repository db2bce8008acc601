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
/// The lines of a prompt. It has the least even if it is shorter, so that the map stands still.
pub const LINES: Range<usize> = 3..5;
/// Of the text on the smallest screen.
const NARROWEST: u16 = 78;

#[derive(Clone, Copy)]
enum MarkupToken {
    Key(Option<Key>),
    Mark,
}

pub struct LessonText {
    text: String,
    tokens: Vec<(Range<usize>, MarkupToken)>,
    /// What was in braces and means nothing. It is left as it was written.
    unknown_names: Vec<String>,
}

fn names() -> impl Iterator<Item = (&'static str, Action)> {
    bindings().map(|binding| (binding.action.into(), binding.action))
}

/// What would not be shown as a lesson's author meant it.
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
    let script = LessonText::new(text, &Keymap::default());
    let stranger = |word: &String| {
        let near = closest(word, names().map(|(name, _)| name).chain([MARK]));
        let remedy = near.map_or("use an action's name, as `salient settings` gives it".into(), |near| {
            format!("did you mean `{{{near}}}`?")
        });
        (format!("there is no action `{word}`, so its braces will be shown"), remedy)
    };
    let lines = script.lines(NARROWEST).len();
    let long = (!matches!(about, ScenarioPart::Closing) && lines > LINES.end).then(|| {
        let message = format!("this takes {lines} lines at 80 columns, and only {} are shown", LINES.end);
        (message, "shorten it, or make two steps of it".into())
    });
    script
        .unknown_names
        .iter()
        .map(stranger)
        .chain(long)
        .map(|(message, remedy)| ExtraWarning { about, message, remedy })
        .collect()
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
        let (row, end) = self.tokens_in(line).fold((Row::new(), line.start), |(row, end), (at, token)| {
            let row = row.text(&self.text[end..at.start]);
            let text = &self.text[at.clone()];
            match token {
                MarkupToken::Key(_) => (row.bold(text, theme::ACCENT), at.end),
                MarkupToken::Mark => (row.badge(text, theme::BLACK, theme::WHITE), at.end),
            }
        });
        row.text(&self.text[end..line.end])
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
