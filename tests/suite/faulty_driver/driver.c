// An EGL vendor library that passes everything on to the real one, but for the faults that these
// variables ask for:
//
//   BROKEN_DEVICE  A further device is listed first. It fails to start, and gives no reason.
//   RESET_AT       The GPU is reset at this dispatch of the process, counting from 1.
//   RESET_BYTES    The GPU is reset whenever so many bytes are copied between buffers.
//   SPOILT         Wherever a shader has this text, its last character is a 7 instead.
//   RENDERER       The device's name.
//   FREE_KIB       The free memory that GL_NVX_gpu_memory_info tells of.
//   COUNT_FLUSHES  Each glFlush prints a line.
//
// After a reset, dispatches do nothing and fences pass, as on Intel's driver. Only a context that
// asked for the news hears of it, and only once.
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glcorearb.h>
#include <dlfcn.h>
#include <glvnd/libeglabi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MOST_CONTEXTS 64
#define MEMORY_INFO "GL_NVX_gpu_memory_info"
#define FREE_MEMORY 0x9049
#define REAL(function) ((__typeof__(&function##_))real.getProcAddress(#function))

static __EGLapiImports real;
static const __EGLapiExports *glvnd;
static char broken;
static _Atomic int dispatches, made;
static struct Context {
    EGLContext handle;
    int wants_news, is_lost, has_heard;
} contexts[MOST_CONTEXTS];

static int number(const char *variable) { return getenv(variable) ? atoi(getenv(variable)) : 0; }

static struct Context *current(void) {
    int at = made - 1;
    while (contexts[at].handle != glvnd->getCurrentContext()) at--;
    return &contexts[at];
}

static void reset(void) {
    for (int at = 0; at < made; at++) contexts[at].is_lost = 1;
}

static EGLBoolean eglQueryDevicesEXT_(EGLint room, EGLDeviceEXT *devices, EGLint *count) {
    int more = number("BROKEN_DEVICE");
    if (devices && more) *devices++ = &broken;
    EGLBoolean done = REAL(eglQueryDevicesEXT)(room - more, devices, count);
    *count += more;
    return done;
}

static const char *eglQueryDeviceStringEXT_(EGLDeviceEXT device, EGLint name) {
    return device == &broken ? "" : REAL(eglQueryDeviceStringEXT)(device, name);
}

static EGLDisplay get_display(EGLenum platform, void *device, const EGLAttrib *attributes) {
    return device == &broken ? &broken : real.getPlatformDisplay(platform, device, attributes);
}

static EGLBoolean eglInitialize_(EGLDisplay display, EGLint *major, EGLint *minor) {
    return display != &broken && REAL(eglInitialize)(display, major, minor);
}

static EGLContext eglCreateContext_(EGLDisplay display, EGLConfig config, EGLContext shared,
                                    const EGLint *attributes) {
    struct Context context = {REAL(eglCreateContext)(display, config, shared, attributes), 0, 0, 0};
    for (; *attributes != EGL_NONE; attributes += 2)
        context.wants_news |= attributes[1] == EGL_LOSE_CONTEXT_ON_RESET;
    contexts[made++] = context;
    return context.handle;
}

static void glDispatchCompute_(GLuint x, GLuint y, GLuint z) {
    if (++dispatches == number("RESET_AT")) reset();
    if (!current()->is_lost) REAL(glDispatchCompute)(x, y, z);
}

static void glFlush_(void) {
    if (getenv("COUNT_FLUSHES")) puts("flush");
    REAL(glFlush)();
}

static void glCopyBufferSubData_(GLenum from, GLenum to, GLintptr source, GLintptr target,
                                 GLsizeiptr bytes) {
    if (bytes == number("RESET_BYTES")) reset();
    if (!current()->is_lost) REAL(glCopyBufferSubData)(from, to, source, target, bytes);
}

static GLenum glGetGraphicsResetStatus_(void) {
    struct Context *context = current();
    int is_news = context->is_lost && context->wants_news && !context->has_heard++;
    return is_news ? GL_UNKNOWN_CONTEXT_RESET : GL_NO_ERROR;
}

static void glShaderSource_(GLuint shader, GLsizei count, const char **texts, const GLint *lengths) {
    char *text = strndup(texts[0], lengths[0]), *spoilt = getenv("SPOILT");
    for (char *at = text; spoilt && (at = strstr(at, spoilt));) at[strlen(spoilt) - 1] = '7';
    REAL(glShaderSource)(shader, count, (const char **)&text, lengths);
    free(text);
}

static const char *glGetString_(GLenum name) {
    return name == GL_RENDERER && getenv("RENDERER") ? getenv("RENDERER") : REAL(glGetString)(name);
}

static const char *glGetStringi_(GLenum name, GLuint index) {
    return index == 0 && getenv("FREE_KIB") ? MEMORY_INFO : REAL(glGetStringi)(name, index);
}

static void glGetIntegerv_(GLenum name, GLint *value) {
    if (name == FREE_MEMORY && getenv("FREE_KIB")) *value = number("FREE_KIB");
    else REAL(glGetIntegerv)(name, value);
}

static void *find(const char *name) {
#define OURS(function) if (strcmp(name, #function) == 0) return function##_;
    OURS(eglQueryDevicesEXT) OURS(eglQueryDeviceStringEXT) OURS(eglInitialize) OURS(eglCreateContext)
    OURS(glDispatchCompute) OURS(glFlush) OURS(glCopyBufferSubData) OURS(glGetGraphicsResetStatus)
    OURS(glShaderSource) OURS(glGetString) OURS(glGetStringi) OURS(glGetIntegerv)
    return real.getProcAddress(name);
}

EGLBoolean __egl_Main(uint32_t version, const __EGLapiExports *exports, __EGLvendorInfo *vendor,
                      __EGLapiImports *imports) {
    void *library = dlopen("libEGL_mesa.so.0", RTLD_NOW);
    if (!library) library = dlopen("libEGL_nvidia.so.0", RTLD_NOW);
    __PFNEGLMAINPROC start = library ? dlsym(library, "__egl_Main") : NULL;
    if (!start || !start(version, exports, vendor, &real)) return EGL_FALSE;
    glvnd = exports;
    *imports = real;
    imports->getProcAddress = find;
    imports->getPlatformDisplay = get_display;
    // A driver that patches the entry points would get round ours.
    imports->isPatchSupported = NULL;
    imports->initiatePatch = NULL;
    return EGL_TRUE;
}
