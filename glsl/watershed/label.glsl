void main() {
    ivec2 p = ivec2(gl_GlobalInvocationID.xy);
    uint label = height_at(p) == 0u ? 0u : label_of(root_of(node_at(p)), p);
    if (step_now == PAINT) labels_store(p, vec4(label));
}
