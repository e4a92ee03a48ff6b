// texelflow's C interface. `make header` writes this file from src/capi.
//
// - A call that fails gives a status other than TXF_OK, and txf_last_error() names the cause.
// - `result` receives a call's result. A new handle is null after a failure.
// - A call with an array and its `capacity` writes what fits, and its result is the full count.
// - Handles stay on the thread that made them, and may be freed in any order. So may null.
// - `reserved` is room for later fields. Start a struct from zeros, and it is zero too.
// - Strings are UTF-8.

#ifndef TEXELFLOW_H
#define TEXELFLOW_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A flag of `txf_gpu_from_loader`: the host tracks its own bindings, so they are not put back.
#define TXF_LEAVE_BINDINGS 1

// For `txf_gpu_headless`: the first device that works. A GPU wins over software.
#define TXF_ANY_DEVICE -1

// Brings frames down while the GPU works on later ones. They arrive in order.
typedef struct txf_downloader txf_downloader;

// The engine on one OpenGL context.
typedef struct txf_gpu txf_gpu;

// A texture, and what its pixels mean.
typedef struct txf_image txf_image;

// A frame in a buffer object, the host's or ours. Its copies stay on the GPU and do not wait.
typedef struct txf_pixel_buffer txf_pixel_buffer;

// A pipeline with its kernels compiled and its working memory allocated.
typedef struct txf_plan txf_plan;

// An outline to look for. It keeps nothing on the GPU.
typedef struct txf_template txf_template;

// Sends frames up while the GPU works on earlier ones.
typedef struct txf_uploader txf_uploader;

// `TXF_OK`, or the broad cause of a failure. Later releases may add causes.
typedef int32_t txf_status;

// The address of an OpenGL function.
typedef void (*txf_function)(void);

// Finds an OpenGL function, as `eglGetProcAddress` and `glfwGetProcAddress` do.
typedef txf_function (*txf_loader)(const char *name);

// The channels of a pixel in memory, or a YUV frame's planes.
typedef uint32_t txf_layout;

// The type of a sample.
typedef uint32_t txf_depth;

// What the alpha channel means.
typedef uint32_t txf_alpha;

// Which row comes first.
typedef uint32_t txf_origin;

// How YUV was made from RGB. Black is 16 and white 235, unless the range is full.
typedef uint32_t txf_yuv;

// Describes an image, or a frame in memory or in a buffer. With all but the size left at zero,
// it is 8-bit RGBA with straight alpha, top-down and without padding.
typedef struct {
  uint32_t width;
  uint32_t height;
  txf_layout layout;
  txf_depth depth;
  txf_alpha alpha;
  txf_origin origin;
  txf_yuv yuv;
  // Bytes from the start of one row to the start of the next, or 0 if there is no padding.
  size_t stride;
  uint64_t reserved[4];
} txf_desc;

// A summary of one channel, where 1 is an integer's full scale.
typedef struct {
  double min;
  double max;
  double mean;
  double deviation;
  uint64_t reserved[4];
} txf_stats;

// Choices for `txf_image_regions`. A field left at zero has its default.
typedef struct {
  // Leaves out the regions of fewer pixels.
  uint64_t min_area;
  // The image that the means are taken from; by default the mask.
  const txf_image *original;
  uint64_t reserved[4];
} txf_region_options;

// Pixels from the top left.
typedef struct {
  int32_t x;
  int32_t y;
  uint32_t width;
  uint32_t height;
} txf_rect;

// An 8-connected set of pixels whose grey is above 0.
typedef struct {
  uint64_t area;
  txf_rect bounds;
  double center[2];
  // Hu's moments, as `cv::HuMoments` gives them.
  double hu[7];
  // The mean grey of the original under it.
  double mean;
  double mean_rgba[4];
  uint64_t reserved[8];
} txf_region;

// An image under the name that a pipeline knows it by. The main one is "in".
typedef struct {
  const char *name;
  const txf_image *image;
} txf_input;

// Choices for `txf_image_shapes`. A field left at zero has its default.
typedef struct {
  // The outline to look for, instead of circles, triangles, rectangles and octagons.
  const txf_template *like;
  // Leaves out shapes that are less than so many pixels both wide and high.
  uint32_t min_size;
  // Leaves out shapes that score less, from 0 to 1.
  double min_score;
  uint64_t reserved[4];
} txf_shape_options;

// What a shape is.
typedef uint32_t txf_shape_kind;

// A shape in a picture.
typedef struct {
  txf_shape_kind kind;
  txf_rect bounds;
  double center[2];
  // From 0 to 1: about the share of its outline that the picture's edges confirm.
  double score;
  // For a match, its size over the template's. Otherwise NaN.
  double scale;
  // For a match, how far the template is turned clockwise, in degrees. Otherwise NaN.
  double angle;
  uint64_t reserved[4];
} txf_shape;

#define TXF_RGBA 0

#define TXF_RGB 1

#define TXF_BGRA 2

#define TXF_BGR 3

#define TXF_GREY 4

#define TXF_GREY_ALPHA 5

#define TXF_NV12 16

#define TXF_I420 17

#define TXF_YUYV 18

#define TXF_I422 19

#define TXF_I444 20

// NV12 with 10 bits, in the high bits of each 16.
#define TXF_P010 21

// I420 with 10 bits, in the low bits of each 16: ffmpeg's `yuv420p10le`.
#define TXF_I010 22

#define TXF_U8 0

#define TXF_U16 1

#define TXF_F16 2

#define TXF_F32 3

#define TXF_ALPHA_STRAIGHT 0

#define TXF_ALPHA_PREMULTIPLIED 1

// Padding or other data, as in RGBX frames and most framebuffers.
#define TXF_ALPHA_IGNORED 2

#define TXF_TOP_LEFT 0

// As in a texture that OpenGL has drawn into.
#define TXF_BOTTOM_LEFT 1

#define TXF_BT601 0

#define TXF_BT709 1

#define TXF_BT601_FULL 2

#define TXF_BT709_FULL 3

#define TXF_BT2020 4

#define TXF_BT2020_FULL 5

// Added to any of these, it lets colours lie outside 0 to 1, as many in a video do.
#define TXF_UNCLAMPED 256

#define TXF_CIRCLE 0

#define TXF_TRIANGLE 1

#define TXF_RECTANGLE 2

#define TXF_OCTAGON 3

// The outline of a template.
#define TXF_MATCH 4

#define TXF_OK 0

// A mistake in a pipeline: its syntax, a name or a value.
#define TXF_ERROR_PIPELINE 1

// A shader that does not compile.
#define TXF_ERROR_SHADER 2

// A file that cannot be read, understood or written.
#define TXF_ERROR_FILE 3

// An argument that does not fit the call, such as a null pointer or a deleted texture.
#define TXF_ERROR_ARGUMENT 4

// Work beyond a stated limit, ours or the driver's.
#define TXF_ERROR_LIMIT 5

#define TXF_ERROR_OUT_OF_MEMORY 6

// There is no OpenGL 4.3 context, or it was lost.
#define TXF_ERROR_CONTEXT 7

// A bug in texelflow.
#define TXF_ERROR_INTERNAL 8

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Attaches to the context that is current on this thread. It must be current whenever the
// engine, or anything that it made, is used or freed.
txf_status txf_gpu_from_loader(txf_loader loader, uint32_t flags, txf_gpu **result);

// Makes a context of its own, on a device that `texelflow info` lists. Unless the thread has
// another context, this one stays current after each call, as CUDA needs it to.
txf_status txf_gpu_headless(int32_t device, txf_gpu **result);

// Waits until the GPU has done all that it was given.
txf_status txf_gpu_finish(const txf_gpu *gpu);

void txf_gpu_free(txf_gpu *gpu);

// An image of zeros. For a YUV description it is RGB of that depth.
txf_status txf_image_create(const txf_gpu *gpu, const txf_desc *desc, txf_image **result);

// Level 0 of the host's `GL_TEXTURE_2D`, which stays the host's to delete. Wrap it again once
// its size or its format has changed.
txf_status txf_image_wrap(const txf_gpu *gpu,
                          uint32_t texture,
                          txf_origin origin,
                          txf_alpha alpha,
                          txf_image **result);

// Reads an image file.
txf_status txf_image_open(const txf_gpu *gpu, const char *path, txf_image **result);

// Writes a file of the format that the extension names.
txf_status txf_image_save(const txf_image *image, const char *path);

txf_status txf_image_desc(const txf_image *image, txf_desc *result);

// The name of its `GL_TEXTURE_2D`, for the host to use for as long as the image lives.
txf_status txf_image_gl_texture(const txf_image *image, uint32_t *result);

// Replaces the pixels with those in `length` bytes, which `desc` describes and which are as
// wide and as high.
txf_status txf_image_upload(const txf_image *image,
                            const txf_desc *desc,
                            const void *bytes,
                            size_t length);

// Fills `length` bytes as `desc` describes, and leaves their padding alone. It waits for the GPU.
txf_status txf_image_download(const txf_image *image,
                              const txf_desc *desc,
                              void *bytes,
                              size_t length);

void txf_image_free(txf_image *image);

// A summary of each channel, in the order of the image's layout.
txf_status txf_image_stats(const txf_image *image,
                           txf_stats *stats,
                           size_t capacity,
                           size_t *result);

// The samples in each of `bins` equal bins, for one channel after another.
txf_status txf_image_histogram(const txf_image *image,
                               size_t bins,
                               uint64_t *counts,
                               size_t capacity,
                               size_t *result);

// The regions, in the order of their first pixels. `options` may be null.
txf_status txf_image_regions(const txf_image *mask,
                             const txf_region_options *options,
                             txf_region *regions,
                             size_t capacity,
                             size_t *result);

// A buffer of zeros for one frame.
txf_status txf_pixel_buffer_create(const txf_gpu *gpu,
                                   const txf_desc *desc,
                                   txf_pixel_buffer **result);

// The frame that starts `offset` bytes into the host's buffer, which stays the host's to delete.
txf_status txf_pixel_buffer_wrap(const txf_gpu *gpu,
                                 uint32_t name,
                                 uint64_t offset,
                                 const txf_desc *desc,
                                 txf_pixel_buffer **result);

// The name of its buffer object, for the host to use for as long as this lives.
txf_status txf_pixel_buffer_gl_buffer(const txf_pixel_buffer *buffer, uint32_t *result);

// Fills an image of the same size, converting to its channels, depth, alpha and origin.
txf_status txf_pixel_buffer_copy_to(const txf_pixel_buffer *buffer, const txf_image *image);

// Fills the frame from an image of the same size, converting likewise.
txf_status txf_pixel_buffer_copy_from(const txf_pixel_buffer *buffer, const txf_image *image);

void txf_pixel_buffer_free(txf_pixel_buffer *buffer);

// Spells any text, such as a shader, as one value of pipeline text. `result` is the size that
// `quoted` needs, with its final zero; what is written is a string only if that fits.
txf_status txf_quote(const char *value, char *quoted, size_t capacity, size_t *result);

// Runs pipeline text once. The result has the input's depth.
txf_status txf_run(const txf_gpu *gpu,
                   const char *pipeline,
                   const txf_image *input,
                   txf_image **result);

// Plans pipeline text for images like these, and keeps none of them. If `output` is null, the
// output follows the input, and `txf_plan_output` describes it.
txf_status txf_plan_create(const txf_gpu *gpu,
                           const char *pipeline,
                           const txf_input *inputs,
                           size_t count,
                           const txf_image *output,
                           txf_plan **result);

// What the output image must be.
txf_status txf_plan_output(const txf_plan *plan, txf_desc *result);

// Changes a parameter, such as "blur.sigma", to a value as pipeline text spells it, unquoted.
txf_status txf_plan_set_text(txf_plan *plan, const char *parameter, const char *value);

// Changes a parameter to one number or several. A rectangle is four.
txf_status txf_plan_set_numbers(txf_plan *plan,
                                const char *parameter,
                                const double *numbers,
                                size_t count);

// Gives "in", and each input that was as large, a new size. Parameters stay.
txf_status txf_plan_resize(txf_plan *plan, uint32_t width, uint32_t height);

// Sends the work to the GPU, and does not wait. An input may be the output too. Shaders read
// `seconds` as `tf_time`.
txf_status txf_plan_run(txf_plan *plan,
                        const txf_input *inputs,
                        size_t count,
                        const txf_image *output,
                        float seconds);

// As `txf_downloader_submit` of the output, `txf_plan_run`, and `txf_uploader_submit` to "in", but
// the frames cross the bus while the kernels work. Either ring may be null. With an uploader,
// "in" cannot be the output.
txf_status txf_plan_run_overlapped(txf_plan *plan,
                                   const txf_input *inputs,
                                   size_t count,
                                   const txf_image *output,
                                   float seconds,
                                   txf_downloader *downloader,
                                   txf_uploader *uploader);

void txf_plan_free(txf_plan *plan);

// The outline in a silhouette or an edge picture.
txf_status txf_template_create(const txf_image *image, txf_template **result);

void txf_template_free(txf_template *outline);

// The shapes in a photo or an edge picture, best first. `options` may be null.
txf_status txf_image_shapes(const txf_image *image,
                            const txf_shape_options *options,
                            txf_shape *shapes,
                            size_t capacity,
                            size_t *result);

// The cause of this thread's last failure, in UTF-8. It lasts until the next failure.
const char *txf_last_error(void);

// An uploader with room for `slots` frames on their way. Three are enough for most.
txf_status txf_uploader_create(const txf_gpu *gpu,
                               const txf_desc *desc,
                               size_t slots,
                               txf_uploader **result);

// Whether `txf_uploader_next_frame` would return at once.
txf_status txf_uploader_is_ready(const txf_uploader *uploader, bool *result);

// The memory to write the whole of the next frame to, until it is submitted. This waits only
// if every slot is still on its way.
txf_status txf_uploader_next_frame(txf_uploader *uploader, void **bytes, size_t *length);

// Sends that frame to an image of the same size, and does not wait.
txf_status txf_uploader_submit(txf_uploader *uploader, const txf_image *image);

void txf_uploader_free(txf_uploader *uploader);

// A downloader with room for `slots` frames on their way.
txf_status txf_downloader_create(const txf_gpu *gpu,
                                 const txf_desc *desc,
                                 size_t slots,
                                 txf_downloader **result);

// Starts to bring down what the image holds now, and does not wait. If every slot holds a
// frame, it gives `TXF_ERROR_LIMIT`.
txf_status txf_downloader_submit(txf_downloader *downloader, const txf_image *image);

// Whether `txf_downloader_next_frame` would give a frame at once.
txf_status txf_downloader_is_ready(const txf_downloader *downloader, bool *result);

// Takes the oldest frame, and waits for it if need be. The memory lasts until the next
// frame is submitted.
txf_status txf_downloader_next_frame(txf_downloader *downloader,
                                     const void **bytes,
                                     size_t *length);

void txf_downloader_free(txf_downloader *downloader);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* TEXELFLOW_H */
