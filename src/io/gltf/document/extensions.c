/* Which extensions a file requires, and which of those stand in the way. */
#include "io/gltf/document/document.h"

enum {
    HARMLESS = 1,  /* it is read, or is about looks and metadata alone */
    UNNUMBERED = 2 /* the writer follows any reference that it has */
};

static unsigned traits_of(swvi_text name)
{
    static const struct {
        const char *prefix;
        unsigned traits;
    } known[] = {{"BLENDER_physics", HARMLESS | UNNUMBERED},
                 {"EXT_meshopt_compression", UNNUMBERED},
                 {"EXT_texture_", HARMLESS | UNNUMBERED},
                 {"KHR_animation_pointer", HARMLESS},
                 {"KHR_binary_glTF", HARMLESS},
                 {"KHR_collision_shapes", HARMLESS},
                 {"KHR_implicit_shapes", HARMLESS},
                 {"KHR_lights_punctual", HARMLESS | UNNUMBERED},
                 {"KHR_materials_", HARMLESS | UNNUMBERED},
                 {"KHR_mesh_quantization", HARMLESS | UNNUMBERED},
                 {"KHR_meshopt_compression", UNNUMBERED},
                 {"KHR_physics_rigid_bodies", HARMLESS},
                 {"KHR_techniques_", HARMLESS},
                 {"KHR_texture_", HARMLESS | UNNUMBERED},
                 {"KHR_xmp", HARMLESS | UNNUMBERED},
                 {"OMI_collider", HARMLESS},
                 {"OMI_physics_", HARMLESS}};
    for (size_t i = 0; i < sizeof known / sizeof *known; i++)
        if (swvi_text_starts_with(name, known[i].prefix))
            return known[i].traits;
    return 0;
}

static bool is_harmless(swvi_text name)
{
    return traits_of(name) & HARMLESS;
}

static unsigned traits_of_all(gltf_value names)
{
    unsigned traits = UNNUMBERED;
    for (size_t i = 0; i < swvi_gltf_length(names, GLTF_ARRAY); i++) {
        const gltf_value name = swvi_gltf_item(names, i);
        swvi_text text = {"", 0};
        if (swvi_gltf_type(name) == GLTF_STRING && swvi_gltf_string(&text, name) == SWV_OK)
            traits &= traits_of(text);
    }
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
        traits &= traits_of(name);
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
                "its data needs the extension %.*s, which is not read; export the file without it",
                SWVI_SHOW(name));
    }
    return SWV_OK;
}
