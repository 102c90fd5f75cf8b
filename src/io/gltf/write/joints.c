/* KHR and OMI joints. Their limits and drives come from the source, along new axes. */
#include <math.h>

#include <swivel/bake.h>

#include "io/gltf/document/dialect.h"
#include "io/gltf/write/writer.h"
#include "math/matrix/axes.h"

typedef struct axis_map {
    int axes[3];       /* where each goes */
    double lengths[3]; /* what a distance along it is multiplied by */
    double angles[3];  /* and an angle about it */
    double unit;
} axis_map;

static axis_map map_of(const swv_mat4_d *m, double unit)
{
    axis_map map = {.unit = unit};
    for (size_t from = 0; from < 3; from++) {
        const double *column = m->m + 4 * from;
        const int to = map.axes[from] = column[0] != 0 ? 0 : column[1] != 0 ? 1 : 2;
        map.lengths[from] = column[to];
        map.angles[from] = (column[to] < 0) != swv_bake_flips_winding_d(m) ? -1 : 1;
    }
    return map;
}

/* -1 for what is no axis. */
static int axis_of(gltf_value value)
{
    const double number = swvi_gltf_number_or(value, -1);
    return number == 0 || number == 1 || number == 2 ? (int)number : -1;
}

/* Returns what the limit's range is multiplied by. Over several axes that range is a distance, or
 * the angle of a cone, and so has no sign. */
static double write_axes(swvi_json *json, gltf_value axes, const axis_map *map,
                         const double *factors)
{
    const size_t count = swvi_gltf_length(axes, GLTF_ARRAY);
    double factor = 0;
    if (!axes.json)
        return 0;
    swvi_json_begin_array(json, axes.key);
    for (int to = 0; to < 3; to++) {
        for (size_t i = 0; i < count; i++) {
            const int from = axis_of(swvi_gltf_item(axes, i));
            if (from < 0 || map->axes[from] != to)
                continue;
            swvi_json_integer(json, NULL, to);
            factor = count == 1 ? factors[from] : fmax(factor, fabs(factors[from]));
        }
    }
    swvi_json_end_array(json);
    return factor;
}

static void write_member(swvi_json *json, gltf_value object, const char *key, double factor)
{
    swvi_gltf_copy_scaled(json, key, swvi_gltf_member(object, key), factor);
}

/* A linear spring's numbers hold no length; those of a torque hold two. */
static void write_spring(swvi_json *json, gltf_value source, double factor)
{
    write_member(json, source, "stiffness", factor);
    write_member(json, source, "damping", factor);
}

static void write_limit(swvi_json *json, gltf_value source, const axis_map *map)
{
    static const char *const bounds[] = {"min", "max", "lowerLimit", "upperLimit"};
    GLTF_CARRY_BUT(json, source, "linearAxes", "angularAxes", bounds[0], bounds[1], bounds[2],
                   bounds[3], "stiffness", "damping");
    const double linear =
        write_axes(json, swvi_gltf_member(source, "linearAxes"), map, map->lengths);
    const double angular =
        write_axes(json, swvi_gltf_member(source, "angularAxes"), map, map->angles);
    const double factor = linear != 0 ? linear : angular != 0 ? angular : 1;
    for (size_t i = 0; i < sizeof bounds / sizeof *bounds; i++)
        swvi_gltf_copy_scaled(json, bounds[i], swvi_gltf_member(source, bounds[i ^ (factor < 0)]),
                              factor);
    write_spring(json, source, linear != 0 ? 1 : map->unit * map->unit);
}

static void write_drive(swvi_json *json, gltf_value source, const axis_map *map)
{
    const int axis = axis_of(swvi_gltf_member(source, "axis"));
    const bool turns = swvi_gltf_is(swvi_gltf_member(source, "type"), "angular");
    const bool accelerates = swvi_gltf_is(swvi_gltf_member(source, "mode"), "acceleration");
    const double factor = axis < 0 ? 1 : (turns ? map->angles : map->lengths)[axis];
    GLTF_CARRY_BUT(json, source, axis < 0 ? NULL : "axis", "positionTarget", "velocityTarget",
                   "maxForce", "stiffness", "damping");
    if (axis >= 0)
        swvi_json_integer(json, "axis", map->axes[axis]);
    write_member(json, source, "positionTarget", factor);
    write_member(json, source, "velocityTarget", factor);
    write_member(json, source, "maxForce", turns ? map->unit * map->unit : map->unit);
    write_spring(json, source, turns && !accelerates ? map->unit * map->unit : 1);
}

static void write_each(swvi_json *json, gltf_value list, const axis_map *map,
                       __typeof__(write_limit) *write)
{
    if (!list.json)
        return;
    swvi_json_begin_array(json, list.key);
    for (size_t i = 0; i < swvi_gltf_length(list, GLTF_ARRAY); i++) {
        swvi_json_begin_object(json, NULL);
        write(json, swvi_gltf_item(list, i), map);
        swvi_json_end_object(json);
    }
    swvi_json_end_array(json);
}

/* In OMI's first draft, a definition is one limit. */
static void write_definition(swvi_json *json, gltf_value source, const swv_mat4_d *axes,
                             double unit)
{
    const axis_map map = map_of(axes, unit);
    const gltf_value limits = swvi_gltf_member(source, "limits"),
                     drives = swvi_gltf_member(source, "drives");
    if (is_identity(axes) && unit == 1) {
        swvi_gltf_carry(json, source, NULL, 0);
    } else if (!limits.json && !drives.json) {
        write_limit(json, source, &map);
    } else {
        GLTF_CARRY_BUT(json, source, "limits", "drives");
        write_each(json, limits, &map, write_limit);
        write_each(json, drives, &map, write_drive);
    }
}

/* Joints that shared a definition, and have changed alike, still do. */
static swv_status refer_to_definition(swvi_json *json, gltf_writer *writer, const swvi_joint *joint,
                                      gltf_value reference)
{
    gltf_out *out = &writer->out;
    const gltf_out_list list =
        joint->source == SWV_COLLIDER_KHR ? GLTF_OUT_KHR_JOINTS : GLTF_OUT_OMI_JOINTS;
    const struct {
        uint64_t list, index;
        swv_mat4_d axes;
    } key = {list, swvi_gltf_source_index(out, list, reference), joint->axes};
    if (key.index == GLTF_NONE) {
        swvi_gltf_copy(json, reference.key, reference);
        return SWV_OK;
    }
    bool is_new = false;
    writer->joints.arena = &out->arena;
    writer->joints.value_size = sizeof(uint32_t);
    uint32_t *id = swvi_catalog_enter(&is_new, &writer->joints, &key, sizeof key);
    if (!id)
        return SWV_ERR_MEMORY;
    if (is_new) {
        SWVI_TRY(swvi_gltf_out_check_range(out, "joint", joint->axes.m, 16));
        *id = swvi_gltf_out_claim(out, list, (size_t)key.index);
        write_definition(swvi_gltf_out_open(out, list, *id),
                         swvi_gltf_source_item(out, list, (size_t)key.index), &joint->axes,
                         out->length_factor);
        swvi_gltf_out_close(out, list);
    }
    swvi_gltf_out_refer(json, reference.key, list, *id);
    return SWV_OK;
}

swv_status swvi_gltf_out_joint(swvi_json *json, gltf_writer *writer, size_t node,
                               swv_collider_source dialect)
{
    const uint32_t index = writer->nodes[node].joints[dialect - SWV_COLLIDER_KHR];
    if (index == GLTF_OUT_NONE)
        return SWV_OK;
    const swvi_joint *joint = &writer->scene->physics.joints[index];
    const gltf_value source = swvi_gltf_joint_of(
        swvi_gltf_source_item(&writer->out, GLTF_OUT_NODES, joint->holder - 1), dialect);
    const gltf_value constraints = swvi_gltf_member(source, "constraints");
    swvi_json_begin_object(json, dialect == SWV_COLLIDER_KHR ? "joint" : GLTF_OMI_JOINT);
    GLTF_CARRY_BUT(json, source, "connectedNode", "joint", "constraints");
    if (joint->end_count > 1)
        swvi_gltf_out_refer(json, "connectedNode", GLTF_OUT_NODES,
                            writer->nodes[joint->ends[1].node].id);
    SWVI_TRY(refer_to_definition(json, writer, joint, swvi_gltf_member(source, "joint")));
    if (constraints.json) {
        swvi_json_begin_array(json, "constraints");
        for (size_t i = 0; i < swvi_gltf_length(constraints, GLTF_ARRAY); i++)
            SWVI_TRY(refer_to_definition(json, writer, joint, swvi_gltf_item(constraints, i)));
        swvi_json_end_array(json);
    }
    swvi_json_end_object(json);
    return SWV_OK;
}
