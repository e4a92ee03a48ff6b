// Numbers the regions that are large enough, in three steps. At each root, `numbers` first holds
// the region's area, as far as it matters, and then its number.
layout(std430) buffer Count {
    uint count;
};

const uint LEFT_OUT = ~0u;

// 0 clears the areas, 1 adds them up, and 2 gives the numbers.
uniform int step_now;
uniform uint min_area;

void main() {
    ivec2 word = ivec2(gl_GlobalInvocationID.xy);
    uint rest = imageLoad(mask, word).x;
    for (int number = 0; rest != 0u; number++) {
        uint piece = take_piece(rest);
        uint node = node_of(word, number);
        ivec2 own = texel_of(node);
        if (step_now == 1) {
            // Most pieces of a large region need only look, and do not queue for its counter.
            ivec2 root = texel_of(root_of(node));
            bool is_small = imageLoad(numbers, root).x < min_area;
            if (is_small) imageAtomicAdd(numbers, root, uint(bitCount(piece)));
        } else if (imageLoad(parents, own).x == node) {
            uint value = step_now == 0 ? 0u
                       : imageLoad(numbers, own).x < min_area ? LEFT_OUT
                       : atomicAdd(count, 1u);
            imageStore(numbers, own, uvec4(value));
        }
    }
}
