// Writes `image` into one plane of a frame, however its samples lie. An invocation owns one word,
// and keeps the bytes of it that are padding or another image's bands.
layout(std430) buffer Words {
    uint words[];
};

// In bytes.
uniform uint start;
uniform uint stride;
uniform uint element_bytes;
// The image's channel that the first sample of an element is, which may be less than zero.
uniform int first_channel;
// The first and the last pixel that the frame holds.
uniform ivec4 window;

void each(uint index) {
    index += start / 4u;
    uint word = words[index];
    uvec2 last = uvec2(window.zw - window.xy);
    TF_UNROLL for (int i = 0; i < 4; i++) {
        uint address = 4u * index + uint(i);
        uint row = (address - start) / stride;
        uint column = (address - start) % stride / element_bytes;
        int within = int((address - start) % stride % element_bytes);
        int channel = first_channel + within / (SAMPLE_BITS / 8);
        if (address >= start && row <= last.y && column <= last.x && uint(channel) < uint(CHANNELS)) {
            vec4 c = image_load(window.xy + ivec2(column, ROW_STEP > 0 ? row : last.y - row));
            uint bits = encoded(COMPACTED)[channel] >> (8 * within % SAMPLE_BITS);
            word = bitfieldInsert(word, bits, 8 * i, 8);
        }
    }
    words[index] = word;
}
