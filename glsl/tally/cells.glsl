// A histogram of grey for each cell of a grid. The grid reaches past the image's right and
// bottom, where the image is mirrored.
layout(std430) buffer Counts {
    uint counts[];
};

uniform ivec2 cell_size;
uniform int cells;

// For 8 bits, the histograms of two by two cells, from the one that holds the workgroup's corner.
shared uint near_counts[4 * 256];
ivec2 first_cell;

uint histogram_at(ivec2 cell) {
    return uint(WHITE + 1) * uint(cell.y * cells + cell.x);
}

void begin(ivec2 corner) {
    first_cell = corner / cell_size;
    for (uint near = 0u; near < 4u; near++) near_counts[256u * near + gl_LocalInvocationIndex] = 0u;
}

// The next place after `at` where mirroring shows the pixel `home` of a line.
int next_image(int at, int home, int pixels) {
    int period = max(2 * pixels - 2, 1);
    int start = at - at % period;
    int mirrored = start + period - home;
    return at < mirrored ? mirrored : start + period + home;
}

void count(ivec2 p, uint level) {
    ivec2 ahead = p - first_cell * cell_size;
    if (WHITE == 255 && all(lessThan(ahead, 2 * cell_size))) {
        uvec2 near = uvec2(greaterThanEqual(ahead, cell_size));
        atomicAdd(near_counts[256u * (2u * near.y + near.x) + level], 1u);
    } else {
        atomicAdd(counts[histogram_at(p / cell_size) + level], 1u);
    }
}

void add(vec4 c, ivec2 p) {
    ivec2 size = image_size();
    ivec2 padded = cells * cell_size;
    uint level = level_of(c);
    if (all(greaterThanEqual(2 * size - 2 - p, padded))) {
        count(p, level);
        return;
    }
    for (int y = p.y; y < padded.y; y = next_image(y, p.y, size.y)) {
        for (int x = p.x; x < padded.x; x = next_image(x, p.x, size.x)) count(ivec2(x, y), level);
    }
}

void end() {
    uint level = gl_LocalInvocationIndex;
    for (uint near = 0u; near < 4u; near++) {
        uint found = near_counts[256u * near + level];
        ivec2 cell = first_cell + ivec2(near & 1u, near >> 1);
        if (found > 0u) atomicAdd(counts[histogram_at(cell) + level], found);
    }
}
