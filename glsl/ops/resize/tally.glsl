// Adds the part of a line that lies in the window to the sums of the new line's pixels.
// A workgroup takes one line. The table is as in `line.glsl`.
layout(std430) readonly buffer Taps {
    float taps[];
};

layout(std430) buffer Sums {
    vec4 sums[];
};

uniform int columns;
uniform ivec2 along;
uniform int width;

shared vec4 shares[256];

void main() {
    int lane = int(gl_LocalInvocationIndex);
    ivec2 origin = (tf_window.xy + ivec2(gl_WorkGroupID.xy)) * along.yx;
    ivec2 ends = tf_window.xz * along.x + tf_window.yw * along.y;
    for (int column = 0; column < columns; column++) {
        int first = int(taps[column]);
        int from = max(first, ends.x), to = min(first + int(taps[columns + column]) - 1, ends.y);
        if (from > to) continue;
        vec4 sum = vec4(0.0);
        for (int at = from + lane; at <= to; at += 256) {
            sum += taps[(at - first + 2) * columns + column] * image_load(origin + at * along);
        }
        shares[lane] = sum;
        barrier();
        if (lane == 0) {
            for (int other = 1; other < 256; other++) sum += shares[other];
            ivec2 p = origin + column * along;
            sums[p.y * width + p.x] += sum;
        }
        barrier();
    }
}
