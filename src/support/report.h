/* Errors and warnings, each one printable line that starts with its place in the file. */
#ifndef SWIVEL_SUPPORT_REPORT_H
#define SWIVEL_SUPPORT_REPORT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <swivel/error.h>

#include "support/text/span.h"

#if defined(__clang__)
#define SWVI_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#else /* To MinGW, printf is the one of 1995. */
#define SWVI_PRINTF(format_index)                                                                  \
    __attribute__((format(gnu_printf, format_index, (format_index) + 1)))
#endif

/* Returns from the calling function if a step fails. */
#define SWVI_TRY(step)                                                                             \
    do {                                                                                           \
        const swv_status step_status = (step);                                                     \
        if (step_status != SWV_OK)                                                                 \
            return step_status;                                                                    \
    } while (0)

enum { SWVI_MAX_WARNINGS = 64 };

typedef struct swvi_warnings {
    struct swvi_arena *arena; /* owns the lines */
    const char *lines[SWVI_MAX_WARNINGS];
    struct swvi_warning_kind {
        const void *key;
        char *end; /* of its line, with room for the count */
        size_t repeats;
    } kinds[SWVI_MAX_WARNINGS];
    size_t count;
} swvi_warnings;

/* A fault in the content that costs one part of a file, and that its reader turns into a warning.
 */
typedef struct swvi_flaw {
    bool is_found;
    bool is_lenient; /* it takes SWV_ERR_UNSUPPORTED too; set this after swvi_catch_flaw */
    const char *place;
    char cause[SWV_ERROR_MESSAGE_SIZE];
} swvi_flaw;

typedef struct swvi_report {
    swv_error *error;         /* may be NULL */
    swvi_flaw *flaw;          /* while set, it takes such faults in place of the error */
    swvi_warnings *warnings;  /* NULL to drop them */
    const void *warning_kind; /* of the next warning, if its format does not tell */
    swvi_text source;         /* the bytes that places point into */
    bool source_is_text;      /* places are lines rather than byte offsets */
    /* The last place asked for, so that a run of warnings counts the lines once. */
    size_t counted_bytes;
    uint64_t counted_lines;
} swvi_report;

/* Fills the error and returns status. place points into the source, or is NULL. Arguments may hold
 * any bytes: what is not printable UTF-8 is escaped. Pass no floating-point number, as its form
 * would depend on the locale. */
swv_status swvi_fail(swvi_report *report, swv_status status, const char *place, const char *format,
                     ...) SWVI_PRINTF(4);

/* Around the reading of a part that may be left out. The second returns SWV_OK if the part failed
 * by a flaw: a bad format, index or number. Limits and all other failures pass through. */
void swvi_catch_flaw(swvi_report *report, swvi_flaw *flaw);
swv_status swvi_end_catch(swvi_report *report, swv_status status);

/* Adds a warning, as swvi_fail fills the error. Later ones of its kind are only counted. Fails only
 * with SWV_ERR_MEMORY. */
swv_status swvi_warn(swvi_report *report, const char *place, const char *format, ...)
    SWVI_PRINTF(3);

#endif
