// A set of numbers, a bit for each, that can say how many of them lie below one.
layout(std430) buffer Marks {
    uint marks[];
};

// The members in each word of the marks, and after the scan those in all words before it.
layout(std430) buffer Ranks {
    uint ranks[];
};

void insert(uint number) {
    uint bit = 1u << (number & 31u);
    if ((marks[number >> 5] & bit) != 0u) return;
    if ((atomicOr(marks[number >> 5], bit) & bit) == 0u) atomicAdd(ranks[number >> 5], 1u);
}

uint rank_of(uint number) {
    return ranks[number >> 5] + uint(bitCount(marks[number >> 5] & (1u << (number & 31u)) - 1u));
}
