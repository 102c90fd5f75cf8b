#include "io/gltf/read/skin.h"

#include <swivel/mat4.h>

#include "io/gltf/document/accessor.h"
#include "io/gltf/read/parts.h"
#include "math/in_double.h"

static swv_status read_inverse_binds(swv_mat4_d **out, gltf_document *document,
                                     gltf_value reference, size_t joint_count)
{
    swvi_arena *arena = &document->build->scene->arena;
    if (!reference.json) {
        *out = SWVI_ARENA_NEW(arena, swv_mat4_d, joint_count);
        for (size_t j = 0; *out && j < joint_count; j++)
            (*out)[j] = swv_mat4_identity_d();
        return *out ? SWV_OK : SWV_ERR_MEMORY;
    }
    gltf_accessor accessor;
    double *numbers = NULL;
    SWVI_TRY(swvi_gltf_accessor(&accessor, document, reference, GLTF_MAT4));
    if (accessor.count < joint_count)
        SWVI_TRY(swvi_gltf_accessor_expect(&accessor, joint_count, "joint"));
    SWVI_TRY(swvi_gltf_accessor_reals(&numbers, arena, &accessor));
    *out = (swv_mat4_d *)numbers;
    /* The bottom row must be 0, 0, 0, 1; exporters that invert in float leave noise there. */
    for (double *m = numbers; m < numbers + 16 * joint_count; m += 16) {
        m[3] = m[7] = m[11] = 0;
        m[15] = 1;
    }
    return SWV_OK;
}

static swv_status read_joint_nodes(uint32_t *out, size_t count, const gltf_document *document,
                                   gltf_value joints)
{
    for (size_t j = 0; j < count; j++) {
        size_t node = GLTF_NONE;
        SWVI_TRY(swvi_gltf_reference(&node, document, GLTF_NODES, swvi_gltf_item(joints, j)));
        out[j] = (uint32_t)document->scene_nodes[node];
    }
    return SWV_OK;
}

static swv_status apply_bind_shape(swv_mat4_d *binds, size_t count, gltf_value stored)
{
    swv_mat4_d shape = swv_mat4_identity_d();
    SWVI_TRY(swvi_gltf_mat4(&shape, stored));
    swv_mat4_mul_n_d(binds, sizeof *binds, binds, sizeof *binds, &shape, 0, count);
    for (size_t j = 0; j < count; j++)
        if (!mat4_is_finite(&binds[j]))
            return swvi_gltf_fail(stored, SWV_ERR_NOT_FINITE,
                                  "its product with inverse bind matrix %zu overflows", j);
    return SWV_OK;
}

/* What is the same for every node that uses the skin. In 1.0, that is not the joints. */
static swv_status read_shared(swv_scene_skin *skin, gltf_document *document, gltf_value object)
{
    const gltf_value joints =
        swvi_gltf_member(object, document->version == 1 ? "jointNames" : "joints");
    SWVI_TRY(swvi_gltf_require(joints));
    SWVI_TRY(swvi_gltf_array(&skin->joint_count, joints));
    const size_t count = skin->joint_count;
    swv_mat4_d *binds = NULL;
    SWVI_TRY(read_inverse_binds(&binds, document, swvi_gltf_member(object, "inverseBindMatrices"),
                                count));
    if (document->version == 1) {
        SWVI_TRY(apply_bind_shape(binds, count, swvi_gltf_member(object, "bindShapeMatrix")));
    } else {
        uint32_t *nodes = SWVI_ARENA_NEW(&document->build->scene->arena, uint32_t, count);
        if (!nodes)
            return SWV_ERR_MEMORY;
        SWVI_TRY(read_joint_nodes(nodes, count, document, joints));
        skin->joint_nodes = nodes;
    }
    skin->inverse_binds = binds;
    return SWV_OK;
}

static swv_status copy_shared(swv_scene_skin *out, gltf_skin_reader *reader, size_t index)
{
    gltf_document *document = reader->document;
    if (!reader->skins) {
        const size_t count = swvi_gltf_count(document, GLTF_SKINS);
        reader->skins = SWVI_ARENA_ZEROED(&document->build->scratch, swv_scene_skin, count);
        if (!reader->skins)
            return SWV_ERR_MEMORY;
    }
    swv_scene_skin *skin = &reader->skins[index];
    if (!skin->inverse_binds)
        SWVI_TRY(read_shared(skin, document, swvi_gltf_at(document, GLTF_SKINS, index)));
    *out = *skin;
    return SWV_OK;
}

swv_status swvi_gltf_read_skin(const swv_scene_skin **out, gltf_skin_reader *reader, size_t node,
                               size_t index, size_t joints_needed)
{
    const gltf_document *document = reader->document;
    swvi_arena *arena = &document->build->scene->arena;
    const gltf_value object = swvi_gltf_at(document, GLTF_NODES, node);
    const gltf_value reference = swvi_gltf_member(object, "skin");
    swv_scene_skin *skin = SWVI_ARENA_NEW(arena, swv_scene_skin, 1);
    if (!skin)
        return SWV_ERR_MEMORY;
    SWVI_TRY(copy_shared(skin, reader, index));
    if (joints_needed > skin->joint_count)
        return swvi_gltf_fail(reference, SWV_ERR_INDEX,
                              "the mesh uses joint %zu, out of range for the skin's %zu joints",
                              joints_needed - 1, skin->joint_count);
    skin->anchor = (size_t)document->scene_nodes[node];
    *out = skin;
    if (document->version > 1)
        return SWV_OK;
    uint32_t *nodes = SWVI_ARENA_NEW(arena, uint32_t, skin->joint_count);
    if (!nodes)
        return SWV_ERR_MEMORY;
    skin->joint_nodes = nodes;
    return swvi_gltf_find_joints(
        nodes, skin->joint_count, reader,
        swvi_gltf_member(swvi_gltf_at(document, GLTF_SKINS, index), "jointNames"),
        swvi_gltf_member(object, "skeletons"));
}

/* It moves no mesh, so nothing is lost if its matrices cannot be read. */
static swv_status read_spare(swv_scene_skin *skin, gltf_document *document, gltf_value object)
{
    const gltf_value joints = swvi_gltf_member(object, "joints");
    const size_t count = swvi_gltf_length(joints, GLTF_ARRAY);
    uint32_t *nodes = SWVI_ARENA_NEW(&document->build->scene->arena, uint32_t, count);
    SWVI_TRY(nodes ? read_joint_nodes(nodes, count, document, joints) : SWV_ERR_MEMORY);
    swv_mat4_d *binds = NULL;
    swvi_flaw flaw;
    swvi_catch_flaw(&document->build->report, &flaw);
    flaw.is_lenient = true;
    const swv_status status =
        swvi_end_catch(&document->build->report,
                       read_inverse_binds(&binds, document,
                                          swvi_gltf_member(object, "inverseBindMatrices"), count));
    *skin = (swv_scene_skin){count, nodes, binds, 0};
    return status;
}

swv_status swvi_gltf_keep_skins(gltf_skin_reader *reader)
{
    gltf_document *document = reader->document;
    swv_scene *scene = document->build->scene;
    const size_t count = swvi_gltf_count(document, GLTF_SKINS);
    scene->meshes.spare_skins = SWVI_ARENA_NEW(&scene->arena, swvi_spare_skin, count);
    if (!scene->meshes.spare_skins)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < count; i++) {
        swv_scene_skin *skin = reader->skins ? &reader->skins[i] : NULL;
        if (!skin || !skin->inverse_binds) {
            swvi_spare_skin *spare = &scene->meshes.spare_skins[scene->meshes.spare_skin_count++];
            spare->origin = swvi_gltf_origin(document, i);
            skin = &spare->skin;
            SWVI_TRY(read_spare(skin, document, swvi_gltf_at(document, GLTF_SKINS, i)));
        }
        document->kept->binds[i] = skin->inverse_binds;
    }
    return SWV_OK;
}
