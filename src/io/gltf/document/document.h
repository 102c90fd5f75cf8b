/* A glTF 1.0 or 2.0 file, opened: its collections behind one lookup, and its buffers. */
#ifndef SWIVEL_IO_GLTF_DOCUMENT_DOCUMENT_H
#define SWIVEL_IO_GLTF_DOCUMENT_DOCUMENT_H

#include "io/gltf/document/json.h"
#include "support/map.h"

#define GLTF_NONE SIZE_MAX

/* A length is 1 within this much, a little less than the validator allows. */
#define GLTF_UNIT_TOLERANCE 0.005

typedef enum gltf_kind {
    GLTF_ACCESSORS,
    GLTF_ANIMATIONS,
    GLTF_BUFFERS,
    GLTF_BUFFER_VIEWS,
    GLTF_CAMERAS,
    GLTF_MATERIALS,
    GLTF_MESHES,
    GLTF_NODES,
    GLTF_SCENES,
    GLTF_SKINS,
    GLTF_KIND_COUNT
} gltf_kind;

/* Objects in file order: an array in 2.0, and an object keyed by id in 1.0. */
typedef struct gltf_collection {
    gltf_value whole;
    size_t count;
    gltf_value *items; /* of an object, each with its id as its key; else NULL */
    swvi_map ids;
} gltf_collection;

/* A file's parts, as far as they have been read. */
typedef struct gltf_file {
    const char *text;
    const gltf_json *slots;
    swvi_text body;       /* of a .glb; data is NULL if there is none */
    swvi_text *buffers;   /* data is NULL until loaded */
    swvi_text *images;    /* the same, for those in side files */
    swvi_text *views;     /* the same, for those that meshopt compresses */
    swvi_text *accessors; /* and those of Draco, with vertices padded to 4 bytes */
} gltf_file;

/* It points into itself, so it is never copied. */
typedef struct gltf_document {
    swvi_build *build;
    gltf_tree tree;
    gltf_file file; /* in the tree's arena */
    gltf_value root;
    int version; /* 1 or 2 */
    gltf_collection collections[GLTF_KIND_COUNT];
    swvi_map required;      /* the names in extensionsRequired */
    int32_t *scene_nodes;   /* the scene's index for each of the file's; set with the nodes */
    struct gltf_kept *kept; /* while reading: what the scene keeps for the writer, or NULL */
} gltf_document;

/* content is a .glb or UTF-8 JSON, and must outlive the document. */
swv_status swvi_gltf_open(gltf_document *document, swvi_build *build, swvi_arena *arena,
                          swvi_text content);

/* Opens the file of an earlier document, which it only reads. More of it goes in scratch. */
swv_status swvi_gltf_reopen(gltf_document *document, swvi_build *build, const gltf_file *file);

static inline gltf_value swvi_gltf_collected(const gltf_collection *collection, size_t index)
{
    return collection->items ? collection->items[index] : swvi_gltf_item(collection->whole, index);
}

static inline size_t swvi_gltf_count(const gltf_document *document, gltf_kind kind)
{
    return document->collections[kind].count;
}

static inline gltf_value swvi_gltf_at(const gltf_document *document, gltf_kind kind, size_t index)
{
    return swvi_gltf_collected(&document->collections[kind], index);
}

/* Follows an index or an id; SWV_ERR_INDEX if there is no such item. An absent reference leaves
 * *index alone: start from GLTF_NONE, or call swvi_gltf_require. */
swv_status swvi_gltf_reference(size_t *index, const gltf_document *document, gltf_kind kind,
                               gltf_value reference);

/* The same two steps for other collections: an extension's shapes, an animation's samplers. An
 * absent one is empty. */
swv_status swvi_gltf_collect(gltf_collection *out, gltf_value whole);
swv_status swvi_gltf_find(size_t *index, const gltf_collection *collection, gltf_value reference);

/* An item's name, in the scene's arena. One that has none gets its id, or "#index". */
swv_status swvi_gltf_name(const char **out, gltf_value item);

/* `scene`, else the first one, else an absent value. */
swv_status swvi_gltf_default_scene(gltf_value *out, const gltf_document *document);

#define GLTF_DRACO "KHR_draco_mesh_compression"
#define GLTF_INSTANCING "EXT_mesh_gpu_instancing"
#define GLTF_LIGHTS "KHR_lights_punctual"
#define GLTF_RTC "CESIUM_RTC"
#define GLTF_VISIBILITY "KHR_node_visibility"

/* What is known of an extension, joined by |. */
enum {
    GLTF_IS_KNOWN = 1,   /* it is read, or holds no place or length */
    GLTF_UNNUMBERED = 2, /* the writer follows any reference that it has */
    GLTF_OF_LOOKS = 4,   /* it belongs to materials or textures */
    GLTF_COMPRESSES = 8,
    GLTF_IS_UNDONE = 16 /* by the writer */
};
unsigned swvi_gltf_traits(swvi_text name);

/* A step of swvi_gltf_open. Warns of each required extension that is not read. */
swv_status swvi_gltf_list_required(gltf_document *document);

/* Whether extensionsRequired lists it. */
bool swvi_gltf_is_required(const gltf_document *document, const char *extension);

/* Whether the file uses an extension that may refer to its nodes, meshes, accessors or buffer views
 * by their numbers, in ways that the writer does not follow. */
bool swvi_gltf_needs_its_numbers(const gltf_document *document);

/* Fails with SWV_ERR_UNSUPPORTED, naming it, if this object has a required extension that is not
 * read and may change what its data means. Call it on each
 * primitive, accessor, buffer view or channel whose data is needed. */
swv_status swvi_gltf_check_extensions(const gltf_document *document, gltf_value object);

/* A buffer's byteLength bytes, loaded on first use. Not aligned. */
swv_status swvi_gltf_buffer(swvi_text *out, gltf_document *document, size_t buffer);

/* The bytes that a view's buffer, byteOffset and byteLength name. Its extensions are not checked.
 */
swv_status swvi_gltf_buffer_range(swvi_text *out, gltf_document *document, gltf_value view);

/* The extension that compresses a view, or NULL. */
const char *swvi_gltf_packing_of(gltf_value view);

/* A view's bytes, decoded on first use. Fails as swvi_gltf_check_extensions does. */
swv_status swvi_gltf_view_bytes(swvi_text *out, gltf_document *document, gltf_value view);

/* The same for an image in a side file. Leaves *out alone for any other. */
swv_status swvi_gltf_side_image(swvi_text *out, gltf_document *document, size_t image);

/* Loads every buffer and image that can be. Fails only with SWV_ERR_MEMORY. */
swv_status swvi_gltf_load_side_files(gltf_document *document);

/* For progress, a node takes as long as this many elements of an accessor. */
enum { GLTF_NODE_WORK = 256 };

static inline swv_status swvi_gltf_node_done(const gltf_document *document)
{
    return swvi_stages_add(&document->build->stages, GLTF_NODE_WORK, &document->build->report);
}

#endif
