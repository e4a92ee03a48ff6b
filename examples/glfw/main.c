// A game that draws into a multisampled target. texelflow sorts its particles, and adds depth of
// field, automatic exposure and bloom. Nothing is read back to the CPU.
//
//   game                    plays until the window is closed
//   game SECONDS FILE ...   saves the window at each of these times, as PPM

#include "../c/check.h"
#include "scene.h"

#define SHADER(...) "shader glsl='" #__VA_ARGS__ "'"

#define DEPTH_OF_FIELD SHADER(                                              \
    uniform sampler2D depth;                                                \
    uniform float focus = 0.2;                                              \
    vec4 pixel(ivec2 p) {                                                   \
        int r = int(round(5.0 * abs(tf_load(depth, p).r - focus)));         \
        vec4 sum = vec4(0.0);                                               \
        for (int y = -r; y <= r; y++)                                       \
            for (int x = -r; x <= r; x++) sum += tf_load(p + ivec2(x, y));  \
        return sum / float((2 * r + 1) * (2 * r + 1));                      \
    })

// `stats` has a pixel for each channel: its minimum, maximum, mean and deviation.
#define EXPOSURE SHADER(                                                    \
    uniform sampler2D stats;                                                \
    vec4 pixel(ivec2 p) { return tf_load(p) * 0.18 / tf_load(stats, ivec2(1, 0)).z; })

static const char EFFECTS[] = "lit = " DEPTH_OF_FIELD " | " EXPOSURE ";"
                              "glow = lit | threshold 1 mode=excess | blur 6;"
                              "lit | blend with=glow mode=add | tonemap curve=reinhard | srgb";

int main(int argc, char **argv) {
    GLFWwindow *window = glfwInit() ? glfwCreateWindow(WIDTH, HEIGHT, "Game", NULL, NULL) : NULL;
    if (!window) return fputs("no window\n", stderr), 1;
    glfwMakeContextCurrent(window);

    txf_gpu *gpu;
    txf_image *colour, *depth, *picture;
    txf_buffer *keys, *order, *stats;
    txf_plan *effects;
    check(txf_gpu_from_loader(glfwGetProcAddress, 0, &gpu));
    Scene scene = create_scene();
    check(txf_image_wrap(gpu, scene.colour, TXF_BOTTOM_LEFT, TXF_ALPHA_IGNORED, &colour));
    check(txf_image_wrap(gpu, scene.depth, TXF_BOTTOM_LEFT, TXF_ALPHA_IGNORED, &depth));
    check(txf_image_wrap(gpu, scene.picture, TXF_BOTTOM_LEFT, TXF_ALPHA_IGNORED, &picture));
    check(txf_buffer_wrap(gpu, scene.keys, TXF_ITEM_F32, &keys));
    check(txf_buffer_wrap(gpu, scene.order, TXF_ITEM_U32, &order));
    check(txf_buffer_create(gpu, TXF_ITEM_VEC4, NULL, 4, &stats));
    txf_port inputs[] = {{.image = colour}, {.name = "depth", .image = depth}, {.name = "stats", .row = stats}};
    txf_port output = {.image = picture};
    check(txf_plan_create_ports(gpu, EFFECTS, inputs, 3, &output, 1, &effects));

    for (char **shot = argv + 1; argc < 3 ? !glfwWindowShouldClose(window) : shot[0] && shot[1];) {
        float seconds = argc < 3 ? glfwGetTime() : atof(*shot++);
        move_particles(&scene, seconds);
        check(txf_buffer_sort(keys, order));
        draw_scene(&scene, seconds);
        check(txf_image_stats_into(colour, stats));
        check(txf_plan_run_ports(effects, inputs, 3, &output, 1, seconds));
        present(&scene, argc < 3 ? NULL : *shot++);
        glfwSwapBuffers(window);
        glfwPollEvents();
    }

    // All that is on the GPU ends with the context.
    GLenum error = glGetError();
    glfwTerminate();
    return error != GL_NO_ERROR;
}
