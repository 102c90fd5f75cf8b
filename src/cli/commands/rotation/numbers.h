/* Numbers as people paste them: "(0, .5, -1e-3)", "[[1 0 0]; ...", "Vector3(1f, 2f, 3f)" or
 * "{w: 1, x: 0, y: 0, z: 0}". */
#ifndef SWIVEL_CLI_COMMANDS_ROTATION_NUMBERS_H
#define SWIVEL_CLI_COMMANDS_ROTATION_NUMBERS_H

#include "cli/commands/rotation/dialect.h"

enum { CLI_MAX_NUMBERS = 16 };

typedef struct cli_numbers {
    size_t count; /* of all that were given; only the first CLI_MAX_NUMBERS are kept */
    double values[CLI_MAX_NUMBERS];
    char labels[CLI_MAX_NUMBERS +
                1];   /* a letter of "xyzw" for each value that has one; a rotator has roll in x */
    bool has_unit[3]; /* by cli_angle_unit */
    bool has_comma_between_digits; /* read as a separator, but perhaps meant as a decimal mark */
    char order[4];                 /* as in order='XYZ', or empty */
    const cli_dialect *dialect;
} cli_numbers;

/* Each of these reports a failure and returns false. */

bool cli_read_numbers(cli_numbers *out, char *const *words, size_t word_count);

/* Puts labelled values in the order of `letters`, which is "" where labels have no meaning. */
bool cli_order_numbers(cli_numbers *numbers, const char *letters);

#endif
