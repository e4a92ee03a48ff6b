// Calls `color` once an invocation, so that its global variables start afresh for each pixel.
vec4 pixel(ivec2 p) {
    return color(tf_load(p));
}
