#include "cli/commands/rotation/dialect.h"

#include <string.h>

/* The first whose mark is in the text counts. In a mark, * is all up to the next ). */
static const cli_dialect DIALECTS[] = {
    {"Quaternion.Euler(", "euler", .unit = CLI_DEGREES, .order = "unity"},
    {"EulerAnglesHint", "euler", .unit = CLI_DEGREES, .order = "unity"},
    {"Euler((", "euler", CLI_RADIANS, "extrinsic-xyz", .order_prefix = "extrinsic-"},
    {"<Euler", "euler", CLI_RADIANS, "extrinsic-xyz", .order_prefix = "extrinsic-"},
    {"THREE.Euler(", "euler", CLI_RADIANS, "intrinsic-xyz", .order_prefix = "intrinsic-"},
    {"Quaternion((*),", "axis-angle", .unit = CLI_RADIANS},
    {"Quaternion((", "quat", .has_w_first = true},
    {"Quaternion", .notation = "quat"},
    {"m_LocalRotation", .notation = "quat"},
    {"\"rotation\"", .notation = "quat"},
    {"\"matrix\"", "matrix", .is_column_major = true},
    {"Matrix", .notation = "matrix"},
    {"Pitch=", "euler", CLI_DEGREES, "extrinsic-xyz", .is_rotator = true},
    {"P=", "euler", CLI_DEGREES, "extrinsic-xyz", .is_rotator = true},
    {.mark = ""}};

static bool has_mark(const char *text, const char *mark)
{
    for (; *text != '\0'; text++) {
        const char *at = text, *wanted = mark;
        for (; *wanted == '*' || (*wanted != '\0' && *at == *wanted); wanted++)
            at += *wanted == '*' ? strcspn(at, ")") : 1 + strspn(at + 1, " \t\r\n");
        if (*wanted == '\0')
            return true;
    }
    return false;
}

const cli_dialect *cli_find_dialect(char *const *words, size_t count)
{
    for (const cli_dialect *dialect = DIALECTS;; dialect++) {
        bool is_found = *dialect->mark == '\0';
        for (size_t i = 0; i < count; i++)
            is_found = is_found || has_mark(words[i], dialect->mark);
        if (is_found)
            return dialect;
    }
}
