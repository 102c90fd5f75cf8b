/* Properties, from Properties70 or Properties60. A reader lists those it needs in a table and gets
 * them all in one pass; the others are never decoded, so they may hold anything. */
#ifndef SWIVEL_IO_FBX_DOCUMENT_PROPERTY_H
#define SWIVEL_IO_FBX_DOCUMENT_PROPERTY_H

#include <stddef.h>
#include <stdint.h>

#include "io/fbx/document/record.h"
#include "io/fbx/document/value.h"

/* The fields of a swvi_text, for a string literal in a table. */
#define FBX_PROPERTY_NAME(literal) (literal), sizeof(literal) - 1

/* An object's properties, as far as they were asked for. */
typedef struct fbx_properties {
    const fbx_file *file;
    const char *owner_kind; /* for messages: "node" */
    const char *owner_name; /* may be NULL */
    const swvi_text *names;
    size_t count;
    const fbx_record **found; /* for each name, its record or NULL */
} fbx_properties;

/* The record whose children are the properties, or NULL. holder may be NULL. */
const fbx_record *swvi_fbx_property_list(const fbx_record *holder);

/* Sets found[i] for each name that holder (an object, a template, or NULL) has, and leaves the
 * rest: so call it for the template first. Of two with one name, the last counts. */
void swvi_fbx_find_properties(const fbx_properties *properties, const fbx_record *holder);

/* These leave the output, which holds the default, untouched if property `index` was not found. */

/* count finite numbers. */
swv_status swvi_fbx_property_reals(double *out, size_t count, const fbx_properties *properties,
                                   size_t index);
swv_status swvi_fbx_property_vector(swv_vec3_d *out, const fbx_properties *properties,
                                    size_t index);
swv_status swvi_fbx_property_flag(bool *out, const fbx_properties *properties, size_t index);
/* An integer from 0 to last. */
swv_status swvi_fbx_property_choice(int32_t *out, int32_t last, const fbx_properties *properties,
                                    size_t index);

/* For a flag that changes no result, and so may hold anything: whether it is plainly set. */
bool swvi_fbx_property_is_on(const fbx_properties *properties, size_t index);
/* The same for a number: it is NaN if the property is missing or holds none. */
double swvi_fbx_property_number(const fbx_properties *properties, size_t index);
/* Up to `most` finite numbers of any property's record. Returns how many it has, or 0. */
size_t swvi_fbx_property_numbers(double *out, size_t most, const fbx_file *file,
                                 const fbx_record *record);
/* And for a string, which is then empty. */
swvi_text swvi_fbx_property_text(const fbx_properties *properties, size_t index);

#endif
