// Plays a GStreamer pipeline, and prints the frames that reach its fakesink `sink`. After each, the
// main thread gives its element `filter` the next PROPERTY and VALUE of the arguments.

#include <gst/gst.h>
#include <stdio.h>

static void print_frame(GstElement *sink, GstBuffer *buffer, GstPad *pad G_GNUC_UNUSED, GAsyncQueue *go_on) {
    GstMapInfo map;
    g_assert_true(gst_buffer_map(buffer, &map, GST_MAP_READ));
    fwrite(map.data, 1, map.size, stdout);
    gst_buffer_unmap(buffer, &map);
    gst_element_post_message(sink, gst_message_new_application(NULL, gst_structure_new_empty("frame")));
    g_async_queue_pop(go_on);
}

int main(int argc, char **argv) {
    gst_init(&argc, &argv);
    GError *error = NULL;
    GstElement *pipeline = gst_parse_launch(argv[1], &error);
    g_assert_no_error(error);
    GstElement *filter = gst_bin_get_by_name(GST_BIN(pipeline), "filter");
    GAsyncQueue *go_on = g_async_queue_new();
    g_signal_connect(gst_bin_get_by_name(GST_BIN(pipeline), "sink"), "handoff", G_CALLBACK(print_frame), go_on);
    gst_element_set_state(pipeline, GST_STATE_PLAYING);

    GstMessageType awaited = GST_MESSAGE_APPLICATION | GST_MESSAGE_EOS | GST_MESSAGE_ERROR;
    for (int next = 2;; next += 2) {
        GstMessage *message = gst_bus_timed_pop_filtered(GST_ELEMENT_BUS(pipeline), 120 * GST_SECOND, awaited);
        g_assert_nonnull(message);
        if (message->type == GST_MESSAGE_EOS) break;
        if (message->type == GST_MESSAGE_ERROR) gst_message_parse_error(message, &error, NULL);
        g_assert_no_error(error);
        if (next + 1 < argc) g_object_set(filter, argv[next], argv[next + 1], NULL);
        g_async_queue_push(go_on, go_on);
    }
    gst_element_set_state(pipeline, GST_STATE_NULL);
}
