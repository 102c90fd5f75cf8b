/** @file
 *  Writing a scene as glTF 2.0: the same nodes as plain TRS, in any frame, with no corrective root
 *  and no pivot helpers. A node is added, with a note, only where glTF demands one: a parent for a
 *  node that shears or for a skin whose joints are in several trees, or a child for a geometric
 *  transform that moves or a KHR or OMI shape that has to turn. */
#ifndef SWIVEL_CONVERT_H
#define SWIVEL_CONVERT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "animation.h"
#include "base.h"
#include "error.h"
#include "frame.h"
#include "output.h"
#include "scene.h"
#include "status.h"

SWV_BEGIN_DECLS

/** What a note says of the output. */
typedef int32_t swv_convert_note_kind;
enum {
    SWV_CONVERT_LEFT_OUT = 0, /**< Something in the source is not in the output. */
    SWV_CONVERT_CHANGED = 1,  /**< Something is there in another form, with no loss. */
    SWV_CONVERT_INEXACT = 2   /**< glTF cannot hold a pose or a shape within the tolerance. */
};

/** One way in which the output departs from its source. Where it holds for several nodes or
 *  animations, the note is of the worst or the first. Later versions may append fields. */
typedef struct swv_convert_note {
    swv_convert_note_kind kind;
    int32_t node; /**< The scene's node that it is about, or -1. */
    /** How far off the result is, as a share of the size of what the node moves. 0 where it is not
     *  measured. */
    double error;
    const swv_animation *animation; /**< Where the error is largest; NULL for the stored pose. */
    double time;                    /**< And when, in seconds on the source's clock. */
    const char *message;            /**< One line, in the form of swv_error's. It names the node. */
    size_t count;                   /**< How many nodes or animations it stands for. */
} swv_convert_note;

/** An observer of notes. It is optional: zero it for none. */
typedef struct swv_convert_report {
    /** Called on the calling thread. The note and its message last only until it returns. */
    void (*note)(void *user, const swv_convert_note *note);
    void *user;
} swv_convert_report;

/** How to convert. Zero is the default of every field, and a NULL pointer means all the
 *  defaults. */
typedef struct swv_convert_options {
    uint32_t struct_size; /**< sizeof(swv_convert_options), or 0 for the fields of version 1. */
    /** SWV_FORMAT_GLTF_BINARY, or SWV_FORMAT_GLTF_TEXT, which embeds its buffers. The default is
     *  text for an output whose path ends in .gltf, in any case, and otherwise binary. */
    swv_format format;
    /** Axes that are all zero, and a unit of zero, are glTF's: +x, +y, +z in metres. */
    swv_frame frame;
    /** How far baked keys may move any point in world space, in the scene's own unit. By default
     *  each node keeps to SWV_DEFAULT_RELATIVE_TOLERANCE of the size of the bones, meshes and
     *  colliders that it moves. Floats cannot keep to less than 1e-6 of that size, and a note says
     *  so. */
    double tolerance;
    /** Folds the stored rotation and scale of each top-level node into what it carries and what
     *  is below it, as far as that leaves every point where it is. */
    bool apply_root;
    swv_progress progress;
    swv_convert_report report;
    swv_timing timing; /**< For every animation. It needs struct_size. */
    /** Each skinned point keeps this many of its heaviest weights, which then sum to 1. Most
     *  engines read four. By default all are kept. It needs struct_size. */
    size_t max_weights;
} swv_convert_options;

/** Gives the scene that swv_scene_write_gltf would write: plain TRS nodes and samplers, in the new
 *  frame. Free it with swv_scene_free; it and its source may be freed in either order. The format
 *  is not used. Fails as swv_scene_write_gltf does. */
SWV_IO_API swv_status swv_scene_convert(swv_scene **out, const swv_scene *scene,
                                        const swv_convert_options *options, swv_error *error);

/** Writes the scene as one glTF 2.0 file. Cameras and lights are turned to point along -z, and
 *  their children stay where they are. Viewport cameras and empty takes are left out, and each
 *  animation is delayed as swv_animation_span says.
 *
 *  If the scene comes from a glTF 2.0 file that was loaded whole, what it does not model is
 *  carried over byte for byte: materials, images, extras and other extensions. Otherwise the output
 *  has what the scene has. FBX materials become glTF's, with their images embedded.
 *
 *  What is left out or inexact goes to the report, and is no failure. Fails with SWV_ERR_ARGUMENT
 *  for a NULL pointer or a bad option, with SWV_ERR_NOT_FINITE where a value is beyond float, and
 *  with SWV_ERR_UNSUPPORTED, SWV_ERR_LIMIT, SWV_ERR_MEMORY, SWV_ERR_IO or SWV_ERR_CANCELLED. Side
 *  files that the load did not need are read now, which can fail as swv_scene_load_file does. */
SWV_IO_API swv_status swv_scene_write_gltf(const swv_output *output, const swv_scene *scene,
                                           const swv_convert_options *options, swv_error *error);

SWV_END_DECLS

#endif
