/** @file
 *  A loaded scene, the same for every file format. io.h loads one, pose.h evaluates it and
 *  scene_mesh.h gives its meshes.
 *
 *  A scene never changes once loaded, so any number of threads may read it. Nodes are numbered from
 *  0, parents first, and otherwise keep the file's order. Values are in the file's own axes and
 *  unit. Pointers that these functions return stay valid until the scene is freed. */
#ifndef SWIVEL_SCENE_H
#define SWIVEL_SCENE_H

#include <stddef.h>
#include <stdint.h>

#include "base.h"
#include "frame.h"
#include "hierarchy.h"
#include "pivot.h"
#include "status.h"

SWV_BEGIN_DECLS

typedef struct swv_scene swv_scene;

/** The kind of file that a scene came from. */
typedef int32_t swv_format;
enum { SWV_FORMAT_FBX_BINARY = 1, SWV_FORMAT_FBX_TEXT = 2 };

/** What a node carries. */
typedef int32_t swv_node_kind;
enum {
    SWV_NODE_EMPTY = 0, /* only a transform: a group, null or locator */
    SWV_NODE_BONE = 1,
    SWV_NODE_MESH = 2,
    SWV_NODE_CAMERA = 3,
    SWV_NODE_LIGHT = 4,
    SWV_NODE_OTHER = 5 /* a curve, a NURBS surface, a marker... */
};

/** "empty", "bone", "mesh", "camera", "light", or "other" for any other value. */
SWV_IO_API const char *swv_node_kind_text(swv_node_kind kind);

/** Frees a scene, which must outlive its poses. NULL is allowed. */
SWV_IO_API void swv_scene_free(swv_scene *scene);

SWV_IO_API swv_format swv_scene_format(const swv_scene *scene);

/** The format's version, as the file numbers it: 7400 for FBX 7.4. */
SWV_IO_API uint32_t swv_scene_format_version(const swv_scene *scene);

/** The file's axes and unit. An FBX file that states none is +x, +y, +z in centimetres. */
SWV_IO_API swv_frame swv_scene_frame(const swv_scene *scene);

/** Oddities that did not stop the load. Each is one line, in the form of swv_error's message.
 *  swv_scene_warning returns NULL for an index out of range. */
SWV_IO_API size_t swv_scene_warning_count(const swv_scene *scene);
SWV_IO_API const char *swv_scene_warning(const swv_scene *scene, size_t index);

/** The number of nodes. FBX's implicit root is not one of them. */
SWV_IO_API size_t swv_scene_node_count(const swv_scene *scene);

/** A node's name, or NULL for a node out of range. It holds the file's own bytes: it may be empty
 *  or repeated, contain '/' or control characters, and need not be valid UTF-8. */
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

/** Finds the first node with this name or, failing that, this path. SWV_ERR_NOT_FOUND if there is
 *  none. Takes time in proportion to the scene's size. */
SWV_IO_API swv_status swv_scene_find_node(size_t *node, const swv_scene *scene,
                                          const char *name_or_path);

/** A node's stored pivot chain, term by term, or NULL for a node out of range. Terms that the file
 *  switches off (FBX's RotationActive) are at their defaults, so the chain gives the node's local
 *  transform as it stands. */
SWV_IO_API const swv_pivot_chain_d *swv_scene_node_chain(const swv_scene *scene, size_t node);

/** How a node takes its parent's scale; SWV_INHERIT_PLAIN for a node out of range. */
SWV_IO_API swv_inherit_mode swv_scene_node_inherit_mode(const swv_scene *scene, size_t node);

/** The transform that places a node's geometry but not its children, or NULL for a node out of
 *  range. */
SWV_IO_API const swv_geometric_transform_d *
swv_scene_node_geometric_transform(const swv_scene *scene, size_t node);

SWV_END_DECLS

#endif
