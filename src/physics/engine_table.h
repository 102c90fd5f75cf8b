/* Each engine's constructors, as data. */
#ifndef SWIVEL_PHYSICS_ENGINE_TABLE_H
#define SWIVEL_PHYSICS_ENGINE_TABLE_H

#include <swivel/engine.h>

/* What an argument measures. A height includes a capsule's caps; its straight part does not. */
typedef enum {
    MEASURE_ZERO,
    MEASURE_RADIUS,
    MEASURE_HEIGHT,
    MEASURE_HALF_HEIGHT,
    MEASURE_STRAIGHT,
    MEASURE_HALF_STRAIGHT,
    MEASURE_HALF_X,
    MEASURE_HALF_Y,
    MEASURE_HALF_Z,
    MEASURE_FULL_X,
    MEASURE_FULL_Y,
    MEASURE_FULL_Z,
    MEASURE_AXIS_X,
    MEASURE_AXIS_Y,
    MEASURE_AXIS_Z,
    MEASURE_COUNT
} engine_measure;

typedef struct {
    const char *name; /* NULL after the last */
    size_t count;
    engine_measure measures[3];
} engine_argument;

typedef struct {
    /* By height axis, NULL where the engine has none. A shape without such an axis has one. */
    const char *names[3];
    engine_argument arguments[SWV_ENGINE_MAX_PARAMETERS];
} engine_class;

/* The row of a known engine and shape type. It has no names if the engine lacks that shape. */
const engine_class *swvi_engine_class(swv_engine engine, swv_shape_type type);

#endif
