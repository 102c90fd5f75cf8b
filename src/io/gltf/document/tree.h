/* A JSON text, indexed: each value is a span of the text, which is decoded only when asked for. */
#ifndef SWIVEL_IO_GLTF_DOCUMENT_TREE_H
#define SWIVEL_IO_GLTF_DOCUMENT_TREE_H

#include "scene/build/build.h"
#include "support/map.h"

/* A scalar's link is where its text ends. That of an array or object is the slot of its header,
 * which holds its length and where its text ends. An array's items follow that. An object has its
 * map there, and then a key and a value for each member. */
typedef union gltf_json {
    struct {
        uint32_t start, link;
    };
    struct {
        uint32_t length, end;
    };
    const swvi_map *map; /* NULL unless the keys are many, or have escapes */
} gltf_json;

typedef struct gltf_tree {
    swvi_build *build;
    swvi_arena *arena; /* for the slots, and for what else lasts as long as they do */
    const char *text;
    const gltf_json *slots; /* the first is the root */
} gltf_tree;

/* Set build and arena first. The text must outlive the tree. Its strings may hold any bytes. */
swv_status swvi_gltf_parse_json(gltf_tree *tree, swvi_text json);

/* A string's bytes: in the text or, if it has escapes, in the arena. Half a surrogate pair becomes
 * U+FFFD. data is NULL if out of memory. */
swvi_text swvi_gltf_decode_string(const gltf_tree *tree, const gltf_json *string,
                                  swvi_arena *arena);

#endif
