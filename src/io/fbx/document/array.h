/* Decodes a record's array on request, from any of its forms: a binary array, raw or compressed;
 * text's "*count { a: ... }"; or version 6100's plain list of values. */
#ifndef SWIVEL_IO_FBX_DOCUMENT_ARRAY_H
#define SWIVEL_IO_FBX_DOCUMENT_ARRAY_H

#include <stddef.h>

#include "io/fbx/document/record.h"

typedef enum fbx_item_type { FBX_ITEM_DOUBLE, FBX_ITEM_INT32, FBX_ITEM_INT64 } fbx_item_type;

typedef struct fbx_array {
    void *items; /* of the type asked for */
    size_t count;
} fbx_array;

/* Converts from whatever type is stored; a number that an integer type cannot hold is an error.
 * Doubles may be infinite or NaN. A NULL record gives an empty array. */
swv_status swvi_fbx_read_array(fbx_array *out, swvi_arena *arena, const fbx_file *file,
                               const fbx_record *record, fbx_item_type type);

#endif
