#include "cli/output/table.h"

#include <assert.h>

#include "cli/output/number.h"
#include "support/text/escape.h"

/* A wider cell pushes the rest of its own row along, instead of widening every row. */
enum { MAX_ALIGNED_WIDTH = 72 };

struct cli_table {
    swvi_sink *out; /* NULL while measuring */
    const cli_column *columns;
    size_t widths[CLI_MAX_COLUMNS];
    size_t column;
    size_t owed_spaces; /* written only if text follows, so that no line ends in spaces */
};

void cli_table_print(swvi_sink *out, const cli_column *columns, cli_rows_fn *rows, const void *user)
{
    cli_table table = {.columns = columns};
    rows(&table, user);
    table.out = out;
    rows(&table, user);
}

void cli_table_prefixed_cell(cli_table *table, const char *prefix, const char *text)
{
    assert(table->column < CLI_MAX_COLUMNS);
    const cli_column column = table->columns[table->column];
    size_t *column_width = &table->widths[table->column++];
    const size_t width = swvi_terminal_width(prefix) + swvi_terminal_width(text);
    if (!table->out) {
        if (width > *column_width && width <= MAX_ALIGNED_WIDTH)
            *column_width = width;
        return;
    }

    const size_t padding = width < *column_width ? *column_width - width : 0;
    table->owed_spaces += column.gap + (column.right_aligned ? padding : 0);
    if (*prefix || *text) {
        swvi_sink_repeat(table->out, ' ', table->owed_spaces);
        swvi_sink_escaped(table->out, prefix, swvi_escape_terminal);
        swvi_sink_escaped(table->out, text, swvi_escape_terminal);
        table->owed_spaces = 0;
    }
    table->owed_spaces += column.right_aligned ? 0 : padding;
}

void cli_table_cell(cli_table *table, const char *text)
{
    cli_table_prefixed_cell(table, "", text);
}

void cli_table_number(cli_table *table, double value)
{
    cli_table_cell(table, cli_rounded(value).text);
}

void cli_table_end_row(cli_table *table)
{
    if (table->out)
        swvi_sink_char(table->out, '\n');
    table->column = 0;
    table->owed_spaces = 0;
}
