// Goes through the peaks from the strongest, and keeps each that no kept one is too near.
// One workgroup takes 256 at a time. It checks them side by side against those kept before, and
// against each other; only the last choice is made in turn, on bit sets.
layout(std430) readonly buffer Count {
    uint count;
};

layout(std430) readonly buffer Peaks {
    uvec2 peaks[];
};

layout(std430) buffer Kept {
    uint kept;
};

// The x, the y and the score of each.
layout(std430) writeonly buffer Corners {
    float corners[];
};

// The peaks of this dispatch, and the most corners.
uniform uvec2 span;
uniform uint most;
uniform float spacing;

// A texel of `grid` is a square of this side, so small that it holds at most one corner.
uniform int cell;

shared uint nodes[256];
shared uint candidates[8];
shared uint chosen[8];
// For each candidate, the earlier ones that are too near it.
shared uint rivals[256][8];
shared uint total;

bool is_near(ivec2 p, uint node) {
    vec2 gap = vec2(p - texel_of(node));
    return node != 0u && dot(gap, gap) < spacing * spacing;
}

bool has_room(ivec2 p) {
    bool is_taken = false;
    TF_UNROLL for (int i = 0; i < 25; i++) {
        is_taken = is_near(p, imageLoad(grid, p / cell + ivec2(i % 5, i / 5) - 2).x) || is_taken;
    }
    return !is_taken;
}

void find_rivals(ivec2 p, uint lane) {
    for (uint word = 0u; word < 8u; word++) {
        uint found = 0u;
        for (uint rest = candidates[word]; rest != 0u; rest &= rest - 1u) {
            uint other = 32u * word + uint(findLSB(rest));
            if (other < lane && is_near(p, nodes[other])) found |= rest & ~(rest - 1u);
        }
        rivals[lane][word] = found;
    }
}

void choose() {
    for (uint word = 0u; word < 8u; word++) {
        for (uint rest = candidates[word]; rest != 0u; rest &= rest - 1u) {
            uint beaten = 0u;
            TF_UNROLL for (int i = 0; i < 8; i++) {
                beaten |= rivals[32u * word + uint(findLSB(rest))][i] & chosen[i];
            }
            if (beaten == 0u) chosen[word] |= rest & ~(rest - 1u);
        }
    }
}

void main() {
    uint lane = gl_LocalInvocationIndex;
    uint word = lane >> 5;
    uint bit = 1u << (lane & 31u);
    uint end = min(span.y, count);
    if (lane == 0u) total = kept;
    tf_sync();
    for (uint first = span.x; first < end && total < most; first += 256u) {
        if (lane < 8u) candidates[lane] = chosen[lane] = 0u;
        tf_sync();
        uvec2 peak = peaks[min(first + lane, end - 1u)];
        ivec2 p = texel_of(peak.x);
        nodes[lane] = peak.x;
        bool is_candidate = first + lane < end && has_room(p);
        if (is_candidate) atomicOr(candidates[word], bit);
        tf_sync();
        if (is_candidate) find_rivals(p, lane);
        tf_sync();
        if (lane == 0u) choose();
        tf_sync();

        uint index = total + uint(bitCount(chosen[word] & bit - 1u));
        TF_UNROLL for (int i = 0; i < 7; i++) {
            if (uint(i) < word) index += uint(bitCount(chosen[i]));
        }
        bool is_chosen = (chosen[word] & bit) != 0u;
        if (is_chosen && index < most) {
            imageStore(grid, p / cell, peak.xxxx);
            corners[3u * index] = float(p.x);
            corners[3u * index + 1u] = float(p.y);
            // On a GPU, x / x need not be 1.
            float strength = uintBitsToFloat(peak.y), best = extremes().y;
            corners[3u * index + 2u] = strength == best ? 1.0 : min(strength / best, 1.0);
        }
        memoryBarrierImage();
        tf_sync();
        if (lane == 255u) total = min(index + uint(is_chosen), most);
        tf_sync();
    }
    if (lane == 0u) kept = total;
}
