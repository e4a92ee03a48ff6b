// A workgroup turns a histogram into a curve. Each invocation has a share of the levels.
const uint LEVELS = uint(WHITE + 1);
const uint SHARE = LEVELS / 256u;

layout(std430) readonly buffer Counts {
    uint counts[];
};

layout(std430) writeonly buffer Curves {
    float curves[];
};

// For each invocation, and for each row of the workgroup.
shared uint terms[256];
shared uint row_sums[16];

// The sum of `term` over the invocations up to this one, and over all of them.
uvec2 sums_of(uint term) {
    uvec2 own = gl_LocalInvocationID.xy;
    terms[gl_LocalInvocationIndex] = term;
    tf_sync();
    uvec2 sums = uvec2(0u);
    for (uint x = 0u; x <= own.x; x++) sums.x += terms[16u * own.y + x];
    if (own.x == 15u) row_sums[own.y] = sums.x;
    tf_sync();
    for (uint y = 0u; y < 16u; y++) sums += row_sums[y] * uvec2(y < own.y, 1u);
    return sums;
}

// `WHITE * part / whole`, rounded as OpenCV's floats round it. Only doubles divide exactly enough.
float share_of(uint part, uint whole) {
    precise float scale = float(double(WHITE) / double(float(whole)));
    precise float level = float(part) * scale;
    return min(roundEven(level), float(WHITE));
}
