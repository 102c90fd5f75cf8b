/* A model as an engine might hold it: floats, plain TRS nodes and four joints to a vertex. */
#ifndef IMPORTER_MODEL_H
#define IMPORTER_MODEL_H

#include <swivel/swivel.h>

enum { INFLUENCES = 4 };

typedef struct vertex {
    swv_vec3_f position, normal; /* the normal is zero if the file has none */
    float u, v;
    uint32_t joints[INFLUENCES];
    float weights[INFLUENCES];
} vertex;

/* (b - a) x (c - a) points out of the front of a triangle. A mesh without joints is placed by its
 * node. */
typedef struct model_mesh {
    size_t node;
    size_t vertex_count, index_count, joint_count;
    vertex *vertices;
    uint32_t *indices;
    size_t *joint_nodes;
    swv_mat4_f *inverse_binds;
} model_mesh;

typedef struct node_keys {
    swv_sampler_f translation, rotation, scale;
} node_keys;

typedef struct model_clip {
    node_keys *nodes;
} model_clip;

/* Nodes are numbered as in the scene, parents first. */
typedef struct model {
    size_t node_count, mesh_count, clip_count;
    int32_t *parent;
    swv_trs_f *rest;
    model_mesh *meshes;
    model_clip *clips;
    union block *blocks;
} model;

/* import.c. `out` starts as zeros, and needs model_free even after a failure. */
swv_status model_import(model *out, const swv_scene *scene, swv_frame frame, swv_error *error);

/* import_mesh.c */
model_mesh import_mesh(model *owner, const swv_scene *scene, size_t node,
                       const swv_frame_change *change);

/* play.c. Writes each node's world matrix; a NULL clip gives the rest pose. */
swv_status model_pose(swv_mat4_f *world, const model *m, const model_clip *clip, float time);
/* Writes each vertex's world position. `palette` has room for the mesh's joints. */
swv_status mesh_pose(swv_vec3_f *out, swv_mat4_f *palette, const model_mesh *mesh,
                     const swv_mat4_f *world);

/* memory.c. Returns zeros that last until model_free, or ends the program. */
void *model_allocate(model *owner, size_t count, size_t size);
void model_free(model *m);

#endif
