#version 430
layout(local_size_x = 16, local_size_y = 16) in;
layout(binding = 0, rgba8) writeonly uniform image2D canvas;
layout(location = 0) uniform float level;

void main() {
    imageStore(canvas, ivec2(gl_GlobalInvocationID.xy), vec4(level));
}
