//! What OpenCV, ImageMagick and others call our ops.

/// In lower case, without `-` and `_`.
const SYNONYMS: &[(&str, &[&str])] = &[
    ("adaptive-threshold", &["adaptivethreshold", "lat"]),
    ("bilateral", &["denoise", "bilateralfilter", "bilateralblur", "fastnlmeansdenoising"]),
    ("blend", &["addweighted", "composite", "overlay", "watermark", "absdiff"]),
    ("blur", &["gaussian", "gaussianblur", "smooth"]),
    ("box", &["boxfilter", "boxblur", "mean"]),
    ("clahe", &["createclahe"]),
    ("color-space", &["cvtcolor", "colorspace", "colourspace", "hsv", "lab", "ycbcr"]),
    ("convolve", &["filter2d", "sepfilter2d"]),
    ("distance", &["distancetransform"]),
    ("equalize", &["equalizehist"]),
    ("expr", &["fx", "evaluate"]),
    ("flip", &["flop", "mirror"]),
    ("flow", &["opticalflow", "disopticalflow", "calcopticalflowfarneback"]),
    ("grayscale", &["gray", "grey", "greyscale"]),
    ("hue", &["modulate"]),
    ("in-range", &["inrange"]),
    ("invert", &["negate", "bitwisenot"]),
    ("label", &["connectedcomponents"]),
    ("levels", &["level", "autolevel", "contraststretch", "convertscaleabs"]),
    ("median", &["medianblur", "despeckle"]),
    ("mosaic", &["pixelate"]),
    ("open", &["morphologyex", "morphology"]),
    ("pad", &["copymakeborder", "extent", "border"]),
    ("rectify", &["getperspectivetransform"]),
    ("resize", &["scale", "thumbnail", "letterbox", "pyrdown", "pyrup"]),
    ("sobel", &["edge", "edges", "scharr"]),
    ("undistort", &["initundistortrectifymap"]),
    ("unsharp", &["sharpen", "unsharpmask"]),
    ("warp", &["warpaffine", "warpperspective", "affine", "perspective", "distort"]),
];

/// Our name for what another tool calls `name`.
pub(super) fn ours(name: &str) -> Option<&'static str> {
    let plain = name.trim_start_matches("cv2.").to_lowercase().replace(['-', '_'], "");
    SYNONYMS.iter().find(|(_, theirs)| theirs.contains(&&*plain)).map(|&(ours, _)| ours)
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_synonym_leads_to_an_op() {
        for (ours, theirs) in super::SYNONYMS {
            assert!(crate::ops::find(ours).is_ok(), "{ours}");
            assert!(theirs.iter().all(|name| crate::ops::find(name).is_err()), "{theirs:?}");
        }
    }
}
