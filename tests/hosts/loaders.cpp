// Loaders of each common shape pass with no cast.

#include <texelflow.h>

extern "C" {
void *like_sdl(const char *name);
void (*like_glx(const unsigned char *name))(void);
void (*like_egl(const char *name))(void);
}

bool attach(txf_gpu **gpu) {
    auto *as_released = &txf_gpu_from_loader;
    return txf_gpu_from_loader(like_sdl, 0, gpu) || txf_gpu_from_loader(like_glx, 0, gpu) ||
           txf_gpu_from_loader(like_egl, 0, gpu) || txf_gpu_from_loader(nullptr, 0, gpu) ||
           as_released(like_egl, 0, gpu);
}
