//! `salient tutorial`, and the list of lessons.

use serde::Serialize;

use super::table::table;
use super::{CliError, GlobalOptions, show_screen};
use crate::app::App;
use crate::content::schema::Id;
use crate::term;

/// Take a lesson of the tutorial
#[derive(clap::Args)]
pub struct TutorialArgs {
    /// A lesson's number, id or file; if left out, the first that you have not finished
    lesson: Option<String>,
}

#[derive(Serialize)]
struct LessonRow {
    number: usize,
    id: Id,
    name: String,
    finished: bool,
}

pub fn run(args: TutorialArgs, options: &GlobalOptions) -> Result<(), CliError> {
    let profile = options.profile()?;
    let name = args.lesson.or_else(|| profile.next_lesson().map(Id::to_string)).ok_or("there are no lessons")?;
    let lesson = profile.library.lesson(&name)?;
    // These are checked first, so that a lesson that cannot be shown leaves no save behind.
    term::require()?;
    options.screen.preferences()?;
    show_screen(App::lesson(profile, lesson), options)
}

pub fn list(options: &GlobalOptions) -> Result<(), CliError> {
    let profile = options.profile()?;
    let lessons = profile.library.lesson_summaries().zip(1..).map(|(summary, number)| LessonRow {
        number,
        finished: profile.home.has_finished(summary.id.as_str()),
        id: summary.id,
        name: summary.name,
    });
    let row = |LessonRow { number, id, name, finished }: &LessonRow| {
        [number.to_string(), id.to_string(), name.clone(), if *finished { "yes" } else { "no" }.into()]
    };
    options
        .report(&lessons.collect::<Vec<_>>(), |all| table([">number", "id", "name", "finished"], all.iter().map(row)))
}
