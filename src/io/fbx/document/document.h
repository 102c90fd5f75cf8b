/* The objects of a file and the links between them, the same for versions 6100 and 7x00. */
#ifndef SWIVEL_IO_FBX_DOCUMENT_DOCUMENT_H
#define SWIVEL_IO_FBX_DOCUMENT_DOCUMENT_H

#include <stddef.h>
#include <stdint.h>

#include "io/fbx/document/record.h"
#include "support/map.h"

typedef struct fbx_object fbx_object;

/* An OO or OP connection. Each is in two lists, both in file order. */
typedef struct fbx_link {
    fbx_object *source, *target; /* for a node: child, parent */
    swvi_text property;          /* of the target; empty for OO */
    const char *place;
    struct fbx_link *next_outgoing, *next_incoming;
} fbx_link;

struct fbx_object {
    const fbx_record *record; /* its name is the class: "Model", "Geometry"... */
    swvi_text name, subclass; /* as stored: see swvi_fbx_copy_string */
    int64_t id;               /* unused in 6100, where the full name identifies */
    fbx_link *outgoing, *incoming;
    int32_t scene_index; /* in the scene's array for its class, or -1 */
    bool is_model;
    bool lacks_rotation_space; /* a Model whose pre-, post-rotation and order are switched off */
};

static inline bool fbx_has_class(const fbx_object *object, const char *class_name)
{
    return swvi_text_is(object->record->name, class_name);
}

static inline bool fbx_is_a(const fbx_object *object, const char *class_name, const char *subclass)
{
    return swvi_text_is(object->subclass, subclass) && fbx_has_class(object, class_name);
}

typedef struct fbx_document {
    const fbx_file *file;
    fbx_object *objects; /* in file order; the implicit root and links to it are left out */
    size_t object_count;
    swvi_map by_identity;
    swvi_map templates; /* class to index in template_records */
    const fbx_record **template_records;
} fbx_document;

/* Everything is allocated in the build's scratch arena. */
swv_status swvi_fbx_read_document(fbx_document *document, const fbx_file *file);

/* Text stores "Class::name", and binary "name", 0x00, 0x01, "Class". */
swvi_text swvi_fbx_strip_class(swvi_text full, fbx_syntax syntax);

/* The program that wrote the file; may be empty. */
swvi_text swvi_fbx_creator(const fbx_file *file);
bool swvi_fbx_is_from_blender(const fbx_file *file);

/* The PropertyTemplate of a class, or NULL. */
const fbx_record *swvi_fbx_template(const fbx_document *document, swvi_text class_name);

#endif
