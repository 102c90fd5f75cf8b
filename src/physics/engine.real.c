/* A shape in an engine's terms. */
#include <swivel/engine.h>

#include "physics/engine_table.h"
#include "physics/shape_parts.h"

typedef SWV_P(swv_engine_shape) engine_shape_r;

static bool has_height_axis(swv_shape_type type)
{
    return type == SWV_SHAPE_CAPSULE || type == SWV_SHAPE_CYLINDER || type == SWV_SHAPE_CONE;
}

static void measure_shape(real measures[MEASURE_COUNT], const shape_r *shape)
{
    real half[3] = {shape->half_extents.x, shape->half_extents.y, shape->half_extents.z};
    if (has_height_axis(shape->type)) {
        for (int i = 0; i < 3; i++)
            half[i] = i == shape->axis ? shape->height / 2 : shape->radius;
    }
    for (int i = 0; i < 3; i++) {
        measures[MEASURE_HALF_X + i] = half[i];
        measures[MEASURE_FULL_X + i] = 2 * half[i];
        measures[MEASURE_AXIS_X + i] = i == shape->axis ? 1 : 0;
    }
    measures[MEASURE_ZERO] = 0;
    measures[MEASURE_RADIUS] = shape->radius;
    measures[MEASURE_HEIGHT] = shape->height;
    measures[MEASURE_HALF_HEIGHT] = shape->height / 2;
    measures[MEASURE_HALF_STRAIGHT] = shape->height / 2 - shape->radius;
    measures[MEASURE_STRAIGHT] = 2 * measures[MEASURE_HALF_STRAIGHT];
}

static swv_status fill_parameters(engine_shape_r *out, const engine_class *row,
                                  const shape_r *shape)
{
    real measures[MEASURE_COUNT];
    measure_shape(measures, shape);
    for (size_t i = 0; i < SWV_ENGINE_MAX_PARAMETERS && row->arguments[i].name; i++) {
        const engine_argument *argument = &row->arguments[i];
        SWV_P(swv_engine_parameter) *parameter = &out->parameters[out->parameter_count++];
        parameter->name = argument->name;
        parameter->count = argument->count;
        for (size_t k = 0; k < argument->count; k++) {
            const real value = measures[argument->measures[k]];
            if (!isfinite(value))
                return SWV_ERR_NOT_FINITE;
            parameter->values[k] = value;
        }
    }
    return SWV_OK;
}

/* The turn about the third axis that takes axis `from` to a different axis `to`. */
static quat_r quarter_turn(int from, int to)
{
    const real root_half = (real)0.70710678118654752440;
    real v[3] = {0, 0, 0};
    v[3 - from - to] = to == (from + 1) % 3 ? root_half : -root_half;
    return (quat_r){v[0], v[1], v[2], root_half};
}

/* The axis of the class to use: `wanted` if the engine has it, else any, else -1. */
static int class_axis(const engine_class *row, int wanted)
{
    for (int i = 0; i < 3; i++) {
        if (row->names[(wanted + i) % 3])
            return (wanted + i) % 3;
    }
    return -1;
}

static shape_r accepted_by(const shape_r *shape, swv_engine engine)
{
    const shape_r thick = shape_thickened(shape);
    const bool is_ball = thick.type == SWV_SHAPE_CAPSULE &&
                         thick.height - 2 * thick.radius <= THINNEST * thick.height;
    return is_ball && (engine == SWV_ENGINE_JOLT || engine == SWV_ENGINE_PHYSX)
               ? (shape_r){.type = SWV_SHAPE_SPHERE, .radius = thick.radius}
               : thick;
}

swv_status SWV_P(swv_shape_to_engine)(engine_shape_r *out, const shape_r *shape, swv_engine engine)
{
    if (!out || !shape || !swv_engine_name(engine))
        return SWV_ERR_ARGUMENT;
    swv_status status = SWV_P(swv_shape_check)(shape);
    if (status != SWV_OK)
        return status;

    const shape_r taken = accepted_by(shape, engine);
    const int wanted =
        has_height_axis(taken.type) || taken.type == SWV_SHAPE_PLANE ? taken.axis : 0;
    const engine_class *row = swvi_engine_class(engine, taken.type);
    const int axis = class_axis(row, wanted);
    engine_shape_r result = {.correction = {0, 0, 0, 1}, .needs_hull = axis < 0};
    if (result.needs_hull) {
        result.class_name = swvi_engine_class(engine, SWV_SHAPE_CONVEX_HULL)->names[0];
    } else {
        result.class_name = row->names[axis];
        if (axis != wanted)
            result.correction = quarter_turn(axis, wanted);
    }
    status = fill_parameters(&result, row, &taken);
    if (status == SWV_OK)
        *out = result;
    return status;
}
