// The start of a pass that stores its own pixels.
layout(local_size_x = TF_INVOCATIONS_X, local_size_y = TF_INVOCATIONS_Y) in;
layout(rgba32f) writeonly uniform image2D out_image;
