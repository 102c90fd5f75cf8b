/* Typed access to a glTF file's JSON. Every message starts with the value's path, such as
 * nodes[3].children[0].
 *
 * Looking a value up never fails: what is missing, null, or asked of the wrong type is absent. A
 * getter leaves *out alone for an absent value, so *out carries the default, and fails with
 * SWV_ERR_FORMAT for a wrong type. swvi_gltf_require refuses an absent value. */
#ifndef SWIVEL_IO_GLTF_DOCUMENT_JSON_H
#define SWIVEL_IO_GLTF_DOCUMENT_JSON_H

#include "io/gltf/document/tree.h"

/* A place in a tree. Copy it freely: its path is only worked out for a message. */
typedef struct gltf_value {
    const gltf_tree *tree;
    const gltf_json *json;   /* NULL if absent */
    const gltf_json *parent; /* NULL for the root */
    const char *key;         /* in the parent; NULL for an array's item */
    size_t index;
} gltf_value;

/* A value's first character, but for a number. */
enum { GLTF_OBJECT = '{', GLTF_ARRAY = '[', GLTF_STRING = '"', GLTF_NUMBER = '0' };

/* 0 if it is absent. */
static inline int swvi_gltf_type(gltf_value value)
{
    const int first = value.json ? (unsigned char)value.tree->text[value.json->start] : 0;
    return first == '-' || (first >= '0' && first <= '9') ? GLTF_NUMBER : first;
}

/* The number of its items or members if it has that type, and else 0. */
static inline size_t swvi_gltf_length(gltf_value value, int type)
{
    return swvi_gltf_type(value) == type ? value.tree->slots[value.json->link].length : 0;
}

gltf_value swvi_gltf_root(const gltf_tree *tree);
/* The key is not copied. */
gltf_value swvi_gltf_member(gltf_value object, const char *key);
gltf_value swvi_gltf_item(gltf_value array, size_t index);

/* Member `index` of an object, in the file's order. Here a null is present, and a member is absent
 * if a later one has its key. The key's own value is just before the member's in the tree. */
gltf_value swvi_gltf_member_at(swvi_text *key, gltf_value object, size_t index);

/* The value as the file has it. */
swvi_text swvi_gltf_source_text(const gltf_tree *tree, const gltf_json *json);

/* As swvi_fail and swvi_warn, with the path in front. */
swv_status swvi_gltf_fail(gltf_value value, swv_status status, const char *format, ...)
    SWVI_PRINTF(3);
swv_status swvi_gltf_warn(gltf_value value, const char *format, ...) SWVI_PRINTF(2);
/* "expected <expected>, found a string", or "missing; expected <expected>". */
swv_status swvi_gltf_fail_type(gltf_value value, const char *expected);

swv_status swvi_gltf_require(gltf_value value);

/* Only checks the type. */
swv_status swvi_gltf_object(gltf_value value);
/* Unlike the other getters, always writes: an absent array has 0 items. Its items are never null,
 * so each is present. */
swv_status swvi_gltf_array(size_t *count, gltf_value value);
swv_status swvi_gltf_boolean(bool *out, gltf_value value);
/* Always finite. */
swv_status swvi_gltf_number(double *out, gltf_value value);
/* A number that is not negative. */
swv_status swvi_gltf_magnitude(double *out, gltf_value value);
/* An array of exactly count numbers. */
swv_status swvi_gltf_numbers(double *out, size_t count, gltf_value value);
/* A whole number from min to max, which are within +-2^53. 1.0 and 1e3 are whole. */
swv_status swvi_gltf_integer(int64_t *out, int64_t min, int64_t max, gltf_value value);
/* A whole number that is not negative. */
swv_status swvi_gltf_size(size_t *out, gltf_value value);
/* The bytes last as long as the build. They are not terminated, and may hold NUL. */
swv_status swvi_gltf_string(swvi_text *out, gltf_value value);
/* Whether it is a string with this text. */
bool swvi_gltf_is(gltf_value value, const char *text);
/* The index of a string among NULL-terminated names, in any case. */
swv_status swvi_gltf_choice(int32_t *out, const char *const *names, const char *expected,
                            gltf_value value);

swv_status swvi_gltf_vec3(swv_vec3_d *out, gltf_value value);
/* Normalised. A zero quaternion is the identity, with a warning. */
swv_status swvi_gltf_quat(swv_quat_d *out, gltf_value value);
/* Affine: another bottom row is replaced by 0, 0, 0, 1, with a warning. */
swv_status swvi_gltf_mat4(swv_mat4_d *out, gltf_value value);

/* object.extensions.<name>, an object or absent. Always writes *out on success. */
swv_status swvi_gltf_extension(gltf_value *out, gltf_value object, const char *name);

/* These two never fail. */
static inline gltf_value swvi_gltf_extension_of(gltf_value object, const char *name)
{
    return swvi_gltf_member(swvi_gltf_member(object, "extensions"), name);
}
double swvi_gltf_number_or(gltf_value value, double otherwise);

#endif
