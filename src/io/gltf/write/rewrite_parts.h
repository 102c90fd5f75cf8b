/* What the steps of a rewrite share. They read the source's document, which never changes, and edit
 * a second tree that starts out equal to it and shares its scalars and arrays of numbers. An item
 * that is carried over keeps its index, since an unknown extension may refer to it. Nodes are
 * numbered as in the file. */
#ifndef SWIVEL_IO_GLTF_WRITE_REWRITE_PARTS_H
#define SWIVEL_IO_GLTF_WRITE_REWRITE_PARTS_H

#include "io/gltf/document/accessor.h"
#include "io/gltf/write/container.h"
#include "scene/convert/plan.h"

/* From an old space to a new one. Nodes with equal matrices share one. */
typedef struct gltf_space {
    size_t id;
    swv_mat4_d matrix, inverse;
    bool is_identity;
} gltf_space;

typedef struct gltf_rewrite {
    swvi_plan *plan;
    gltf_document document;
    json_t *root;                   /* of the output */
    const gltf_space *frame;        /* the change of frame alone */
    const gltf_space **node_spaces; /* by node */
    json_t *made;                   /* references to what was made, by what it was made from */
    swvi_array accessors;           /* of gltf_new_accessor */
    swvi_arena *arena;              /* lasts until the file is written */
    swvi_arena temporary;           /* for the numbers of one accessor at a time */
    gltf_out_buffer buffer;
} gltf_rewrite;

/* The steps, in their order. */
swv_status swvi_rewrite_nodes(gltf_rewrite *rewrite);
swv_status swvi_rewrite_cameras_and_lights(gltf_rewrite *rewrite);
swv_status swvi_rewrite_skins(gltf_rewrite *rewrite);
swv_status swvi_rewrite_animations(gltf_rewrite *rewrite);
swv_status swvi_rewrite_storage(gltf_rewrite *rewrite);

/* The last part of an animation's step: gives it the plan's timing, and drops the channels that the
 * reader has ignored. */
swv_status swvi_rewrite_timing(gltf_rewrite *rewrite, size_t animation);

static inline bool swvi_rewrite_ignores(const gltf_rewrite *rewrite, size_t animation,
                                        size_t channel)
{
    const swv_animation *read = swv_scene_animation_at(rewrite->plan->scene, animation);
    return read && read->ignored_channels && read->ignored_channels[channel];
}

/* The output's tree as one line of JSON, or as one for each item of a collection. */
swv_status swvi_rewrite_print(swvi_array *text, const gltf_rewrite *rewrite, bool has_lines);

/* Editing. Each fails only with SWV_ERR_MEMORY. */

/* Counts against the memory limit what an edit adds to the tree, until the rewrite ends. */
swv_status swvi_rewrite_charge(const gltf_rewrite *rewrite, uint64_t bytes);
/* The same for a new item: a copy of `model`, which may be NULL, and a few members more. */
swv_status swvi_rewrite_charge_item(const gltf_rewrite *rewrite, json_t *model);

/* Takes over value, which may be the NULL of a failed allocation. */
swv_status swvi_rewrite_set(json_t *object, const char *key, json_t *value);
swv_status swvi_rewrite_set_size(json_t *object, const char *key, uint64_t value);
/* Refuses what has become of the source, unless it is finite. JSON has no other numbers, and to
 * set one would look like a failed allocation. */
swv_status swvi_rewrite_check_finite(gltf_value source, bool is_finite);
swv_status swvi_rewrite_set_numbers(json_t *object, const char *key, const double *values,
                                    size_t count);
swv_status swvi_rewrite_set_vec3(json_t *object, const char *key, swv_vec3_d v);
/* keys names translation, rotation and scale. A part that does nothing is removed. */
swv_status swvi_rewrite_set_trs(json_t *object, const char *const keys[3], const swv_trs_d *trs);
/* Appends item, which is taken over, to the array object.key, which is made if need be. */
swv_status swvi_rewrite_append(size_t *index, json_t *object, const char *key, json_t *item);

/* Multiplies a number if it is there. Also fails if it is no number, or overflows. */
swv_status swvi_rewrite_scale(json_t *object, gltf_value number, double factor);
/* The same for source.key, which has a default. */
swv_status swvi_rewrite_scale_or(json_t *object, gltf_value source, const char *key,
                                 double fallback, double factor);

/* The output's counterparts of the source's items; NULL if absent. */
json_t *swvi_rewrite_item(const gltf_rewrite *rewrite, gltf_kind kind, size_t index);
json_t *swvi_rewrite_extension(json_t *object, const char *name);

static inline const swvi_plan_node *swvi_rewrite_plan_node(const gltf_rewrite *rewrite, size_t node)
{
    return &rewrite->plan->nodes[rewrite->document.scene_nodes[node]];
}

/* What a result is made from: a purpose, a source item and whatever else decides it. */
typedef struct gltf_recipe {
    char key[128];
} gltf_recipe;

gltf_recipe swvi_rewrite_recipe(const char *purpose, size_t item, size_t variant, size_t detail);

/* Items that nodes share, such as meshes. The first use decides an item's space, and a use in
 * another space gets a copy. */
typedef struct gltf_shared gltf_shared;
typedef swv_status gltf_edit_fn(json_t *out, const gltf_shared *list, gltf_value source,
                                const gltf_space *space);
struct gltf_shared {
    gltf_rewrite *rewrite;
    const char *name; /* unique among the lists */
    const gltf_collection *source;
    json_t *items;      /* the output's array */
    gltf_edit_fn *edit; /* takes a copy of an item to a space */
    void *user;
    json_t **originals; /* by item; NULL until it is used */
};

/* Set the fields up to `user` first. */
swv_status swvi_rewrite_share(gltf_shared *list);
/* Makes holder's counterpart of `reference`, if that is present, name the item in this space. */
swv_status swvi_rewrite_use(json_t *holder, gltf_shared *list, gltf_value reference,
                            const gltf_space *space);
/* What nothing has used only changes frame. */
swv_status swvi_rewrite_unused(gltf_shared *list);
/* Uses each node's member `key`. */
swv_status swvi_rewrite_use_by_nodes(gltf_shared *list, const char *key);

gltf_edit_fn swvi_rewrite_mesh;
/* Colliders use meshes too. */
swv_status swvi_rewrite_blender_physics(gltf_rewrite *rewrite, gltf_shared *meshes);
swv_status swvi_rewrite_rigid_physics(gltf_rewrite *rewrite, gltf_shared *meshes);

/* An accessor to be added. It gets its index last, when it is known which old ones it frees. */
typedef struct gltf_new_accessor {
    size_t replaces;   /* one of the source's, or GLTF_NONE */
    json_t *reference; /* the number that every user holds */
    json_t *object;
    unsigned target;
    swvi_text values, sparse_indices;
} gltf_new_accessor;

enum { GLTF_VERTEX_TARGET = 34962, GLTF_INDEX_TARGET = 34963 };

/* The reference to the accessor of this recipe, to be shared; NULL if there is none yet. */
json_t *swvi_rewrite_made(const gltf_rewrite *rewrite, const gltf_recipe *recipe);

/* Numbers to store as floats. `like` gives their type and count, and the accessor they replace. */
typedef struct gltf_new_floats {
    const gltf_accessor *like;
    const double *values;
    unsigned target;
    bool needs_bounds;
    /* If set, `values` are those of these rising elements alone, and all others are zero. */
    const gltf_changes *changes;
} gltf_new_floats;

/* Each makes the recipe's accessor, and points holder.key at it. */
swv_status swvi_rewrite_add_floats(json_t *holder, const char *key, gltf_rewrite *rewrite,
                                   const gltf_recipe *recipe, gltf_new_floats floats);
swv_status swvi_rewrite_add_indices(json_t *primitive, gltf_rewrite *rewrite,
                                    const gltf_recipe *recipe, size_t replaces,
                                    const uint32_t *indices, size_t count);

#endif
