/* The steps that read one mesh. */
#ifndef SWIVEL_IO_FBX_MESH_MESH_H
#define SWIVEL_IO_FBX_MESH_MESH_H

#include "io/fbx/document/array.h"
#include "io/fbx/mesh/channels.h"
#include "scene/build/mesh.h"

typedef struct fbx_mesh_reader {
    const fbx_file *file;
    const fbx_channels *channels;
    bool from_blender;        /* its binary exporter gives FullWeights a meaning of its own */
    const fbx_object *object; /* holds the data: a Geometry, or in 6100 a Model */
    const char *label;        /* the mesh's name in messages */
    swv_scene_mesh *mesh;
    swv_mesh_instance *shared; /* what all nodes that show the mesh have in common */
    size_t first_node;
    swvi_arena *kept, *temporary; /* the scene's arena, and one that ends with this mesh */
} fbx_mesh_reader;

/* Fills the scene's meshes and their instances. The nodes and channels must have been read. */
swv_status swvi_fbx_read_meshes(const fbx_document *document, const fbx_channels *channels);

/* Points, polygons and triangles. The other steps need them. */
swv_status swvi_fbx_read_polygons(const fbx_mesh_reader *reader);
swv_status swvi_fbx_read_layers(const fbx_mesh_reader *reader);
swv_status swvi_fbx_read_skin(const fbx_mesh_reader *reader);
swv_status swvi_fbx_read_morphs(const fbx_mesh_reader *reader);

/* The array in holder's child of that name; empty if there is none. */
static inline swv_status fbx_mesh_array(fbx_array *out, const fbx_mesh_reader *reader,
                                        swvi_arena *arena, const fbx_record *holder,
                                        const char *name, fbx_item_type type)
{
    return swvi_fbx_read_array(out, arena, reader->file, swvi_fbx_child(holder, name), type);
}

/* The string in holder's child of that name; empty if there is none. */
swvi_text swvi_fbx_mesh_string(const fbx_mesh_reader *reader, const fbx_record *holder,
                               const char *name);

/* A warning that starts with the mesh's name. */
swv_status swvi_fbx_mesh_warn(const fbx_mesh_reader *reader, const fbx_record *place,
                              const char *format, ...) SWVI_PRINTF(3);

/* Sets the doubles that are not finite to 0, and returns how many there were. */
size_t swvi_fbx_zero_non_finite(fbx_array reals);

#endif
