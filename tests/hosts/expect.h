// What the tests of the C interface share.
#pragma once

#include <assert.h>
#include <math.h>
#include <string.h>

#include "../../examples/c/check.h"
#include "../../examples/c/context.h"

#define FAILS(call, status, cause) assert((call) == (status) && strstr(txf_last_error(), cause))
#define REFUSED(call, cause) FAILS(call, TXF_ERROR_ARGUMENT, cause)

static const txf_desc GREY = {.width = 3, .height = 1, .layout = TXF_GREY};

static inline txf_gpu *attach(void) {
    txf_gpu *gpu;
    assert(open_context());
    check(txf_gpu_from_loader(eglGetProcAddress, 0, &gpu));
    return gpu;
}

static inline txf_image *image_of(txf_gpu *gpu, txf_desc desc, const void *bytes, size_t length) {
    txf_image *image;
    check(txf_image_create(gpu, &desc, &image));
    check(txf_image_upload(image, &desc, bytes, length));
    return image;
}

static inline txf_buffer *buffer_of(txf_gpu *gpu, txf_item item, const void *items, size_t count) {
    txf_buffer *buffer;
    check(txf_buffer_create(gpu, item, items, count, &buffer));
    return buffer;
}

static inline bool holds(const txf_image *image, uint8_t a, uint8_t b, uint8_t c) {
    uint8_t levels[3];
    check(txf_image_download(image, &GREY, levels, sizeof levels));
    return levels[0] == a && levels[1] == b && levels[2] == c;
}

// A warning callback that keeps the last one in 256 characters.
static inline void remember(const char *message, void *last) {
    snprintf(last, 256, "%s", message);
}
