/* Arrays into a document's buffer, each with an accessor. The data are copied, and equal arrays are
 * written once. */
#ifndef SWIVEL_IO_GLTF_WRITE_ACCESSOR_H
#define SWIVEL_IO_GLTF_WRITE_ACCESSOR_H

#include "io/gltf/write/document.h"

typedef enum gltf_out_target {
    GLTF_OUT_DATA = 0,
    GLTF_OUT_VERTICES = 34962,
    GLTF_OUT_INDICES = 34963
} gltf_out_target;

/* One view for many accessors, which costs less text. No other view may be added until it ends.
 * Start from zeros. */
typedef struct gltf_out_run {
    uint32_t view;
    uint64_t start, size;
} gltf_out_run;

typedef struct gltf_out_floats {
    const char *what; /* for the message about a number beyond float */
    const double *values;
    size_t width, count; /* a width of 1 to 4, or 16; a count of at least 1 */
    gltf_out_target target;
    bool with_bounds;
    bool as_bytes; /* they are whole numbers up to 255, and are stored so */
    /* If set, the values are those of just these items, in rising order; the others are zero. */
    const uint32_t *sparse_items;
    size_t sparse_count;
    gltf_value replaces; /* a reference to an accessor of the source, whose extras it keeps */
    gltf_out_run *run;   /* or NULL for a view of its own */
} gltf_out_floats;

swv_status swvi_gltf_out_floats(uint32_t *accessor, gltf_out *out, const gltf_out_floats *floats);
void swvi_gltf_out_end_run(gltf_out *out, const gltf_out_run *run);

/* Scalars for GLTF_OUT_INDICES, and else fours: in 16 bits, or 32 if one of them needs that. */
swv_status swvi_gltf_out_integers(uint32_t *accessor, gltf_out *out, const uint32_t *values,
                                  size_t count, gltf_out_target target, gltf_value replaces);

/* The bytes are not copied. */
swv_status swvi_gltf_out_view(uint32_t *view, gltf_out *out, swvi_text bytes,
                              gltf_out_target target);
/* The members that place a view in the buffer. */
void swvi_gltf_out_range(swvi_json *json, uint64_t offset, uint64_t size);

/* Keeps the source's accessor that a reference names, and gives its id or GLTF_OUT_NONE. */
uint32_t swvi_gltf_keep_accessor(gltf_out *out, gltf_value reference);

#endif
