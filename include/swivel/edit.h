/** @file
 *  Changing a scene, one step at a time. Each step gives a new scene, which shares with the old one
 *  whatever it did not touch.
 *
 *      const swv_edit lift = {.kind = SWV_EDIT_TRANSLATE, .items = &node, .item_count = 1,
 *                             .space = SWV_SPACE_WORLD, .vector = {0, 1, 0}};
 *      swv_status status = swv_scene_edit(&lifted, scene, &lift, &error);
 *
 *  Numbers are in the scene's own axes and unit. Where a step changes how a node moves, the node
 *  gets new keys, which are true at every frame. If its motion then shears, it gets a helper for a
 *  parent, "NAME_Shear", and a note says so. */
#ifndef SWIVEL_EDIT_H
#define SWIVEL_EDIT_H

#include "convert.h"
#include "node.h"

SWV_BEGIN_DECLS

/** What a step does, and which fields of swv_edit it reads. */
typedef int32_t swv_edit_kind;
enum {
    /** Moves nodes by `vector` in `space`, as swv_node_translate does. This and the next two change
     *  the stored pose, and carry a node's whole motion along with it. In world space, a node that
     *  is below another of the items only follows that one. */
    SWV_EDIT_TRANSLATE = 1,
    /** Turns nodes by `angle` about the axis `vector` in `space`, as swv_node_rotate does. A pivot
     *  chain turns about its pivot. */
    SWV_EDIT_ROTATE = 2,
    /** Scales nodes by the factors in `vector`, along the axes of `space`. None may be zero. */
    SWV_EDIT_SCALE = 3,
    /** Bakes each node's transform into its mesh, skin, colliders, keys and children, and leaves
     *  the identity. Nothing moves in the world, in this step or the next two. A mesh that other
     *  nodes share is copied. A camera, a light and a node with a scale of zero cannot be
     *  frozen. */
    SWV_EDIT_FREEZE = 4,
    /** Moves each node's origin to the place that `pivot` names. Not for a camera or a light. */
    SWV_EDIT_PIVOT = 5,
    /** Puts nodes under `parent`. One that is below another of the items stays there. */
    SWV_EDIT_PARENT = 6,
    /** Removes nodes with all that is below them, and the meshes that only they use. A joint that
     *  moves a point of a mesh which stays cannot go. */
    SWV_EDIT_REMOVE = 7,

    /** Appends the animations of the scene `clips` that move something, on the nodes and morphs of
     *  the same names. A namespace such as "mixamorig:" is ignored where the whole name is not
     *  found. That scene may be in any frame, and is not needed afterwards. An animation whose name
     *  is taken, or is an exporter's default, gets `name`, if that is given. Notes name the bones
     *  that have no partner, and those that rest differently. It reads no items. */
    SWV_EDIT_ADD_CLIPS = 8,
    /** Cuts animations down to the part from `start` to `end`. */
    SWV_EDIT_TRIM = 9,
    /** Gives one animation the `name`, which no other may have. */
    SWV_EDIT_RENAME = 10,
    /** Removes animations. */
    SWV_EDIT_DROP = 11,
    /** Takes the travel along the ground out of animations. Steady travel leaves its sway behind.
     *  Where that would stray by over 5% of the scene's size, all motion along the ground goes. */
    SWV_EDIT_IN_PLACE = 12
};

/** Where a node's origin goes. The box is that of its mesh in the world or, if it has none, of the
 *  meshes below it. */
typedef int32_t swv_pivot_place;
enum {
    SWV_PIVOT_POINT = 0,  /**< To the point `vector` of `space`. */
    SWV_PIVOT_CENTER = 1, /**< To the middle of the box. */
    SWV_PIVOT_BOTTOM = 2  /**< To the middle of its lowest side. */
};

/** One step. Leave the fields that it does not read at zero. */
typedef struct swv_edit {
    uint32_t struct_size; /**< sizeof(swv_edit), or 0 for the fields of version 1. */
    swv_edit_kind kind;
    /** The nodes to change or, from SWV_EDIT_TRIM on, the animations. In any order. */
    const size_t *items;
    size_t item_count;
    swv_space space;
    swv_vec3_d vector;
    double angle; /**< In radians. */
    swv_pivot_place pivot;
    int32_t parent; /**< A node, or -1 for the top level. */
    const swv_scene *clips;
    double start, end; /**< In seconds, on the animation's own clock. */
    const char *name;
    /** Its range is the part of an animation that SWV_EDIT_TRIM and SWV_EDIT_IN_PLACE work on. Give
     *  the one that you will convert with. */
    swv_timing timing;
    /** NULL, or room for each of the old scene's nodes. It receives their numbers in the new scene,
     *  and -1 for those that are gone. */
    int32_t *new_nodes;
    swv_progress progress; /**< Is asked now and then whether to go on. */
    swv_convert_report report;
} swv_edit;

/** Gives the scene after one step. Free it with swv_scene_free; it and its source may be freed in
 *  either order. It keeps its source's allocator and limits. On failure *out is untouched:
 *
 *  SWV_ERR_ARGUMENT     a pointer is NULL, a field is invalid, or there are no items
 *  SWV_ERR_INDEX        an item or the parent is out of range
 *  SWV_ERR_CYCLE        a node would be its own ancestor
 *  SWV_ERR_SINGULAR     a transform that has to be undone has a scale of zero
 *  SWV_ERR_NOT_FOUND    there is no mesh to find a pivot in, or no animation or bone to add
 *  SWV_ERR_UNSUPPORTED  the step cannot be done to that item; the message says why
 *
 *  It also fails with SWV_ERR_NOT_FINITE, SWV_ERR_LIMIT, SWV_ERR_MEMORY and SWV_ERR_CANCELLED. */
SWV_IO_API swv_status swv_scene_edit(swv_scene **out, const swv_scene *scene, const swv_edit *edit,
                                     swv_error *error);

SWV_END_DECLS

#endif
