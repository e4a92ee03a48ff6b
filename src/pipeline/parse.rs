//! Pipeline text to a pipeline. Each mistake is reported with its line and column.

use std::path::Path;

use super::words::{Token, split};
use super::{INPUT, Pipeline, Statement, check_count, check_name, check_statement_count};
use crate::error::{Error, Result, error, suggest};
use crate::ops;
use crate::ops::declare::{OpInfo, Param, ParamKind, Step, hex_colour};
use crate::shader::line_ends;

type Tokens<'a> = &'a [(usize, Token)];

/// `origin` names the text in messages, and paths are relative to `folder`.
pub(super) fn parse(text: &str, origin: &str, folder: &Path, inputs: &[&str]) -> Result<Pipeline> {
    let names = inputs.iter().chain(&[INPUT]).map(|&name| name.to_owned()).collect();
    let mut parser = Parser { text, origin, folder, names, steps: 0 };
    let tokens =
        split(text).map_err(|at| parser.at(at, error!(Pipeline, "this quote is not closed")))?;
    parser.warn_of_commented_colours(&tokens);
    let statements = tokens.split(|(_, token)| *token == Token::End).filter(|it| !it.is_empty());
    check_statement_count(statements.clone().count()).map_err(|it| it.within(origin))?;
    let statements = statements.map(|it| parser.statement(it)).collect::<Result<Vec<_>>>()?;
    if statements.is_empty() {
        return Err(error!(Pipeline, "{origin}: there is no op; `{INPUT}` alone changes nothing"));
    }
    for unused in statements.iter().rev().skip(1).filter(|it| it.name.is_none()) {
        let last = unused.steps.last().map_or(&*unused.source, |step| step.op().name());
        log::warn!("{origin}: the result of `{last}` is not used; is a `|` missing after it?");
    }
    Pipeline { statements }.checked().map_err(|mistake| mistake.within(origin))
}

struct Parser<'a> {
    text: &'a str,
    origin: &'a str,
    folder: &'a Path,
    /// The inputs, and the results so far.
    names: Vec<String>,
    steps: usize,
}

impl Parser<'_> {
    fn at(&self, offset: usize, mistake: Error) -> Error {
        mistake.within(self.place(offset))
    }

    fn place(&self, offset: usize) -> String {
        let before = &self.text[..offset];
        let line = line_ends(before) + 1;
        let column = before.chars().rev().take_while(|&c| c != '\n' && c != '\r').count() + 1;
        format!("{}:{line}:{column}", self.origin)
    }

    /// A colour without quotes starts a comment, which nobody means.
    fn warn_of_commented_colours(&self, tokens: Tokens) {
        let takes_colour = |op: &OpInfo| op.params().first().is_some_and(|param| param.is_colour);
        for (at, token) in tokens {
            let Token::Word(op) = token else { continue };
            let mut words = self.text[*at..].split([' ', '\t']).filter(|word| !word.is_empty());
            let next = words.nth(1).and_then(|it| it.split(['\n', '\r', '|', ';']).next());
            let colour = next.filter(|word| hex_colour(word).is_some());
            if let Some(colour) = colour.filter(|_| ops::find(op).is_ok_and(takes_colour)) {
                let place = self.place(*at);
                log::warn!("{place}: `{colour}` starts a comment; write `{op} \"{colour}\"`");
            }
        }
    }

    fn statement(&mut self, mut tokens: Tokens) -> Result<Statement> {
        let mut statement = Statement::from(INPUT);
        let mut separator = tokens[0].0;
        if let [(at, Token::Word(name)), (sign, Token::Equals), rest @ ..] = tokens {
            check_name(name).map_err(|mistake| self.at(*at, mistake))?;
            (statement.name, separator, tokens) = (Some(name.clone()), *sign, rest);
        }
        let mut pipes = tokens.iter().filter(|it| it.1 == Token::Pipe).map(|it| it.0);
        for (index, part) in tokens.split(|it| it.1 == Token::Pipe).enumerate() {
            match part {
                [(_, Token::Word(name))] if index == 0 && self.names.contains(name) => {
                    statement.source.clone_from(name);
                }
                [(at, Token::Word(op)), arguments @ ..] => {
                    let may_be_name = index == 0 && arguments.is_empty();
                    let op = self.op(op, may_be_name).map_err(|mistake| self.at(*at, mistake))?;
                    statement.steps.push(self.step(op, *at, arguments)?);
                }
                _ => return Err(self.at(separator, error!(Pipeline, "an op is missing here"))),
            }
            separator = pipes.next().unwrap_or(separator);
        }
        self.names.extend(statement.name.clone());
        Ok(statement)
    }

    fn op(&mut self, name: &str, may_be_name: bool) -> Result<&'static OpInfo> {
        self.steps += 1;
        check_count(self.steps)?;
        ops::find(name).map_err(|unknown| {
            let hint = suggest(name, self.names.iter().map(String::as_str));
            if self.names.iter().any(|known| known == name) {
                error!(Pipeline, "`{name}` is an image: it can only start a statement, alone")
            } else if may_be_name && hint.ends_with('?') {
                error!(Pipeline, "unknown name `{}`{hint}", name.escape_debug())
            } else {
                unknown
            }
        })
    }

    fn step(&self, op: &'static OpInfo, start: usize, tokens: Tokens) -> Result<Step> {
        let mut arguments = self.arguments(op, tokens)?;
        let declared = |name: &str| op.params().iter().find(|param| param.name == name);
        let is_path = |name: &str| declared(name).is_some_and(|it| it.kind == ParamKind::Path);
        let is_source = |name: &str| declared(name).is_some_and(Param::is_source);
        // The file comes first, since it may declare the other parameters.
        arguments.sort_by_key(|&(_, name, _)| (!is_path(name), !is_source(name)));
        let mut step = Step::new(op);
        step.place = Some(self.place(start).into());
        let needs_file = op.params().iter().any(|it| it.is_source() && it.default.is_none());
        if needs_file && !arguments.first().is_some_and(|it| is_source(it.1)) {
            arguments.clear();
        }
        for (at, name, text) in arguments {
            let value = if is_path(name) && !text.is_empty() {
                self.folder.join(text).to_string_lossy().into_owned().into()
            } else {
                text.into()
            };
            step.assign(name, &value).map_err(|mistake| self.at(at, mistake))?;
        }
        step.checked().map_err(|mistake| self.at(start, mistake))
    }

    /// Each argument's offset, name and text.
    fn arguments<'t>(
        &self,
        op: &'static OpInfo,
        mut tokens: Tokens<'t>,
    ) -> Result<Vec<(usize, &'t str, &'t str)>> {
        let mut found: Vec<(usize, &str, &str)> = Vec::new();
        while let Some(&(at, _)) = tokens.first() {
            let mistake =
                |problem: String| Err(self.at(at, error!(Pipeline, "{}: {problem}", op.name)));
            let (name, text);
            (name, text, tokens) = match (tokens, op.params().first()) {
                ([(_, Token::Word(name)), (_, Token::Equals), rest @ ..], _) => match rest {
                    [(_, Token::Word(text)), rest @ ..]
                        if !matches!(rest, [(_, Token::Equals), ..]) =>
                    {
                        (name.as_str(), text.as_str(), rest)
                    }
                    _ => return mistake(format!("`{name}` has no value")),
                },
                ([(_, Token::Word(text)), rest @ ..], Some(first)) if found.is_empty() => {
                    (first.name(), text.as_str(), rest)
                }
                ([(_, Token::Word(text)), ..], _) => {
                    let hint = match ops::find(text) {
                        Ok(_) => "is a `|` missing?",
                        Err(_) => "write it as name=value, or quote a value that has spaces",
                    };
                    return mistake(format!("unexpected `{}`; {hint}", text.escape_debug()));
                }
                _ => return mistake("`=` needs a name before it".to_owned()),
            };
            if found.iter().any(|earlier| earlier.1 == name) {
                return mistake(format!("`{name}` is given twice"));
            }
            found.push((at, name, text));
        }
        Ok(found)
    }
}
