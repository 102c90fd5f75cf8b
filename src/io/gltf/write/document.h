/* A glTF 2.0 document in the making. Each top-level list has a stream of its own, so an item can
 * add the items that it refers to while it is being written.
 *
 * Items have ids, which become indices only when the file is put together. A list starts with an
 * empty place for each item of the source, whose id is its index there. */
#ifndef SWIVEL_IO_GLTF_WRITE_DOCUMENT_H
#define SWIVEL_IO_GLTF_WRITE_DOCUMENT_H

#include "io/gltf/document/document.h"
#include "io/gltf/write/container.h"
#include "scene/notes.h"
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
    GLTF_OUT_TEXTURES,
    GLTF_OUT_SAMPLERS,
    GLTF_OUT_IMAGES,
    GLTF_OUT_SKINS,
    GLTF_OUT_ANIMATIONS,
    GLTF_OUT_ACCESSORS,
    GLTF_OUT_VIEWS,
    GLTF_OUT_LIGHTS, /* from here on, members of an extension */
    GLTF_OUT_KHR_SHAPES,
    GLTF_OUT_OMI_SHAPES,
    GLTF_OUT_KHR_JOINTS,
    GLTF_OUT_OMI_JOINTS,
    GLTF_OUT_LIST_COUNT
} gltf_out_list;

enum { GLTF_MOST_NAMED_EXTENSIONS = 12 };

/* Start from the first group of fields, but for the report and the source. */
typedef struct gltf_out {
    const swv_scene *scene;
    const swv_output *output;
    swvi_report *report;
    swvi_notes *notes;
    gltf_document *source; /* the file to carry things over from, or NULL */
    double length_factor;  /* from the lengths of that file */
    bool binary;
    bool takes_only_looks; /* of the source: materials, and what they need */

    swvi_arena arena; /* lives until the file is written */
    gltf_out_buffer buffer;
    struct gltf_out_stream *streams;
    bool keeps_numbers; /* something in the source may refer to items in ways that are not followed
                         */
    bool is_out_of_memory;
    bool *is_unpacked; /* by the source's accessor: it needs the data that Draco held */
    const char *used[GLTF_MOST_NAMED_EXTENSIONS];
    const char *node_name;  /* of the node being written, for messages */
    swvi_catalog accessors; /* by their content */
    swvi_array bytes;       /* of the accessor being written */
} gltf_out;

#define GLTF_OUT_NOTE(out, note_kind, ...)                                                         \
    swvi_note((out)->notes, (swv_convert_note){.kind = (note_kind), .node = -1}, __VA_ARGS__)

/* Has `fill` add the items, carries over the source's data, and writes the file. */
typedef swv_status gltf_filler(void *user);
swv_status swvi_gltf_out_file(gltf_out *out, gltf_filler *fill, void *user, swv_progress observer,
                              swv_error *error);

/* Its steps. Whatever the result of the first, swvi_gltf_out_release must follow. */
swv_status swvi_gltf_out_begin(gltf_out *out, swvi_heap *heap);
swv_status swvi_gltf_out_storage(gltf_out *out);
swv_status swvi_gltf_out_write(gltf_out *out, swv_progress observer);
/* Returns the status of the work, or SWV_ERR_MEMORY if an id could not be had. */
swv_status swvi_gltf_out_release(gltf_out *out, swv_status status);

/* Lists an extension, and returns its name, which must be static. The source's compression is
 * listed only if it is used so. */
const char *swvi_gltf_out_use(gltf_out *out, const char *extension);
bool swvi_gltf_out_uses(const gltf_out *out, const char *extension);
/* The members extensionsUsed and extensionsRequired. */
swv_status swvi_gltf_out_extension_names(swvi_json *json, gltf_out *out);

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

/* An item's index, in any text of an open item. */
void swvi_gltf_out_number(swvi_sink *sink, gltf_out_list list, uint32_t id);

/* These write nothing for GLTF_OUT_NONE, or for an empty name. */
void swvi_gltf_out_refer(swvi_json *json, const char *key, gltf_out_list list, uint32_t id);
void swvi_gltf_out_name(swvi_json *json, const char *name);

/* The member of a node's extensions. */
void swvi_gltf_out_visibility(swvi_json *json, gltf_out *out, bool is_visible);
void swvi_gltf_out_vector(swvi_json *json, const char *key, swv_vec3_d v);

/* SWV_ERR_NOT_FINITE, naming the node and `what`, unless float can hold all the values. */
swv_status swvi_gltf_out_check_range(const gltf_out *out, const char *what, const double *values,
                                     size_t count);

#endif
