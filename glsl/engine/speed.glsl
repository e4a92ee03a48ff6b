// Reads as a large filter does, to show how fast the device is.
layout(std430) writeonly buffer Result {
    vec4 result;
};

uniform int side;

void main() {
    vec4 sum = vec4(0.0);
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++) {
            sum += image_load(ivec2(gl_LocalInvocationID.xy) + ivec2(x, y));
        }
    }
    // The image is all zeros, but the compiler does not know.
    if (sum != vec4(0.0)) result = sum;
}
