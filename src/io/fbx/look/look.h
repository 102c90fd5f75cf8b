/* What a file says of looks: materials, textures, lenses, lights and user properties. */
#ifndef SWIVEL_IO_FBX_LOOK_LOOK_H
#define SWIVEL_IO_FBX_LOOK_LOOK_H

#include "io/fbx/look/lookup.h"

typedef struct fbx_look_reader {
    const fbx_document *document;
    void **made;       /* by object: its swvi_material, swvi_texture or swvi_image */
    swvi_map contents; /* an image's path to the Video that embeds it */
} fbx_look_reader;

swv_status swvi_fbx_begin_looks(fbx_look_reader *reader, const fbx_document *document);

swv_status swvi_fbx_read_material(swvi_material **out, const fbx_look_reader *reader,
                                  const fbx_object *object);

/* Leaves *out alone if no image lies behind the object. *is_layered is set if several do. */
swv_status swvi_fbx_read_texture(const swvi_texture **out, bool *is_layered,
                                 const fbx_look_reader *reader, const fbx_object *object);

/* Gives a Model's instance its materials. */
swv_status swvi_fbx_assign_materials(const fbx_look_reader *reader, const fbx_object *model);

/* These come after the nodes. */
swv_status swvi_fbx_read_optics(const fbx_document *document);
swv_status swvi_fbx_read_user_properties(const fbx_document *document);
/* Sets what the scene's source lacks. */
swv_status swvi_fbx_find_losses(const fbx_document *document);

#endif
