// Images, plans, streams and measurements through the C interface, rightly and wrongly.

#include "expect.h"

static void plans(txf_gpu *gpu) {
    txf_image *base = image_of(gpu, GREY, (uint8_t[]){10, 20, 200}, 3), *output;
    txf_image *top = image_of(gpu, GREY, (uint8_t[]){2, 4, 6}, 3);
    txf_input inputs[] = {{"in", base}, {"top", top}};
    txf_plan *plan;
    txf_desc desc;
    check(txf_plan_create(gpu, "blend with=top mode=add", inputs, 2, NULL, &plan));
    check(txf_plan_output(plan, &desc));
    check(txf_image_create(gpu, &desc, &output));
    check(txf_plan_run(plan, inputs, 2, output, 0));
    assert(holds(output, 12, 24, 206));
    check(txf_plan_set_text(plan, "blend.mode", "subtract"));
    check(txf_plan_set_numbers(plan, "blend.opacity", (double[]){0.5}, 1));
    check(txf_plan_run(plan, inputs, 2, output, 0));
    assert(holds(output, 9, 18, 197));

    FAILS(txf_plan_set_text(plan, "blend.opacty", "1"), TXF_ERROR_PIPELINE, "`opacity`");
    FAILS(txf_plan_set_numbers(plan, "blend.opacity", (double[]){NAN}, 1), TXF_ERROR_PIPELINE, "");
    REFUSED(txf_plan_run(plan, inputs, 1, output, 0), "`top` is not bound");
    REFUSED(txf_plan_run(plan, NULL, 2, output, 0), "`inputs` is a null pointer");
    REFUSED(txf_plan_run(plan, &(txf_input){"in", NULL}, 1, output, 0), "`image` is a null");
    REFUSED(txf_plan_set_text(plan, "\xff", "1"), "`parameter` is not UTF-8");
    check(txf_plan_resize(plan, 4, 4));
    REFUSED(txf_plan_run(plan, inputs, 2, output, 0), "planned as 4x4");
    txf_image_free(output);
    FAILS(txf_run(gpu, "blurr", base, &output), TXF_ERROR_PIPELINE, "`blur`");
    assert(output == NULL);
    txf_image_free(base);
    txf_image_free(top);
    txf_plan_free(plan);
}

static void shader_from_a_string(txf_gpu *gpu) {
    const char *glsl = "// \"Twice\" | it's;\nvec4 color(vec4 c) { return 2.0 * c; }";
    char text[128] = "shader glsl=";
    size_t start = strlen(text), needed, size;
    check(txf_quote(glsl, NULL, 0, &needed));
    check(txf_quote(glsl, text + start, sizeof text - start, &size));
    assert(size == needed && size == strlen(text + start) + 1);
    txf_image *input = image_of(gpu, GREY, (uint8_t[]){1, 2, 3}, 3), *output;
    check(txf_run(gpu, text, input, &output));
    assert(holds(output, 2, 4, 6));
    txf_image_free(input);
    txf_image_free(output);
}

static void images_and_buffers(txf_gpu *gpu) {
    txf_image *image = image_of(gpu, GREY, (uint8_t[]){1, 2, 3}, 3), *wrapped;
    txf_pixel_buffer *ours, *shifted;
    uint32_t name;
    txf_desc desc;
    check(txf_image_gl_texture(image, &name));
    check(txf_image_wrap(gpu, name, TXF_BOTTOM_LEFT, TXF_ALPHA_IGNORED, &wrapped));
    check(txf_image_desc(wrapped, &desc));
    assert(desc.width == 3 && desc.layout == TXF_GREY && desc.origin == TXF_BOTTOM_LEFT);
    check(txf_pixel_buffer_create(gpu, &GREY, &ours));
    check(txf_pixel_buffer_copy_from(ours, image));
    check(txf_pixel_buffer_gl_buffer(ours, &name));
    check(txf_pixel_buffer_wrap(gpu, name, 1, &GREY, &shifted));
    check(txf_pixel_buffer_copy_to(shifted, wrapped));
    assert(holds(image, 2, 3, 0));

    REFUSED(txf_image_upload(image, &GREY, "ab", 2), "take 3 bytes, but got 2");
    REFUSED(txf_image_upload(image, &GREY, NULL, 3), "`bytes` is a null pointer");
    REFUSED(txf_image_download(image, &GREY, NULL, 3), "`bytes` is a null pointer");
    txf_image_free(image);
    check(txf_gpu_finish(gpu));
    REFUSED(txf_pixel_buffer_copy_to(ours, wrapped), "does not exist");
    desc.depth = 9;
    REFUSED(txf_image_create(gpu, &desc, &image), "9 is no txf_depth");
    desc.reserved[3] = 1;
    REFUSED(txf_image_create(gpu, &desc, &image), "`reserved` of a txf_desc must be zero");
    REFUSED(txf_image_create(NULL, &GREY, &image), "`gpu` is a null pointer");
    REFUSED(txf_image_create(gpu, &GREY, NULL), "`result` is a null pointer");
    REFUSED(txf_image_save(wrapped, NULL), "`path` is a null pointer");
    FAILS(txf_image_open(gpu, "missing.png", &image), TXF_ERROR_FILE, "missing.png");
    txf_image_free(wrapped);
    txf_pixel_buffer_free(ours);
    txf_pixel_buffer_free(shifted);
}

static void streams(txf_gpu *gpu) {
    txf_desc nv12 = {.width = 2, .height = 2, .layout = TXF_NV12, .yuv = TXF_BT709};
    txf_desc bgr = {.width = 2, .height = 2, .layout = TXF_BGR};
    txf_uploader *up;
    txf_downloader *down;
    txf_image *image;
    void *room;
    const void *frame;
    size_t length;
    bool ready;
    check(txf_uploader_create(gpu, &nv12, 2, &up));
    check(txf_downloader_create(gpu, &bgr, 1, &down));
    check(txf_image_create(gpu, &nv12, &image));
    check(txf_uploader_is_ready(up, &ready));
    check(txf_uploader_next_frame(up, &room, &length));
    assert(ready && length == 6);
    memcpy(room, (uint8_t[]){63, 63, 63, 63, 102, 240}, length);
    check(txf_uploader_submit(up, image));
    check(txf_downloader_submit(down, image));
    FAILS(txf_downloader_submit(down, image), TXF_ERROR_LIMIT, "take the oldest");
    for (ready = false; !ready;) check(txf_downloader_is_ready(down, &ready));
    check(txf_downloader_next_frame(down, &frame, &length));
    const uint8_t *red = frame;
    assert(length == 12 && red[9] <= 1 && red[10] <= 1 && red[11] == 255);

    txf_plan *plan;
    txf_input input = {.name = "in", .image = image};
    txf_image *inverted;
    check(txf_image_create(gpu, &nv12, &inverted));
    check(txf_plan_create(gpu, "invert", &input, 1, NULL, &plan));
    check(txf_uploader_next_frame(up, &room, &length));
    memcpy(room, (uint8_t[]){16, 16, 16, 16, 128, 128}, length);
    check(txf_plan_run_overlapped(plan, &input, 1, inverted, 0, NULL, up));
    // The red frame comes down inverted, and then the black one.
    for (int number = 0; number < 2; number++) {
        check(txf_plan_run_overlapped(plan, &input, 1, inverted, 0, down, NULL));
        check(txf_downloader_next_frame(down, &frame, &length));
        const uint8_t *last = (const uint8_t *)frame + 9;
        assert(last[1] >= 254 && last[2] == 255 * number);
    }
    txf_plan_free(plan);
    txf_image_free(inverted);
    txf_uploader_free(up);
    txf_downloader_free(down);
    txf_image_free(image);
}

static void measurements(txf_gpu *gpu) {
    static uint8_t box[100][100];
    for (int y = 30; y < 70; y++) memset(&box[y][20], 255, 50);
    txf_desc desc = {.width = 100, .height = 100, .layout = TXF_GREY};
    txf_image *image = image_of(gpu, desc, box, sizeof box);
    txf_stats stats[4];
    uint64_t counts[2] = {0, 7};
    txf_region region;
    txf_shape shape;
    txf_template *outline;
    size_t count;
    check(txf_image_stats(image, stats, 4, &count));
    assert(count == 1 && stats[0].max == 1 && fabs(stats[0].mean - 0.2) < 1e-6);
    check(txf_image_histogram(image, 2, counts, 1, &count));
    assert(count == 2 && counts[0] == 8000 && counts[1] == 7);
    check(txf_image_regions(image, NULL, &region, 1, &count));
    assert(count == 1 && region.area == 2000 && region.bounds.y == 30 && region.center[0] == 44.5);
    txf_image *black;
    check(txf_image_create(gpu, &desc, &black));
    check(txf_image_regions(image, &(txf_region_options){.original = black}, &region, 1, &count));
    assert(count == 1 && region.mean == 0);
    txf_image_free(black);
    check(txf_image_regions(image, &(txf_region_options){.min_area = 2001}, NULL, 0, &count));
    assert(count == 0);
    REFUSED(txf_image_regions(image, &(txf_region_options){.reserved = {1}}, NULL, 0, &count),
            "must be zero");
    REFUSED(txf_image_stats(image, NULL, 4, &count), "`stats` is a null pointer");

    check(txf_image_shapes(image, NULL, &shape, 1, &count));
    assert(count == 1 && shape.kind == TXF_RECTANGLE && fabs(shape.center[1] - 49.5) < 2);
    check(txf_template_create(image, &outline));
    check(txf_image_shapes(image, &(txf_shape_options){.like = outline}, &shape, 1, &count));
    assert(count >= 1 && shape.kind == TXF_MATCH && fabs(shape.scale - 1) < 0.1);
    check(txf_image_shapes(image, &(txf_shape_options){.min_size = 60}, NULL, 0, &count));
    assert(count == 0);
    REFUSED(txf_image_shapes(image, &(txf_shape_options){.min_score = 2}, NULL, 0, &count), "0 to 1");
    txf_template_free(outline);
    txf_image_free(image);
}

int main(void) {
    txf_gpu *gpu;
    REFUSED(txf_gpu_from_loader(NULL, 0, &gpu), "`loader` is a null pointer");
    FAILS(txf_gpu_from_loader(eglGetProcAddress, 0, &gpu), TXF_ERROR_CONTEXT, "no OpenGL context");
    REFUSED(txf_gpu_headless(999, &gpu), "no device 999");
    REFUSED(txf_gpu_headless(-2, &gpu), "no device -2");
    assert(open_context());
    check(txf_gpu_from_loader(eglGetProcAddress, 0, &gpu));
    plans(gpu);
    shader_from_a_string(gpu);
    images_and_buffers(gpu);
    streams(gpu);
    measurements(gpu);

    txf_image *survivor = image_of(gpu, GREY, "abc", 3);
    txf_gpu_free(gpu);
    txf_gpu_free(NULL);
    assert(holds(survivor, 'a', 'b', 'c'));
    txf_image_free(survivor);
    assert(glGetError() == GL_NO_ERROR);
}
