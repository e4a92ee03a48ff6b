// Ends the program with the engine's message if a call failed.
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <texelflow.h>

static inline void check(txf_status status) {
    if (status != TXF_OK) {
        fprintf(stderr, "texelflow: %s\n", txf_last_error());
        exit(1);
    }
}
