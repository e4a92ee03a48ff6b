//! The graph of ops, and its text form.

mod lower;
mod parse;
mod print;
mod words;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use crate::error::{Error, Result, ensure, error, suggest};
use crate::ops::declare::{Step, Value, is_name, read_text};

/// The name of a pipeline's main input.
pub(crate) const INPUT: &str = "in";
const MOST_STEPS: usize = 1000;
/// Only aliases, which have no op, can make statements outnumber steps.
const MOST_STATEMENTS: usize = 10_000;

/// Ops in order, with named results that later ops can use. It displays as pipeline text,
/// which parses back to the same pipeline.
///
/// ```
/// use texelflow::Pipeline;
/// use texelflow::ops::{Blur, Invert, Sobel};
///
/// let edges = Pipeline::new().then(Blur::new(1.4)).then(Sobel::default()).then(Invert);
/// assert_eq!(edges, "blur 1.4 | sobel | invert".parse()?);
/// # Ok::<(), texelflow::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Pipeline {
    /// Never empty. The last one is the output.
    statements: Vec<Statement>,
}

#[derive(Clone, Debug, PartialEq)]
struct Statement {
    name: Option<String>,
    source: String,
    steps: Vec<Step>,
}

impl Statement {
    fn from(source: &str) -> Self {
        Self { name: None, source: source.to_owned(), steps: Vec::new() }
    }
}

impl Pipeline {
    /// The pipeline that changes nothing.
    pub fn new() -> Self {
        Self { statements: vec![Statement::from(INPUT)] }
    }

    /// Parses pipeline text. `inputs` are the names, besides `in`, that a statement may start from.
    pub fn parse(text: &str, inputs: &[&str]) -> Result<Self> {
        parse::parse(text, "pipeline", Path::new(""), inputs)
    }

    /// Reads a pipeline file. Paths in it are relative to it.
    pub fn open(path: impl AsRef<Path>, inputs: &[&str]) -> Result<Self> {
        let path = path.as_ref();
        let folder = path.parent().unwrap_or(path);
        parse::parse(&read_text(path)?, &path.display().to_string(), folder, inputs)
    }

    /// Applies an op to the result so far.
    #[must_use]
    pub fn then(mut self, op: impl Into<Step>) -> Self {
        self.open_statement().steps.push(op.into());
        self
    }

    /// Names the result so far.
    #[must_use]
    pub fn named(mut self, name: &str) -> Self {
        self.open_statement().name = Some(name.to_owned());
        self
    }

    /// Goes on from an input or a named result instead of the result so far.
    #[must_use]
    pub fn start_from(mut self, name: &str) -> Self {
        self.statements.retain(|it| it.name.is_some() || !it.steps.is_empty());
        self.statements.push(Statement::from(name));
        self
    }

    /// Every step, in order.
    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        self.statements.iter().flat_map(|statement| &statement.steps)
    }

    /// The step whose result is the output, unless that is an input as it came.
    #[doc(hidden)]
    pub fn last_step(&self) -> Option<&Step> {
        self.steps_behind(None).first().copied()
    }

    /// The steps that the output, or a named result, has come through, last first.
    pub(crate) fn steps_behind<'a>(&'a self, mut name: Option<&'a str>) -> Vec<&'a Step> {
        let mut steps = Vec::new();
        for statement in self.statements.iter().rev() {
            if name.is_none() || name == statement.name.as_deref() {
                steps.extend(statement.steps.iter().rev());
                name = Some(&statement.source);
            }
        }
        steps
    }

    /// The pipeline whose output is the result of the step at this index of
    /// [`steps`](Self::steps). Beyond the last step, it is the whole.
    #[must_use]
    pub fn through(&self, index: usize) -> Self {
        let mut cut = self.clone();
        let mut before = 0;
        for (place, statement) in self.statements.iter().enumerate() {
            if index < before + statement.steps.len() {
                cut.statements.truncate(place + 1);
                cut.statements[place].steps.truncate(index - before + 1);
                break;
            }
            before += statement.steps.len();
        }
        cut
    }

    /// The files that its steps read, such as shaders and what they import. Each is read once:
    /// to take up an edit, parse the pipeline again.
    pub fn files(&self) -> Vec<PathBuf> {
        self.steps().flat_map(Step::files).collect()
    }

    /// Changes a value, such as `"blur.sigma"`. A step goes by its `id`, by its op's name where
    /// that is unique, or by its index in [`steps`](Self::steps), as in `"0.sigma"`.
    pub fn set(&mut self, parameter: &str, value: impl Into<Value>) -> Result<()> {
        let malformed = || error!(Pipeline, "`{parameter}` is not of the form step.parameter");
        let (step, parameter) = parameter.split_once('.').ok_or_else(malformed)?;
        let index = self.find(step)?;
        let mut steps = self.statements.iter_mut().flat_map(|statement| &mut statement.steps);
        let step = steps.nth(index).ok_or_else(malformed)?;
        let mut changed = step.clone();
        changed.assign(parameter, &value.into())?;
        // Another file may not have the uniforms that the step has values for.
        *step = changed.checked()?;
        Ok(())
    }

    /// Fails unless each of `outputs` names a result, `in` or another of `inputs`, and only once.
    #[doc(hidden)]
    pub fn check_outputs<'a>(
        &'a self,
        inputs: impl IntoIterator<Item = &'a str>,
        outputs: impl IntoIterator<Item = &'a str>,
    ) -> Result<()> {
        let results = self.statements.iter().filter_map(|statement| statement.name.as_deref());
        let known: BTreeSet<&str> = results.chain(inputs).chain([INPUT]).collect();
        let mut taken = BTreeSet::new();
        for name in outputs {
            ensure!(
                known.contains(name),
                Pipeline,
                "no result is named `{}`, so it cannot be an output{}",
                name.escape_debug(),
                suggest(name, known)
            );
            ensure!(taken.insert(name), Argument, "two outputs are named `{name}`");
        }
        Ok(())
    }

    /// Its steps as a JSON array, for a user interface to be built from. Each has its `op`, the
    /// `name` that [`set`](Self::set) knows it by, and its `params`: those of
    /// [`OpInfo::to_json`](crate::OpInfo::to_json) and a shader's uniforms, each with its `value`.
    pub fn to_json(&self) -> Result<String> {
        let describe = |(index, step): (usize, &Step)| {
            let name = id_of(step).unwrap_or(step.op().name());
            let is_unique = self.find(name).is_ok_and(|found| found == index);
            step.json(&if is_unique { name.to_owned() } else { index.to_string() })
        };
        let steps = self.steps().enumerate().map(describe);
        Ok(steps.collect::<Result<serde_json::Value>>()?.to_string())
    }

    fn find(&self, wanted: &str) -> Result<usize> {
        if let Some(index) = self.steps().position(|step| id_of(step) == Some(wanted)) {
            return Ok(index);
        }
        if let Some(index) = wanted.parse().ok().filter(|&index| index < self.steps().count()) {
            return Ok(index);
        }
        let of_op = self.steps().enumerate().filter(|(_, step)| step.op().name() == wanted);
        match of_op.map(|(index, _)| index).collect::<Vec<_>>()[..] {
            [index] => Ok(index),
            [] => {
                let names = self.steps().map(|step| id_of(step).unwrap_or(step.op().name()));
                Err(error!(Pipeline, "no step is called `{wanted}`{}", suggest(wanted, names)))
            }
            _ => Err(error!(Pipeline, "several steps are `{wanted}`; tell them apart with `id=`")),
        }
    }

    /// The same with every value checked.
    pub(crate) fn checked(&self) -> Result<Self> {
        check_count(self.steps().count())?;
        check_statement_count(self.statements.len())?;
        let mut checked = self.clone();
        for statement in &mut checked.statements {
            statement.name.as_deref().map_or(Ok(()), check_name)?;
            for step in &mut statement.steps {
                *step = step.checked()?;
            }
        }
        let ids: Vec<_> = checked.steps().filter_map(id_of).collect();
        for (index, id) in ids.iter().enumerate() {
            ensure!(!ids[..index].contains(id), Pipeline, "two steps have the id `{id}`");
        }
        Ok(checked)
    }

    /// The last statement, or if that is named, a new one that goes on from it.
    fn open_statement(&mut self) -> &mut Statement {
        let continuation = self.statements.last().and_then(|it| it.name.as_deref());
        self.statements.extend(continuation.map(Statement::from));
        self.statements.last_mut().expect("a pipeline has a statement")
    }
}

fn id_of(step: &Step) -> Option<&str> {
    step.value("id")?.text()
}

fn check_count(steps: usize) -> Result<()> {
    ensure!(steps <= MOST_STEPS, Pipeline, "a pipeline may have at most {MOST_STEPS} ops");
    Ok(())
}

fn check_statement_count(count: usize) -> Result<()> {
    let most = MOST_STATEMENTS;
    ensure!(count <= most, Pipeline, "a pipeline may have at most {most} statements");
    Ok(())
}

fn check_name(name: &str) -> Result<()> {
    ensure!(name != INPUT, Pipeline, "`{INPUT}` is the input, and cannot name a result");
    let rule = "use letters, digits, `_` and `-`, and start with a letter";
    ensure!(is_name(name), Pipeline, "`{}` cannot be a name: {rule}", name.escape_debug());
    Ok(())
}

impl Default for Pipeline {
    fn default() -> Self {
        Self::new()
    }
}

impl FromStr for Pipeline {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::parse(text, &[])
    }
}
