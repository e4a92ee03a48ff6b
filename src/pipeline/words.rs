//! Splits pipeline text into words and separators.

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Word(String),
    Equals,
    Pipe,
    /// The end of a statement.
    End,
}

/// Each token with its byte offset, ending in [`Token::End`]; or the offset of an unclosed quote.
pub(super) fn split(text: &str) -> Result<Vec<(usize, Token)>, usize> {
    let mut tokens: Vec<(usize, Token)> = Vec::new();
    // A line end waits for the next token, since a `|` on either side of it joins the lines.
    let mut line_end = None;
    let mut at = 0;
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let is_value = text[..at].ends_with('=');
        let (token, length) = match first {
            '\n' | '\r' => {
                line_end = line_end.or(Some(at));
                (None, 1)
            }
            _ if first.is_whitespace() || first == '\u{feff}' => (None, first.len_utf8()),
            '#' if !is_value => (None, rest.find(['\n', '\r']).unwrap_or(rest.len())),
            '|' => (Some(Token::Pipe), 1),
            ';' => (Some(Token::End), 1),
            '=' => (Some(Token::Equals), 1),
            '"' | '\'' => {
                let (word, length) = quoted_word(rest, first).ok_or(at)?;
                (Some(Token::Word(word)), length)
            }
            _ => {
                let (word, length) = bare_word(rest, is_value);
                (Some(Token::Word(word)), length)
            }
        };
        if let Some(token) = token {
            let is_joined = token == Token::Pipe || matches!(tokens.last(), Some((_, Token::Pipe)));
            tokens.extend(line_end.take().filter(|_| !is_joined).map(|at| (at, Token::End)));
            tokens.push((at, token));
        }
        at += length;
    }
    tokens.push((line_end.unwrap_or(at), Token::End));
    Ok(tokens)
}

/// A quote stands for itself when doubled. Backslashes are plain, as in Windows paths.
fn quoted_word(text: &str, quote: char) -> Option<(String, usize)> {
    let (mut word, mut rest) = (String::new(), &text[1..]);
    loop {
        let (piece, after) = rest.split_once(quote)?;
        word += piece;
        let Some(more) = after.strip_prefix(quote) else {
            return Some((word, text.len() - after.len()));
        };
        word.push(quote);
        rest = more;
    }
}

/// A list of numbers goes on after a comma, over spaces, comments and lines.
fn bare_word(text: &str, is_value: bool) -> (String, usize) {
    let ends = |c: char| c.is_whitespace() || c == '|' || c == ';' || c == '=' && !is_value;
    let (mut word, mut rest) = (String::new(), text);
    loop {
        let (piece, after) = rest.split_at(rest.find(ends).unwrap_or(rest.len()));
        word += piece;
        rest = after.trim_start();
        while rest.starts_with('#') {
            rest = rest.trim_start_matches(|c| c != '\n' && c != '\r').trim_start();
        }
        let is_number = rest.starts_with(|c: char| c.is_ascii_digit() || "+-.".contains(c));
        if !(word.ends_with(',') && is_number) {
            return (word, text.len() - after.len());
        }
    }
}
