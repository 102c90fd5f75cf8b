/* Arrays into a document's buffer, each with a view and an accessor. The data are copied. */
#ifndef SWIVEL_IO_GLTF_WRITE_ACCESSOR_H
#define SWIVEL_IO_GLTF_WRITE_ACCESSOR_H

#include "io/gltf/write/document.h"

typedef enum gltf_out_target {
    GLTF_OUT_DATA = 0,
    GLTF_OUT_VERTICES = 34962,
    GLTF_OUT_INDICES = 34963
} gltf_out_target;

typedef struct gltf_out_floats {
    const char *what; /* for the message about a number beyond float */
    const double *values;
    size_t width, count; /* a width of 1 to 4, or 16; a count of at least 1 */
    gltf_out_target target;
    bool with_bounds; /* for a width up to 4 */
    /* If set, the values are those of just these items, in rising order; the others are zero. */
    const uint32_t *sparse_items;
    size_t sparse_count; /* at least 1 */
} gltf_out_floats;

swv_status swvi_gltf_out_floats(uint32_t *accessor, gltf_out *out, const gltf_out_floats *floats);

/* One view for many accessors, which costs less text. No other view may be added until it ends. */
typedef struct gltf_out_run {
    uint32_t view;
    uint64_t start, size;
} gltf_out_run;

/* bytes are the floats as stored, and are not copied. Start from a zeroed run. */
swv_status swvi_gltf_out_in_run(uint32_t *accessor, gltf_out *out, gltf_out_run *run,
                                const gltf_out_floats *floats, const void *bytes);
void swvi_gltf_out_end_run(gltf_out *out, const gltf_out_run *run);

/* Scalars for GLTF_OUT_INDICES, and else fours: in 16 bits, or 32 if one of them needs that. */
swv_status swvi_gltf_out_integers(uint32_t *accessor, gltf_out *out, const uint32_t *values,
                                  size_t count, gltf_out_target target);

#endif
