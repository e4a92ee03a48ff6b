//! Files in mpv's hook format: passes that each hook a stage of a video player's rendering.

mod block;
mod buffer;
mod expression;
mod pass;
mod renderer;
mod stages;
mod table;
mod tunable;

use std::sync::Once;

use block::Block;
use buffer::Buffer;
use pass::Pass;
use table::Table;
use tunable::Tunable;

use crate::error::{Result, ensure};
use crate::ir::{ImageId, Source};
use crate::ops::declare::{Emitter, Field, Param, Step};
use crate::pixels::Size;

pub(super) struct Hooks {
    passes: Vec<Pass>,
    tables: Vec<Table>,
    buffers: Vec<Buffer>,
    tunables: Vec<Tunable>,
    /// A step is planned again for each image and each new value.
    idle_warning: Once,
}

impl Hooks {
    /// `None` if the file hooks nothing.
    pub fn parse(source: &Source) -> Option<Result<Self>> {
        (source.text.contains("//!HOOK") && source.text.contains("hook")).then(|| Self::new(source))
    }

    fn new(source: &Source) -> Result<Self> {
        // Each of several files that were joined may bring a byte-order mark.
        let text = source.text.replace('\u{feff}', "").replace("\r\n", "\n").replace('\r', "\n");
        let (mut passes, mut tables, mut buffers, mut tunables) =
            <(Vec<_>, Vec<_>, Vec<_>, Vec<_>)>::default();
        for block in Block::all_of(&source.name, &text) {
            match block.first().key {
                "TEXTURE" => tables.push(Table::parse(&block)?),
                "BUFFER" => buffers.push(Buffer::parse(&block)?),
                "PARAM" => tunables.push(Tunable::parse(&block)?),
                _ => passes.push(block),
            }
        }
        let own_sampling = tables.iter().filter(|table| table.needs_own_sampling());
        let own_sampling: Vec<_> = own_sampling.map(|table| table.name.as_str()).collect();
        let passes = passes.iter().map(|block| Pass::parse(block, &own_sampling));
        let passes = passes.collect::<Result<_>>()?;
        Ok(Self { passes, tables, buffers, tunables, idle_warning: Once::new() })
    }

    /// Its tunables first, since of two with one name the earlier stands.
    pub fn params(&self) -> Vec<Param> {
        let side = || u32::param().within(1, 65_536);
        let sizing = [
            f64::param()
                .within(0.001, 100)
                .named("scale", "A factor for both sides of the output."),
            side().named("width", "The output's width. Alone, it keeps the aspect."),
            side().named("height", "The output's height. Alone, it keeps the aspect."),
        ];
        let tunables = self.tunables.iter().map(|tunable| tunable.param.clone());
        tunables.filter(|param| !["path", "id"].contains(&param.name())).chain(sizing).collect()
    }

    pub fn emit(&self, graph: &mut Emitter, input: ImageId) -> Result<ImageId> {
        let source = graph.desc(input).size();
        let target = self.target_size(graph.step, source)?;
        let keeps_size = target == source || self.own_value(graph.step, "region").is_none();
        ensure!(keeps_size, Pipeline, "`region` cannot go with another size");
        stages::render(self, graph, input, target)
    }

    /// The numbers given to a parameter, unless a tunable has taken its name.
    fn own_value<'a>(&self, step: &'a Step, name: &str) -> Option<&'a [f64]> {
        let is_taken = self.tunables.iter().any(|tunable| tunable.param.name() == name);
        step.value(name).filter(|_| !is_taken).map(|value| value.numbers())
    }

    fn target_size(&self, step: &Step, source: Size) -> Result<Size> {
        let [scale, width, height] =
            ["scale", "width", "height"].map(|name| Some(self.own_value(step, name)?[0]));
        let is_clear = scale.is_none() || width.or(height).is_none();
        ensure!(is_clear, Pipeline, "give `scale`, or `width` and `height`, but not both");
        let sides = [source.width, source.height].map(f64::from);
        let scale = scale.or(width.map(|it| it / sides[0])).or(height.map(|it| it / sides[1]));
        let side = |given: Option<f64>, before: f64| {
            given.unwrap_or(before * scale.unwrap_or(1.0)).round().max(1.0) as u32
        };
        Ok(Size::new(side(width, sides[0]), side(height, sides[1])))
    }

    /// The tunables that a pass sees. Where joined files share a name, each has its own.
    fn tunables_of(&self, pass: &Pass) -> Vec<&Tunable> {
        let (before, after): (Vec<_>, Vec<_>) =
            self.tunables.iter().partition(|tunable| tunable.line < pass.place.line);
        let mut seen: Vec<&Tunable> = before.into_iter().rev().chain(after).collect();
        seen.sort_by_key(|tunable| tunable.param.name());
        seen.dedup_by_key(|tunable| tunable.param.name());
        seen
    }
}
