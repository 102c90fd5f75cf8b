/** @file
 *  Plain keys: baking any motion to them, thinning them within a tolerance, and playing them. */
#ifndef SWIVEL_KEYS_H
#define SWIVEL_KEYS_H

#include "status.h"
#include "types.h"

SWV_BEGIN_DECLS

/** What a track holds, and so how its error is measured. */
typedef int32_t swv_track_kind;
enum {
    SWV_TRACK_TRANSLATION = 0, /**< x, y, z. The error is a distance. */
    SWV_TRACK_ROTATION = 1,    /**< A quaternion. The error is an angle, in radians. */
    /** x, y, z. The error is a distance, divided by the largest scale where that is above 1. */
    SWV_TRACK_SCALE = 2,
    SWV_TRACK_WEIGHT = 3 /**< One number. The error is a difference. */
};

/** Keys at strictly increasing times. Between keys, values blend linearly and rotations by slerp,
 *  as in glTF. The first and last values hold beyond the ends. */
typedef struct swv_track_f {
    float *times;
    float *values; /**< Packed: 3, 4, 3 or 1 numbers for each key, by kind. */
    size_t count;
    swv_track_kind kind;
    bool stepped; /**< Nothing blends: each value holds until the next key. */
} swv_track_f;

typedef struct swv_track_d {
    double *times;
    double *values;
    size_t count;
    swv_track_kind kind;
    bool stepped;
} swv_track_d;

/** A motion to bake. sample writes the value at a time, and is called in no particular order.
 *  Quaternions may have any length and sign.
 *
 *  times are the motion's own keys in increasing order, repeats allowed; the first and last bound
 *  the bake. The motion may turn a corner or jump at those times, and is smooth between them. */
typedef struct swv_motion_f {
    void (*sample)(float *value, float time, void *user);
    void *user;
    const float *times;
    size_t count;
} swv_motion_f;

typedef struct swv_motion_d {
    void (*sample)(double *value, double time, void *user);
    void *user;
    const double *times;
    size_t count;
} swv_motion_d;

/** The numbers in each value of such a track, or 0 for a value that is no kind. */
SWV_API size_t swv_track_width(swv_track_kind kind);

/** Fits keys that stay within tolerance of the motion, or within its rounding if that is larger.
 *  Set track's kind, and its times and values to buffers with room for capacity keys.
 *
 *  Keys lie on the motion, and a constant gets just one. Quaternions are unit, on the side of the
 *  one before, and turn under 180 degrees from it except in a jump. A jump becomes two keys a few
 *  roundings of time apart; a motion of jumps alone becomes a stepped track. Spans are not split
 *  below 2^-24 of the motion's own. residual, unless NULL, receives the largest error seen where
 *  that was not enough, as at a pole, and otherwise 0.
 *
 *  Fails with SWV_ERR_ARGUMENT (no times, no kind, a tolerance that is not positive),
 *  SWV_ERR_UNSORTED, SWV_ERR_NOT_FINITE, and SWV_ERR_LIMIT after 2^22 samples and 2^12 more for
 *  each of the motion's times. With SWV_ERR_CAPACITY, track->count is the room needed; the buffers
 *  may be NULL for a capacity of 0. Any failure may leave keys in the buffers. */
SWV_API swv_status swv_track_bake_f(swv_track_f *track, size_t capacity, const swv_motion_f *motion,
                                    float tolerance, float *residual);
SWV_API swv_status swv_track_bake_d(swv_track_d *track, size_t capacity, const swv_motion_d *motion,
                                    double tolerance, double *residual);

/** Copies a track without the keys that playback would pass within tolerance of anyway, or within
 *  their rounding if that is larger. Set out's times and values to buffers with room for all the
 *  keys; out may be track. Quaternions must be of unit length.
 *
 *  A constant gets one key. Otherwise the first stays, and so does the last unless the track is
 *  stepped. No span comes to turn more than 172 degrees, so whole turns survive, and each
 *  quaternion is put on the side of the one before. residual, unless NULL, receives the largest
 *  error at a key that was dropped. The time is linear in the keys.
 *
 *  Fails, with nothing written, with SWV_ERR_ARGUMENT (no keys, no kind, a negative tolerance),
 *  SWV_ERR_NOT_FINITE or SWV_ERR_UNSORTED. */
SWV_API swv_status swv_track_thin_f(swv_track_f *out, const swv_track_f *track, float tolerance,
                                    float *residual);
SWV_API swv_status swv_track_thin_d(swv_track_d *out, const swv_track_d *track, double tolerance,
                                    double *residual);

/** Writes the track's value at a time. An empty track writes nothing. */
SWV_API void swv_track_evaluate_f(float *value, const swv_track_f *track, float time);
SWV_API void swv_track_evaluate_d(double *value, const swv_track_d *track, double time);

SWV_END_DECLS

#endif
