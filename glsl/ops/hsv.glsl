// A hue is in sixths of a turn, from 0 up to 6. The chroma is the greatest channel less the least.
vec3 hue_chroma_value(vec3 c) {
    float most = max(c.r, max(c.g, c.b));
    float chroma = most - min(c.r, min(c.g, c.b));
    vec2 side = most == c.r ? vec2(0.0, c.g - c.b)
              : most == c.g ? vec2(2.0, c.b - c.r)
              : vec2(4.0, c.r - c.g);
    float hue = chroma > 0.0 ? side.x + side.y / chroma : 0.0;
    return vec3(hue < 0.0 ? hue + 6.0 : hue, chroma, most);
}

vec3 rgb_of(float hue, float chroma, float value) {
    vec3 turn = mod(hue + vec3(5.0, 3.0, 1.0), 6.0);
    return value - chroma * clamp(min(turn, 4.0 - turn), 0.0, 1.0);
}
