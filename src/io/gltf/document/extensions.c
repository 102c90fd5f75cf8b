/* Which extensions a file requires, and which of those stand in the way. */
#include "io/gltf/document/document.h"

/* Read, or about looks and metadata alone. */
static bool is_harmless(swvi_text name)
{
    static const char *const prefixes[] = {"BLENDER_physics",
                                           "KHR_animation_pointer",
                                           "KHR_binary_glTF",
                                           "KHR_collision_shapes",
                                           "KHR_implicit_shapes",
                                           "KHR_lights_punctual",
                                           "KHR_mesh_quantization",
                                           "KHR_physics_rigid_bodies",
                                           "OMI_collider",
                                           "OMI_physics_",
                                           "KHR_materials_",
                                           "KHR_techniques_",
                                           "KHR_texture_",
                                           "EXT_texture_",
                                           "KHR_xmp"};
    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++)
        if (swvi_text_starts_with(name, prefixes[i]))
            return true;
    return false;
}

swv_status swvi_gltf_list_required(gltf_document *document)
{
    const gltf_value list = swvi_gltf_member(document->root, "extensionsRequired");
    size_t count = 0;
    SWVI_TRY(swvi_gltf_array(&count, list));
    if (!swvi_map_init(&document->required, &document->build->scratch, count))
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < count; i++) {
        const gltf_value item = swvi_gltf_item(list, i);
        swvi_text name = {0};
        SWVI_TRY(swvi_gltf_string(&name, item));
        if (swvi_map_insert(&document->required, name, i) && !is_harmless(name))
            SWVI_TRY(
                swvi_gltf_warn(item, "the required extension %.*s is not read", SWVI_SHOW(name)));
    }
    return SWV_OK;
}

bool swvi_gltf_is_required(const gltf_document *document, const char *extension)
{
    return swvi_map_find(&document->required, swvi_text_of(extension)) != SWVI_MAP_ABSENT;
}

swv_status swvi_gltf_check_extensions(const gltf_document *document, gltf_value object)
{
    const gltf_value extensions = swvi_gltf_member(object, "extensions");
    SWVI_TRY(swvi_gltf_object(extensions));
    for (void *member = json_object_iter(extensions.json); member;
         member = json_object_iter_next(extensions.json, member)) {
        const char *name = json_object_iter_key(member);
        if (swvi_gltf_is_required(document, name) && !is_harmless(swvi_text_of(name)))
            return swvi_gltf_fail(
                object, SWV_ERR_UNSUPPORTED,
                "its data needs the extension %.*s, which is not read; export the file without it",
                SWVI_SHOW_STRING(name));
    }
    return SWV_OK;
}
