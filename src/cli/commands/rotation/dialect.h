/* What the form of a pasted text says of its numbers. */
#ifndef SWIVEL_CLI_COMMANDS_ROTATION_DIALECT_H
#define SWIVEL_CLI_COMMANDS_ROTATION_DIALECT_H
#include <stdbool.h>
#include <stddef.h>

typedef enum cli_angle_unit { CLI_NO_UNIT, CLI_DEGREES, CLI_RADIANS } cli_angle_unit;

/* Any but the mark may be unknown. */
typedef struct cli_dialect {
    const char *mark, *notation;
    cli_angle_unit unit;
    const char *order;        /* unless the text or an option names one */
    const char *order_prefix; /* for a text that names its order, as 'XYZ' */
    bool has_w_first, is_column_major;
    bool is_rotator; /* Unreal's pitch, yaw and roll */
} cli_dialect;

/* Never NULL. */
const cli_dialect *cli_find_dialect(char *const *words, size_t count);

#endif
