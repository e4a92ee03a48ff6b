uniform vec4 low;
uniform vec4 high;

// For each channel, how many of its two limits a sample must keep: one if the range wraps.
uniform ivec4 needed;

vec4 color(vec4 c) {
    ivec4 kept = ivec4(greaterThanEqual(c, low)) + ivec4(lessThanEqual(c, high));
    return vec4(all(greaterThanEqual(kept, needed)));
}
