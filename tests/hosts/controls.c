// A user interface's thread beside a running plan. It prints the version and three JSON texts.

#include <pthread.h>
#include <semaphore.h>

#include "expect.h"

enum { RUNS = 10000 };

static txf_gpu *gpu;
static txf_image *image;
static txf_plan *plan;
static txf_controls *controls;
// Posted before each run, so that the setters meet every one of them.
static sem_t run_starts;

static void *user_interface(void *unused) {
    for (int run = 0; run < RUNS; run++) {
        double level = run % 100;
        sem_wait(&run_starts);
        check(txf_controls_set_numbers(controls, "shader.level", &level, 1));
        check(txf_controls_set_text(controls, "shader.gain", run % 2 ? "2" : "3"));
        REFUSED(txf_plan_set_numbers(plan, "shader.level", &level, 1), "another thread");
        REFUSED(txf_plan_set_text(plan, "shader.gain", "9"), "another thread");
        REFUSED(txf_plan_resize(plan, 5, 5), "another thread");
        REFUSED(txf_plan_resize_input(plan, "in", 5, 5), "another thread");
    }
    REFUSED(txf_gpu_finish(gpu), "`gpu` belongs to another thread");
    REFUSED(txf_image_upload(image, &GREY, "abc", 3), "`image` belongs to another thread");
    FAILS(txf_controls_set_text(controls, "shader.gian", "1"), TXF_ERROR_PIPELINE, "`gain`");
    txf_plan_free(plan);
    return unused;
}

int main(void) {
    char warning[256] = "";
    const char *json;
    pthread_t thread;
    gpu = attach();
    image = image_of(gpu, GREY, "abc", 3);
    txf_port input = {.image = image_of(gpu, GREY, (uint8_t[]){0, 1, 2}, 3)}, output = {.image = image};
    const char *text = "shader glsl='uniform float level, gain = 1.0;"
                       "vec4 color(vec4 c) { return gain * c + level / 255.0; }' | resize 3";
    txf_set_warning_callback(remember, warning);
    check(txf_plan_create_ports(gpu, text, &input, 1, &output, 1, &plan));
    check(txf_plan_controls(plan, &controls));

    sem_init(&run_starts, 0, 0);
    pthread_create(&thread, NULL, user_interface, NULL);
    for (int run = 0; run < RUNS; run++) {
        sem_post(&run_starts);
        check(txf_plan_run_ports(plan, &input, 1, &output, 1, 0));
    }
    pthread_join(thread, NULL);
    assert(strstr(warning, "not freed"));
    check(txf_plan_run_ports(plan, &input, 1, &output, 1, 0));
    assert(holds(image, 99, 101, 103));

    // One value that cannot be planned costs no other, and the later of two setters wins.
    check(txf_controls_set_text(controls, "resize.width", "6"));
    check(txf_controls_set_text(controls, "shader.level", "7"));
    check(txf_controls_set_text(controls, "shader.gain", "4"));
    check(txf_plan_set_text(plan, "0.gain", "5"));
    check(txf_plan_profile(plan, &input, 1, &output, 1, 0, &json));
    assert(strstr(warning, "`resize.width` keeps its value") && holds(image, 7, 12, 17));
    printf("\"%s\" %s", txf_version(), json);

    txf_plan_free(plan);
    check(txf_controls_set_text(controls, "shader.level", "8"));
    check(txf_controls_describe(controls, &json));
    puts(json);
    check(txf_ops(&json));
    puts(json);
    txf_controls_free(controls);
}
