uniform mat3 to_input;

// Far outside any image, and exact both as a float and as an int.
const float FAR = 16777216.0;

vec4 pixel(ivec2 p) {
    vec3 place = to_input * vec3(p, 1.0);
    // The horizon has no place in the input.
    vec2 at = place.z == 0.0 ? vec2(-FAR) : clamp(place.xy / place.z, -FAR, FAR);
    return tf_bilinear(at);
}
