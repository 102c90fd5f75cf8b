/* The numbers behind a glTF accessor, however they are stored: interleaved, sparse or normalised.
 */
#ifndef SWIVEL_IO_GLTF_DOCUMENT_ACCESSOR_H
#define SWIVEL_IO_GLTF_DOCUMENT_ACCESSOR_H

#include "io/gltf/document/binary.h"
#include "io/gltf/document/document.h"

/* Bits, so that a use can allow several. */
typedef enum gltf_type {
    GLTF_SCALAR = 1,
    GLTF_VEC2 = 2,
    GLTF_VEC3 = 4,
    GLTF_VEC4 = 8,
    GLTF_MAT4 = 16,
    GLTF_ANY_TYPE = 31
} gltf_type;

typedef struct gltf_accessor {
    gltf_document *document;
    gltf_value use, object; /* the reference to it, and the accessor itself */
    size_t index;
    gltf_type type;
    gltf_component component;
    bool normalized;
    size_t count;   /* of elements; below 2^32 */
    size_t width;   /* numbers in an element, 1 to 16; matrices are column-major */
    size_t *mended; /* if set, numbers that are not finite become 0, and are counted here */
} gltf_accessor;

/* Follows a reference, which must be present, to an accessor of one of these types. Loads no
 * buffer, so count is not yet known to have data behind it. */
swv_status swvi_gltf_accessor(gltf_accessor *out, gltf_document *document, gltf_value reference,
                              unsigned types);

/* Fails at the reference unless there are count elements: "one for each <what>". */
swv_status swvi_gltf_accessor_expect(const gltf_accessor *accessor, size_t count, const char *what);

/* count * width finite numbers, packed. Ranges are checked before the arena is asked. Fails with
 * SWV_ERR_UNSUPPORTED if the data needs an extension that is not read. */
swv_status swvi_gltf_accessor_reals(double **out, swvi_arena *arena, const gltf_accessor *accessor);

/* The elements of a sparse accessor that replace zeros. */
typedef struct gltf_changes {
    size_t count;
    uint32_t *elements;
    double *values; /* count * width */
} gltf_changes;

/* Leaves *out alone if the accessor has a buffer view of its own, or more than `most` changes. */
swv_status swvi_gltf_accessor_changes(gltf_changes *out, swvi_arena *arena,
                                      const gltf_accessor *accessor, size_t most);

/* As swvi_gltf_accessor_reals, for unsigned scalars, which are never normalised. */
swv_status swvi_gltf_accessor_indices(uint32_t **out, swvi_arena *arena,
                                      const gltf_accessor *accessor);

/* An accessor's bytes in its buffer view. Leaves *out alone if others lie between them. */
swv_status swvi_gltf_accessor_bytes(swvi_text *out, gltf_document *document, gltf_value object);

/* Gives its accessors the data that Draco compresses. */
swv_status swvi_gltf_unpack_primitive(gltf_document *document, gltf_value primitive);

/* Starts the stage of the build's progress that nodes and accessors count towards. */
void swvi_gltf_begin_decoding(const gltf_document *document);

#endif
