// Clears the pieces that are not connected to an anchored pixel.
void main() {
    ivec2 word = ivec2(gl_GlobalInvocationID.xy);
    uint rest = imageLoad(mask, word).x;
    uint kept = 0u;
    for (int number = 0; rest != 0u; number++) {
        uint piece = take_piece(rest);
        if (root_of(node_of(word, number)) == ANCHOR) kept |= piece;
    }
    imageStore(mask, word, uvec4(kept));
}
