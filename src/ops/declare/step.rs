//! One use of an op, with the values given to it.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use super::{Emitter, Field, Names, OpInfo, Param, ParamKind, TextFile, Value};
use crate::error::{Result, ensure, error, suggest};
use crate::ir::{Code, Graph, ImageId};
use crate::ops::region::confine;
use crate::pixels::Rect;

/// An op in a pipeline. Every typed op converts into one. It displays as pipeline text.
///
/// Values are checked when the pipeline is planned.
///
/// ```
/// # use texelflow::*;
/// let step = Step::from(ops::Blur::default()).set("sigma", 2.0).id("soft");
/// let mut pipeline = Pipeline::new().then(step);
/// pipeline.set("soft.sigma", 3.0)?;
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Step {
    op: &'static OpInfo,
    /// Only those that differ from the op's defaults.
    values: BTreeMap<String, Value>,
    pub(super) file: Option<Arc<TextFile>>,
    /// Where it stands in pipeline text, for mistakes that show only when it is planned.
    pub(crate) place: Option<Arc<str>>,
}

impl Step {
    pub(crate) fn new(op: &'static OpInfo) -> Self {
        let text = op.params().iter().find(|param| param.kind == ParamKind::Text);
        let file = text.and_then(|it| Some(TextFile::given(&it.name, it.default()?.text()?)));
        Self { op, values: BTreeMap::new(), file: file.map(Arc::new), place: None }
    }

    pub(crate) fn place(&self) -> &str {
        self.place.as_deref().unwrap_or("pipeline")
    }

    /// The op.
    pub fn op(&self) -> &'static OpInfo {
        self.op
    }

    /// All that the step takes: the op's parameters, a shader's uniforms, `region` and `id`.
    pub fn params(&self) -> Result<Vec<Param>> {
        let (paths, others): (Vec<_>, Vec<_>) =
            self.op.params().iter().cloned().partition(|it| self.is_never_shadowed(it));
        let id =
            Param::of_kind(ParamKind::Name).named("id", "Names the step, to set its values by.");
        let region = <Vec<Rect>>::param().named("region", "Changes only these rectangles.");
        // Of two with one name the earlier stands, so that a new parameter breaks no stored text.
        let mut from_file = self.file_params()?;
        from_file.retain(|param| param.name != id.name);
        let common = self.op.keeps_size.then_some(region).into_iter().chain([id]);
        let mut params: Vec<Param> = Vec::new();
        for param in paths.into_iter().chain(from_file).chain(others).chain(common) {
            if params.iter().all(|earlier| earlier.name != param.name) {
                params.push(param);
            }
        }
        Ok(params)
    }

    /// The value given to a parameter, unless it is left at its default.
    pub fn value(&self, name: &str) -> Option<&Value> {
        self.values.get(name)
    }

    /// Gives a value to any parameter by its name, such as a shader's uniform.
    #[must_use]
    pub fn set(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.store(name, value.into());
        self
    }

    /// Names the step, so that [`Plan::set`](crate::Plan::set) can tell it from others.
    #[must_use]
    pub fn id(self, id: &str) -> Self {
        self.set("id", id)
    }

    /// Checks a value, and then stores it.
    pub(crate) fn assign(&mut self, name: &str, value: &Value) -> Result<()> {
        let params = self.params()?;
        let Some(param) = params.iter().find(|param| param.name == name) else {
            let hint = suggest(name, params.iter().map(Param::name));
            return Err(error!(Pipeline, "{} has no parameter `{name}`{hint}", self.op.name));
        };
        self.store(name, param.check(value).map_err(|mistake| mistake.within(self.op.name))?);
        Ok(())
    }

    /// The same with every value checked, and every required one present.
    pub(crate) fn checked(&self) -> Result<Self> {
        let op = self.op.name;
        let sources: Vec<_> = self.op.params().iter().filter(|param| param.is_source()).collect();
        let names = || sources.iter().map(|it| it.name()).collect::<Vec<_>>().join("` or `");
        ensure!(sources.is_empty() || self.file.is_some(), Pipeline, "{op} needs `{}`", names());
        let given = sources.iter().filter(|param| self.own_value(&param.name).is_some());
        ensure!(given.count() <= 1, Pipeline, "{op} takes `{}`, not both", names());
        for param in self.op.params().iter().filter(|it| it.required && !it.is_source()) {
            ensure!(self.value(&param.name).is_some(), Pipeline, "{op} needs `{}`", param.name);
        }
        let mut checked = self.clone();
        self.values.iter().try_for_each(|(name, value)| checked.assign(name, value))?;
        Ok(checked)
    }

    pub(crate) fn store(&mut self, name: &str, value: Value) {
        let declared = self.op.params().iter().find(|param| param.name == name);
        let source = declared.filter(|param| self.is_never_shadowed(param));
        if let Some(source) = source.filter(|_| self.value(name) != Some(&value)) {
            self.file = Some(Arc::new(match source.kind {
                ParamKind::Text => TextFile::given(name, &value.spelling()),
                _ => TextFile::new(&*value.spelling()),
            }));
        }
        if declared.is_some_and(|param| param.default.as_ref() == Some(&value)) {
            self.values.remove(name);
        } else {
            self.values.insert(name.to_owned(), value);
        }
    }

    pub(crate) fn files(&self) -> Vec<PathBuf> {
        let Some(file) = self.file.as_deref() else { return Vec::new() };
        file.path().map(PathBuf::from).into_iter().chain((self.op.companions)(file)).collect()
    }

    /// Whether `param` gives this step its file: a path does, and text does where there is no path.
    fn is_never_shadowed(&self, param: &Param) -> bool {
        let has_path = self.file.as_deref().and_then(TextFile::path).is_some();
        param.kind == ParamKind::Path || param.kind == ParamKind::Text && !has_path
    }

    fn file_params(&self) -> Result<Vec<Param>> {
        self.file.as_deref().map_or(Ok(Vec::new()), self.op.file_params)
    }

    /// The value of one of the op's own parameters, unless its file has taken over the name.
    fn own_value(&self, name: &str) -> Option<&Value> {
        let value = self.value(name)?;
        let stands = |param: &Param| param.name == name && self.is_never_shadowed(param);
        let is_shadowed = !self.op.params().iter().any(stands)
            && self.file_params().is_ok_and(|params| params.iter().any(|it| it.name == name));
        (!is_shadowed).then_some(value)
    }

    pub(crate) fn field<T: Field>(&self, name: &str) -> Option<T> {
        self.own_value(name).map(T::from_value)
    }

    /// Records the work of a step that has been [`checked`](Self::checked).
    pub(crate) fn emit(
        &self,
        graph: &mut Graph,
        names: &Names,
        input: &[ImageId],
    ) -> Result<Vec<ImageId>> {
        graph.label = self.op.name;
        let desc = graph.desc_of_all(input);
        self.op.data.check(desc.layout())?;
        let emitter = &mut Emitter { graph, names, input: desc, group: 0, step: self };
        let result = (self.op.emit)(self, emitter, input)?;
        if let Some(rects) = self.field::<Vec<Rect>>("region").filter(|_| self.op.keeps_size) {
            let confine = |(&before, after)| confine(graph, before, after, &rects);
            return input.iter().zip(result).map(confine).collect();
        }
        // A size in pixels may be the input's by chance, and the planner must not count on that.
        let sets_size = ["width", "height", "region"].iter().any(|name| self.value(name).is_some());
        if !self.op.keeps_size && sets_size && graph.desc(result[0]).size() == desc.size() {
            let marked = |image| graph.point(image, Code::default().positioned());
            return Ok(result.into_iter().map(marked).collect());
        }
        Ok(result)
    }
}

impl PartialEq for Step {
    fn eq(&self, other: &Self) -> bool {
        (self.op.name, &self.values) == (other.op.name, &other.values)
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = |name: &str| self.op.params().iter().position(|param| param.name == name);
        let mut values: Vec<_> = self.values.iter().collect();
        values.sort_by_key(|(name, _)| (place(name).unwrap_or(usize::MAX), *name == "id"));
        f.write_str(self.op.name)?;
        values.iter().try_for_each(|(name, value)| write!(f, " {name}={value}"))
    }
}
