/* One rotation, read from any of its notations. */
#ifndef SWIVEL_CLI_COMMANDS_ROTATION_INPUT_H
#define SWIVEL_CLI_COMMANDS_ROTATION_INPUT_H

#include <swivel/euler.h>

#include "cli/command.h"

enum { CLI_NO_ORDER = -1, CLI_MAX_ROTATION_WARNINGS = 3, CLI_ROTATION_WARNING_SIZE = 160 };

/* What the options say about the numbers. */
typedef struct cli_rotation_reading {
    swv_euler_order order; /* or CLI_NO_ORDER */
    bool degrees, radians, column_major;
} cli_rotation_reading;

typedef struct cli_rotation {
    swv_quat_d quat;       /* of unit length */
    swv_euler_order order; /* of the angles given, or CLI_NO_ORDER */
    const char *read_as;   /* how the numbers were understood, for people */
    /* What had to be changed to make a rotation of them. */
    char warnings[CLI_MAX_ROTATION_WARNINGS][CLI_ROTATION_WARNING_SIZE];
    size_t warning_count;
} cli_rotation;

/* Reads a notation's name and then its numbers. Reports a failure and returns false. */
bool cli_read_rotation(cli_rotation *out, char *const *words, size_t word_count,
                       cli_rotation_reading reading);

#endif
