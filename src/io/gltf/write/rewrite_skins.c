/* Inverse bind matrices, from the old spaces of a mesh and its joints to the new ones. */
#include <swivel/mat3.h>

#include "io/gltf/write/rewrite_parts.h"

/* A skin that has none has identities. */
static swv_status read_binds(swv_mat4_d **out, gltf_accessor *accessor, gltf_rewrite *rewrite,
                             gltf_value reference, size_t count)
{
    *accessor =
        (gltf_accessor){.use = reference, .index = GLTF_NONE, .type = GLTF_MAT4, .width = 16};
    double *numbers = NULL;
    if (reference.json) {
        SWVI_TRY(swvi_gltf_accessor(accessor, &rewrite->document, reference, GLTF_MAT4));
        if (accessor->count < count)
            SWVI_TRY(swvi_gltf_accessor_expect(accessor, count, "joint"));
        SWVI_TRY(swvi_gltf_accessor_reals(&numbers, &rewrite->temporary, accessor));
    }
    accessor->count = count;
    *out = numbers ? (swv_mat4_d *)numbers : SWVI_ARENA_NEW(&rewrite->temporary, swv_mat4_d, count);
    for (size_t j = 0; *out && !numbers && j < count; j++)
        (*out)[j] = swv_mat4_identity_d();
    return *out ? SWV_OK : SWV_ERR_MEMORY;
}

static swv_mat4_d move_bind(const swv_mat4_d *bind, const gltf_space *joint, const gltf_space *mesh)
{
    /* Without the noise in its bottom row, which a change of unit would magnify. */
    const swv_mat3_d linear = swv_mat3_from_mat4_d(bind);
    const swv_mat4_d affine = swv_mat4_from_mat3_d(&linear, swv_mat4_translation_d(bind));
    const swv_mat4_d from_new_mesh = swv_mat4_mul_d(&affine, &mesh->inverse);
    return swv_mat4_mul_d(&joint->matrix, &from_new_mesh);
}

static swv_status move_skin(json_t *out, const gltf_shared *list, gltf_value source,
                            const gltf_space *space)
{
    static const char key[] = "inverseBindMatrices";
    gltf_rewrite *rewrite = list->rewrite;
    const gltf_value joints = swvi_gltf_member(source, "joints");
    const size_t count = json_array_size(joints.json);
    size_t *nodes = SWVI_ARENA_NEW(&rewrite->temporary, size_t, count);
    if (!nodes)
        return SWV_ERR_MEMORY;
    bool stays = space->is_identity;
    for (size_t j = 0; j < count; j++) {
        nodes[j] = 0;
        SWVI_TRY(swvi_gltf_reference(&nodes[j], &rewrite->document, GLTF_NODES,
                                     swvi_gltf_item(joints, j)));
        stays &= rewrite->node_spaces[nodes[j]]->is_identity;
    }
    if (stays || count == 0)
        return SWV_OK;
    gltf_accessor accessor;
    swv_mat4_d *binds = NULL;
    SWVI_TRY(read_binds(&binds, &accessor, rewrite, swvi_gltf_member(source, key), count));
    for (size_t j = 0; j < count; j++)
        binds[j] = move_bind(&binds[j], rewrite->node_spaces[nodes[j]], space);
    const gltf_recipe recipe = swvi_rewrite_recipe(key, source.index, space->id, 0);
    return swvi_rewrite_add_floats(
        out, key, rewrite, &recipe,
        (gltf_new_floats){.like = &accessor, .values = (const double *)binds});
}

swv_status swvi_rewrite_skins(gltf_rewrite *rewrite)
{
    gltf_shared skins = {.rewrite = rewrite,
                         .name = "skins",
                         .source = &rewrite->document.collections[GLTF_SKINS],
                         .items = json_object_get(rewrite->root, "skins"),
                         .edit = move_skin};
    SWVI_TRY(swvi_rewrite_share(&skins));
    SWVI_TRY(swvi_rewrite_use_by_nodes(&skins, "skin"));
    return swvi_rewrite_unused(&skins);
}
