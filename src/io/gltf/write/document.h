/* A glTF 2.0 document in the making. Each top-level list has a stream of its own, so an item can
 * add the items that it refers to while it is being written.
 *
 * Items have ids, which become indices only when the file is put together. A list starts with an
 * empty place for each item of the source, whose id is its index there. */
#ifndef SWIVEL_IO_GLTF_WRITE_DOCUMENT_H
#define SWIVEL_IO_GLTF_WRITE_DOCUMENT_H

#include "io/gltf/document/document.h"
#include "io/gltf/write/container.h"
#include "support/catalog.h"
#include "support/text/json.h"

/* An id that refers to nothing. */
#define GLTF_OUT_NONE UINT32_MAX

typedef enum gltf_out_list {
    GLTF_OUT_SCENES,
    GLTF_OUT_NODES,
    GLTF_OUT_CAMERAS,
    GLTF_OUT_MESHES,
    GLTF_OUT_MATERIALS,
    GLTF_OUT_IMAGES,
    GLTF_OUT_SKINS,
    GLTF_OUT_ANIMATIONS,
    GLTF_OUT_ACCESSORS,
    GLTF_OUT_VIEWS,
    GLTF_OUT_LIGHTS, /* from here on, members of an extension */
    GLTF_OUT_KHR_SHAPES,
    GLTF_OUT_OMI_SHAPES,
    GLTF_OUT_LIST_COUNT
} gltf_out_list;

/* Do not move it once begun. */
typedef struct gltf_out {
    swvi_report *report;
    swvi_arena arena; /* lives until the file is written */
    gltf_out_buffer buffer;
    struct gltf_out_stream *streams;
    gltf_document *source; /* the file to carry things over from, or NULL */
    bool keeps_numbers;    /* something in it may refer to items in ways that are not followed */
    bool binary, has_physics, is_out_of_memory;
    const char *node_name;  /* of the node being written, for messages */
    swvi_catalog accessors; /* by their content */
    swvi_array bytes;       /* of the accessor being written */
} gltf_out;

/* Whatever the result, swvi_gltf_out_release must follow. */
swv_status swvi_gltf_out_begin(gltf_out *out, swvi_heap *heap, swvi_report *report, bool binary,
                               gltf_document *source);
swv_status swvi_gltf_out_write(gltf_out *out, const swv_output *output, swv_progress observer);
/* Returns the status of the work, or SWV_ERR_MEMORY if an id could not be had. */
swv_status swvi_gltf_out_release(gltf_out *out, swv_status status);

size_t swvi_gltf_source_count(const gltf_out *out, gltf_out_list list);
/* Absent for an index out of range, such as GLTF_NONE. */
gltf_value swvi_gltf_source_item(const gltf_out *out, gltf_out_list list, size_t index);
/* The source's item that a reference names, or GLTF_NONE. */
size_t swvi_gltf_source_index(const gltf_out *out, gltf_out_list list, gltf_value reference);

/* The index of an item's origin, or GLTF_NONE. */
static inline size_t swvi_gltf_origin_index(swvi_origin origin)
{
    return origin.number > 0 ? origin.number - 1 : GLTF_NONE;
}

/* An array of GLTF_OUT_NONE, or NULL. */
static inline uint32_t *swvi_gltf_no_ids(swvi_arena *arena, size_t count)
{
    uint32_t *ids = SWVI_ARENA_NEW(arena, uint32_t, count);
    return ids ? memset(ids, UINT8_MAX, count * sizeof *ids) : NULL;
}

/* Takes the place of one of the source's items. If that is taken, or is GLTF_NONE, the id is new.
 */
uint32_t swvi_gltf_out_claim(gltf_out *out, gltf_out_list list, size_t index);
/* A new id, which gets that place if nothing has claimed it by the end. */
uint32_t swvi_gltf_out_wish(gltf_out *out, gltf_out_list list, size_t index);
bool swvi_gltf_out_is_claimed(const gltf_out *out, gltf_out_list list, size_t index);

/* Around the members of an item. */
swvi_json *swvi_gltf_out_open(gltf_out *out, gltf_out_list list, uint32_t id);
void swvi_gltf_out_close(gltf_out *out, gltf_out_list list);

/* These write nothing for GLTF_OUT_NONE, or for an empty name. */
void swvi_gltf_out_refer(swvi_json *json, const char *key, gltf_out_list list, uint32_t id);
void swvi_gltf_out_name(swvi_json *json, const char *name);

/* SWV_ERR_NOT_FINITE, naming the node and `what`, unless float can hold all the values. */
swv_status swvi_gltf_out_check_range(const gltf_out *out, const char *what, const double *values,
                                     size_t count);

#endif
