uniform float offset;

// Whole numbers are compared as OpenCV compares levels.
vec4 color(vec4 mean) {
    return vec4(original.r > (bool(IS_WHOLE) ? floor(mean.r + 0.5) - ceil(offset) : mean.r - offset));
}
