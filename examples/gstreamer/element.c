// A GStreamer element that runs a pipeline on RGBA or NV12 frames in OpenGL's memory.
//
//   gst-launch-1.0 gltestsrc ! texelflow pipeline="blur 4 | sobel" ! glimagesink
//
// While it plays, any thread may call g_object_set(element, "parameter", "blur.sigma=2", NULL).

#include <gst/gl/gl.h>
#include <texelflow.h>

#define CAPS GST_VIDEO_CAPS_MAKE_WITH_FEATURES(GST_CAPS_FEATURE_MEMORY_GL_MEMORY, "{ RGBA, NV12 }") ", texture-target=2D"

G_DECLARE_FINAL_TYPE(GstTexelflow, gst_texelflow, GST, TEXELFLOW, GstGLFilter)

struct _GstTexelflow {
    GstGLFilter parent;
    // These two belong to the thread of the context.
    txf_gpu *gpu;
    txf_plan *plan;
    // The rest are for any thread that holds the object's lock. Without controls, a new plan is due.
    txf_controls *controls;
    char *pipeline;
    // What has been set, to outlast a change of format.
    GHashTable *values;
};

G_DEFINE_TYPE(GstTexelflow, gst_texelflow, GST_TYPE_GL_FILTER)

enum { PROP_PIPELINE = 1, PROP_PARAMETER };

static void expire_plan(GstTexelflow *self) {
    g_clear_pointer(&self->controls, txf_controls_free);
}

static void drop_plan(GstTexelflow *self) {
    g_clear_pointer(&self->plan, txf_plan_free);
}

static void set_value(void *parameter, void *value, void *controls) {
    if (txf_controls_set_text(controls, parameter, value)) g_warning("%s", txf_last_error());
}

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec G_GNUC_UNUSED) {
    GstTexelflow *self = GST_TEXELFLOW(object);
    const char *text = g_value_get_string(value), *sign = text ? strchr(text, '=') : NULL;
    GST_OBJECT_LOCK(self);
    if (id == PROP_PIPELINE) {
        g_free(self->pipeline);
        self->pipeline = g_strdup(text ? text : "in");
        g_hash_table_remove_all(self->values);
        expire_plan(self);
    } else if (sign) {
        char *parameter = g_strndup(text, sign - text), *spelt = g_strdup(sign + 1);
        g_hash_table_replace(self->values, parameter, spelt);
        if (self->controls) set_value(parameter, spelt, self->controls);
    } else {
        g_warning("a parameter is set as STEP.NAME=VALUE");
    }
    GST_OBJECT_UNLOCK(self);
}

static void get_property(GObject *object, guint id G_GNUC_UNUSED, GValue *value, GParamSpec *spec G_GNUC_UNUSED) {
    GST_OBJECT_LOCK(object);
    g_value_set_string(value, GST_TEXELFLOW(object)->pipeline);
    GST_OBJECT_UNLOCK(object);
}

static gboolean succeeded(GstTexelflow *self, int status) {
    if (status) GST_ELEMENT_ERROR(self, LIBRARY, FAILED, ("%s", txf_last_error()), (NULL));
    return !status;
}

static void (*find_function(const char *name))(void) {
    return (void (*)(void))(guintptr)gst_gl_context_get_proc_address(gst_gl_context_get_current(), name);
}

static gboolean gl_start(GstGLBaseFilter *base) {
    GstTexelflow *self = GST_TEXELFLOW(base);
    return GST_GL_BASE_FILTER_CLASS(gst_texelflow_parent_class)->gl_start(base) &&
           succeeded(self, txf_gpu_from_loader(find_function, 0, &self->gpu));
}

static gboolean set_caps(GstGLFilter *filter, GstCaps *in G_GNUC_UNUSED, GstCaps *out G_GNUC_UNUSED) {
    GstTexelflow *self = GST_TEXELFLOW(filter);
    GST_OBJECT_LOCK(self);
    expire_plan(self);
    GST_OBJECT_UNLOCK(self);
    return TRUE;
}

static void gl_stop(GstGLBaseFilter *base) {
    set_caps(GST_GL_FILTER(base), NULL, NULL);
    drop_plan(GST_TEXELFLOW(base));
    g_clear_pointer(&GST_TEXELFLOW(base)->gpu, txf_gpu_free);
    GST_GL_BASE_FILTER_CLASS(gst_texelflow_parent_class)->gl_stop(base);
}

// Frames leave in the format and at the size in which they came.
static GstCaps *same_caps(GstGLFilter *filter G_GNUC_UNUSED, GstPadDirection direction G_GNUC_UNUSED, GstCaps *caps,
                          GstCaps *wanted G_GNUC_UNUSED) {
    return gst_caps_ref(caps);
}

// Buffers come from a pool, so each frame may be in other textures. NV12 is taken as of limited range.
static int wrap(GstTexelflow *self, const GstVideoFrame *video, txf_pixel_buffer **frame) {
    guint textures[2], count = GST_VIDEO_FRAME_N_PLANES(video);
    for (guint i = 0; i < count; i++) textures[i] = *(guint *)video->data[i];
    gboolean is_sd = video->info.colorimetry.matrix == GST_VIDEO_COLOR_MATRIX_BT601;
    txf_desc desc = {.width = video->info.width, .height = video->info.height};
    if (count == 2) desc.layout = TXF_NV12, desc.yuv = (is_sd ? TXF_BT601 : TXF_BT709) + TXF_UNCLAMPED;
    return txf_pixel_buffer_wrap_planes(self->gpu, textures, count, &desc, frame);
}

static int plan_if_due(GstTexelflow *self, const txf_port *ports) {
    int status = 0;
    GST_OBJECT_LOCK(self);
    if (!self->controls) {
        drop_plan(self);
        status = txf_plan_create_ports(self->gpu, self->pipeline, &ports[0], 1, &ports[1], 1, &self->plan);
        if (!status) status = txf_plan_controls(self->plan, &self->controls);
        if (!status) g_hash_table_foreach(self->values, set_value, self->controls);
    }
    GST_OBJECT_UNLOCK(self);
    return status;
}

static gboolean filter(GstGLFilter *base, GstBuffer *in, GstBuffer *out) {
    GstTexelflow *self = GST_TEXELFLOW(base);
    GstVideoFrame videos[2];
    if (!gst_video_frame_map(&videos[0], &base->in_info, in, GST_MAP_READ | GST_MAP_GL)) return FALSE;
    if (!gst_video_frame_map(&videos[1], &base->out_info, out, GST_MAP_WRITE | GST_MAP_GL)) {
        gst_video_frame_unmap(&videos[0]);
        return FALSE;
    }
    float seconds = GST_BUFFER_PTS_IS_VALID(in) ? (double)GST_BUFFER_PTS(in) / GST_SECOND : 0;
    txf_pixel_buffer *frames[2] = {NULL, NULL};
    int status = wrap(self, &videos[0], &frames[0]) || wrap(self, &videos[1], &frames[1]);
    txf_port ports[] = {{.frame = frames[0]}, {.frame = frames[1]}};
    status = status || plan_if_due(self, ports) || txf_plan_run_ports(self->plan, &ports[0], 1, &ports[1], 1, seconds);
    for (int i = 0; i < 2; i++) {
        txf_pixel_buffer_free(frames[i]);
        gst_video_frame_unmap(&videos[i]);
    }
    return succeeded(self, status);
}

static void finalize(GObject *object) {
    g_free(GST_TEXELFLOW(object)->pipeline);
    g_hash_table_unref(GST_TEXELFLOW(object)->values);
    G_OBJECT_CLASS(gst_texelflow_parent_class)->finalize(object);
}

static void gst_texelflow_init(GstTexelflow *self) {
    self->pipeline = g_strdup("in");
    self->values = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

static void gst_texelflow_class_init(GstTexelflowClass *class) {
    GObjectClass *object = G_OBJECT_CLASS(class);
    object->set_property = set_property;
    object->get_property = get_property;
    object->finalize = finalize;
    g_object_class_install_property(object, PROP_PIPELINE,
        g_param_spec_string("pipeline", "Pipeline", "The ops to run", "in", G_PARAM_READWRITE));
    g_object_class_install_property(object, PROP_PARAMETER,
        g_param_spec_string("parameter", "Parameter", "Sets one, as STEP.NAME=VALUE", NULL, G_PARAM_WRITABLE));

    GstElementClass *element = GST_ELEMENT_CLASS(class);
    GstCaps *caps = gst_caps_from_string(CAPS);
    gst_element_class_add_pad_template(element, gst_pad_template_new("sink", GST_PAD_SINK, GST_PAD_ALWAYS, caps));
    gst_element_class_add_pad_template(element, gst_pad_template_new("src", GST_PAD_SRC, GST_PAD_ALWAYS, caps));
    gst_caps_unref(caps);
    gst_element_class_set_static_metadata(element, "texelflow", "Filter/Effect/Video", "Runs a pipeline", "texelflow");

    GST_GL_BASE_FILTER_CLASS(class)->supported_gl_api = GST_GL_API_OPENGL3;
    GST_GL_BASE_FILTER_CLASS(class)->gl_start = gl_start;
    GST_GL_BASE_FILTER_CLASS(class)->gl_stop = gl_stop;
    GST_GL_FILTER_CLASS(class)->transform_internal_caps = same_caps;
    GST_GL_FILTER_CLASS(class)->set_caps = set_caps;
    GST_GL_FILTER_CLASS(class)->filter = filter;
}

static gboolean register_element(GstPlugin *plugin) {
    return gst_element_register(plugin, "texelflow", GST_RANK_NONE, gst_texelflow_get_type());
}

#define PACKAGE "texelflow"
GST_PLUGIN_DEFINE(GST_VERSION_MAJOR, GST_VERSION_MINOR, texelflow, "Image filters as compute shaders", register_element,
                  "0.1", "MIT/X11", PACKAGE, "Unknown package origin")
