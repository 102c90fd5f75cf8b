#include "cli/options/node_operand.h"

#include <stdio.h>
#include <string.h>

#include "cli/options/suggest.h"
#include "cli/output/report.h"

enum {
    LISTED_NODES = 10,
    LISTED_PATH_SIZE = 300,
    LIST_SIZE = LISTED_NODES * (LISTED_PATH_SIZE + 40)
};

typedef bool node_test(const cli_input *input, size_t node, const char *text);

typedef struct matches {
    size_t count;
    size_t first[LISTED_NODES];
} matches;

static bool has_name(const cli_input *input, size_t node, const char *text)
{
    return strcmp(swv_scene_node_name(input->scene, node), text) == 0;
}

static bool has_path(const cli_input *input, size_t node, const char *text)
{
    return *text == '/' && strstr(text, swv_scene_node_name(input->scene, node)) &&
           strcmp(cli_input_node_path(input, node), text) == 0;
}

static bool has_index(const cli_input *input, size_t node, const char *text)
{
    (void)input;
    char index[32];
    snprintf(index, sizeof index, "@%zu", node);
    return strcmp(index, text) == 0;
}

static bool name_contains(const cli_input *input, size_t node, const char *text)
{
    return strstr(swv_scene_node_name(input->scene, node), text) != NULL;
}

static matches find(const cli_input *input, node_test *test, const char *text)
{
    matches found = {0};
    for (size_t node = 0; node < input->node_count; node++) {
        if (!test(input, node, text))
            continue;
        if (found.count < LISTED_NODES)
            found.first[found.count] = node;
        found.count++;
    }
    return found;
}

/* A long path keeps its end, which tells more. */
static void list_nodes(char *list, const cli_input *input, const matches *found)
{
    size_t length = 0;
    for (size_t i = 0; i < found->count && i < LISTED_NODES; i++) {
        const char *path = cli_input_node_path(input, found->first[i]);
        const size_t cut = strlen(path) > LISTED_PATH_SIZE ? strlen(path) - LISTED_PATH_SIZE : 0;
        snprintf(list + length, LIST_SIZE - length, "%s%s%s (@%zu)", i > 0 ? ", " : "",
                 cut > 0 ? "..." : "", path + cut, found->first[i]);
        length += strlen(list + length);
    }
    if (found->count > LISTED_NODES)
        snprintf(list + length, LIST_SIZE - length, " and %zu more", found->count - LISTED_NODES);
}

/* Nodes whose name holds the text's last part, or is close to it, or else all of them. */
static matches candidates(const cli_input *input, const char *text)
{
    const char *slash = strrchr(text, '/');
    cli_suggestion suggestion = {.typed = slash ? slash + 1 : text};
    const matches containing = find(input, name_contains, suggestion.typed);
    if (containing.count > 0)
        return containing;
    for (size_t node = 0; node < input->node_count; node++)
        cli_suggest(&suggestion, swv_scene_node_name(input->scene, node));
    return suggestion.best ? find(input, has_name, suggestion.best)
                           : find(input, name_contains, "");
}

bool cli_find_one_node(size_t *node, const cli_input *input, const char *text)
{
    static node_test *const tests[] = {has_name, has_path, has_index};
    matches found = {0};
    for (size_t i = 0; i < sizeof tests / sizeof *tests && found.count == 0; i++)
        found = find(input, tests[i], text);
    if (found.count == 1) {
        *node = found.first[0];
        return true;
    }
    char list[LIST_SIZE] = "none";
    if (found.count > 1) {
        list_nodes(list, input, &found);
        cli_fail("%s: \"%s\" means %zu nodes; give a path or @index: %s", input->label, text,
                 found.count, list);
    } else {
        found = candidates(input, text);
        list_nodes(list, input, &found);
        cli_fail("%s: there is no node \"%s\"; candidates: %s", input->label, text, list);
    }
    return false;
}
