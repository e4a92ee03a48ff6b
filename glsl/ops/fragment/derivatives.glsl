// Derivatives, as a rasteriser takes them within each 2x2 block. Invocations cannot wait for each
// other in the middle of a user's function, so each first shades the fragment beside it and the one
// above or below it, and notes the argument of every call.
const int tf_most_calls = 32;
vec4 tf_noted[2 * tf_most_calls];
int tf_calls;

// 0 and 1 while shading the neighbour along that axis, then 2.
int tf_turn;

// The way to each neighbour: 1 or -1.
ivec2 tf_toward;

vec4 tf_shade_with_derivatives(ivec2 fragment) {
    tf_toward = 1 - 2 * (fragment & 1);
    vec4 c;
    for (tf_turn = 0; tf_turn < 3; tf_turn++) {
        tf_calls = 0;
        c = tf_shade(fragment + tf_toward * ivec2(tf_turn == 0, tf_turn == 1));
    }
    return c;
}

// The change of `value` along x, and along y.
mat2x4 tf_slopes(vec4 value) {
    int first = 2 * tf_calls++;
    if (tf_calls > tf_most_calls) return mat2x4(0.0);
    if (tf_turn < 2) {
        tf_noted[first + tf_turn] = value;
        return mat2x4(0.0);
    }
    return mat2x4((tf_noted[first] - value) * float(tf_toward.x),
        (tf_noted[first + 1] - value) * float(tf_toward.y));
}

vec4 tf_dFdx(vec4 v) { return tf_slopes(v)[0]; }
vec3 tf_dFdx(vec3 v) { return tf_dFdx(v.xyzz).xyz; }
vec2 tf_dFdx(vec2 v) { return tf_dFdx(v.xyyy).xy; }
float tf_dFdx(float v) { return tf_dFdx(vec4(v)).x; }

vec4 tf_dFdy(vec4 v) { return tf_slopes(v)[1]; }
vec3 tf_dFdy(vec3 v) { return tf_dFdy(v.xyzz).xyz; }
vec2 tf_dFdy(vec2 v) { return tf_dFdy(v.xyyy).xy; }
float tf_dFdy(float v) { return tf_dFdy(vec4(v)).x; }

vec4 tf_fwidth(vec4 v) {
    mat2x4 slopes = tf_slopes(v);
    return abs(slopes[0]) + abs(slopes[1]);
}
vec3 tf_fwidth(vec3 v) { return tf_fwidth(v.xyzz).xyz; }
vec2 tf_fwidth(vec2 v) { return tf_fwidth(v.xyyy).xy; }
float tf_fwidth(float v) { return tf_fwidth(vec4(v)).x; }
