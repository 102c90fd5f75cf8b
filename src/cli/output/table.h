/* Aligned columns for the terminal. A table of any length needs a fixed amount of memory. */
#ifndef SWIVEL_CLI_OUTPUT_TABLE_H
#define SWIVEL_CLI_OUTPUT_TABLE_H

#include "support/text/sink.h"

enum { CLI_MAX_COLUMNS = 24 };

typedef struct cli_column {
    size_t gap; /* spaces before the column */
    bool right_aligned;
} cli_column;

typedef struct cli_table cli_table;
typedef void cli_rows_fn(cli_table *table, const void *user);

void cli_table_print(swvi_sink *out, const cli_column *columns, cli_rows_fn *rows,
                     const void *user);

/* The row's next cell. The text may come from a file. */
void cli_table_cell(cli_table *table, const char *text);

/* The same, after a prefix that counts as part of the cell. */
void cli_table_prefixed_cell(cli_table *table, const char *prefix, const char *text);

/* A cell with a number, to six significant digits. */
void cli_table_number(cli_table *table, double value);

void cli_table_end_row(cli_table *table);

#endif
