//! Turns what a driver says of a shader into one line about the file that the user wrote.

use super::assemble::{Assembled, Recipe};
use crate::error::{Error, ErrorKind, Result, error};

fn is_ours(file: &str) -> bool {
    file.starts_with("glsl/") || file.starts_with('#')
}

impl Recipe {
    /// Fails if a user wrote any of it. Our own files may declare what one variant leaves unused.
    pub fn refuse_unbound(&self, resource: &str) -> Result<()> {
        let files: Vec<_> = match self {
            Self::Verbatim(source) => vec![(&source.name, "")],
            Self::Joined(sections) => sections
                .iter()
                .flat_map(|it| it.sources.iter().map(|source| (&source.name, &*it.prefix)))
                .filter(|(file, _)| !is_ours(file))
                .collect(),
        };
        let declarer = files.iter().find(|it| resource.starts_with(it.1)).or(files.first());
        declarer.map_or(Ok(()), |(file, prefix)| {
            let name = resource.strip_prefix(prefix).unwrap_or(resource);
            Err(error!(Shader, "{file}: nothing is bound to `{name}`"))
        })
    }
}

impl Assembled<'_> {
    /// The first error of `log`, as `file:line: message`. Later ones mostly follow from it.
    pub fn explain(&self, log: &str) -> Error {
        let mut lines = log.lines().map(str::trim).filter(|line| !line.is_empty());
        let is_error = |line: &&str| line.to_lowercase().contains("error");
        let first = lines.clone().find(is_error).or(lines.next_back());
        let first = first.unwrap_or("the driver refused the shader and gave no reason");
        let (line, message) = split_location(first).unwrap_or((0, first));
        // Mesa lists those on the lines that follow.
        let message = message.trim_end_matches("; candidates are:");
        let message = self.prefixes.iter().fold(message.to_owned(), |it, to| it.replace(to, ""));
        let error = Error::new(ErrorKind::Shader, message);

        // A mistake such as a missing brace shows only in our own text that follows it.
        let up_to_error = self.origins.get(..line).filter(|_| line > 0);
        let last_of_user =
            |origins: &'_ [(&str, usize)]| origins.iter().rposition(|it| !is_ours(it.0));
        match up_to_error.and_then(|origins| last_of_user(origins).or(Some(line - 1))) {
            Some(at) => error.within(format_args!("{}:{}", self.origins[at].0, self.origins[at].1)),
            None => match last_of_user(&self.origins) {
                Some(at) => error.within(self.origins[at].0),
                None => error,
            },
        }
    }
}

/// Reads Mesa's `0:12(5): text`, NVIDIA's `0(12) : text` and others' `ERROR: 0:12: text`.
fn split_location(entry: &str) -> Option<(usize, &str)> {
    let rest = entry.trim_start_matches("ERROR: ").strip_prefix('0')?.strip_prefix([':', '('])?;
    let (line, rest) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit())?);
    Some((line.parse().ok()?, rest.split_once(": ")?.1))
}

#[cfg(test)]
mod tests {
    use crate::ir::Source;
    use crate::shader::{Recipe, Section};

    #[test]
    fn each_vendors_log_names_the_users_file_and_line() {
        let text = "/* two\nlines */\n\nfloat gain;\nvec4 oops;".into();
        let sources = vec![Source { name: "wave.glsl".into(), text }];
        let section = Section { sources, prefix: "tf_s0_".into(), substitutions: Vec::new() };
        let recipe = Recipe::Joined(vec![section]);
        for log in [
            "0:2(1): warning: unused\n0:3(5): error: bad tf_s0_oops",
            "0(3) : error: bad tf_s0_oops",
            "ERROR: 0:3: error: bad tf_s0_oops",
        ] {
            assert_eq!(recipe.assemble().explain(log).to_string(), "wave.glsl:5: error: bad oops");
        }
    }
}
