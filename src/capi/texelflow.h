// texelflow's C interface. `make header` writes this file from src/capi.
//
// - A call that fails gives a status other than TXF_OK, and txf_last_error() names the cause.
// - `result` receives a call's result. A new handle is null after a failure.
// - A call with an array and its `capacity` writes what fits, and its result is the full count.
// - Handles may be freed in any order. So may null.
// - A handle stays on the thread that made it, and any other gets an error. Only a txf_controls and
//   a txf_template are for every thread.
// - JSON lasts until the same thread is given more.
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

// An array on the GPU. Its length is its capacity, unless a count on the GPU says less, as after
// `txf_buffer_select`. Only `txf_buffer_download` waits for the GPU.
typedef struct txf_buffer txf_buffer;

// Sets a plan's values from any thread, with no context. It may outlive the plan.
typedef struct txf_controls txf_controls;

// Brings frames down while the GPU works on later ones. They arrive in order.
typedef struct txf_downloader txf_downloader;

// The Fourier transform of signals of one shape, as NumPy's `fft2` or `rfft2` gives it.
typedef struct txf_fft txf_fft;

// The engine on one OpenGL context.
typedef struct txf_gpu txf_gpu;

// A texture, and what its pixels mean.
typedef struct txf_image txf_image;

// The host's own GLSL, which is compiled when it is first run. No run waits for the GPU.
typedef struct txf_kernel txf_kernel;

// A frame in a buffer object, the host's or ours, or in a texture for each plane. Its copies stay on
// the GPU and do not wait.
typedef struct txf_pixel_buffer txf_pixel_buffer;

// A pipeline with its kernels compiled and its working memory allocated.
typedef struct txf_plan txf_plan;

// An outline to look for. It keeps nothing on the GPU.
typedef struct txf_template txf_template;

// Sends frames up while the GPU works on earlier ones.
typedef struct txf_uploader txf_uploader;

// `TXF_OK`, or the broad cause of a failure. Later releases may add causes.
typedef int32_t txf_status;

// The type of a buffer's items.
typedef uint32_t txf_item;

// What `txf_buffer_reduce` works out.
typedef uint32_t txf_reduction;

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

// What a kernel's block, image or uniform of this name is given: one of the four kinds.
typedef struct {
  const char *name;
  const txf_buffer *buffer;
  const txf_image *image;
  // The numbers of a uniform, or of an array of them.
  const double *numbers;
  size_t count;
  // A uniform's value as pipeline text spells it, such as "true" or "1,0.5".
  const char *text;
  uint64_t reserved[4];
} txf_argument;

// Takes a warning, which lasts as long as the call. It must not call texelflow.
typedef void (*txf_warning_callback)(const char *message, void *user_data);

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

// An input or an output of a plan, with one of the things that it can be. For planning it may have
// none: then it is an image as `desc` says, and an output without that follows the input.
typedef struct {
  // The name of an input, or of a result. Null is "in", or the main output.
  const char *name;
  const txf_image *image;
  const txf_pixel_buffer *frame;
  // A buffer of one to four floats an item, as one row of data.
  const txf_buffer *row;
  // A counted buffer of `TXF_ITEM_VEC3`: x, y and value of the pixels that are not zero, in no
  // order. As an input it needs `desc`, for the size of the image.
  const txf_buffer *list;
  // Read only when planning. For an output, a width of 0 leaves the size to the pipeline.
  const txf_desc *desc;
  uint64_t reserved[4];
} txf_port;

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

#define TXF_ITEM_U32 0

#define TXF_ITEM_I32 1

#define TXF_ITEM_F32 2

#define TXF_ITEM_U64 3

#define TXF_ITEM_I64 4

#define TXF_ITEM_F64 5

// Two floats, such as a complex number.
#define TXF_ITEM_VEC2 6

// Three floats with no padding.
#define TXF_ITEM_VEC3 7

#define TXF_ITEM_VEC4 8

#define TXF_SUM 0

#define TXF_MIN 1

#define TXF_MAX 2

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

// Plus a count from 1 to 65,535, it is data: so many bands, all alike and none alpha, whose samples
// are the numbers as stored.
#define TXF_BANDS 65536

// Added to a layout that is not YUV, it gives each channel a plane, as in a tensor.
#define TXF_PLANAR 131072

#define TXF_U8 0

#define TXF_U16 1

#define TXF_F16 2

#define TXF_F32 3

// For data only, as are the next two.
#define TXF_I16 4

#define TXF_I32 5

#define TXF_U32 6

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

// A buffer with a copy of `count` items, or with zeros if `items` is null.
txf_status txf_buffer_create(const txf_gpu *gpu,
                             txf_item item,
                             const void *items,
                             size_t count,
                             txf_buffer **result);

// As many whole items as the host's buffer object holds. That stays the host's to delete.
txf_status txf_buffer_wrap(const txf_gpu *gpu, uint32_t name, txf_item item, txf_buffer **result);

// The name of its buffer object, for the host to use for as long as this lives.
txf_status txf_buffer_gl_buffer(const txf_buffer *buffer, uint32_t *result);

// Replaces the first `count` items.
txf_status txf_buffer_upload(const txf_buffer *buffer, const void *items, size_t count);

// Its items. This waits for the GPU.
txf_status txf_buffer_download(const txf_buffer *buffer,
                               void *items,
                               size_t capacity,
                               size_t *result);

// The same memory, as long as the first `TXF_ITEM_U32` of `count` says whenever it is used.
txf_status txf_buffer_counted_by(const txf_buffer *buffer,
                                 const txf_buffer *count,
                                 txf_buffer **result);

// A copy of its length, as a buffer of one `TXF_ITEM_U32`.
txf_status txf_buffer_count(const txf_buffer *buffer, txf_buffer **result);

// Sorts single numbers in place, upwards and stably. The numbers of `payload`, which may be null
// and otherwise has the same capacity, move in the same way.
txf_status txf_buffer_sort(const txf_buffer *keys, const txf_buffer *payload);

// For 4-byte items: at each position, the sum of those before it, or up to and including it.
txf_status txf_buffer_scan(const txf_buffer *buffer, bool inclusive, txf_buffer **result);

// For 4-byte items: their sum, their least or their greatest, as a buffer of one item.
txf_status txf_buffer_reduce(const txf_buffer *buffer,
                             txf_reduction reduction,
                             txf_buffer **result);

void txf_buffer_free(txf_buffer *buffer);

// A new handle to the plan's values, to give to another thread.
txf_status txf_plan_controls(const txf_plan *plan, txf_controls **result);

// The plan's steps as a JSON array. Each has its `op`, its `name`, and `params` as in `txf_ops`,
// with a shader's uniforms, and each with the `value` that the next run will have.
txf_status txf_controls_describe(const txf_controls *controls, const char **result);

// As `txf_plan_set_text`, for the next run. What fails only when it is planned, such as a shader
// that does not compile, is dropped by that run with a warning.
txf_status txf_controls_set_text(const txf_controls *controls,
                                 const char *parameter,
                                 const char *value);

// As `txf_plan_set_numbers`, likewise.
txf_status txf_controls_set_numbers(const txf_controls *controls,
                                    const char *parameter,
                                    const double *numbers,
                                    size_t count);

void txf_controls_free(txf_controls *controls);

// Plans for `count` signals of `TXF_ITEM_F32` or of complex `TXF_ITEM_VEC2`, one after another and
// each in rows. A spectrum is complex, and a row of `width` real numbers gives `width / 2 + 1`.
txf_status txf_fft_create(const txf_gpu *gpu,
                          txf_item item,
                          uint32_t width,
                          uint32_t height,
                          uint32_t count,
                          txf_fft **result);

// Fills `spectrum`, unscaled. It does not wait.
txf_status txf_fft_forward(txf_fft *fft, const txf_buffer *signal, const txf_buffer *spectrum);

// Undoes `txf_fft_forward`, and so divides by the size of a signal.
txf_status txf_fft_inverse(txf_fft *fft, const txf_buffer *spectrum, const txf_buffer *signal);

void txf_fft_free(txf_fft *fft);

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
// its size or its format has changed. A depth texture is one band of float data, and a
// `GL_TEXTURE_2D_MULTISAMPLE` is resolved whenever it is read. Neither can be written.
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

// Reads GLSL that defines `each`, `main` or `keep`. Its errors are reported under `name`.
txf_status txf_kernel_create(const txf_gpu *gpu,
                             const char *name,
                             const char *glsl,
                             txf_kernel **result);

// Runs `void each(uint index)` for the index of every item of `over`, in any order.
txf_status txf_kernel_for_each(const txf_kernel *kernel,
                               const txf_argument *arguments,
                               size_t count,
                               const txf_buffer *over);

// Likewise for the indices below `end`.
txf_status txf_kernel_for_range(const txf_kernel *kernel,
                                const txf_argument *arguments,
                                size_t count,
                                size_t end);

// Runs `void main()` in so many workgroups. They are 16x16, unless the GLSL has a `#version` and a
// size of its own.
txf_status txf_kernel_dispatch(const txf_kernel *kernel,
                               const txf_argument *arguments,
                               size_t count,
                               uint32_t x,
                               uint32_t y,
                               uint32_t z);

// The single numbers that the kernel's `bool keep(T item)` accepts, in order. With no kernel, those
// that are not zero. Their count stays on the GPU.
txf_status txf_buffer_select(const txf_buffer *buffer,
                             const txf_kernel *kernel,
                             const txf_argument *arguments,
                             size_t count,
                             txf_buffer **result);

void txf_kernel_free(txf_kernel *kernel);

// The library's version, such as "0.1.0".
const char *txf_version(void);

// Sends the warnings of the whole process to `callback`, one at a time and on the thread that
// causes them. With null, as at first, they are dropped.
void txf_set_warning_callback(txf_warning_callback callback, void *user_data);

// Every op with its parameters, as the JSON of `texelflow ops --json`.
txf_status txf_ops(const char **result);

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

// As `txf_image_stats`, with no wait: the first `TXF_ITEM_VEC4`s of `stats` become each channel's
// minimum, maximum, mean and deviation. A plan reads them through a port's `row`.
txf_status txf_image_stats_into(const txf_image *image, const txf_buffer *stats);

// A histogram from `low` to `high`, with no wait. The channels share the `TXF_ITEM_U32`s of `counts`
// equally, one after another. Samples outside the range are not counted.
txf_status txf_image_histogram_into(const txf_image *image,
                                    float low,
                                    float high,
                                    const txf_buffer *counts);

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

// The frame whose planes are the host's textures, as video decoders hand one over: for `TXF_NV12` a
// `GL_R8` and a `GL_RG8` of half the size. Each use copies them to or from a buffer, on the GPU.
txf_status txf_pixel_buffer_wrap_planes(const txf_gpu *gpu,
                                        const uint32_t *textures,
                                        size_t count,
                                        const txf_desc *desc,
                                        txf_pixel_buffer **result);

// The name of its buffer object, for the host to use for as long as this lives.
txf_status txf_pixel_buffer_gl_buffer(const txf_pixel_buffer *buffer, uint32_t *result);

// Fills an image of the same size, converting to its channels, depth, alpha and origin.
txf_status txf_pixel_buffer_copy_to(const txf_pixel_buffer *buffer, const txf_image *image);

// Fills the frame from an image of the same size, converting likewise.
txf_status txf_pixel_buffer_copy_from(const txf_pixel_buffer *buffer, const txf_image *image);

// As `txf_image_upload`.
txf_status txf_pixel_buffer_upload(const txf_pixel_buffer *buffer,
                                   const txf_desc *desc,
                                   const void *bytes,
                                   size_t length);

// As `txf_image_download`.
txf_status txf_pixel_buffer_download(const txf_pixel_buffer *buffer,
                                     const txf_desc *desc,
                                     void *bytes,
                                     size_t length);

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
// output follows the input, and `txf_plan_output` describes it. Its size is always the pipeline's.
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

// Likewise for one input alone.
txf_status txf_plan_resize_input(txf_plan *plan, const char *name, uint32_t width, uint32_t height);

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

// Plans pipeline text for inputs and outputs like these, and keeps none of them. A result that does
// not fit its output is refused, here and when a value is set, until the plan is resized.
txf_status txf_plan_create_ports(const txf_gpu *gpu,
                                 const char *pipeline,
                                 const txf_port *inputs,
                                 size_t input_count,
                                 const txf_port *outputs,
                                 size_t output_count,
                                 txf_plan **result);

// As `txf_plan_output`, for the output of this name.
txf_status txf_plan_output_named(const txf_plan *plan, const char *name, txf_desc *result);

// As `txf_plan_run`, for inputs and outputs of any kind.
txf_status txf_plan_run_ports(txf_plan *plan,
                              const txf_port *inputs,
                              size_t input_count,
                              const txf_port *outputs,
                              size_t output_count,
                              float seconds);

// Runs likewise, and waits. The result is a JSON array with each pass's `label` and the GPU's time
// for it, in `milliseconds`.
txf_status txf_plan_profile(txf_plan *plan,
                            const txf_port *inputs,
                            size_t input_count,
                            const txf_port *outputs,
                            size_t output_count,
                            float seconds,
                            const char **result);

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


// C++ also takes a loader that gives `void *` or takes other characters, as SDL_GL_GetProcAddress
// and glXGetProcAddress do. An overload would make the function's own address ambiguous.
#if defined(__cplusplus) && !defined(txf_gpu_from_loader)
extern "C++" {
struct txf_private_loader {
  txf_loader operator=(txf_loader loader) { return loader; }

  template <class Function, class Character>
  txf_loader operator=(Function *(*loader)(const Character *)) {
    return reinterpret_cast<txf_loader>(reinterpret_cast<txf_function>(loader));
  }
};
}
#define txf_gpu_from_loader(...) txf_gpu_from_loader(txf_private_loader() = __VA_ARGS__)
#endif
