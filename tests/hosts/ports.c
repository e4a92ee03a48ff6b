// Data, planar frames and named ports, through the C interface.

#include "expect.h"

static const txf_port MAIN = {0};

static void data_keeps_its_numbers(txf_gpu *gpu) {
    txf_desc desc = {.width = 2, .height = 1, .layout = TXF_BANDS + 5, .depth = TXF_I16}, found;
    int16_t bands[] = {-300, 1, 2, 3, 4, 5, 6, 7, 8, 32767}, planes[10];
    txf_image *image = image_of(gpu, desc, bands, sizeof bands), *flipped;
    check(txf_run(gpu, "flip", image, &flipped));
    check(txf_image_desc(flipped, &found));
    assert(found.layout == TXF_BANDS + 5 && found.depth == TXF_I16);
    desc.layout += TXF_PLANAR;
    check(txf_image_download(flipped, &desc, planes, sizeof planes));
    assert(!memcmp(planes, (int16_t[]){5, -300, 6, 1, 7, 2, 8, 3, 32767, 4}, sizeof planes));

    FAILS(txf_run(gpu, "invert", image, &flipped), TXF_ERROR_PIPELINE, "data");
    desc.layout = TXF_BANDS;
    REFUSED(txf_image_create(gpu, &desc, &image), "at least one band");
    desc.layout = TXF_RGB;
    REFUSED(txf_image_create(gpu, &desc, &image), "for data");
}

static void a_frame_gives_a_tensor_an_image_and_a_list(txf_gpu *gpu) {
    txf_desc bgr = {.width = 3, .height = 1, .layout = TXF_BGR}, found;
    txf_desc planar = {.width = 3, .height = 1, .layout = TXF_RGB + TXF_PLANAR, .depth = TXF_F32};
    txf_pixel_buffer *camera, *tensor;
    txf_buffer *points;
    txf_image *mask;
    txf_plan *plan;
    check(txf_pixel_buffer_create(gpu, &bgr, &camera));
    check(txf_pixel_buffer_upload(camera, &bgr, (uint8_t[]){255, 0, 0, 0, 0, 0, 0, 255, 255}, 9));
    check(txf_pixel_buffer_create(gpu, &planar, &tensor));
    txf_buffer *count = buffer_of(gpu, TXF_ITEM_U32, NULL, 1);
    check(txf_buffer_counted_by(buffer_of(gpu, TXF_ITEM_VEC3, NULL, 4), count, &points));

    txf_port inputs[] = {{.frame = camera}, {.name = "heat", .image = image_of(gpu, GREY, "\0\0\xff", 3)}};
    txf_port outputs[] = {{.frame = tensor}, {.name = "mask"}, {.name = "found", .list = points}};
    const char *text = "mask = grayscale | threshold 0.5; found = heat; in | invert";
    check(txf_plan_create_ports(gpu, text, inputs, 2, outputs, 3, &plan));
    check(txf_plan_output(plan, &found));
    assert(found.layout == planar.layout);
    check(txf_plan_output_named(plan, "mask", &found));
    check(txf_image_create(gpu, &found, &mask));
    REFUSED(txf_plan_run_ports(plan, inputs, 2, outputs, 3, 0), "`mask` is not bound");
    outputs[1].image = mask;
    check(txf_plan_run_ports(plan, inputs, 2, outputs, 3, 0));

    float samples[9], point[3];
    size_t length;
    check(txf_pixel_buffer_download(tensor, &planar, samples, sizeof samples));
    assert(!memcmp(samples, (float[]){1, 1, 0, 1, 1, 0, 0, 1, 1}, sizeof samples));
    assert(holds(mask, 0, 0, 255));
    check(txf_buffer_download(points, point, 1, &length));
    assert(length == 1 && point[0] == 2 && point[1] == 0 && point[2] == 1);

    REFUSED(txf_plan_output_named(plan, "maks", &found), "no output is named `maks`");
    outputs[1].frame = tensor;
    REFUSED(txf_plan_run_ports(plan, inputs, 2, outputs, 3, 0), "more than one thing");

    // The list comes back in, and leaves as a row of numbers.
    txf_port list = {.list = points}, row = {.row = buffer_of(gpu, TXF_ITEM_F32, NULL, 3)};
    REFUSED(txf_plan_create_ports(gpu, "flip", &list, 1, &row, 1, &plan), "`desc` is a null");
    list.desc = &GREY;
    check(txf_plan_create_ports(gpu, "flip", &list, 1, &row, 1, &plan));
    check(txf_plan_run_ports(plan, &list, 1, &row, 1, 0));
    check(txf_buffer_download(row.row, point, 3, &length));
    assert(point[0] == 1 && point[1] == 0 && point[2] == 0);
}

static void sizes(txf_gpu *gpu) {
    txf_image *image = image_of(gpu, GREY, (uint8_t[]){1, 2, 3}, 3);
    txf_port frame = {.image = image}, floats = {.desc = &(txf_desc){.depth = TXF_F32}};
    txf_plan *plan;
    txf_desc found;
    const char *misfit = "the output is 3x1, but the pipeline gives 6x2";
    REFUSED(txf_plan_create_ports(gpu, "resize 6", &frame, 1, &frame, 1, &plan), misfit);
    check(txf_plan_create_ports(gpu, "resize 3", &frame, 1, &frame, 1, &plan));
    REFUSED(txf_plan_set_text(plan, "resize.width", "6"), misfit);
    check(txf_plan_create_ports(gpu, "resize 6", &frame, 1, &floats, 1, &plan));
    check(txf_plan_output(plan, &found));
    assert(found.width == 6 && found.depth == TXF_F32);

    char warning[256] = "";
    txf_set_warning_callback(remember, warning);
    check(txf_plan_create(gpu, "resize 6", &(txf_input){"in", image}, 1, image, &plan));
    txf_set_warning_callback(NULL, NULL);
    assert(strstr(warning, misfit));

    txf_port inputs[] = {frame, {.name = "logo", .image = image}};
    const char *text = "top = logo | resize width=3 height=1; in | blend with=top mode=add";
    check(txf_plan_create_ports(gpu, text, inputs, 2, &MAIN, 1, &plan));
    check(txf_plan_resize_input(plan, "logo", 1, 1));
    REFUSED(txf_plan_resize_input(plan, "loggo", 1, 1), "`logo`");
    inputs[1].image = image_of(gpu, (txf_desc){.width = 1, .height = 1, .layout = TXF_GREY}, "\n", 1);
    check(txf_plan_run_ports(plan, inputs, 2, &frame, 1, 0));
    assert(holds(image, 11, 12, 13));
}

static void measurements_stay_on_the_gpu(txf_gpu *gpu) {
    txf_image *image = image_of(gpu, GREY, (uint8_t[]){0, 255, 255}, 3);
    txf_buffer *stats = buffer_of(gpu, TXF_ITEM_VEC4, NULL, 1), *counts = buffer_of(gpu, TXF_ITEM_U32, NULL, 3);
    float found[4];
    uint32_t bins[3];
    size_t length;
    check(txf_image_stats_into(image, stats));
    check(txf_image_histogram_into(image, -2, 2.5f, counts));
    check(txf_buffer_download(stats, found, 1, &length));
    check(txf_buffer_download(counts, bins, 3, &length));
    assert(found[0] == 0 && found[1] == 1 && fabs(found[2] - 2.0 / 3) < 1e-6);
    assert(bins[0] == 0 && bins[1] == 1 && bins[2] == 2);
    REFUSED(txf_image_stats_into(image, counts), "TXF_ITEM_VEC4");
}

// Two steps share a program, and neither may see the other's values.
static void arrays_of_uniforms(txf_gpu *gpu) {
#define ADD "shader glsl='const int N = 3; uniform float add[N] = float[](1, 2, 3);" \
            "vec4 pixel(ivec2 p) { return tf_load(p) + add[p.x] / 255.0; }'"
    txf_port port = {.image = image_of(gpu, GREY, "\0\0", 3)};
    txf_plan *plan;
    check(txf_plan_create_ports(gpu, ADD " id=first | " ADD " | " ADD " add=100", &port, 1, &port, 1, &plan));
    check(txf_plan_set_numbers(plan, "first.add", (double[]){10, 20, 30}, 3));
    check(txf_plan_run_ports(plan, &port, 1, &port, 1, 0));
    assert(holds(port.image, 111, 24, 36));
    FAILS(txf_plan_set_text(plan, "first.add", "1,2,3,4"), TXF_ERROR_PIPELINE, "1 to 3");
}

int main(void) {
    txf_gpu *gpu = attach();
    data_keeps_its_numbers(gpu);
    a_frame_gives_a_tensor_an_image_and_a_list(gpu);
    sizes(gpu);
    measurements_stay_on_the_gpu(gpu);
    arrays_of_uniforms(gpu);
    assert(glGetError() == GL_NO_ERROR);
}
