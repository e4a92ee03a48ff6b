//! The stored answers, which `tests/python/check_answers.py` makes from other libraries' results.

use serde::Deserialize;

use super::inputs::hash;

/// In place of a whole result, a few sums of its numbers with random signs. Each differs from a
/// wrong result's by about the length of the difference between the two, wherever that lies.
#[derive(Deserialize)]
pub struct Answer {
    pub name: String,
    pub work: Work,
    /// Of the root of the mean squared error.
    pub tolerance: f64,
    count: usize,
    sums: Vec<f64>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Work {
    Pipeline { text: String, grey: bool, file: Option<String> },
    Algorithm,
}

pub fn all() -> impl Iterator<Item = Answer> {
    let lines = include_str!("../../../assets/answers.jsonl").lines();
    lines.map(|line| serde_json::from_str(line).expect("the stored answers are well formed"))
}

impl Answer {
    /// An estimate of the root of the mean squared error. It is never NaN.
    pub fn error_of(&self, result: &[f64]) -> f64 {
        if result.len() != self.count || result.iter().any(|it| !it.is_finite()) {
            return f64::INFINITY;
        }
        let mut differences = self.sums.clone();
        for (index, number) in (0..).zip(result) {
            let signs = hash(!index);
            for (bit, difference) in differences.iter_mut().enumerate() {
                *difference -= if signs >> bit & 1 == 1 { -number } else { *number };
            }
        }
        let squares: f64 = differences.iter().map(|it| it * it).sum();
        (squares / (differences.len() * self.count) as f64).sqrt()
    }
}
