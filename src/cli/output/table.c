#include "cli/output/table.h"

#include <assert.h>
#include <string.h>

#include "cli/output/number.h"
#include "support/text/escape.h"

/* A wider cell pushes the rest of its own row along, instead of widening every row. */
enum { MAX_ALIGNED_WIDTH = 72 };
/* Cells wait here to be aligned. Past so many, the columns may widen further down the table. */
enum { HELD_BYTES = 16 << 20 };

/* Its text follows, with a terminator. */
typedef struct held_cell {
    uint8_t column, width;
    bool is_plain; /* it needs no escapes, so its width is its length */
} held_cell;

enum { END_OF_ROW = CLI_MAX_COLUMNS };

struct cli_table {
    swvi_sink *out;
    const cli_column *columns;
    size_t widths[CLI_MAX_COLUMNS + 1];
    uint8_t column;
    size_t owed_spaces; /* written only if text follows, so that no line ends in spaces */
    char *held;
    size_t held_size;
};

/* Returns the text's length. */
static size_t print_cell(cli_table *table, held_cell cell, const char *prefix, const char *text)
{
    if (cell.column == END_OF_ROW) {
        swvi_sink_char(table->out, '\n');
        table->owed_spaces = 0;
        return 0;
    }
    const cli_column column = table->columns[cell.column];
    const size_t full = table->widths[cell.column],
                 padding = cell.width < full ? full - cell.width : 0;
    table->owed_spaces += column.gap + (column.right_aligned ? padding : 0);
    for (; cell.width > 0 && table->owed_spaces > 0; table->owed_spaces--)
        swvi_sink_char(table->out, ' ');
    table->owed_spaces += column.right_aligned ? 0 : padding;
    if (cell.is_plain) {
        swvi_sink_bytes(table->out, text, cell.width);
        return cell.width;
    }
    swvi_sink_escaped(table->out, prefix, swvi_escape_terminal);
    swvi_sink_escaped(table->out, text, swvi_escape_terminal);
    return strlen(text);
}

static void print_held(cli_table *table)
{
    for (const char *at = table->held; at < table->held + table->held_size; at++) {
        held_cell cell;
        memcpy(&cell, at, sizeof cell);
        at += sizeof cell;
        at += print_cell(table, cell, "", at);
    }
    table->held_size = 0;
}

static void add_cell(cli_table *table, held_cell cell, const char *prefix, const char *text)
{
    const size_t start = cell.is_plain ? 0 : strlen(prefix),
                 length = cell.is_plain ? cell.width : strlen(text);
    const size_t size = sizeof cell + start + length + 1;
    if (cell.width > table->widths[cell.column] && cell.width <= MAX_ALIGNED_WIDTH)
        table->widths[cell.column] = cell.width;
    if (size > HELD_BYTES - table->held_size)
        print_held(table);
    if (size > HELD_BYTES) {
        print_cell(table, cell, prefix, text);
        return;
    }
    char *at = table->held + table->held_size;
    memcpy(at, &cell, sizeof cell);
    memcpy(at + sizeof cell, prefix, start + 1);
    memcpy(at + sizeof cell + start, text, length + 1);
    table->held_size += size;
}

void cli_table_print(swvi_sink *out, const cli_column *columns, cli_rows_fn *rows, const void *user)
{
    static char held[HELD_BYTES];
    cli_table table = {out, columns, .held = held};
    rows(&table, user);
    print_held(&table);
}

void cli_table_prefixed_cell(cli_table *table, const char *prefix, const char *text)
{
    assert(table->column < CLI_MAX_COLUMNS);
    const size_t width = swvi_terminal_width(prefix) + swvi_terminal_width(text);
    add_cell(table,
             (held_cell){table->column++, (uint8_t)(width < UINT8_MAX ? width : UINT8_MAX), false},
             prefix, text);
}

void cli_table_cell(cli_table *table, const char *text)
{
    cli_table_prefixed_cell(table, "", text);
}

void cli_table_number(cli_table *table, double value)
{
    assert(table->column < CLI_MAX_COLUMNS);
    const cli_number_text number = cli_rounded(value);
    add_cell(table, (held_cell){table->column++, (uint8_t)strlen(number.text), true}, "",
             number.text);
}

void cli_table_end_row(cli_table *table)
{
    add_cell(table, (held_cell){END_OF_ROW, 0, true}, "", "");
    table->column = 0;
}
