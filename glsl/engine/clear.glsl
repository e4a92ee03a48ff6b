void main() {
    image_store(ivec2(gl_GlobalInvocationID.xy), vec4(0.0));
}
