// Where each digit's items end, after a partition.
layout(std430) readonly buffer BatchCounts {
    uint batch_counts[];
};

layout(std430) readonly buffer BatchStarts {
    uint batch_starts[];
};

layout(std430) writeonly buffer Ends {
    uint ends[];
};

uniform uint batches;
uniform uint queues;

void main() {
    uint digit = gl_LocalInvocationIndex, last = (digit + 1u) * batches - 1u;
    if (digit < queues) ends[digit] = batch_starts[last] + batch_counts[last];
}
