/* swivel colliders: physics shapes in world space. */
#include "cli/commands/colliders/listing.h"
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

/* All are placed before any is printed, so that a failure leaves no half-written output. */
static bool place_all(cli_listing *list, const swv_bodies_options *options)
{
    const cli_input *input = &list->input;
    const swv_frame frame = swv_pose_frame(input->pose);
    swv_error error = {0};
    list->gravity = swv_scene_gravity(input->scene) / frame.unit_meters;
    swv_status status = swv_scene_gravity_vector(&list->gravity_vector, input->scene, frame);
    if (status == SWV_OK)
        status = swv_scene_place_bodies(&list->bodies, input->scene, input->pose, options, &error);
    return cli_input_succeeded(input, status, &error);
}

static bool afford_paths(const cli_listing *list)
{
    const size_t *sizes = list->input.path_sizes;
    uint64_t spent = 0;
    for (size_t i = 0; i < swv_bodies_part_count(list->bodies); i++) {
        const swv_collider *collider = swv_bodies_part(list->bodies, i)->collider;
        if (!cli_input_afford_text(&list->input, &spent,
                                   sizes[collider->node] + 2 * sizes[collider->body_node]))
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

    const bool as_json = cli_given(arguments, &cli_option_json);
    cli_listing list = {.engine_name = typed ? swv_engine_name(engine) : NULL};
    if (!cli_input_open(&list.input, arguments->operands[0], arguments,
                        CLI_NEEDS_PHYSICS | CLI_NEEDS_MESHES | CLI_SKIPS_BROKEN_MESHES))
        return CLI_ERROR;
    const bool placed =
        place_all(&list, &(swv_bodies_options){.engine = engine, .skips_points = !as_json}) &&
        afford_paths(&list);
    if (placed)
        (as_json ? cli_print_collider_json : cli_print_collider_table)(&list, out);
    swv_bodies_free(list.bodies);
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
        "Prints each collider of a file as a physics engine takes it: a position, a rotation and\n"
        "dimensions. Shapes that a stretched or sheared node leaves inexact are marked. With\n"
        "--engine it prints that engine's class and arguments. --json adds the points of hulls "
        "and\n"
        "meshes, and the mass and inertia of each body. A FILE of - is standard input.\n",
    .options = {&option_engine, CLI_TIME_OPTIONS, CLI_FRAME_OPTIONS, &cli_option_json,
                CLI_INPUT_OPTIONS},
    .examples = {{"swivel colliders stack.gltf", "pose and size of every shape"},
                 {"swivel colliders stack.gltf --engine jolt", "as Jolt's constructors take them"},
                 {"swivel colliders stack.gltf --to unreal --json", "in Unreal's axes and unit"}},
    .run = run,
};
