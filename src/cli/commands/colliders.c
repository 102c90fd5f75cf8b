/* swivel colliders: physics shapes in world space. */
#include "cli/commands/colliders.h"

#include <stdlib.h>

#include <swivel/quat.h>

#include "cli/options/arguments.h"
#include "cli/output/json.h"
#include "cli/output/report.h"

#define ENGINE_NAMES "bullet, jolt, physx, ode, godot or rapier"

static const char *engine_at(size_t index)
{
    return swv_engine_name((swv_engine)index);
}

static const cli_option option_engine = {.name = "--engine",
                                         .value_name = "NAME",
                                         .help = "print this engine's classes and arguments",
                                         .value_at = engine_at};

static swv_status find_gravity(cli_colliders *list)
{
    const swv_frame frame = swv_pose_frame(list->input.pose);
    const double meters = swv_scene_gravity(list->input.scene);
    list->gravity = meters / frame.unit_meters;
    return swv_gravity_vector_d(&list->gravity_vector, meters, frame);
}

static swv_status describe_to_engine(cli_collider *item, swv_engine engine)
{
    const swv_placement_d *placement = &item->placed.placement;
    const swv_status status = swv_shape_to_engine_d(&item->engine, &placement->shape, engine);
    item->engine_rotation = swv_quat_mul_d(placement->pose.rotation, item->engine.correction);
    return status;
}

/* All are placed before any is printed, so that a failure leaves no half-written output. */
static bool place_all(cli_colliders *list, swv_engine engine)
{
    const cli_input *input = &list->input;
    list->count = swv_scene_collider_count(input->scene);
    list->items = calloc(list->count > 0 ? list->count : 1, sizeof *list->items);
    swv_error error = {0};
    swv_status status = list->items ? find_gravity(list) : SWV_ERR_MEMORY;
    for (size_t i = 0; i < list->count && status == SWV_OK; i++) {
        cli_collider *item = &list->items[i];
        item->stored = swv_scene_collider_at(input->scene, i);
        status = swv_scene_place_collider(&item->placed, input->scene, input->pose, i, &error);
        if (status == SWV_OK && list->engine_name && !item->placed.degenerate)
            status = describe_to_engine(item, engine);
    }
    return cli_input_succeeded(input, status, &error);
}

static bool afford_paths(const cli_colliders *list)
{
    const size_t *sizes = list->input.path_sizes;
    uint64_t spent = 0;
    for (size_t i = 0; i < list->count; i++) {
        const swv_collider *collider = list->items[i].stored;
        if (!cli_input_afford_text(&list->input, &spent,
                                   sizes[collider->node] + sizes[collider->body_node]))
            return false;
    }
    return true;
}

static cli_exit run(const cli_arguments *arguments, swvi_sink *out)
{
    const char *typed = cli_value(arguments, &option_engine);
    swv_engine engine = SWV_ENGINE_BULLET;
    if (typed && swv_engine_parse(&engine, typed) != SWV_OK)
        return cli_fail("--engine: unknown engine \"%s\"; expected " ENGINE_NAMES, typed);

    cli_colliders list = {.engine_name = typed ? swv_engine_name(engine) : NULL};
    if (!cli_input_open(&list.input, arguments->operands[0], arguments, CLI_NEEDS_PHYSICS))
        return CLI_ERROR;
    const bool placed = place_all(&list, engine) && afford_paths(&list);
    if (placed && cli_given(arguments, &cli_option_json))
        cli_colliders_print_json(&list, out);
    else if (placed)
        cli_colliders_print_table(&list, out);
    free(list.items);
    cli_input_close(&list.input);
    return placed ? CLI_DONE : CLI_ERROR;
}

const cli_command cli_command_colliders = {
    .name = "colliders",
    .operands = "FILE",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "physics shapes in world space",
    .description =
        "Prints each collider of a glTF file as a physics engine takes it: a position, a rotation\n"
        "and dimensions. Shapes that a stretched or sheared node leaves inexact are marked. With\n"
        "--engine it prints that engine's class and arguments. A FILE of - is standard input.\n",
    .options = {&option_engine, CLI_TIME_OPTIONS, CLI_FRAME_OPTIONS, &cli_option_json,
                CLI_LIMIT_OPTIONS},
    .examples = {{"swivel colliders stack.gltf", "pose and size of every shape"},
                 {"swivel colliders stack.gltf --engine jolt", "as Jolt's constructors take them"},
                 {"swivel colliders stack.gltf --to unreal --json", "in Unreal's axes and unit"}},
    .run = run,
};
