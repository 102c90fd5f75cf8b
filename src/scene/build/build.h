/* What every reader needs to fill a scene. */
#ifndef SWIVEL_SCENE_BUILD_BUILD_H
#define SWIVEL_SCENE_BUILD_BUILD_H

#include <stddef.h>
#include <stdint.h>

#include <swivel/io.h>

#include "scene/scene.h"
#include "support/memory.h"
#include "support/report.h"
#include "support/stages.h"

/* The share of the remaining work that each stage of a load is taken to be. */
#define SWVI_READING_SHARE 0.1
#define SWVI_PARSING_SHARE 0.4
#define SWVI_DECODING_SHARE 0.9

typedef struct swvi_build {
    swv_scene *scene;
    swv_load_options options; /* with the defaults filled in */
    const char *path;         /* of the file, or NULL for memory or a stream */
    swvi_report report;
    swvi_stages stages;
    uint64_t stored_keys; /* decoded so far: once each, however many tracks share them */
    swvi_arena scratch;   /* released when the load ends, however it ends */
} swvi_build;

/* A node as the file lists it. */
typedef struct swvi_node_outline {
    const char *name;  /* in the scene's arena */
    const char *place; /* for messages */
    int32_t parent;    /* an index into the outlines, or -1 */
    swv_node_kind kind;
    int32_t node; /* set by swvi_build_nodes: its index in the scene */
} swvi_node_outline;

/* Gives the scene these nodes, sorted parents first, and refuses cycles and excess depth. The
 * reader then writes every node's chain, inherit mode and geometric transform. */
swv_status swvi_build_nodes(swvi_build *build, swvi_node_outline *outlines, size_t count);

/* After swvi_build_nodes, for a format with no pivots: makes every node an identity TRS. The reader
 * then writes each one's trs, or calls swvi_build_node_matrix. */
swv_status swvi_build_plain_nodes(swvi_build *build);
swv_status swvi_build_node_matrix(swvi_build *build, size_t node, const swv_mat4_d *affine);

/* Makes room for this many blend channels. The reader adds each, and counts it. */
swv_status swvi_build_blend_channels(swvi_build *build, size_t capacity);

#endif
