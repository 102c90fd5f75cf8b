#include <stdlib.h>
#include <string.h>

#include <swivel/swivel.h>

#include "cli/options/arguments.h"
#include "cli/options/suggest.h"
#include "cli/output/help.h"
#include "cli/output/report.h"
#include "support/system/process.h"

#define COMMAND_ADDRESS(name) &cli_command_##name,
static const cli_command *const commands[] = {CLI_COMMANDS(COMMAND_ADDRESS) NULL};

/* Reports an unknown name and returns NULL. */
static const cli_command *find_command(const char *name)
{
    cli_suggestion suggestion = {.typed = name};
    for (size_t i = 0; commands[i]; i++) {
        if (strcmp(commands[i]->name, name) == 0)
            return commands[i];
        cli_suggest(&suggestion, commands[i]->name);
    }
    cli_suggest(&suggestion, "--help");
    cli_suggest(&suggestion, "--version");

    const char *kind = name[0] == '-' ? "option" : "command";
    if (suggestion.best)
        cli_fail("unknown %s \"%s\"; did you mean %s?", kind, name, suggestion.best);
    else
        cli_fail("unknown %s \"%s\"; start with a command, as in: %s", kind, name,
                 commands[0]->examples[0].line);
    return NULL;
}

static cli_exit print_version(swvi_sink *out)
{
    swvi_sink_text(out, "swivel ");
    swvi_sink_text(out, swv_version());
    swvi_sink_text(out, " (SIMD target: ");
    swvi_sink_text(out, swv_simd_target());
    swvi_sink_text(out, ")\n");
    return CLI_DONE;
}

static cli_exit print_help(swvi_sink *out, const char *topic)
{
    if (!topic || topic[0] == '-') {
        cli_print_overview(out, commands);
        return CLI_DONE;
    }
    const cli_command *command = find_command(topic);
    if (!command)
        return CLI_ERROR;
    cli_print_help(out, command);
    return CLI_DONE;
}

static cli_exit dispatch(char **words, swvi_sink *out)
{
    const char *first = words[0];
    if (!first)
        return cli_fail("no command given; see swivel --help");
    if (strcmp(first, "--version") == 0)
        return print_version(out);
    if (strcmp(first, "help") == 0)
        return print_help(out, words[1]);
    if (cli_wants_help(words))
        return print_help(out, first);

    const cli_command *command = find_command(first);
    cli_arguments arguments = {0};
    const cli_exit status = command && cli_parse(&arguments, command, words + 1)
                                ? command->run(&arguments, out)
                                : CLI_ERROR;
    free(arguments.steps);
    return status;
}

int main(int argc, char **argv)
{
    char **words = swvi_process_begin(argc, argv);
    return (int)(words ? cli_with_output(dispatch, words)
                       : cli_fail("%s", swv_status_text(SWV_ERR_MEMORY)));
}
