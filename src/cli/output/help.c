#include "cli/output/help.h"

#include <stdio.h>
#include <string.h>

#include "cli/output/table.h"

enum { TERM_SIZE = 80, LIST_WIDTH = 80 };

static const cli_column term_and_meaning[] = {{.gap = 2}, {.gap = 3}};

static void definition_row(cli_table *table, const char *term, const char *meaning)
{
    cli_table_cell(table, term);
    cli_table_cell(table, meaning);
    cli_table_end_row(table);
}

static void section(swvi_sink *out, const char *title, cli_rows_fn *rows, const void *user)
{
    swvi_sink_char(out, '\n');
    swvi_sink_text(out, title);
    swvi_sink_text(out, ":\n");
    cli_table_print(out, term_and_meaning, rows, user);
}

static void option_rows(cli_table *table, const void *user)
{
    const cli_command *command = user;
    for (size_t i = 0; command->options[i]; i++) {
        const cli_option *option = command->options[i];
        char term[TERM_SIZE];
        snprintf(term, sizeof term, "%s%s%s%s%s", option->alias ? option->alias : "",
                 option->alias ? ", " : "", option->name, option->value_name ? " " : "",
                 option->value_name ? option->value_name : "");
        definition_row(table, term, option->help);
    }
    definition_row(table, "-h, --help", "show this page");
}

static void print_values(swvi_sink *out, const cli_option *option)
{
    swvi_sink_text(out, "\nValues of ");
    swvi_sink_text(out, option->name);
    swvi_sink_char(out, ':');
    size_t column = LIST_WIDTH;
    for (size_t i = 0; option->value_at(i); i++) {
        const size_t width = 2 + strlen(option->value_at(i));
        if (column + width > LIST_WIDTH) {
            swvi_sink_char(out, '\n');
            column = 0;
        }
        swvi_sink_text(out, "  ");
        swvi_sink_text(out, option->value_at(i));
        column += width;
    }
    swvi_sink_char(out, '\n');
}

static void example_rows(cli_table *table, const void *user)
{
    const cli_command *command = user;
    for (const cli_example *example = command->examples; example->line; example++)
        definition_row(table, example->line, example->purpose);
}

static void command_rows(cli_table *table, const void *user)
{
    for (const cli_command *const *command = user; *command; command++) {
        char term[TERM_SIZE];
        snprintf(term, sizeof term, "%s %s", (*command)->name, (*command)->operands);
        definition_row(table, term, (*command)->summary);
    }
}

static void first_example_rows(cli_table *table, const void *user)
{
    for (const cli_command *const *command = user; *command; command++)
        definition_row(table, (*command)->examples[0].line, (*command)->examples[0].purpose);
    definition_row(table, "swivel COMMAND --help", "a command's options, and more examples");
    definition_row(table, "swivel --version", "the version and the SIMD target in use");
}

void cli_print_overview(swvi_sink *out, const cli_command *const *commands)
{
    swvi_sink_text(out, "Usage: swivel COMMAND [ARGUMENT...]\n\n"
                        "Works out the transforms in 3D scenes.\n");
    section(out, "Commands", command_rows, commands);
    section(out, "Examples", first_example_rows, commands);
    swvi_sink_text(out, "\nA FILE of - is standard input. Bad usage or input gives status 2.\n"
                        "SWIVEL_SIMD=baseline in the environment turns off the wider kernels.\n");
}

void cli_print_help(swvi_sink *out, const cli_command *command)
{
    swvi_sink_text(out, "Usage: swivel ");
    swvi_sink_text(out, command->name);
    swvi_sink_char(out, ' ');
    swvi_sink_text(out, command->operands);
    swvi_sink_text(out, " [OPTION...]\n\n");
    swvi_sink_text(out, command->description);
    section(out, "Options", option_rows, command);
    for (size_t i = 0; command->options[i]; i++)
        if (command->options[i]->value_at)
            print_values(out, command->options[i]);
    section(out, "Examples", example_rows, command);
}
