// Buffers, their algorithms and a host's kernels, through the C interface.

#include "expect.h"

// Whether a buffer holds just these items.
#define HAS(buffer, type, ...) has(buffer, (type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__}), sizeof(type))

static bool has(const txf_buffer *buffer, const void *wanted, size_t bytes, size_t item) {
    double found[16];
    size_t count;
    check(txf_buffer_download(buffer, found, sizeof found / item, &count));
    return count * item == bytes && !memcmp(found, wanted, bytes);
}

static void algorithms(txf_gpu *gpu) {
    GLuint name;
    txf_buffer *keys, *result, *count;
    glGenBuffers(1, &name);
    glBindBuffer(GL_ARRAY_BUFFER, name);
    glBufferData(GL_ARRAY_BUFFER, 16, (int32_t[]){5, -2, 0, 3}, GL_DYNAMIC_DRAW);
    check(txf_buffer_wrap(gpu, name, TXF_ITEM_I32, &keys));
    txf_buffer *payload = buffer_of(gpu, TXF_ITEM_F64, (double[]){0.5, 1.5, 2.5, 3.5}, 4);
    check(txf_buffer_sort(keys, payload));
    int32_t hosts[4];
    glGetBufferSubData(GL_ARRAY_BUFFER, 0, 16, hosts);
    assert(hosts[0] == -2 && hosts[3] == 5 && HAS(payload, double, 1.5, 2.5, 3.5, 0.5));
    check(txf_buffer_sort(payload, NULL));
    assert(HAS(payload, double, 0.5, 1.5, 2.5, 3.5));

    check(txf_buffer_scan(keys, true, &result));
    assert(HAS(result, int32_t, -2, -2, 1, 6));
    check(txf_buffer_scan(keys, false, &result));
    assert(HAS(result, int32_t, 0, -2, -2, 1));
    const int32_t reduced[] = {[TXF_SUM] = 6, [TXF_MIN] = -2, [TXF_MAX] = 5};
    for (txf_reduction which = 0; which < 3; which++) {
        check(txf_buffer_reduce(keys, which, &result));
        assert(HAS(result, int32_t, reduced[which]));
    }
    check(txf_buffer_select(keys, NULL, NULL, 0, &result));
    check(txf_buffer_count(result, &count));
    assert(HAS(result, int32_t, -2, 3, 5) && HAS(count, uint32_t, 3));
    check(txf_buffer_upload(keys, (int32_t[]){9}, 1));
    assert(HAS(keys, int32_t, 9, 0, 3, 5));
    check(txf_buffer_gl_buffer(result, &name));
    assert(glIsBuffer(name));

    REFUSED(txf_buffer_upload(keys, hosts, 5), "5 items do not fit");
    REFUSED(txf_buffer_scan(payload, true, &result), "TXF_ITEM_F32, not of TXF_ITEM_F64");
    REFUSED(txf_buffer_reduce(keys, 3, &result), "3 is no txf_reduction");
    REFUSED(txf_buffer_create(gpu, 99, NULL, 1, &result), "99 is no txf_item");
    txf_buffer_free(keys);
    assert(glIsBuffer(name));
}

static void kernels(txf_gpu *gpu) {
    txf_kernel *scale, *above, *paint;
    txf_buffer *values = buffer_of(gpu, TXF_ITEM_F32, (float[]){1, 2, 3}, 3), *kept;
    check(txf_kernel_create(gpu, "scale.glsl",
                            "layout(std430) buffer Values { float values[]; };"
                            "uniform float factors[3]; uniform bool negates;"
                            "void each(uint i) { values[i] *= negates ? -factors[i] : factors[i]; }",
                            &scale));
    txf_argument arguments[] = {{.name = "Values", .buffer = values},
                                {.name = "factors", .numbers = (double[]){10, 1, 2}, .count = 3},
                                {.name = "negates", .text = "true"}};
    check(txf_kernel_for_each(scale, arguments, 2, values));
    check(txf_kernel_for_range(scale, arguments, 3, 1));
    assert(HAS(values, float, -100, 2, 6));

    check(txf_kernel_create(gpu, "above.glsl", "uniform float least; bool keep(float x) { return x > least; }", &above));
    check(txf_buffer_select(values, above, &(txf_argument){.name = "least", .text = "2"}, 1, &kept));
    assert(HAS(kept, float, 6));

    txf_image *image = image_of(gpu, GREY, "abc", 3);
    check(txf_kernel_create(gpu, "paint.glsl",
                            "void main() { ivec2 p = ivec2(gl_GlobalInvocationID);"
                            "  if (all(lessThan(p, to_size()))) to_store(p, vec4(p.x / 255.0)); }",
                            &paint));
    check(txf_kernel_dispatch(paint, &(txf_argument){.name = "to", .image = image}, 1, 1, 1, 1));
    assert(holds(image, 0, 1, 2));

    REFUSED(txf_kernel_for_range(scale, NULL, 0, 3), "`Values` is not bound");
    REFUSED(txf_kernel_for_range(scale, &(txf_argument){.name = "Values"}, 1, 3), "needs one of");
    txf_kernel_free(scale);
    FAILS(txf_kernel_create(gpu, "empty.glsl", "", &scale), TXF_ERROR_SHADER, "empty.glsl");
}

static void transforms(txf_gpu *gpu) {
    txf_fft *real, *complex;
    txf_buffer *signal = buffer_of(gpu, TXF_ITEM_F32, (float[]){1, 2, 3, 4}, 4);
    txf_buffer *spectrum = buffer_of(gpu, TXF_ITEM_VEC2, NULL, 3);
    const float wanted[] = {10, 0, -2, 2, -2, 0};
    float found[6];
    size_t count;
    check(txf_fft_create(gpu, TXF_ITEM_F32, 4, 1, 1, &real));
    check(txf_fft_create(gpu, TXF_ITEM_VEC2, 3, 1, 1, &complex));
    check(txf_fft_forward(real, signal, spectrum));
    check(txf_fft_forward(complex, spectrum, spectrum));
    check(txf_buffer_download(spectrum, found, 3, &count));
    assert(fabs(found[0] - 6) < 1e-5 && fabs(found[1] - 2) < 1e-5);
    check(txf_fft_inverse(complex, spectrum, spectrum));
    check(txf_buffer_download(spectrum, found, 3, &count));
    for (int i = 0; i < 6; i++) assert(fabs(found[i] - wanted[i]) < 1e-5);
    check(txf_buffer_upload(signal, wanted, 4));
    check(txf_fft_inverse(real, spectrum, signal));
    check(txf_buffer_download(signal, found, 4, &count));
    for (int i = 0; i < 4; i++) assert(fabs(found[i] - (i + 1)) < 1e-5);
    REFUSED(txf_fft_forward(complex, signal, spectrum), "TXF_ITEM_VEC2, not of TXF_ITEM_F32");
    txf_fft_free(real);
}

int main(void) {
    txf_gpu *gpu = attach();
    algorithms(gpu);
    kernels(gpu);
    transforms(gpu);
    assert(glGetError() == GL_NO_ERROR);
}
