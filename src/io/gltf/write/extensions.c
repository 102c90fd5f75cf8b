/* The names of the extensions that a file uses. */
#include <assert.h>

#include "io/gltf/write/carry.h"
#include "io/gltf/write/document.h"

const char *swvi_gltf_out_use(gltf_out *out, const char *extension)
{
    const char **place = out->used;
    while (*place && strcmp(*place, extension) != 0)
        place++;
    assert(place < out->used + GLTF_MOST_NAMED_EXTENSIONS - 1);
    return *place = extension;
}

static bool uses(const gltf_out *out, swvi_text name)
{
    const char *const *used = out->used;
    while (*used && !swvi_text_is(name, *used))
        used++;
    return *used != NULL;
}

bool swvi_gltf_out_uses(const gltf_out *out, const char *extension)
{
    return uses(out, swvi_text_of(extension));
}

typedef struct name_list {
    swvi_json *json;
    gltf_out *out;
    const char *key;
    bool is_required;
    swvi_catalog seen;
} name_list;

/* An unknown one may be a material's. */
static bool is_kept(const name_list *self, swvi_text name)
{
    const unsigned traits = swvi_gltf_traits(name);
    const bool may_be_of_looks = (traits & GLTF_OF_LOOKS) || (traits == 0 && !self->is_required);
    return uses(self->out, name) || (!(traits & (GLTF_COMPRESSES | GLTF_IS_UNDONE)) &&
                                     (!self->out->takes_only_looks || may_be_of_looks));
}

/* `string` is the name as the source has it, or absent for one of the writer's own. */
static swv_status add(name_list *self, swvi_text name, gltf_value string)
{
    bool is_new = false;
    if (is_kept(self, name) && !swvi_catalog_enter(&is_new, &self->seen, name.data, name.size))
        return SWV_ERR_MEMORY;
    if (is_new && self->seen.count == 1)
        swvi_json_begin_array(self->json, self->key);
    if (is_new && string.json)
        swvi_gltf_copy(self->json, NULL, string);
    else if (is_new)
        swvi_json_string(self->json, NULL, name.data);
    return SWV_OK;
}

/* Sloppy files do not list all that they use. No extension lies deeper than this in glTF. */
static swv_status add_those_in(name_list *self, gltf_value value, bool are_names, int depth)
{
    enum { DEEPEST = 10 };
    for (size_t i = 0; depth < DEEPEST && i < swvi_gltf_length(value, GLTF_ARRAY); i++)
        SWVI_TRY(add_those_in(self, swvi_gltf_item(value, i), false, depth + 1));
    for (size_t i = 0; depth < DEEPEST && i < swvi_gltf_length(value, GLTF_OBJECT); i++) {
        swvi_text key;
        const gltf_value member = swvi_gltf_member_at(&key, value, i);
        if (are_names && member.json)
            SWVI_TRY(add(self, key, (gltf_value){member.tree, .json = member.json - 1}));
        if (!swvi_text_is(key, "extras"))
            SWVI_TRY(add_those_in(self, member, swvi_text_is(key, "extensions"), depth + 1));
    }
    return SWV_OK;
}

static swv_status write_names(swvi_json *json, gltf_out *out, bool is_required)
{
    name_list self = {json,
                      out,
                      is_required ? "extensionsRequired" : "extensionsUsed",
                      is_required,
                      {.arena = &out->arena, .value_size = 1}};
    const gltf_value root = out->source ? out->source->root : (gltf_value){0},
                     names = swvi_gltf_member(root, self.key);
    for (size_t i = 0; i < swvi_gltf_length(names, GLTF_ARRAY); i++) {
        const gltf_value string = swvi_gltf_item(names, i);
        swvi_text name;
        if (swvi_gltf_type(string) != GLTF_STRING)
            continue;
        SWVI_TRY(swvi_gltf_string(&name, string));
        SWVI_TRY(add(&self, name, string));
    }
    for (size_t i = 0; !is_required && out->used[i]; i++)
        SWVI_TRY(add(&self, swvi_text_of(out->used[i]), (gltf_value){0}));
    if (!is_required)
        SWVI_TRY(add_those_in(&self, root, false, 0));
    if (self.seen.count > 0)
        swvi_json_end_array(json);
    return SWV_OK;
}

swv_status swvi_gltf_out_extension_names(swvi_json *json, gltf_out *out)
{
    SWVI_TRY(write_names(json, out, false));
    return write_names(json, out, true);
}
