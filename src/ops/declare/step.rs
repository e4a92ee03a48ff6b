//! One use of an op, with the values given to it.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use super::{Emitter, Field, OpInfo, Param, ParamKind, TextFile, Value};
use crate::error::{Result, ensure, error, suggest};
use crate::ir::{Graph, ImageId};
use crate::ops::region::confine;
use crate::pixels::Rect;

/// An op in a pipeline. Every typed op converts into one. It displays as pipeline text.
///
/// Values are checked when the pipeline is planned.
#[derive(Clone, Debug)]
pub struct Step {
    op: &'static OpInfo,
    /// Only those that differ from the op's defaults.
    values: BTreeMap<String, Value>,
    pub(super) file: Option<Arc<TextFile>>,
}

impl Step {
    pub(crate) fn new(op: &'static OpInfo) -> Self {
        Self { op, values: BTreeMap::new(), file: None }
    }

    /// The op.
    pub fn op(&self) -> &'static OpInfo {
        self.op
    }

    /// All that the step takes: the op's parameters, a shader's uniforms, `region` and `id`.
    pub fn params(&self) -> Result<Vec<Param>> {
        let (paths, others): (Vec<_>, Vec<_>) =
            self.op.params().iter().cloned().partition(|it| it.kind == ParamKind::Path);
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
        for Param { name, .. } in self.op.params().iter().filter(|param| param.required) {
            ensure!(self.values.contains_key(&**name), Pipeline, "{} needs `{name}`", self.op.name);
        }
        let mut checked = self.clone();
        self.values.iter().try_for_each(|(name, value)| checked.assign(name, value))?;
        Ok(checked)
    }

    pub(crate) fn store(&mut self, name: &str, value: Value) {
        let declared = self.op.params().iter().find(|param| param.name == name);
        let is_path = declared.is_some_and(|param| param.kind == ParamKind::Path);
        if is_path && self.value(name) != Some(&value) {
            self.file = Some(Arc::new(TextFile::new(&*value.spelling())));
        }
        if declared.is_some_and(|param| param.default.as_ref() == Some(&value)) {
            self.values.remove(name);
        } else {
            self.values.insert(name.to_owned(), value);
        }
    }

    pub(crate) fn files(&self) -> Vec<PathBuf> {
        let with_companions =
            |file: &TextFile| [vec![file.path.clone()], (self.op.companions)(file)];
        self.file.as_deref().map(with_companions).unwrap_or_default().concat()
    }

    fn file_params(&self) -> Result<Vec<Param>> {
        self.file.as_deref().map_or(Ok(Vec::new()), self.op.file_params)
    }

    /// The value of one of the op's own parameters, unless its file has taken over the name.
    pub(crate) fn field<T: Field>(&self, name: &str) -> Option<T> {
        let value = self.value(name)?;
        let is_shadowed = T::param().kind != ParamKind::Path
            && self.file_params().is_ok_and(|params| params.iter().any(|it| it.name == name));
        (!is_shadowed).then(|| T::from_value(value))
    }

    /// Records the work of a step that has been [`checked`](Self::checked).
    pub(crate) fn emit(
        &self,
        graph: &mut Graph,
        names: &BTreeMap<String, ImageId>,
        input: ImageId,
    ) -> Result<ImageId> {
        graph.label = self.op.name;
        let result = (self.op.emit)(self, &mut Emitter { graph, names, step: self }, input);
        let result = result.map_err(|mistake| mistake.within(self.op.name))?;
        Ok(match self.field::<Vec<Rect>>("region").filter(|_| self.op.keeps_size) {
            Some(rects) => confine(graph, input, result, &rects),
            None => result,
        })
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
