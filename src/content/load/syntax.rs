//! Parses TOML, and explains its syntax errors in terms of the mistakes that usually cause them.
//!
//! After an error within a line, only that line is skipped. After a bad heading, or an unclosed bracket or quote, the
//! rest of the file is skipped, since it cannot be read reliably.

use std::ops::Range;
use std::sync::Arc;

use toml::de::DeTable;
use toml_parser::lexer::TokenKind;

use super::tree::{TomlNode, TomlValue};
use crate::content::diagnostics::source::{FileText, SourceSpan};
use crate::content::{Diagnostic, Diagnostics, SourceFile};
use crate::sort::StableSort;

/// Parsing takes about a hundred bytes of memory for each token. The largest armies need far fewer tokens than this.
const MAX_TOKENS: usize = 4_000_000;
/// A larger file could hold millions of syntax errors, so only its first is looked for.
const MAX_BYTES_TO_RECOVER: usize = 1 << 20;
/// Limits on how often a file with errors is parsed again.
const MAX_REPARSES: usize = 10;
const MAX_ERRORS_TO_REPARSE: usize = 1000;

const CURLY_QUOTES: [char; 7] = ['“', '”', '„', '‘', '’', '«', '»'];
const USE_STRAIGHT_QUOTES: &str = "use straight quotes (\"), not the curly ones of a word processor";

pub fn parse(file_text: &FileText, diagnostics: &mut Diagnostics) -> TomlNode {
    let source = &file_text.source;
    let text = file_text.source.text.as_str();
    let give_up = |diagnostic, diagnostics: &mut Diagnostics| {
        diagnostics.push(diagnostic);
        diagnostics.note_truncated(&source.span(0..text.len().min(MAX_BYTES_TO_RECOVER)));
        TomlNode::root(source)
    };
    match file_text.error.clone() {
        Some(fault) if text.is_empty() => return give_up(fault, diagnostics),
        Some(fault) => diagnostics.push(fault),
        None => {}
    }
    if text.len() > MAX_TOKENS && toml_parser::Source::new(text).lex().nth(MAX_TOKENS).is_some() {
        let diagnostic = Diagnostic::in_file(&source.name, "a data file may hold at most 4 million words and signs");
        return give_up(diagnostic.remedy("split it into several files"), diagnostics);
    }
    match DeTable::parse(text) {
        Ok(table) => TomlNode::from_document(table.into_inner(), source),
        Err(first) if text.len() > MAX_BYTES_TO_RECOVER => {
            give_up(find_unbalanced(source).unwrap_or_else(|| explain(&first, source)), diagnostics)
        }
        Err(_) => recover(source, diagnostics),
    }
}

/// Parses a settings or theme file, stopping at the first syntax error.
pub fn parse_strictly(source: &Arc<SourceFile>) -> Result<TomlNode, Diagnostic> {
    let error = match DeTable::parse(&source.text) {
        Ok(table) => return Ok(TomlNode::from_document(table.into_inner(), source)),
        Err(error) => error,
    };
    let mut diagnostics = Diagnostics::default();
    parse(&source.clone().into(), &mut diagnostics);
    Err(diagnostics.iter().next().cloned().unwrap_or_else(|| explain(&error, source)))
}

fn line_around(text: &str, offset: usize) -> Range<usize> {
    let offset = text.floor_char_boundary(offset);
    let from = text[..offset].rfind('\n').map_or(0, |end| end + 1);
    let to = text[offset..].find('\n').map_or(text.len(), |length| offset + length);
    from..to
}

fn error_offset(error: &toml::de::Error) -> usize {
    error.span().map_or(0, |span| span.start)
}

/// Parses a file that has errors. Returns its tree, its errors in order, and the error at which parsing stopped, if
/// any.
///
/// The parser stops at a line that has no key and value. That line is overwritten with a valid one, and the file is
/// parsed again.
fn parse_past_errors(source: &Arc<SourceFile>) -> (TomlNode, Vec<toml::de::Error>, Option<toml::de::Error>) {
    let mut text = source.text.clone();
    let mut errors = Vec::new();
    let mut rounds = 0;
    let mut repaired_to = 0;
    loop {
        let (table, found) = DeTable::parse_recoverable(&text);
        let root = TomlNode::from_document(table.into_inner(), source);
        let unparsed_from = line_around(&text, root.last_offset()).start.max(repaired_to);
        errors.extend(found.iter().filter(|error| error_offset(error) >= repaired_to).cloned());
        let stop = found.into_iter().filter(|error| error_offset(error) >= unparsed_from).min_by_key(error_offset);
        rounds += 1;
        let may_retry = rounds <= MAX_REPARSES && errors.len() <= MAX_ERRORS_TO_REPARSE;
        match stop {
            Some(stop) if may_retry => {
                let line = line_around(&text, error_offset(&stop));
                let replacement = valid_line_for(&text[line.clone()]);
                repaired_to = line.end + 1;
                text.replace_range(line, &replacement);
            }
            _ => {
                errors.stable_sort_by_key(error_offset);
                return (root, errors, stop);
            }
        }
    }
}

/// A valid line of the same length as `line`, so that no offset changes. It keeps the key if there is room.
fn valid_line_for(line: &str) -> String {
    let written = line.trim_start();
    let key = written.split_once('=').map_or(written.into(), |(key, _)| key.trim().replace(' ', "_"));
    let key = key.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next().unwrap_or_default();
    let mut valid = if !key.is_empty() && key.len() + 2 <= line.len() { format!("{key}=0") } else { String::new() };
    valid += &" ".repeat(line.len() - valid.len());
    valid
}

/// Reports the syntax errors of a file, and returns the parts of its tree that can be trusted.
fn recover(source: &Arc<SourceFile>, diagnostics: &mut Diagnostics) -> TomlNode {
    let text = source.text.as_str();
    let (mut root, errors, stop) = parse_past_errors(source);
    let mut fatal = find_unbalanced(source)
        .into_iter()
        .chain(stop.map(|error| explain(&error, source)))
        .min_by_key(Diagnostic::offset);
    let start_of_skipped = |fatal: &Option<Diagnostic>| match fatal.as_ref().and_then(Diagnostic::offset) {
        Some(offset) => line_around(text, offset).start,
        None => usize::MAX,
    };
    let trusted = start_of_skipped(&fatal);
    let mut bad_lines: Vec<Range<usize>> = Vec::new();
    let mut last_reported = None;
    for error in errors.iter().take_while(|error| error_offset(error) < trusted) {
        if bad_lines.last().is_some_and(|line| error_offset(error) <= line.end) {
            continue;
        }
        let line = line_around(text, error_offset(error));
        let written = &text[line.clone()];
        let follows =
            bad_lines.last().filter(|previous| previous.end + 1 == line.start).map(|line| &text[line.clone()]);
        let outside_list = error.message().starts_with("invalid key-value pair");
        let opens_more = written.trim_end().ends_with(['[', '{']) || written.matches("\"\"\"").count() == 1;
        if written.trim_start().starts_with('[') || opens_more || outside_list || error.span().is_none() {
            // Items outside a list are caused by the error in the line before, which should have opened the list.
            fatal = match last_reported {
                Some(previous) if outside_list && follows.is_some() => Some(previous),
                _ => Some(explain(error, source)),
            };
            break;
        }
        // Consecutive lines of unquoted text or map are one error, as are lines that all end in the wrong separator.
        let repeats = follows.is_some_and(|previous| {
            let no_comma =
                error.message().starts_with("missing comma") && previous.trim_end().ends_with([';', ':', '.']);
            no_comma || !written.contains('=')
        });
        if !repeats {
            let diagnostic = explain(error, source);
            diagnostics.push(diagnostic.clone());
            last_reported = Some(diagnostic);
        }
        diagnostics.note_skipped(written);
        bad_lines.push(line);
    }

    let end = start_of_skipped(&fatal);
    prune(&mut root, &bad_lines, end);
    if let Some(diagnostic) = fatal {
        diagnostics.push(diagnostic);
        diagnostics.note_truncated(&source.span(end..text.len()));
    }
    root
}

/// Marks as invalid the values in `node` that touch a line with an error, and drops those from offset `end` on.
fn prune(node: &mut TomlNode, bad_lines: &[Range<usize>], end: usize) {
    let keep = |child: &mut TomlNode| {
        let bytes = child.key.bytes.start..child.span.bytes.end;
        let line = bad_lines.get(bad_lines.partition_point(|line| line.end < bytes.start));
        let holds_others = matches!(child.value, TomlValue::Table(_) | TomlValue::List(_));
        let is_affected = if holds_others {
            line.is_some_and(|line| line.start <= bytes.start && bytes.end <= line.end)
        } else {
            line.is_some_and(|line| line.start <= bytes.end) || bytes.end > end
        };
        if is_affected {
            child.value = TomlValue::Invalid;
        }
        prune(child, bad_lines, end);
        bytes.start < end
    };
    match &mut node.value {
        TomlValue::Table(table) => table.retain(|_, child| keep(child)),
        TomlValue::List(items) => items.retain_mut(keep),
        _ => {}
    }
}

/// Finds the first unmatched bracket or quote. The parser would report it only further on, in the wrong place.
fn find_unbalanced(source: &Arc<SourceFile>) -> Option<Diagnostic> {
    let text = source.text.as_str();
    let unclosed = |span: &SourceSpan, opener: &str, closer: &str| {
        let span = source.span(span.bytes.start..span.bytes.start + opener.len());
        let remedy = match opener {
            "\"" | "'" if span.line_text().1.contains(CURLY_QUOTES) => USE_STRAIGHT_QUOTES.to_owned(),
            "\"" | "'" => format!("add the closing {closer}; text of several lines goes between \"\"\" and \"\"\""),
            _ => format!("add the closing {closer}"),
        };
        Some(Diagnostic::error(&span, format!("this {opener} is not closed")).remedy(remedy))
    };
    let bracket = |span: &SourceSpan| unclosed(span, span.text(), if span.text() == "[" { "]" } else { "}" });
    let mut open: Vec<SourceSpan> = Vec::new();
    for token in toml_parser::Source::new(text).lex() {
        let span = source.span(token.span().start()..token.span().end());
        let written = span.text();
        match token.kind() {
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => open.push(span),
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => match open.pop() {
                Some(opener) if (opener.text() == "[") == (written == "]") => {}
                Some(opener) if written == "]" => return bracket(&opener),
                Some(opener) if !text[opener.bytes.start..span.bytes.start].contains('\n') => return bracket(&opener),
                _ => {
                    let diagnostic = Diagnostic::error(&span, format!("this {written} closes nothing"));
                    return Some(diagnostic.remedy("remove it, or add the bracket that opens it"));
                }
            },
            TokenKind::BasicString | TokenKind::LiteralString
                if written.len() < 2 || !written.ends_with(&written[..1]) =>
            {
                return unclosed(&span, &written[..1], &written[..1]);
            }
            TokenKind::MlBasicString | TokenKind::MlLiteralString => {
                let (quotes, rest) = written.split_at(3);
                // A string that lacks its closing quotes runs on to the opening quotes of the next one.
                let runs_on = |body: &str| {
                    let Some((_, last_line)) = body.rsplit_once('\n') else { return false };
                    last_line.trim().ends_with(" =")
                };
                if rest.strip_suffix(quotes).is_none_or(runs_on) {
                    let before = text[..span.bytes.start].trim_end();
                    let Some(sign) = before.rfind('=').filter(|&sign| before[sign..].contains('\n')) else {
                        return unclosed(&span, quotes, quotes);
                    };
                    let message = format!("the text that ends on line {} lacks its opening {quotes}", span.line());
                    return Some(
                        Diagnostic::error(&source.span(sign..sign + 1), message).remedy("add them after the ="),
                    );
                }
            }
            _ => {}
        }
    }
    bracket(open.first()?)
}

fn explain(error: &toml::de::Error, source: &Arc<SourceFile>) -> Diagnostic {
    let span = source.span(error.span().unwrap_or_default());
    let (message, remedy) = diagnose(error.message(), &span);
    Diagnostic::error(&span, message).remedy(remedy)
}

/// Whether a character is invisible, or looks like an ASCII space or sign but is not one.
fn is_lookalike(c: char) -> bool {
    let is_invisible = matches!(c, '\u{200b}'..='\u{200f}' | '\u{feff}' | '\u{1a}');
    let is_unusual_space = c.is_whitespace() && !matches!(c, ' ' | '\t' | '\r');
    let is_full_width = matches!(c, '\u{ff01}'..='\u{ff5e}');
    is_invisible || is_unusual_space || is_full_width
}

/// Returns a message and a remedy for the parser's error `parser_message`. Common mistakes get a message of their own.
fn diagnose(parser_message: &str, span: &SourceSpan) -> (String, String) {
    let known = |message: &str, remedy: &str| (message.to_owned(), remedy.to_owned());
    let (before, after) = span.line_text();
    let whole_line = format!("{before}{after}");
    let line = whole_line.trim();
    let value = whole_line[before.rfind('=').map_or(0, |at| at + 1)..].trim_start();
    let word = value.split([',', '}', ']', '#']).next().unwrap_or_default().trim();
    let numbers: Vec<&str> = word.split(['.', '/', '-']).collect();
    let is_number = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let all_numbers = before.contains('=') && numbers.iter().all(|part| is_number(part));
    let key = line.split_once('=').map_or("", |(key, _)| key.trim());

    if key.contains(' ') && key.chars().all(|c| c.is_ascii_alphanumeric() || " _".contains(c)) {
        known("a key cannot hold a space", "join its words with _")
    } else if parser_message.starts_with("duplicate key") || parser_message.starts_with("cannot extend") {
        (format!("`{}` is given twice", span.text()), "keep one, or put what they hold together".into())
    } else if line.starts_with("```") {
        known("this is the fence of a Markdown example, not TOML", "remove the line")
    } else if parser_message.contains("recurs") {
        known("brackets or dotted keys are nested too deeply", "no key needs more than a few levels")
    } else if line.starts_with("//") || line.starts_with(';') || line.contains(" //") {
        known("this is not how a comment is written", "begin a comment with #")
    } else if value.starts_with(CURLY_QUOTES) || span.text().contains(CURLY_QUOTES) {
        known("curly quotes do not mark text", USE_STRAIGHT_QUOTES)
    } else if let Some(c) = span.text().chars().chain(after.chars().take(1)).find(|&c| is_lookalike(c)) {
        let message = format!("the character U+{:04X} looks like a plain space or sign, but is not", u32::from(c));
        (message, "delete it, and type it again on a plain keyboard".into())
    } else if parser_message.contains("escaped value") || parser_message.contains("unicode value") {
        known("a backslash in double quotes starts an escape", "write two backslashes, or use single quotes")
    } else if parser_message.starts_with("invalid key-value pair") && line.starts_with('{') {
        known("this item is outside any list", "move it between the [ and ] of its list")
    } else if parser_message.starts_with("missing comma") {
        known("a comma is missing before this", "put a comma after each item but the last")
    } else if line.starts_with('[') {
        (
            format!("this heading is faulty: {parser_message}"),
            "write it as [table] or [table.id], with no spaces in an id".into(),
        )
    } else if !line.contains('=') && !line.ends_with(',') {
        known("this line has no `=`", "write key = value; a comment begins with #, and long text goes between \"\"\"")
    } else if all_numbers && numbers.len() == 3 {
        (format!("`{word}` is not a date or a cost"), "write a date as 1940-05-13, and a cost in quotes".into())
    } else if all_numbers && numbers.len() == 2 && word.contains('-') {
        (format!("`{word}` needs quotes"), "write a month as \"1940-05\"".into())
    } else if all_numbers
        && value[word.len()..].trim_start_matches([',', ' ']).starts_with(|c: char| c.is_ascii_digit())
    {
        known("a comma cannot stand in a number", "put a hex in quotes, as \"7,3\", and write 1000, not 1,000")
    } else if parser_message.contains("leading zero") {
        known("a number cannot begin with 0", "leave out the zero, or put it in quotes if it is text")
    } else if word.strip_suffix('%').is_some_and(|number| is_number(number.trim())) {
        known("a number cannot hold a % sign", "write the number alone")
    } else if ["true", "false", "yes", "no"].contains(&word.to_lowercase().as_str()) {
        (format!("`{word}` is not a value"), "write true or false, in small letters".into())
    } else if word.is_empty() && before.trim_end().ends_with('=') {
        known("the value is missing", "write it on the same line as its key")
    } else if before.contains('=')
        && !value.starts_with(['"', '\'', '{'])
        && !parser_message.starts_with("extra")
        && !all_numbers
    {
        let word = word.trim_matches(['[', '"', '\'', ' ']);
        (format!("`{word}` is not in quotes"), format!("text and ids go between double quotes: \"{word}\""))
    } else {
        known(
            parser_message,
            "write key = value, one to a line or with commas between them in { }, and text in \"quotes\"",
        )
    }
}
