// One level of the pyramid. Places are in its pixels, and are read between them by the sampler.
uniform sampler2D greys;
uniform sampler2D slopes;
uniform ivec2 size;
uniform vec2 pitch;

// The first frame is in x, and the second in y.
vec2 greys_at(vec2 place) {
    return textureLod(greys, (place + 0.5) * pitch, 0.0).xy;
}

// The first frame's is in xy, and the second's in zw.
vec4 slopes_at(vec2 place) {
    return textureLod(slopes, (place + 0.5) * pitch, 0.0);
}

bool is_in_view(vec2 place) {
    return place == clamp(place, vec2(-0.5), vec2(size) - 0.5);
}
