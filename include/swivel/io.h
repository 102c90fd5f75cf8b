/** @file
 *  Loading scenes. The format is recognised from the content: FBX 6100 to 7700 and glTF 1.0 and
 *  2.0, binary or text. */
#ifndef SWIVEL_IO_H
#define SWIVEL_IO_H

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#include "base.h"
#include "error.h"
#include "output.h"
#include "scene.h"
#include "status.h"

SWV_BEGIN_DECLS

/** The caller's memory functions: set both, or neither for malloc and free. They serve the scene
 *  and every call on it, from whichever thread makes that call, so `user` must stay valid until the
 *  scene and all results are freed. Only the small, fixed state of libdeflate and of iconv comes
 *  from malloc instead. */
typedef struct swv_allocator {
    /** Returns size bytes (never 0) aligned as malloc's are, or NULL. */
    void *(*allocate)(void *user, size_t size);
    /** Takes back a block (never NULL), with the size that was asked for. */
    void (*release)(void *user, void *block, size_t size);
    void *user;
} swv_allocator;

/** Parts of a file to leave out or to keep. What is skipped is not decoded, so faults in it go
 *  unnoticed. With nothing skipped, a scene keeps its glTF 2.0 file, and swv_scene_write_gltf
 *  carries over what the scene does not model. */
typedef uint64_t swv_load_flags;
enum {
    SWV_LOAD_SKIP_MESHES = 1, /**< With their skins, blend shapes and blend channels. */
    SWV_LOAD_SKIP_ANIMATION = 2,
    SWV_LOAD_SKIP_PHYSICS = 4, /**< Colliders and gravity. */
    /** Also reads the side files that only a writer needs, such as images, so that the scene no
     *  longer depends on them. It cannot be joined with a SKIP flag. */
    SWV_LOAD_KEEP_SOURCE = 8,
    /** A glTF mesh whose data is missing or faulty is unavailable, and does not fail the load. */
    SWV_LOAD_SKIP_BROKEN_MESHES = 16
};

/** How to load. Zero is the default of every field, and a NULL pointer means all the defaults. */
typedef struct swv_load_options {
    /** sizeof(swv_load_options), or 0 for the fields of version 1. */
    uint32_t struct_size;
    /** How deep the file's records or JSON may nest. Default 256. */
    uint32_t max_nesting_depth;
    /** The most nodes from a top-level node down to a leaf, both counted. Default 4,096. */
    uint64_t max_hierarchy_depth;
    /** The largest file or side file. Default 4 GiB. */
    uint64_t max_file_bytes;
    /** The most memory held at once by the load, and afterwards by the scene with any one call on
     *  it but swv_pose_create. Default 8 GiB. */
    uint64_t max_memory_bytes;
    /** For the calls that pose every mesh: the most points, corners, joints, skin weights and morph
     *  deltas in all, with a mesh counted once for each node that shows it. They check it before
     *  any work; the load does not. Default 500 million. */
    uint64_t max_items;
    /** For the calls that bake keys: the most times in all that they evaluate a moving node or
     *  weight. A few keys can ask for any amount of work, by spinning or repeating. Default 100
     *  million, and 256 more for each key that drives something; a shared key counts once. */
    uint64_t max_samples;
    swv_allocator allocator;
    /** SWV_LOAD_ values joined by |. By default everything is read. */
    swv_load_flags flags;
    /** Where the file's side files are; nothing outside it and asset_root is read. By default it is
     *  the folder of the file's path, and a load from memory or a stream reaches no file at all. */
    const char *base_folder;
    /** Hears of the whole load as one stage, and may cancel it. It is not used after the load. */
    swv_progress progress;
    /** The frame that the file is really in, whatever it states. Axes that are all zero, and a unit
     *  of zero, are the file's own. It needs struct_size. */
    swv_frame frame;
    /** A folder that side files may also lie under. This and the next two may be NULL, and need
     *  struct_size. */
    const char *asset_root;
    /** The encoding of names that are not UTF-8, such as "cp1251" or "shift_jis". By default their
     *  bytes stay. */
    const char *encoding;
    /** The name or index of one of a glTF file's scenes, or "all". By default it is the file's
     *  default scene or, if it has none, everything. Nodes outside it are read, but not shown. */
    const char *scene;
} swv_load_options;

/** Loads the file at path, which on Windows too is in UTF-8. On success, free *out with
 *  swv_scene_free. On failure *out is untouched, nothing stays allocated, and error (which may be
 *  NULL) holds the place and the cause:
 *
 *  SWV_ERR_IO              the file, or a side file that is needed, cannot be opened or read
 *  SWV_ERR_UNKNOWN_FORMAT  it is empty, or no format that Swivel reads
 *  SWV_ERR_UNSUPPORTED     its version, or an extension that its data needs, is not read
 *  SWV_ERR_TRUNCATED       it is cut short
 *  SWV_ERR_FORMAT          it is damaged
 *  SWV_ERR_INDEX           an index or id names something that the file lacks
 *  SWV_ERR_CYCLE           a node is its own ancestor
 *  SWV_ERR_NOT_FINITE      a value that the scene needs is infinite or NaN
 *  SWV_ERR_LIMIT           it is past a limit in options
 *  SWV_ERR_MEMORY          the allocator failed
 *  SWV_ERR_CANCELLED       the observer of progress said so
 *  SWV_ERR_ARGUMENT        a required pointer is NULL, or options are invalid */
SWV_IO_API swv_status swv_scene_load_file(swv_scene **out, const char *path,
                                          const swv_load_options *options, swv_error *error);

/** As swv_scene_load_file, from size bytes at data. The scene keeps no pointer to them. */
SWV_IO_API swv_status swv_scene_load_memory(swv_scene **out, const void *data, size_t size,
                                            const swv_load_options *options, swv_error *error);

/** As swv_scene_load_file, from what remains of a stream opened in binary mode. The stream need
 *  not be seekable, and stays open. */
SWV_IO_API swv_status swv_scene_load_stream(swv_scene **out, FILE *stream,
                                            const swv_load_options *options, swv_error *error);

SWV_END_DECLS

#endif
