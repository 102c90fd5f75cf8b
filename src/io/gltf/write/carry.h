/* Copying the source's JSON, byte for byte. Only what would make the output invalid changes: in a
 * string, a control character is escaped, and a byte that is not UTF-8 becomes %NN. */
#ifndef SWIVEL_IO_GLTF_WRITE_CARRY_H
#define SWIVEL_IO_GLTF_WRITE_CARRY_H

#include "io/gltf/document/json.h"
#include "support/text/json.h"

/* An absent value writes nothing under a key, and null in an array. */
void swvi_gltf_copy(swvi_json *json, const char *key, gltf_value value);

/* The same, but a number is multiplied. */
void swvi_gltf_copy_scaled(swvi_json *json, const char *key, gltf_value value, double factor);

/* Writes the key of a value from swvi_gltf_member_at. Its value is to follow, with no key. */
void swvi_gltf_copy_key(swvi_json *json, gltf_value member);

/* Copies an object's members, but for those with these keys. A NULL among them is skipped. */
void swvi_gltf_carry(swvi_json *json, gltf_value object, const char *const *keys, size_t count);
#define GLTF_CARRY_BUT(json, object, ...)                                                          \
    swvi_gltf_carry(json, object, (const char *[]){__VA_ARGS__},                                   \
                    sizeof((const char *[]){__VA_ARGS__}) / sizeof(const char *))

#endif
