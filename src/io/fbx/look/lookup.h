/* An object's properties, one at a time. No pose depends on these, so one that holds something else
 * than is asked for counts as missing. */
#ifndef SWIVEL_IO_FBX_LOOK_LOOKUP_H
#define SWIVEL_IO_FBX_LOOK_LOOKUP_H

#include "io/fbx/document/document.h"

typedef struct fbx_lookup {
    const fbx_document *document;
    const fbx_object *object;
    const char *prefix; /* of every name that is asked for, as "Maya|" */
} fbx_lookup;

/* Names are in any case, and may be NULL. What the object lacks comes from its template. */
const fbx_record *swvi_fbx_look_up(const fbx_lookup *in, const char *name);
double swvi_fbx_number(const fbx_lookup *in, const char *name, double otherwise);
/* A single number stands for all three. */
swv_vec3_d swvi_fbx_triple(const fbx_lookup *in, const char *name, swv_vec3_d otherwise);
swvi_text swvi_fbx_string(const fbx_lookup *in, const char *name);

/* Whether a property is marked as one that a user added. */
bool swvi_fbx_is_users(const fbx_file *file, const fbx_record *property);

/* Whether a property's name is the prefix and then this one. */
bool swvi_fbx_is_named(const fbx_lookup *in, swvi_text property, const char *name);

#endif
