// A Windows application with a WGL context. It filters a texture of its own, and then uses a
// headless engine on the same thread. `.ci/wine` runs it.

#include <windows.h>
// OpenGL's header needs the one above.
#include <GL/gl.h>
#include <assert.h>

#include "../../examples/c/check.h"

// WGL finds only the functions that are newer than OpenGL 1.1.
static txf_function find(const char *name) {
    PROC newer = wglGetProcAddress(name);
    return (txf_function)(newer ? newer : GetProcAddress(GetModuleHandleA("opengl32"), name));
}

int main(void) {
    HDC surface = GetDC(CreateWindowA("STATIC", "", 0, 0, 0, 8, 8, NULL, NULL, NULL, NULL));
    PIXELFORMATDESCRIPTOR format = {.nSize = sizeof format, .dwFlags = PFD_SUPPORT_OPENGL | PFD_DRAW_TO_WINDOW};
    SetPixelFormat(surface, ChoosePixelFormat(surface, &format), &format);
    HGLRC context = wglCreateContext(surface);
    assert(wglMakeCurrent(surface, context));

    GLuint texture;
    unsigned char pixel[4] = {10, 20, 30, 40};
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixel);

    txf_gpu *gpu, *headless;
    txf_image *frame;
    txf_plan *invert;
    check(txf_gpu_from_loader(find, 0, &gpu));
    check(txf_image_wrap(gpu, texture, TXF_BOTTOM_LEFT, TXF_ALPHA_IGNORED, &frame));
    txf_input input = {"in", frame};
    check(txf_plan_create(gpu, "invert", &input, 1, frame, &invert));

    check(txf_gpu_headless(TXF_ANY_DEVICE, &headless));
    check(txf_gpu_finish(headless));
    txf_gpu_free(headless);
    assert(wglGetCurrentContext() == context);

    check(txf_plan_run(invert, &input, 1, frame, 0));
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
    assert(pixel[0] == 245 && pixel[1] == 235 && pixel[2] == 225 && pixel[3] == 40);
    assert(glGetError() == GL_NO_ERROR);
    puts("The WGL host's texture is inverted.");
}
