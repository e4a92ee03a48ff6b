// An OpenGL application that adds bloom to its own scene, in place, while its size changes.
//
//   cc bloom.c $(pkg-config --cflags --libs texelflow) -lEGL -lOpenGL -o bloom && ./bloom bloom.png

#include "check.h"
#include "context.h"

static const char BLOOM[] = "glow = threshold 1 mode=excess | blur 8; in | blend with=glow mode=add";
static const int SIZES[][2] = {{320, 200}, {481, 333}, {640, 360}};

static void fill(int x, int y, int width, int height, const float colour[4]) {
    glScissor(x, y, width, height);
    glClearBufferfv(GL_COLOR, 0, colour);
}

// A lamp, far brighter than white, at the upper left of a dim wall.
static void draw_scene(int width, int height) {
    fill(0, 0, width, height, (float[]){0.2f, 0.2f, 0.2f, 1});
    fill(width / 5, height * 7 / 10, width / 10, height / 10, (float[]){6, 3, 1.5f, 1});
}

int main(int argc, char **argv) {
    if (argc != 2) return fputs("usage: bloom OUTPUT\n", stderr), 2;
    if (!open_context()) return fputs("no device has OpenGL 4.3\n", stderr), 1;

    // This state is set once, and relied on from then on.
    GLuint texture, framebuffer;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 0);
    glEnable(GL_SCISSOR_TEST);

    txf_gpu *gpu;
    txf_image *frame = NULL;
    txf_plan *bloom = NULL;
    check(txf_gpu_from_loader(eglGetProcAddress, 0, &gpu));

    for (size_t i = 0; i < sizeof SIZES / sizeof *SIZES; i++) {
        int width = SIZES[i][0], height = SIZES[i][1];
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA16F, width, height, 0, GL_RGBA, GL_FLOAT, NULL);
        txf_image_free(frame);
        check(txf_image_wrap(gpu, texture, TXF_BOTTOM_LEFT, TXF_ALPHA_IGNORED, &frame));
        txf_input input = {"in", frame};
        check(bloom ? txf_plan_resize(bloom, width, height)
                    : txf_plan_create(gpu, BLOOM, &input, 1, frame, &bloom));

        for (int tick = 0; tick < 3; tick++) {
            draw_scene(width, height);
            check(txf_plan_run(bloom, &input, 1, frame, tick / 60.0f));
        }
    }

    check(txf_image_save(frame, argv[1]));
    txf_plan_free(bloom);
    txf_image_free(frame);
    txf_gpu_free(gpu);
}
