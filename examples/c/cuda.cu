// Filters frames that a CUDA kernel draws. They stay on the GPU, and only the last is saved.
//
//   nvcc cuda.cu $(pkg-config --cflags --libs texelflow) -o cuda && ./cuda "blur 2 | sobel" out.png
//
// With - for the output it goes on for ever, and sends each frame through a pipe, as to a window:
//
//   ./cuda "blur 2 | sobel" - | cargo run --release --example play 1920x1080

#include <cuda_gl_interop.h>

#include <string>
#include <vector>

#include "check.h"

const unsigned WIDTH = 1920, HEIGHT = 1080, FRAMES = 10;

static void check(cudaError_t error) {
    if (error != cudaSuccess) {
        fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(error));
        exit(1);
    }
}

// Packed RGBA8, with alpha left at 0.
__global__ void draw(uchar4 *pixels, unsigned frame) {
    unsigned x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y;
    if (x < WIDTH) pixels[y * WIDTH + x] = make_uchar4(x + frame, y, x ^ y, 0);
}

// Writes raw RGBA to standard output, and gives whether anyone still reads it.
static bool write_frame(const txf_image *image, const txf_desc &size) {
    txf_desc rgbx = {size.width, size.height, TXF_RGBA, TXF_U8, TXF_ALPHA_IGNORED};
    std::vector<unsigned char> bytes(size_t{4} * size.width * size.height);
    check(txf_image_download(image, &rgbx, bytes.data(), bytes.size()));
    return fwrite(bytes.data(), bytes.size(), 1, stdout) == 1;
}

int main(int argc, char **argv) {
    if (argc != 3) return fputs("usage: cuda PIPELINE OUTPUT\n", stderr), 2;
    txf_desc rgbx = {WIDTH, HEIGHT, TXF_RGBA, TXF_U8, TXF_ALPHA_IGNORED}, result_desc;
    txf_gpu *gpu;
    txf_pixel_buffer *buffer;
    txf_image *image, *result;
    txf_plan *plan;
    check(txf_gpu_headless(TXF_ANY_DEVICE, &gpu));
    check(txf_pixel_buffer_create(gpu, &rgbx, &buffer));
    check(txf_image_create(gpu, &rgbx, &image));
    txf_input input = {"in", image};
    check(txf_plan_create(gpu, argv[1], &input, 1, nullptr, &plan));
    check(txf_plan_output(plan, &result_desc));
    check(txf_image_create(gpu, &result_desc, &result));

    uint32_t name;
    cudaGraphicsResource_t shared;
    check(txf_pixel_buffer_gl_buffer(buffer, &name));
    check(cudaGraphicsGLRegisterBuffer(&shared, name, cudaGraphicsRegisterFlagsWriteDiscard));

    const bool is_piped = std::string(argv[2]) == "-";
    for (unsigned frame = 0; is_piped || frame < FRAMES; frame++) {
        // Mapping and unmapping order CUDA's work and OpenGL's.
        uchar4 *pixels;
        size_t length;
        check(cudaGraphicsMapResources(1, &shared));
        check(cudaGraphicsResourceGetMappedPointer((void **)&pixels, &length, shared));
        draw<<<dim3((WIDTH + 255) / 256, HEIGHT), 256>>>(pixels, frame);
        check(cudaGetLastError());
        check(cudaGraphicsUnmapResources(1, &shared));

        check(txf_pixel_buffer_copy_to(buffer, image));
        check(txf_plan_run(plan, &input, 1, result, frame / 60.0f));
        if (is_piped && !write_frame(result, result_desc)) break;
    }

    if (!is_piped) check(txf_image_save(result, argv[2]));
    check(cudaGraphicsUnregisterResource(shared));
    txf_plan_free(plan);
    txf_image_free(result);
    txf_image_free(image);
    txf_pixel_buffer_free(buffer);
    txf_gpu_free(gpu);
}
