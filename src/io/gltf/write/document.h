/* A glTF 2.0 document in the making. Each top-level list has a stream of its own, so an item can
 * add the items that it refers to while it is being written. */
#ifndef SWIVEL_IO_GLTF_WRITE_DOCUMENT_H
#define SWIVEL_IO_GLTF_WRITE_DOCUMENT_H

#include "io/gltf/write/container.h"
#include "support/text/json.h"

/* An index that refers to nothing. */
#define GLTF_OUT_NONE UINT32_MAX

typedef enum gltf_out_list {
    GLTF_OUT_ROOTS, /* the scene's nodes */
    GLTF_OUT_LIGHTS,
    GLTF_OUT_NODES, /* from here on, members of the top-level object */
    GLTF_OUT_CAMERAS,
    GLTF_OUT_MESHES,
    GLTF_OUT_MATERIALS,
    GLTF_OUT_SKINS,
    GLTF_OUT_ANIMATIONS,
    GLTF_OUT_ACCESSORS,
    GLTF_OUT_VIEWS,
    GLTF_OUT_LIST_COUNT
} gltf_out_list;

/* Do not move it once begun. */
typedef struct gltf_out {
    swvi_report *report;
    swvi_arena arena; /* lives until the file is written */
    gltf_out_buffer buffer;
    struct gltf_out_stream *streams;
    bool binary;
    const char *node_name; /* of the node being written, for messages */
    bool has_bodies, has_gravity;
    double gravity;
} gltf_out;

/* Whatever the result, swvi_gltf_out_release must follow. */
swv_status swvi_gltf_out_begin(gltf_out *out, swvi_heap *heap, swvi_report *report, bool binary);
swv_status swvi_gltf_out_write(gltf_out *out, const swv_output *output, swv_progress observer);
void swvi_gltf_out_release(gltf_out *out);

/* Begins an object in a list, for the caller to fill and end. index may be NULL. */
swvi_json *swvi_gltf_out_item(uint32_t *index, gltf_out *out, gltf_out_list list);
uint32_t swvi_gltf_out_count(const gltf_out *out, gltf_out_list list);
void swvi_gltf_out_root(gltf_out *out, size_t node);

/* These write no member for an empty name, or for GLTF_OUT_NONE. */
void swvi_gltf_out_name(swvi_json *json, const char *name);
void swvi_gltf_out_index(swvi_json *json, const char *key, uint32_t index);

/* SWV_ERR_NOT_FINITE, naming the node and `what`, unless float can hold all the values. */
swv_status swvi_gltf_out_check_range(const gltf_out *out, const char *what, const double *values,
                                     size_t count);

#endif
