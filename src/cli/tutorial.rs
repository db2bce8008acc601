use serde::Serialize;

use super::table::table;
use super::{Common, Failure, show_screen};
use crate::app::App;
use crate::content::schema::Id;
use crate::term;

/// Take a lesson of the tutorial
#[derive(clap::Args)]
pub struct Args {
    /// A lesson's number, id or file; if left out, the first that you have not finished
    lesson: Option<String>,
}

#[derive(Serialize)]
struct Lesson {
    number: usize,
    id: Id,
    name: String,
    finished: bool,
}

pub fn run(args: Args, common: &Common) -> Result<(), Failure> {
    let premises = common.premises()?;
    let name = args.lesson.or_else(|| premises.lesson_due().map(Id::to_string)).ok_or("there are no lessons")?;
    let lesson = premises.library.lesson(&name)?;
    // Checked first, so that no save is left of a lesson that could never be taken.
    term::require()?;
    common.screen.preferences()?;
    show_screen(App::lesson(premises, lesson), common)
}

pub fn list(common: &Common) -> Result<(), Failure> {
    let premises = common.premises()?;
    let lessons = premises.library.lesson_summaries().zip(1..).map(|(summary, number)| Lesson {
        number,
        finished: premises.home.has_finished(summary.id.as_str()),
        id: summary.id,
        name: summary.name,
    });
    let row = |Lesson { number, id, name, finished }: &Lesson| {
        [number.to_string(), id.to_string(), name.clone(), if *finished { "yes" } else { "no" }.into()]
    };
    common.report(&lessons.collect::<Vec<_>>(), |all| table([">number", "id", "name", "finished"], all.iter().map(row)))
}
