// The game's own drawing, in plain OpenGL.
#pragma once

#define GL_GLEXT_PROTOTYPES
#define GLFW_INCLUDE_GLCOREARB
#include <GLFW/glfw3.h>

enum { WIDTH = 320, HEIGHT = 180, PARTICLES = 1024 };

typedef struct {
    // Textures of four samples a pixel, and one for the finished picture.
    GLuint colour, depth, picture;
    // Buffers with a float and an index for each particle.
    GLuint keys, order;
    GLuint target, finished, mover, cards, particles;
} Scene;

Scene create_scene(void);

// Moves the particles, numbers them in `order`, and gives the nearer ones greater `keys`.
void move_particles(const Scene *scene, float seconds);

// Draws two cards and a lamp before a wall, and then the particles as `order` lists them.
void draw_scene(const Scene *scene, float seconds);

// Copies the picture to the window, and to a PPM file unless `path` is null.
void present(const Scene *scene, const char *path);
