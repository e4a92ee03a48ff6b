void main() {
    ivec2 p = ivec2(gl_GlobalInvocationID.xy);
    if (height_at(p) != 0u) label_node(node_at(p), p);
}
