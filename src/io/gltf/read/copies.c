/* EXT_mesh_gpu_instancing: the places of the copies that a node shows of its mesh. */
#include <swivel/quat.h>

#include "io/gltf/document/accessor.h"
#include "io/gltf/read/parts.h"
#include "math/vector/packed.h"

/* The numbers come first, which shows that the count is true. */
static swv_status read_part(swv_mesh_instance *instance, const gltf_accessor *accessor,
                            swvi_text name, swvi_arena *scratch)
{
    swv_trs_d *copies = (swv_trs_d *)instance->copies;
    double *values = NULL;
    SWVI_TRY(swvi_gltf_accessor_reals(&values, scratch, accessor));
    if (!copies) {
        instance->copies = copies =
            SWVI_ARENA_NEW(&accessor->document->build->scene->arena, swv_trs_d, accessor->count);
        instance->copy_count = accessor->count;
        for (size_t i = 0; copies && i < accessor->count; i++)
            copies[i] = swv_trs_identity_d();
    }
    SWVI_TRY(copies ? swvi_gltf_accessor_expect(accessor, instance->copy_count, "instance")
                    : SWV_ERR_MEMORY);
    for (size_t i = 0; i < accessor->count; i++) {
        if (accessor->width == 4)
            copies[i].rotation = swv_quat_normalize_d(quat_at(values + 4 * i));
        else
            *(swvi_text_is(name, "SCALE") ? &copies[i].scale : &copies[i].translation) =
                vec3_at(values + 3 * i);
    }
    return SWV_OK;
}

swv_status swvi_gltf_read_copies(swv_mesh_instance *instance, gltf_document *document,
                                 gltf_value node)
{
    const gltf_value attributes =
        swvi_gltf_member(swvi_gltf_extension_of(node, GLTF_INSTANCING), "attributes");
    for (size_t i = 0; i < swvi_gltf_length(attributes, GLTF_OBJECT); i++) {
        swvi_text name;
        gltf_accessor accessor;
        const gltf_value reference = swvi_gltf_member_at(&name, attributes, i);
        const unsigned type = swvi_text_is(name, "ROTATION") ? GLTF_VEC4
                              : swvi_text_is(name, "TRANSLATION") || swvi_text_is(name, "SCALE")
                                  ? GLTF_VEC3
                                  : 0;
        if (type == 0 || !reference.json)
            continue;
        SWVI_TRY(swvi_gltf_accessor(&accessor, document, reference, type));
        swvi_arena scratch = {.heap = document->build->scratch.heap};
        const swv_status status = read_part(instance, &accessor, name, &scratch);
        swvi_arena_release(&scratch);
        SWVI_TRY(status);
    }
    return SWV_OK;
}
