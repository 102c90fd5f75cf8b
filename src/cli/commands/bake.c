/* swivel bake: posed meshes in world space. */
#include <math.h>
#include <stdlib.h>

#include <swivel/scene_bake.h>
#include <swivel/scene_mesh.h>

#include "cli/options/arguments.h"
#include "cli/output/convert_notes.h"
#include "cli/output/file.h"
#include "cli/output/heading.h"
#include "cli/output/placement.h"
#include "cli/output/progress.h"
#include "cli/output/report.h"
#include "math/in_double.h"
#include "support/text/number.h"

static const cli_option option_output = {
    .name = "--output",
    .alias = "-o",
    .value_name = "OUT",
    .help = "write the meshes as .obj, .glb or .gltf; - is standard output"};

typedef struct baking {
    cli_input input;
    const char *output;     /* or NULL */
    swv_format gltf_format; /* or 0 for OBJ */
    bool as_json;
    swv_mesh_extent *extents; /* by node */
    cli_notes notes;
} baking;

static const swv_scene_mesh *mesh_of(const baking *bake, size_t node)
{
    const swv_mesh_instance *instance = swv_scene_node_mesh(bake->input.scene, node);
    return instance && swv_scene_node_is_chosen(bake->input.scene, node) ? instance->mesh : NULL;
}

static size_t copies_of(const baking *bake, size_t node)
{
    const swv_mesh_instance *instance = swv_scene_node_mesh(bake->input.scene, node);
    return instance->copies && !instance->skin ? instance->copy_count : 1;
}

static void print_json(const baking *bake, swvi_sink *out)
{
    swvi_json json = cli_input_begin_json(&bake->input, out);
    swvi_json_begin_array(&json, "meshes");
    for (size_t node = 0; node < bake->input.node_count && !out->failed; node++) {
        const swv_scene_mesh *mesh = mesh_of(bake, node);
        if (!mesh)
            continue;
        swvi_json_begin_object(&json, NULL);
        swvi_json_string(&json, "path", cli_input_node_path(&bake->input, node));
        swvi_json_integer(&json, "vertices", (int64_t)(copies_of(bake, node) * mesh->point_count));
        swvi_json_integer(&json, "triangles",
                          (int64_t)(copies_of(bake, node) * mesh->triangle_count));
        cli_json_vector(&json, "min", bake->extents[node].min);
        cli_json_vector(&json, "max", bake->extents[node].max);
        cli_json_vector(&json, "centroid", bake->extents[node].centroid);
        swvi_json_bool(&json, "visible", swv_pose_visible(bake->input.pose)[node]);
        swvi_json_end_object(&json);
    }
    swvi_json_end_array(&json);
    swvi_json_end_object(&json);
}

static void count_cell(cli_table *table, size_t count)
{
    char text[SWVI_NUMBER_SIZE];
    swvi_format_integer(text, (int64_t)count);
    cli_table_cell(table, text);
}

static void table_rows(cli_table *table, const void *user)
{
    static const char *const titles[] = {"mesh",  "vertices", "triangles", "min x",      "y", "z",
                                         "max x", "y",        "z",         "centroid x", "y", "z"};
    const baking *bake = user;
    for (size_t i = 0; i < sizeof titles / sizeof *titles; i++)
        cli_table_cell(table, titles[i]);
    cli_table_end_row(table);
    for (size_t node = 0; node < bake->input.node_count; node++) {
        const swv_scene_mesh *mesh = mesh_of(bake, node);
        if (!mesh)
            continue;
        const swv_mesh_extent *extent = &bake->extents[node];
        const double size =
            fmax(vec3_largest_magnitude(extent->min), vec3_largest_magnitude(extent->max));
        cli_table_cell(table, cli_input_node_path(&bake->input, node));
        count_cell(table, copies_of(bake, node) * mesh->point_count);
        count_cell(table, copies_of(bake, node) * mesh->triangle_count);
        cli_position_cells(table, extent->min, size);
        cli_position_cells(table, extent->max, size);
        cli_position_cells(table, extent->centroid, size);
        if (!swv_pose_visible(bake->input.pose)[node])
            cli_table_cell(table, "hidden");
        cli_table_end_row(table);
    }
}

static bool has_meshes(const baking *bake)
{
    for (size_t node = 0; node < bake->input.node_count; node++)
        if (mesh_of(bake, node))
            return true;
    return false;
}

static void print_table(const baking *bake, swvi_sink *out)
{
    static const cli_column columns[] = {{0, false},         {3, true},          {2, true},
                                         CLI_VECTOR_COLUMNS, CLI_VECTOR_COLUMNS, CLI_VECTOR_COLUMNS,
                                         {2, false}};
    cli_input_print_heading(&bake->input, out);
    if (has_meshes(bake)) {
        swvi_sink_text(out, "World space, after blend shapes and skin.\n\n");
        cli_table_print(out, columns, table_rows, bake);
    } else {
        swvi_sink_text(out, "No meshes.\n");
    }
}

static bool afford_paths(const baking *bake)
{
    const cli_input *input = &bake->input;
    uint64_t spent = 0;
    for (size_t node = 0; node < input->node_count; node++)
        if (mesh_of(bake, node) && !cli_input_afford_text(input, &spent, input->path_sizes[node]))
            return false;
    return true;
}

static bool measure(baking *bake)
{
    const cli_input *input = &bake->input;
    bake->extents = cli_input_per_node(input, sizeof *bake->extents);
    if (!bake->extents)
        return false;
    cli_progress progress;
    const swv_scene_bake_options options = {.progress = cli_progress_begin(&progress, "posing")};
    swv_error error = {0};
    const swv_status status =
        swv_scene_mesh_extents(bake->extents, input->scene, input->pose, &options, &error);
    cli_progress_end(&progress);
    return cli_input_succeeded(input, status, &error);
}

static swv_status write_meshes(const swv_output *output, swv_progress progress, const void *user,
                               swv_error *error)
{
    const baking *bake = user;
    const swv_scene_bake_options options = {sizeof options, .progress = progress,
                                            .report = {cli_notes_take, (void *)&bake->notes}};
    if (bake->gltf_format != 0)
        return swv_scene_write_posed_gltf(output, bake->gltf_format, bake->input.scene,
                                          bake->input.pose, &options, error);
    return swv_scene_write_obj(output, bake->input.scene, bake->input.pose, &options, error);
}

/* Measuring comes first, so that a mesh that cannot be posed fails before any output. */
static cli_exit bake_scene(baking *bake, swvi_sink *out)
{
    const bool lists_meshes = !bake->output || !cli_is_standard_output(bake->output);
    if ((lists_meshes && !afford_paths(bake)) || !measure(bake) ||
        (bake->output && !cli_write_output(bake->output, out, &bake->input, write_meshes, bake)))
        return CLI_ERROR;
    if (!lists_meshes)
        cli_input_print_warnings(&bake->input);
    else if (bake->as_json)
        print_json(bake, out);
    else
        print_table(bake, out);
    cli_notes_tell(&bake->notes);
    return CLI_DONE;
}

static bool check_output(const char *path, const char *file, bool as_json)
{
    if (*path == '\0')
        cli_fail("-o: the file name is empty; give a path, or - for standard output");
    else if (!cli_has_extension(path, ".obj") && !cli_lacks_extension(path) &&
             cli_gltf_format(path) == 0)
        cli_fail("%s: bake writes OBJ or glTF; give a name that ends in .obj, .glb or .gltf", path);
    else if (cli_is_input(path, file))
        cli_refuse_input(path, "bake keeps only the posed meshes");
    else
        return cli_check_json_has_room(as_json, path);
    return false;
}

static cli_exit run(const cli_arguments *arguments, swvi_sink *out)
{
    baking bake = {.output = cli_value(arguments, &option_output),
                   .as_json = cli_given(arguments, &cli_option_json)};
    if (bake.output)
        bake.gltf_format = cli_gltf_format(bake.output);
    if ((bake.output && !check_output(bake.output, arguments->operands[0], bake.as_json)) ||
        !cli_input_open(&bake.input, arguments->operands[0], arguments,
                        bake.gltf_format != 0 ? CLI_NEEDS_ALL | CLI_IN_GLTF_FRAME
                                              : CLI_NEEDS_MESHES))
        return CLI_ERROR;
    bake.notes.input = &bake.input;
    const cli_exit status = bake_scene(&bake, out);
    cli_notes_free(&bake.notes);
    free(bake.extents);
    cli_input_close(&bake.input);
    return status;
}

const cli_command cli_command_bake = {
    .name = "bake",
    .operands = "FILE",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "posed meshes in world space",
    .description =
        "Poses every mesh in world space, with its blend shapes and skin, and prints its size\n"
        "and place. With -o it also writes the meshes, one object per node: as OBJ in the file's\n"
        "frame, or as glTF with their materials in glTF's frame. FILE is FBX or glTF; - is\n"
        "standard input.\n",
    .options = {&option_output, CLI_TIME_OPTIONS, CLI_FRAME_OPTIONS, &cli_option_json,
                CLI_INPUT_OPTIONS, &cli_option_max_items},
    .examples = {{"swivel bake arm.fbx", "counts and bounds of every mesh"},
                 {"swivel bake arm.fbx --time 0.5 -o arm.obj", "half a second into the animation"},
                 {"swivel bake arm.fbx --to gltf -o arm.obj", "with y up, and in metres"}},
    .run = run,
};
