#include "scene.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define GLSL(...) "#version 430\n" #__VA_ARGS__

// The particles lie on a rod, in no order, and the rod turns about the middle of the window.
static const char MOVE[] = GLSL(
    layout(local_size_x = 64) in;
    layout(location = 0) uniform float seconds;
    layout(binding = 0) buffer Keys { float keys[]; };
    layout(binding = 1) buffer Order { uint order[]; };
    layout(binding = 2) buffer Places { vec4 places[]; };
    void main() {
        uint i = gl_GlobalInvocationID.x, slot = i * 389u % uint(keys.length());
        float along = float(slot) / float(keys.length()) - 0.5;
        places[i] = vec4(along * sin(seconds), -0.6, 0.5 * along * cos(seconds), slot % 3u);
        keys[i] = -places[i].z;
        order[i] = i;
    });

static const char PARTICLE[] = GLSL(
    layout(location = 0) in vec4 place;
    out vec4 colour;
    void main() {
        gl_Position = vec4(place.xyz, 1.0);
        colour = vec4(equal(place.www, vec3(0, 1, 2)), 0.5);
    });

// Left, bottom, right and top in pixels. The camera is focused on the first.
static const char CARD[] = GLSL(
    const vec4 BOUNDS[] = {vec4(30, 80, 90, 150), vec4(120, 80, 180, 150), vec4(240.5, 110, 260, 130)};
    const float DEPTHS[] = {0.2, 0.6, 0.95};
    const vec3 COLOURS[] = {vec3(0.9, 0.5, 0.1), vec3(0.1, 0.6, 0.9), vec3(24.0, 12.0, 6.0)};
    out vec4 colour;
    void main() {
        vec4 bounds = BOUNDS[gl_InstanceID];
        vec2 corner = mix(bounds.xy, bounds.zw, vec2(gl_VertexID & 1, gl_VertexID >> 1));
        gl_Position = vec4(2.0 * vec3(corner / vec2(320, 180), DEPTHS[gl_InstanceID]) - 1.0, 1.0);
        colour = vec4(COLOURS[gl_InstanceID], 1.0);
    });

static const char LIGHT[] = GLSL(
    layout(location = 0) uniform float daylight;
    in vec4 colour;
    out vec4 lit;
    void main() { lit = vec4(daylight * colour.rgb, colour.a); });

// With no fragment shader, the first is a compute shader.
static GLuint program(const char *first, const char *fragment) {
    GLuint name = glCreateProgram();
    for (int i = 0; i < (fragment ? 2 : 1); i++) {
        GLuint shader = glCreateShader(i ? GL_FRAGMENT_SHADER : fragment ? GL_VERTEX_SHADER : GL_COMPUTE_SHADER);
        glShaderSource(shader, 1, i ? &fragment : &first, NULL);
        glCompileShader(shader);
        glAttachShader(name, shader);
    }
    glLinkProgram(name);
    return name;
}

static GLuint framebuffer(void) {
    GLuint name;
    glGenFramebuffers(1, &name);
    glBindFramebuffer(GL_FRAMEBUFFER, name);
    return name;
}

static GLuint attachment(GLenum point, GLenum format, int samples) {
    GLenum target = samples > 1 ? GL_TEXTURE_2D_MULTISAMPLE : GL_TEXTURE_2D;
    GLuint name;
    glGenTextures(1, &name);
    glBindTexture(target, name);
    if (samples > 1) glTexStorage2DMultisample(target, samples, format, WIDTH, HEIGHT, GL_TRUE);
    else glTexStorage2D(target, 1, format, WIDTH, HEIGHT);
    glFramebufferTexture(GL_FRAMEBUFFER, point, name, 0);
    return name;
}

static GLuint storage(GLuint binding, int bytes_each) {
    GLuint name;
    glGenBuffers(1, &name);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, binding, name);
    glBufferData(GL_SHADER_STORAGE_BUFFER, PARTICLES * bytes_each, NULL, GL_DYNAMIC_COPY);
    return name;
}

// The bindings and modes that are set here are relied on from then on.
Scene create_scene(void) {
    Scene scene = {.mover = program(MOVE, NULL), .cards = program(CARD, LIGHT), .particles = program(PARTICLE, LIGHT)};
    scene.target = framebuffer();
    scene.colour = attachment(GL_COLOR_ATTACHMENT0, GL_RGBA16F, 4);
    scene.depth = attachment(GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8, 4);
    scene.finished = framebuffer();
    scene.picture = attachment(GL_COLOR_ATTACHMENT0, GL_RGBA8, 1);

    scene.keys = storage(0, sizeof(float));
    scene.order = storage(1, sizeof(GLuint));
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, scene.order);
    glBindBuffer(GL_ARRAY_BUFFER, storage(2, 4 * sizeof(float)));
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(0);

    glViewport(0, 0, WIDTH, HEIGHT);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glPointSize(16);
    // Without sprites, the compatibility profile draws round points into a multisampled target.
    glEnable(0x8861 /* GL_POINT_SPRITE */);
    return scene;
}

void move_particles(const Scene *scene, float seconds) {
    glUseProgram(scene->mover);
    glUniform1f(0, seconds);
    glDispatchCompute(PARTICLES / 64, 1, 1);
    glMemoryBarrier(GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT);
}

void draw_scene(const Scene *scene, float seconds) {
    float daylight = exp2f(-3 * cosf(seconds)), wall = 0.2f * daylight;
    glBindFramebuffer(GL_FRAMEBUFFER, scene->target);
    glDepthMask(GL_TRUE);
    glClearColor(wall, wall, wall, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glUseProgram(scene->cards);
    glUniform1f(0, daylight);
    glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, 3);

    glDepthMask(GL_FALSE);
    glUseProgram(scene->particles);
    glUniform1f(0, daylight);
    glDrawElements(GL_POINTS, PARTICLES, GL_UNSIGNED_INT, NULL);
}

void present(const Scene *scene, const char *path) {
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, scene->finished);
    glBlitFramebuffer(0, 0, WIDTH, HEIGHT, 0, 0, WIDTH, HEIGHT, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    if (!path) return;

    static GLubyte rows[HEIGHT][3 * WIDTH];
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
    glReadPixels(0, 0, WIDTH, HEIGHT, GL_RGB, GL_UNSIGNED_BYTE, rows);
    FILE *file = fopen(path, "wb");
    if (!file) perror(path), exit(1);
    fprintf(file, "P6 %d %d 255\n", WIDTH, HEIGHT);
    for (int y = HEIGHT - 1; y >= 0; y--) fwrite(rows[y], sizeof *rows, 1, file);
    fclose(file);
}
