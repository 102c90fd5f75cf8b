#include "io/fbx/look/lookup.h"

#include "io/fbx/document/property.h"

/* No exporter writes as many, and each search would read them all. */
enum { MOST_SEARCHED = 1024 };

bool swvi_fbx_is_named(const fbx_lookup *in, swvi_text property, const char *name)
{
    const size_t skipped = strlen(in->prefix);
    return name && property.size > 0 && swvi_text_starts_with(property, in->prefix) &&
           swvi_text_is_in_any_case((swvi_text){property.data + skipped, property.size - skipped},
                                    name);
}

/* Of two with one name the last counts: in 6100 a light's Color follows that of its node. */
static const fbx_record *find(const fbx_lookup *in, const fbx_record *holder, const char *name)
{
    const fbx_record *record = name ? fbx_first_child(swvi_fbx_property_list(holder)) : NULL,
                     *found = NULL;
    for (size_t i = 0; record && i < MOST_SEARCHED; i++, record = record->next)
        if (swvi_fbx_is_named(in, swvi_fbx_first_value(in->document->file, record).text, name))
            found = record;
    return found;
}

/* A file has one template for all its attributes, which is for one kind, as "FbxCamera" is. */
static const fbx_record *template_of(const fbx_lookup *in)
{
    const fbx_record *found = swvi_fbx_template(in->document, in->object->record->name);
    const swvi_text name = swvi_fbx_first_value(in->document->file, found).text,
                    kind = in->object->subclass;
    const bool is_of_kind =
        found && name.size > kind.size &&
        swvi_text_equal((swvi_text){name.data + name.size - kind.size, kind.size}, kind);
    return is_of_kind || !fbx_has_class(in->object, "NodeAttribute") ? found : NULL;
}

const fbx_record *swvi_fbx_look_up(const fbx_lookup *in, const char *name)
{
    const fbx_record *own = find(in, in->object->record, name);
    return own ? own : find(in, template_of(in), name);
}

double swvi_fbx_number(const fbx_lookup *in, const char *name, double otherwise)
{
    (void)swvi_fbx_property_numbers(&otherwise, 1, in->document->file, swvi_fbx_look_up(in, name));
    return otherwise;
}

swv_vec3_d swvi_fbx_triple(const fbx_lookup *in, const char *name, swv_vec3_d otherwise)
{
    double v[3];
    const size_t count =
        swvi_fbx_property_numbers(v, 3, in->document->file, swvi_fbx_look_up(in, name));
    return count == 3   ? (swv_vec3_d){v[0], v[1], v[2]}
           : count == 1 ? (swv_vec3_d){v[0], v[0], v[0]}
                        : otherwise;
}

swvi_text swvi_fbx_string(const fbx_lookup *in, const char *name)
{
    const fbx_record *found = swvi_fbx_look_up(in, name);
    return swvi_fbx_property_text(&(fbx_properties){.file = in->document->file, .found = &found},
                                  0);
}

/* A record has the name, one type or two, the flags, and then the value. */
bool swvi_fbx_is_users(const fbx_file *file, const fbx_record *property)
{
    fbx_cursor cursor = swvi_fbx_values(file, property);
    for (int skipped = swvi_text_is(property->name, "P") ? 3 : 2; skipped > 0; skipped--)
        (void)swvi_fbx_next_value(&cursor);
    const fbx_value flags = swvi_fbx_next_value(&cursor);
    return flags.type == FBX_STRING && memchr(flags.text.data, 'U', flags.text.size);
}
