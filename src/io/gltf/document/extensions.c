/* Which extensions a file requires, and which of those stand in the way. */
#include "io/decoders.h"
#include "io/gltf/document/document.h"

enum {
    READ = GLTF_IS_KNOWN | GLTF_UNNUMBERED,
    LOOK = READ | GLTF_OF_LOOKS,
    PACKED = GLTF_IS_KNOWN | GLTF_COMPRESSES
};

unsigned swvi_gltf_traits(swvi_text name)
{
    static const struct {
        const char *prefix;
        unsigned traits;
    } known[] = {{"BLENDER_physics", READ},
                 {"BP_zup", READ | GLTF_IS_UNDONE},
                 {GLTF_RTC, READ},
                 {GLTF_INSTANCING, READ},
                 {"EXT_mesh_features", GLTF_IS_KNOWN},
                 {"EXT_mesh_primitive_restart", GLTF_IS_KNOWN},
                 {"EXT_meshopt_compression", PACKED | GLTF_UNNUMBERED},
                 {"EXT_instance_features", GLTF_IS_KNOWN},
                 {"EXT_structural_metadata", GLTF_IS_KNOWN},
                 {"EXT_texture_", LOOK},
                 {"KHR_animation_pointer", GLTF_IS_KNOWN},
                 {"KHR_binary_glTF", GLTF_IS_KNOWN},
                 {"KHR_collision_shapes", GLTF_IS_KNOWN},
                 {GLTF_DRACO, PACKED},
                 {"KHR_implicit_shapes", GLTF_IS_KNOWN},
                 {GLTF_LIGHTS, READ},
                 {"KHR_materials_variants", READ},
                 {"KHR_materials_", LOOK},
                 {"KHR_mesh_primitive_restart", READ | GLTF_IS_UNDONE},
                 {"KHR_mesh_quantization", READ},
                 {"KHR_meshopt_compression", PACKED | GLTF_UNNUMBERED},
                 {"KHR_node_hoverability", READ},
                 {"KHR_node_selectability", READ},
                 {GLTF_VISIBILITY, READ},
                 {"KHR_physics_rigid_bodies", GLTF_IS_KNOWN},
                 {"KHR_techniques_", GLTF_IS_KNOWN},
                 {"KHR_texture_", LOOK},
                 {"KHR_xmp", READ},
                 {"OMI_collider", GLTF_IS_KNOWN},
                 {"OMI_physics_", GLTF_IS_KNOWN}};
    for (size_t i = 0; i < sizeof known / sizeof *known; i++)
        if (swvi_text_starts_with(name, known[i].prefix))
            return known[i].traits;
    return 0;
}

static unsigned traits_of(gltf_value name)
{
    swvi_text text = {"", 0};
    return swvi_gltf_type(name) == GLTF_STRING && swvi_gltf_string(&text, name) == SWV_OK
               ? swvi_gltf_traits(text)
               : 0;
}

static bool is_harmless(swvi_text name)
{
    const unsigned traits = swvi_gltf_traits(name);
    const swvi_decoders *decoders = swvi_decoders_at_hand();
    if (traits & GLTF_COMPRESSES)
        return swvi_text_is(name, GLTF_DRACO) ? decoders->draco != NULL : decoders->meshopt != NULL;
    return traits & GLTF_IS_KNOWN;
}

static unsigned traits_of_all(gltf_value names)
{
    unsigned traits = GLTF_UNNUMBERED;
    for (size_t i = 0; i < swvi_gltf_length(names, GLTF_ARRAY); i++)
        traits &= traits_of(swvi_gltf_item(names, i));
    return traits;
}

bool swvi_gltf_needs_its_numbers(const gltf_document *document)
{
    const gltf_value present = swvi_gltf_member(document->root, "extensions");
    unsigned traits = traits_of_all(swvi_gltf_member(document->root, "extensionsUsed")) &
                      traits_of_all(swvi_gltf_member(document->root, "extensionsRequired"));
    for (size_t i = 0; i < swvi_gltf_length(present, GLTF_OBJECT); i++) {
        swvi_text name;
        (void)swvi_gltf_member_at(&name, present, i);
        traits &= swvi_gltf_traits(name);
    }
    return traits == 0;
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
    for (size_t i = 0; i < swvi_gltf_length(extensions, GLTF_OBJECT); i++) {
        swvi_text name;
        (void)swvi_gltf_member_at(&name, extensions, i);
        if (swvi_map_find(&document->required, name) != SWVI_MAP_ABSENT && !is_harmless(name))
            return swvi_gltf_fail(
                object, SWV_ERR_UNSUPPORTED,
                "its data needs the extension %.*s, which this build does not read",
                SWVI_SHOW(name));
    }
    return SWV_OK;
}
