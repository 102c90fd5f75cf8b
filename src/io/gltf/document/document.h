/* A glTF 1.0 or 2.0 file, opened: its collections behind one lookup, and its buffers. */
#ifndef SWIVEL_IO_GLTF_DOCUMENT_DOCUMENT_H
#define SWIVEL_IO_GLTF_DOCUMENT_DOCUMENT_H

#include "io/gltf/document/json.h"
#include "support/map.h"

#define GLTF_NONE SIZE_MAX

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
    gltf_value *items; /* each is an object; its key is its id, or NULL in an array */
    swvi_map ids;
} gltf_collection;

/* It points into itself, so it is never copied. */
typedef struct gltf_document {
    swvi_build *build;
    gltf_tree tree;
    gltf_value root;
    int version; /* 1 or 2 */
    bool is_binary;
    /* For a file that is kept, integers stay integers, unless one needs more than 64 bits. */
    bool has_integers;
    swvi_text body;      /* of a .glb; data is NULL if there is none */
    uint64_t tree_bytes; /* charged to the heap for jansson's own allocations */
    gltf_collection collections[GLTF_KIND_COUNT];
    swvi_map required;    /* the names in extensionsRequired */
    swvi_text *buffers;   /* data is NULL until loaded */
    int32_t *scene_nodes; /* the scene's index for each of the file's; set with the nodes */
} gltf_document;

/* content is a .glb, or UTF-8 JSON with no byte order mark, and must outlive the document. Close
 * the document whatever the result. */
swv_status swvi_gltf_open(gltf_document *document, swvi_build *build, swvi_text content);
void swvi_gltf_close(gltf_document *document);

static inline size_t swvi_gltf_count(const gltf_document *document, gltf_kind kind)
{
    return document->collections[kind].count;
}

static inline gltf_value swvi_gltf_at(const gltf_document *document, gltf_kind kind, size_t index)
{
    return document->collections[kind].items[index];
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

/* A step of swvi_gltf_open. Warns of each required extension that is not read. */
swv_status swvi_gltf_list_required(gltf_document *document);

/* Whether extensionsRequired lists it. */
bool swvi_gltf_is_required(const gltf_document *document, const char *extension);

/* Fails with SWV_ERR_UNSUPPORTED, naming it, if this object has a required extension that is not
 * read and may change what its data means (Draco, meshopt, or any unknown one). Call it on each
 * primitive, accessor, buffer view or channel whose data is needed. */
swv_status swvi_gltf_check_extensions(const gltf_document *document, gltf_value object);

/* Refuses a buffer whose URI leaves the file's folder, whether or not it is needed. */
swv_status swvi_gltf_check_buffer_uris(const gltf_document *document);

/* A buffer's byteLength bytes, loaded on first use and kept until the load ends. Not aligned. */
swv_status swvi_gltf_buffer(swvi_text *out, gltf_document *document, size_t buffer);

/* The bytes that a view's buffer, byteOffset and byteLength name. Its extensions are not checked.
 */
swv_status swvi_gltf_buffer_range(swvi_text *out, gltf_document *document, gltf_value view);

/* For progress, a node takes as long as this many elements of an accessor. */
enum { GLTF_NODE_WORK = 256 };

static inline swv_status swvi_gltf_node_done(const gltf_document *document)
{
    return swvi_stages_add(&document->build->stages, GLTF_NODE_WORK, &document->build->report);
}

#endif
