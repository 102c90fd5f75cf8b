/* The keys of one curve, from either of the format's encodings. */
#ifndef SWIVEL_IO_FBX_ANIMATION_KEYS_H
#define SWIVEL_IO_FBX_ANIMATION_KEYS_H

#include <swivel/curve.h>

#include "io/fbx/document/record.h"

/* A third, as FBX rounds it. */
#define FBX_DEFAULT_WEIGHT ((double)0.333333F)

typedef struct fbx_curve_source {
    const fbx_file *file;
    const fbx_record *record; /* an AnimationCurve, or a take's Channel */
    double ticks_per_second;
    swvi_text owner, property; /* what it drives, for messages */
} fbx_curve_source;

/* Both give a checked curve, in seconds, in the scene's arena. It may have no keys. A failure
 * leaves *out alone and does not name the curve, so call them after swvi_catch_flaw. */
swv_status swvi_fbx_read_curve(swv_curve_d *out, const fbx_curve_source *source);
swv_status swvi_fbx_read_take_curve(swv_curve_d *out, const fbx_curve_source *source);

/* As swvi_end_catch, and warns of the flaw if there was one. */
swv_status swvi_fbx_end_curve(const fbx_curve_source *source, swv_status status);

/* Says that the curve is left out, and notes the loss in the scene. */
swv_status swvi_fbx_warn_of_curve(const fbx_curve_source *source, const char *place,
                                  const char *cause);

/* The rest is what the two readers share. */

swv_status swvi_fbx_fail_curve(const fbx_curve_source *source, swv_status status,
                               const char *cause);

/* Room for count keys and a spare one, to take what the last key says of the next. All are linear,
 * with level tangents of the default weight. NULL if out of memory. */
swv_curve_key_d *swvi_fbx_new_keys(const fbx_curve_source *source, size_t count);

/* Gives a linear segment's ends its slope, which extrapolation and automatic tangents read. */
void swvi_fbx_set_linear_slopes(swv_curve_key_d *keys, size_t count, size_t index);

/* Reads the extrapolation and checks the keys. Those out of order are dropped, with a warning. */
swv_status swvi_fbx_finish_curve(swv_curve_d *out, const fbx_curve_source *source,
                                 swv_curve_key_d *keys, size_t count);

#endif
