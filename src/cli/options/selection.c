#include "cli/options/selection.h"

#include <stdlib.h>
#include <string.h>

#include "cli/options/glob.h"
#include "cli/options/suggest.h"
#include "cli/output/report.h"

const cli_option cli_option_node = {
    .name = "--node",
    .value_name = "GLOB",
    .help = "only nodes whose name matches, or whose path does if GLOB has a /"};

static bool node_matches(const cli_input *input, size_t node, const char *glob)
{
    return cli_glob_matches(glob, swv_scene_node_name(input->scene, node)) ||
           (strchr(glob, '/') && cli_glob_matches(glob, cli_input_node_path(input, node)));
}

static void report_no_match(const cli_input *input, const char *glob)
{
    cli_suggestion suggestion = {.typed = glob};
    for (size_t node = 0; node < input->node_count; node++)
        cli_suggest(&suggestion, swv_scene_node_name(input->scene, node));
    if (suggestion.best)
        cli_fail("%s: no node matches \"%s\"; did you mean \"%s\"?", input->label, glob,
                 suggestion.best);
    else
        cli_fail("%s: no node matches \"%s\"; give a whole name, or a path from the top, with * "
                 "for any part",
                 input->label, glob);
}

bool cli_afford_paths(const cli_input *input, const int32_t *index)
{
    uint64_t spent = 0;
    for (size_t node = 0; node < input->node_count; node++)
        if ((!index || index[node] >= 0) &&
            !cli_input_afford_text(input, &spent, input->path_sizes[node]))
            return false;
    return true;
}

int32_t *cli_select_nodes(const cli_input *input, const char *glob)
{
    if (glob && strchr(glob, '/') && !cli_afford_paths(input, NULL))
        return NULL;
    int32_t *index = cli_input_per_node(input, sizeof *index), count = 0;
    if (!index)
        return NULL;
    for (size_t node = 0; node < input->node_count; node++)
        index[node] = !glob || node_matches(input, node, glob) ? count++ : -1;
    if (!glob || count > 0)
        return index;
    report_no_match(input, glob);
    free(index);
    return NULL;
}
