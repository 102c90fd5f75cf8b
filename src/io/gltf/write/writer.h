/* The parts of swv_scene_write_gltf. It writes a converted scene, whose items carry over from the
 * source all that the scene does not model. */
#ifndef SWIVEL_IO_GLTF_WRITE_WRITER_H
#define SWIVEL_IO_GLTF_WRITE_WRITER_H

#include "io/gltf/document/kept.h"
#include "io/gltf/write/accessor.h"
#include "io/gltf/write/carry.h"
#include "io/gltf/write/mesh.h"
#include "scene/convert/convert.h"

/* Links to other nodes are the scene's numbers. Any of these may be GLTF_OUT_NONE. */
typedef struct gltf_out_node {
    uint32_t id, mesh, skin;
    uint32_t top; /* its top-level ancestor, or itself */
    uint32_t first_child, next_sibling;
    uint32_t rank, size; /* in a depth-first walk, and with all below it */
    uint32_t first_collider, first_body;
    uint32_t joints[2]; /* its KHR and its OMI one */
    uint8_t stated;     /* the parts of its source that the scene has taken, wherever they are */
    bool is_grouped;    /* top-level, but put under the common root that a skin needs */
    bool is_listed;
    bool blinks; /* an animation sets its visibility */
} gltf_out_node;

typedef struct gltf_writer {
    swvi_conversion *conversion;
    const swv_scene *scene;
    const gltf_kept *kept; /* or NULL */
    gltf_out out;
    gltf_meshes meshes;
    gltf_out_node *nodes;
    uint32_t *node_of; /* by the source's node; GLTF_OUT_NONE if it is gone */
    uint32_t *next_collider, *next_body;
    swvi_catalog skins, shapes, joints;
    uint32_t *joint_of_node; /* all GLTF_OUT_NONE between skins */
    swvi_array joint_lists;  /* of gltf_joint_list */
} gltf_writer;

#define GLTF_NOTE(writer, ...) SWVI_CONVERSION_NOTE((writer)->conversion, __VA_ARGS__)

static inline gltf_value swvi_gltf_source_node(const gltf_writer *writer, size_t node)
{
    return swvi_gltf_source_item(
        &writer->out, GLTF_OUT_NODES,
        swvi_gltf_origin_index(swvi_node_origin(&writer->scene->nodes, node)));
}

/* The scene's node that a reference of the source names, or GLTF_OUT_NONE. */
static inline uint32_t swvi_gltf_named_node(const gltf_writer *writer, gltf_value reference)
{
    const size_t index = swvi_gltf_source_index(&writer->out, GLTF_OUT_NODES, reference);
    return index != GLTF_NONE ? writer->node_of[index] : GLTF_OUT_NONE;
}

/* The steps, in their order. */

swv_status swvi_gltf_link_nodes(gltf_writer *writer);
swv_status swvi_gltf_link_physics(gltf_writer *writer);
/* Gives a node its mesh and skin. */
swv_status swvi_gltf_out_instance(gltf_writer *writer, size_t node);
swv_status swvi_gltf_out_spare_skins(gltf_writer *writer);
swv_status swvi_gltf_out_node(gltf_writer *writer, size_t node);
swv_status swvi_gltf_out_scenes(gltf_writer *writer);
/* With every bone that is in no skin added to one. */
swv_status swvi_gltf_out_skins(gltf_writer *writer);
swv_status swvi_gltf_out_animations(gltf_writer *writer, swvi_progress *progress);
/* Gives the source's cameras, lights and spare materials the new unit. */
swv_status swvi_gltf_out_lengths(gltf_writer *writer);

/* Skins. */

typedef struct gltf_joint_list {
    size_t count;
    const uint32_t *nodes;
    const swv_mat4_d *inverse_binds; /* NULL if the source's cannot be read */
    size_t source;                   /* or GLTF_NONE */
    uint32_t id;
} gltf_joint_list;

/* Sets the skin of a node that has one. *map is NULL if its mesh's joints stand as in the source.
 */
swv_status swvi_gltf_out_skin(const swvi_joint_map **map, gltf_writer *writer, size_t node);
/* Claims its id. */
swv_status swvi_gltf_add_joint_list(uint32_t *id, gltf_writer *writer, gltf_joint_list list);

/* The members of a node. */

/* Those parts of a TRS that are not the identity's, under these three keys. */
void swvi_gltf_out_trs(swvi_json *json, const char *const *keys, const swv_trs_d *trs);
/* Writes nothing unless the node has a mesh whose own weights are not the node's. */
swv_status swvi_gltf_out_weights(swvi_json *json, gltf_writer *writer, size_t node);

/* The member of its extensions, if it has instances. */
swv_status swvi_gltf_out_copies(swvi_json *json, gltf_writer *writer, size_t node);

/* For a node with no source. Each gives GLTF_OUT_NONE if it has none. */
uint32_t swvi_gltf_out_camera(gltf_writer *writer, size_t node);
uint32_t swvi_gltf_out_light(gltf_writer *writer, size_t node);

/* For gltf_out_node's `stated`. */
static inline uint8_t swvi_gltf_part_bit(swv_collider_source source, bool is_trigger)
{
    return (uint8_t)(1U << (2 * source + is_trigger));
}

static inline uint8_t swvi_gltf_joint_bit(swv_collider_source source)
{
    return (uint8_t)(1U << (5 + source));
}

/* The node's joint of that dialect, if it has one. */
swv_status swvi_gltf_out_joint(swvi_json *json, gltf_writer *writer, size_t node,
                               swv_collider_source dialect);
/* The member of its extensions, if its source has one. */
void swvi_gltf_out_gravity_field(swvi_json *json, const gltf_writer *writer, size_t node);

/* The member "mesh" of a shape, unless that is NULL or empty. */
swv_status swvi_gltf_out_collider_mesh(swvi_json *json, gltf_writer *writer,
                                       const swv_scene_mesh *mesh);

/* Members of its extensions. Each writes nothing if the node has no use for it. KHR and OMI
 * colliders keep their extension where their source is at hand. */
swv_status swvi_gltf_out_blender_body(swvi_json *json, gltf_writer *writer, size_t node);
swv_status swvi_gltf_out_rigid_body(swvi_json *json, gltf_writer *writer, size_t node,
                                    swv_collider_source dialect);

#endif
