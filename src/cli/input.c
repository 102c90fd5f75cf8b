#include "cli/input.h"

#include <stdlib.h>
#include <string.h>

#include <swivel/io.h>

#include "cli/options/arguments.h"
#include "cli/output/progress.h"
#include "cli/output/report.h"
#include "support/system/files.h"

const cli_option cli_option_scene = {
    .name = "--scene",
    .value_name = "NAME|INDEX|all",
    .help = "the scene of a glTF file to use (default: the file's own)"};
const cli_option cli_option_asset_root = {
    .name = "--asset-root",
    .value_name = "DIR",
    .help = "a folder that buffers and images may also lie under"};
const cli_option cli_option_encoding = {
    .name = "--encoding",
    .value_name = "NAME",
    .help = "of names that are not UTF-8: latin1, cp1251, shift_jis, gbk, ..."};

static bool out_of_memory(const cli_input *input)
{
    cli_fail("%s: %s", input->label, swv_status_text(SWV_ERR_MEMORY));
    return false;
}

bool cli_input_succeeded(const cli_input *input, swv_status status, const swv_error *error)
{
    if (status != SWV_OK)
        cli_fail("%s: %s%s", input->label,
                 *error->message ? error->message : swv_status_text(status),
                 cli_limit_advice(error));
    return status == SWV_OK;
}

void *cli_input_per_node(const cli_input *input, size_t item_size)
{
    void *items = calloc(input->node_count > 0 ? input->node_count : 1, item_size);
    if (!items)
        out_of_memory(input);
    return items;
}

/* Done before any output, so that none is left half written for want of memory. */
static bool reserve_longest_path(cli_input *input)
{
    size_t *lengths = input->path_sizes = cli_input_per_node(input, sizeof *lengths), longest = 0;
    if (!lengths)
        return false;
    for (size_t node = 0; node < input->node_count; node++) {
        const int32_t parent = swv_scene_node_parent(input->scene, node);
        lengths[node] = (parent < 0 ? 0 : lengths[parent]) + 1 +
                        strlen(swv_scene_node_name(input->scene, node));
        if (lengths[node] > longest)
            longest = lengths[node];
    }
    input->path_capacity = longest + 1;
    input->path = malloc(input->path_capacity);
    return input->path || out_of_memory(input);
}

static bool load(cli_input *input, const char *file, const cli_arguments *arguments, unsigned needs,
                 swv_frame stated)
{
    swv_load_options options = {
        .struct_size = sizeof options,
        .frame = stated,
        .asset_root = cli_value(arguments, &cli_option_asset_root),
        .encoding = cli_value(arguments, &cli_option_encoding),
        .scene = needs & CLI_IS_ADDED ? NULL : cli_value(arguments, &cli_option_scene)};
    if (!cli_requested_limits(&options, arguments))
        return false;
    if (!(needs & CLI_NEEDS_MESHES))
        options.flags |= SWV_LOAD_SKIP_MESHES;
    if (!(needs & CLI_NEEDS_ANIMATION) && !input->moment.animated)
        options.flags |= SWV_LOAD_SKIP_ANIMATION;
    if (!(needs & CLI_NEEDS_PHYSICS))
        options.flags |= SWV_LOAD_SKIP_PHYSICS;
    if (needs & CLI_SKIPS_BROKEN_MESHES)
        options.flags |= SWV_LOAD_SKIP_BROKEN_MESHES;

    if (options.asset_root && swvi_kind_of(options.asset_root) != SWVI_FOLDER) {
        cli_fail("--asset-root: \"%s\" is not a folder", options.asset_root);
        return false;
    }
    if (*file == '\0') {
        cli_fail("the file name is empty; give a path, or - for standard input");
        return false;
    }
    const bool is_stdin = strcmp(file, "-") == 0;
    input->file = file;
    input->label = is_stdin ? "standard input" : file;
    cli_progress progress;
    options.progress = cli_progress_begin(&progress, "reading");
    swv_error error = {0};
    const swv_status status = is_stdin
                                  ? swv_scene_load_stream(&input->scene, stdin, &options, &error)
                                  : swv_scene_load_file(&input->scene, file, &options, &error);
    cli_progress_end(&progress);
    if (status == SWV_OK)
        input->node_count = swv_scene_node_count(input->scene);
    return cli_input_succeeded(input, status, &error);
}

static bool evaluate(cli_input *input, swv_frame frame, unsigned needs)
{
    const swv_pose_options options = {
        .struct_size = sizeof options,
        .frame = needs & CLI_IN_GLTF_FRAME ? swv_frame_or(frame, cli_gltf_frame) : frame,
        .animation = input->moment.animation,
        .time = input->moment.time};
    swv_error error = {0};
    swv_status status = swv_pose_create(&input->pose, input->scene);
    if (status == SWV_OK)
        status = swv_pose_evaluate_with(input->pose, &options, &error);
    if (needs & CLI_KEEPS_NO_POSE) {
        swv_pose_free(input->pose);
        input->pose = NULL;
    }
    return cli_input_succeeded(input, status, &error);
}

bool cli_input_open(cli_input *input, const char *file, const cli_arguments *arguments,
                    unsigned needs)
{
    swv_frame stated;
    return cli_stated_frame(&stated, cli_option_from.name,
                            cli_value(arguments, &cli_option_from)) &&
           cli_input_open_other(input, file, arguments, needs, stated);
}

bool cli_input_open_other(cli_input *input, const char *file, const cli_arguments *arguments,
                          unsigned needs, swv_frame stated)
{
    swv_frame frame;
    *input = (cli_input){0};
    if (cli_requested_frame(&frame, arguments) && cli_requested_moment(&input->moment, arguments) &&
        load(input, file, arguments, needs, stated) &&
        cli_resolve_moment(&input->moment, input->scene, input->label) &&
        evaluate(input, frame, needs) && reserve_longest_path(input))
        return true;
    cli_input_close(input);
    return false;
}

void cli_input_close(cli_input *input)
{
    free(input->path);
    free(input->path_sizes);
    swv_pose_free(input->pose);
    swv_scene_free(input->scene);
}

bool cli_input_replace(cli_input *input, swv_scene *scene)
{
    cli_input_close(input);
    *input =
        (cli_input){input->file, input->label, scene, .node_count = swv_scene_node_count(scene)};
    return reserve_longest_path(input);
}

const char *cli_input_node_path(const cli_input *input, size_t node)
{
    swv_scene_node_path(input->path, input->path_capacity, input->scene, node);
    return input->path;
}

bool cli_input_afford_text(const cli_input *input, uint64_t *spent, size_t size)
{
    enum { ALWAYS_AFFORDED = 4096, MOST_MEBIBYTES = 512 };
    *spent += size > ALWAYS_AFFORDED ? size - ALWAYS_AFFORDED : 0;
    if (*spent <= (uint64_t)MOST_MEBIBYTES << 20)
        return true;
    cli_fail("%s: the paths and names to list come to over %d MiB; shorten the names or flatten "
             "the hierarchy",
             input->label, MOST_MEBIBYTES);
    return false;
}
