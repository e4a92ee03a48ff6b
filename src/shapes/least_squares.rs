//! Small linear fits.

/// The normal equations of a linear fit with `N` unknowns.
pub(super) struct LeastSquares<const N: usize> {
    matrix: [[f32; N]; N],
    sums: [f32; N],
}

impl<const N: usize> Default for LeastSquares<N> {
    fn default() -> Self {
        Self { matrix: [[0.0; N]; N], sums: [0.0; N] }
    }
}

impl<const N: usize> LeastSquares<N> {
    /// Asks that the unknowns, weighted by `terms`, sum to `value`.
    pub fn add(&mut self, terms: [f32; N], value: f32) {
        for i in 0..N {
            self.sums[i] += terms[i] * value;
            for j in i..N {
                self.matrix[i][j] += terms[i] * terms[j];
            }
        }
    }

    /// Solves for the first `free` unknowns and leaves the rest 0. `damping` pulls each towards 0.
    pub fn solve(self, free: usize, damping: f32) -> [f32; N] {
        let Self { mut matrix, mut sums } = self;
        for i in 0..free {
            matrix[i][i] += damping;
            let pivot = matrix[i];
            for j in i + 1..free {
                let factor = pivot[j] / pivot[i];
                sums[j] -= factor * sums[i];
                (j..free).for_each(|k| matrix[j][k] -= factor * pivot[k]);
            }
        }
        let mut unknowns = [0.0; N];
        for i in (0..free).rev() {
            let known: f32 = (i + 1..free).map(|j| matrix[i][j] * unknowns[j]).sum();
            unknowns[i] = (sums[i] - known) / matrix[i][i];
        }
        unknowns
    }
}
