//! A colour space that is stated by a few numbers and not by a profile, as PNG and HEIF may.

use moxcms::{Chromaticity, CicpProfile, ColorPrimaries, ColorProfile, ToneReprCurve};

use crate::error::Result;
use crate::io::colour::parse_profile;
use crate::pixels::Layout;

/// PNG's fractions are in these parts.
const SCALE: f32 = 100_000.0;
const SRGB_GAMMA: u32 = 45_455;
const SRGB_CHROMATICITIES: [u32; 8] = [31270, 32900, 64000, 33000, 30000, 60000, 15000, 6000];
const SRGB_CICP: [u8; 4] = [1, 13, 0, 1];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::io) struct ColourTags {
    /// The power that light was raised to.
    pub gamma: Option<u32>,
    /// The x and y of white, red, green and blue.
    pub chromaticities: Option<[u32; 8]>,
    /// PNG's `sRGB` chunk, which overrules those two.
    pub srgb_intent: Option<u8>,
    /// H.273's codes for the primaries, the curve, the matrix and full range. They overrule all.
    pub cicp: Option<[u8; 4]>,
}

impl ColourTags {
    /// Whether they say no more than a file without them does.
    pub fn mean_srgb(&self) -> bool {
        match (self.cicp, self.srgb_intent) {
            (Some(codes), _) => codes == SRGB_CICP,
            (None, Some(_)) => true,
            (None, None) => self.curve().is_none() && self.has_srgb_primaries(),
        }
    }

    pub fn is_hdr(&self) -> bool {
        const PQ: u8 = 16;
        const HLG: u8 = 18;
        matches!(self.cicp, Some([_, PQ | HLG, ..]))
    }

    /// The profile to convert to sRGB by, if one is needed; or the name of what cannot be.
    pub fn profile(
        &self,
        layout: Layout,
        icc: Option<&[u8]>,
    ) -> Result<Result<Option<ColorProfile>, &'static str>> {
        let mut profile = ColorProfile::new_srgb();
        match (self.cicp, icc) {
            _ if self.is_hdr() => return Ok(Err("high dynamic range (PQ or HLG)")),
            (_, Some(icc)) => return Ok(Ok(Some(parse_profile(icc)?))),
            _ if self.mean_srgb() => return Ok(Ok(None)),
            (Some(codes), _) => match known_cicp(codes) {
                Some(cicp) => profile = ColorProfile::new_from_cicp(cicp),
                None => return Ok(Err("the colour space that its cICP codes name")),
            },
            (None, None) => {
                if let Some(points) = self.chromaticities {
                    let [white, red, green, blue] = [0, 2, 4, 6].map(|at| Chromaticity {
                        x: points[at] as f32 / SCALE,
                        y: points[at + 1] as f32 / SCALE,
                    });
                    profile.update_rgb_colorimetry(
                        white.to_xyyb(),
                        ColorPrimaries { red, green, blue },
                    );
                }
                if let Some(curve) = self.curve() {
                    [profile.red_trc, profile.green_trc, profile.blue_trc] =
                        [(); 3].map(|()| Some(curve.clone()));
                }
            }
        }
        profile.cicp = None;
        if layout.is_grey() {
            let curve = profile.red_trc;
            profile = ColorProfile::new_gray_with_gamma(1.0);
            profile.gray_trc = curve;
        }
        Ok(Ok(Some(profile)))
    }

    /// None for sRGB's, which files round to a power of 2.2.
    fn curve(&self) -> Option<ToneReprCurve> {
        let gamma = self.gamma.filter(|&gamma| gamma > 0 && gamma.abs_diff(SRGB_GAMMA) > 1000)?;
        Some(ToneReprCurve::Parametric(vec![SCALE / gamma as f32]))
    }

    fn has_srgb_primaries(&self) -> bool {
        let mut pairs = self.chromaticities.into_iter().flatten().zip(SRGB_CHROMATICITIES);
        pairs.all(|(ours, srgb)| ours.abs_diff(srgb) <= 1000)
    }
}

fn known_cicp([primaries, curve, matrix, full_range]: [u8; 4]) -> Option<CicpProfile> {
    let cicp = CicpProfile {
        color_primaries: primaries.try_into().ok()?,
        transfer_characteristics: curve.try_into().ok()?,
        matrix_coefficients: matrix.try_into().ok()?,
        full_range: full_range == 1,
    };
    ColorPrimaries::try_from(cicp.color_primaries).ok()?;
    ToneReprCurve::try_from(cicp.transfer_characteristics).ok()?;
    cicp.full_range.then_some(cicp)
}
