/** @file
 *  A loaded scene, the same for every file format. io.h loads one, pose.h evaluates it and
 *  scene_mesh.h gives its meshes.
 *
 *  A scene never changes once loaded, so any number of threads may read it. Nodes are numbered from
 *  0, parents first, and otherwise keep the file's order. Values are in the file's own axes and
 *  unit. Pointers that these functions return stay valid until the scene is freed. */
#ifndef SWIVEL_SCENE_H
#define SWIVEL_SCENE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base.h"
#include "frame.h"
#include "hierarchy.h"
#include "pivot.h"
#include "status.h"

SWV_BEGIN_DECLS

/** The nodes, meshes, animations and colliders of one file. */
typedef struct swv_scene swv_scene;

/** The kind of file that a scene came from. */
typedef int32_t swv_format;
enum {
    SWV_FORMAT_NONE = 0, /**< It was built from nothing. */
    SWV_FORMAT_FBX_BINARY = 1,
    SWV_FORMAT_FBX_TEXT = 2,
    SWV_FORMAT_GLTF_BINARY = 3, /**< A .glb file. */
    SWV_FORMAT_GLTF_TEXT = 4    /**< A .gltf file. */
};

/** What a node carries. */
typedef int32_t swv_node_kind;
enum {
    SWV_NODE_EMPTY = 0, /**< Only a transform: a group, null or locator. */
    SWV_NODE_BONE = 1,
    SWV_NODE_MESH = 2,
    SWV_NODE_CAMERA = 3,
    SWV_NODE_LIGHT = 4,
    SWV_NODE_OTHER = 5 /**< Such as a curve, a NURBS surface or a marker. */
};

/** "empty", "bone", "mesh", "camera", "light", "other", or "?" for any other value. */
SWV_IO_API const char *swv_node_kind_name(swv_node_kind kind);

/** Frees a scene, which must outlive its poses. NULL is allowed. */
SWV_IO_API void swv_scene_free(swv_scene *scene);

/** The kind of file that the scene came from. */
SWV_IO_API swv_format swv_scene_format(const swv_scene *scene);

/** The format's version, as the file numbers it: 7400 for FBX 7.4, and 1 or 2 for glTF. */
SWV_IO_API uint32_t swv_scene_format_version(const swv_scene *scene);

/** The file's axes and unit. An FBX file that states none is +x, +y, +z in centimetres. */
SWV_IO_API swv_frame swv_scene_frame(const swv_scene *scene);

/** The number of oddities that did not stop the load. */
SWV_IO_API size_t swv_scene_warning_count(const swv_scene *scene);

/** A warning, as one line in the form of swv_error's message, or NULL for an index out of range. */
SWV_IO_API const char *swv_scene_warning_at(const swv_scene *scene, size_t index);

/** The number of nodes. FBX's implicit root is not one of them. */
SWV_IO_API size_t swv_scene_node_count(const swv_scene *scene);

/** A node's name, or NULL for a node out of range. It holds the file's own bytes: it may be empty
 *  or repeated, contain '/' or control characters, and need not be valid UTF-8. A NUL inside it
 *  becomes U+FFFD. A glTF node with no name has "#index", or its id in 1.0. */
SWV_IO_API const char *swv_scene_node_name(const swv_scene *scene, size_t node);

/** The index of a node's parent, always below its own; -1 for a top-level node or one out of
 *  range. */
SWV_IO_API int32_t swv_scene_node_parent(const swv_scene *scene, size_t node);

/** What a node carries; SWV_NODE_EMPTY for a node out of range. */
SWV_IO_API swv_node_kind swv_scene_node_kind(const swv_scene *scene, size_t node);

/** Writes "/parent/child" as snprintf would: at most capacity bytes, terminator included, and
 *  returns the whole path's length. out may be NULL if capacity is 0. A node out of range has the
 *  empty path. */
SWV_IO_API size_t swv_scene_node_path(char *out, size_t capacity, const swv_scene *scene,
                                      size_t node);

/** Finds the first node with this name or, failing that, this path. Takes time in proportion to the
 *  scene's size. Fails with SWV_ERR_NOT_FOUND, or SWV_ERR_ARGUMENT for a NULL pointer. */
SWV_IO_API swv_status swv_scene_find_node(size_t *node, const swv_scene *scene,
                                          const char *name_or_path);

/** How the file states a node's local transform. */
typedef int32_t swv_node_form;
enum {
    SWV_NODE_FORM_CHAIN = 0, /**< Every FBX node: swv_scene_node_chain. */
    SWV_NODE_FORM_TRS = 1,   /**< swv_scene_node_trs. */
    SWV_NODE_FORM_MATRIX = 2 /**< swv_scene_node_matrix. */
};

/** Which of swv_scene_node_chain, swv_scene_node_trs and swv_scene_node_matrix gives the node's
 *  transform; the others give NULL. A node out of range has SWV_NODE_FORM_CHAIN, and NULL from all
 *  three. */
SWV_IO_API swv_node_form swv_scene_node_form(const swv_scene *scene, size_t node);

/** A node's stored translation, unit rotation and scale, or NULL unless it has that form. */
SWV_IO_API const swv_trs_d *swv_scene_node_trs(const swv_scene *scene, size_t node);

/** A node's stored affine matrix, or NULL unless it has that form. It may shear: a pose's world
 *  matrices keep that, while its local TRS is the nearest one. */
SWV_IO_API const swv_mat4_d *swv_scene_node_matrix(const swv_scene *scene, size_t node);

/** A node's stored pivot chain, or NULL unless it has that form. Terms that the file switches off
 *  (FBX's RotationActive) are at their defaults, so the chain gives the node's local transform as
 *  it stands. */
SWV_IO_API const swv_pivot_chain_d *swv_scene_node_chain(const swv_scene *scene, size_t node);

/** How a node takes its parent's scale; SWV_INHERIT_PLAIN for a node out of range. */
SWV_IO_API swv_inherit_mode swv_scene_node_inherit_mode(const swv_scene *scene, size_t node);

/** The transform that places a node's geometry but not its children, or NULL for a node out of
 *  range. */
SWV_IO_API const swv_geometric_transform_d *
swv_scene_node_geometric_transform(const swv_scene *scene, size_t node);

/** How a camera projects. */
typedef int32_t swv_camera_kind;
enum { SWV_CAMERA_PERSPECTIVE = 0, SWV_CAMERA_ORTHOGRAPHIC = 1 };

/** A camera's projection. It looks along its node's -z in glTF and +x in FBX, with +y up. Lengths
 *  are in the scene's unit. Only a scene makes one, and later versions may add fields at the
 *  end. */
typedef struct swv_scene_camera {
    const char *name;
    swv_camera_kind kind;
    double vertical_fov;            /**< Perspective: the whole angle, in radians. */
    double aspect_ratio;            /**< Perspective: width over height, or 0 for the viewport's. */
    double half_width, half_height; /**< Orthographic. */
    double near_distance;
    double far_distance; /**< Infinite if there is no far plane. */
} swv_scene_camera;

/** A node's camera, whatever else it carries; NULL for any other node. */
SWV_IO_API const swv_scene_camera *swv_scene_node_camera(const swv_scene *scene, size_t node);

/** The kind of a light. Directional and spot lights shine along their node's -z in glTF, and -y in
 *  FBX. */
typedef int32_t swv_light_kind;
enum {
    SWV_LIGHT_NONE = 0,
    SWV_LIGHT_DIRECTIONAL = 1,
    SWV_LIGHT_POINT = 2,
    SWV_LIGHT_SPOT = 3,
    SWV_LIGHT_OTHER = 4
};

/** The kind of a node's light, whatever else it carries; SWV_LIGHT_NONE
 *  for any other node. */
SWV_IO_API swv_light_kind swv_scene_node_light(const swv_scene *scene, size_t node);

/** The node that an FBX camera or light looks at, or -1. A pose has the node's own matrix, as in
 *  FBX. Converting, drawing and comparing point it at the target. */
SWV_IO_API int32_t swv_scene_node_target(const swv_scene *scene, size_t node);

/** Whether a node is in the glTF scene that the load chose. In other files every node is. */
SWV_IO_API bool swv_scene_node_is_chosen(const swv_scene *scene, size_t node);

SWV_END_DECLS

#endif
