#include "support/report.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "support/memory.h"
#include "support/text/escape.h"
#include "support/text/utf8.h"

enum { COUNT_SIZE = 48 };

/* LF, CRLF and a lone CR each end one line. */
static bool ends_line(swvi_text source, size_t at)
{
    const char c = source.data[at];
    return c == '\n' || (c == '\r' && (at + 1 == source.size || source.data[at + 1] != '\n'));
}

static uint64_t line_of(swvi_report *report, size_t offset)
{
    while (report->counted_bytes < offset)
        report->counted_lines += ends_line(report->source, report->counted_bytes++);
    while (report->counted_bytes > offset)
        report->counted_lines -= ends_line(report->source, --report->counted_bytes);
    return report->counted_lines + 1;
}

static void append_printable(char *message, const char *text)
{
    size_t length = strlen(message);
    while (*text != '\0' && length + SWVI_ESCAPE_SIZE < SWV_ERROR_MESSAGE_SIZE) {
        const char *start = text;
        size_t size = swvi_escape_terminal(message + length, swvi_utf8_next(&text));
        if (size == 0) {
            size = (size_t)(text - start);
            memcpy(message + length, start, size);
        }
        length += size;
    }
    message[length] = '\0';
}

static void describe(swv_error *out, swvi_report *report, const char *place, const char *format,
                     va_list arguments)
{
    char cause[SWV_ERROR_MESSAGE_SIZE];
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    out->line = out->offset = 0;
    out->message[0] = '\0';
    if (place && report->source_is_text) {
        out->line = line_of(report, (size_t)(place - report->source.data));
        (void)snprintf(out->message, sizeof out->message, "line %" PRIu64 ": ", out->line);
    } else if (place) {
        out->offset = (uint64_t)(place - report->source.data);
        (void)snprintf(out->message, sizeof out->message, "byte %" PRIu64 ": ", out->offset);
    }
    append_printable(out->message, cause);
}

static bool is_caught(const swvi_report *report, swv_status status)
{
    return report->flaw &&
           (status == SWV_ERR_FORMAT || status == SWV_ERR_INDEX || status == SWV_ERR_NOT_FINITE ||
            (status == SWV_ERR_UNSUPPORTED && report->flaw->is_lenient));
}

swv_status swvi_fail(swvi_report *report, swv_status status, const char *place, const char *format,
                     ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (is_caught(report, status)) {
        report->flaw->is_found = true;
        report->flaw->place = place;
        (void)vsnprintf(report->flaw->cause, sizeof report->flaw->cause, format, arguments);
    } else if (report->error) {
        describe(report->error, report, place, format, arguments);
        report->error->status = status;
    }
    va_end(arguments);
    return status;
}

void swvi_catch_flaw(swvi_report *report, swvi_flaw *flaw)
{
    flaw->is_found = flaw->is_lenient = false;
    report->flaw = flaw;
}

swv_status swvi_end_catch(swvi_report *report, swv_status status)
{
    const bool is_found = report->flaw->is_found;
    report->flaw = NULL;
    return is_found ? SWV_OK : status;
}

swv_status swvi_warn(swvi_report *report, const char *place, const char *format, ...)
{
    swvi_warnings *warnings = report->warnings;
    const void *key = report->warning_kind ? report->warning_kind : format;
    report->warning_kind = NULL;
    if (!warnings)
        return SWV_OK;
    for (struct swvi_warning_kind *kind = warnings->kinds; kind < warnings->kinds + warnings->count;
         kind++)
        if (kind->key == key) {
            (void)snprintf(kind->end, COUNT_SIZE, " (and %zu more like it)", ++kind->repeats);
            return SWV_OK;
        }
    if (warnings->count == SWVI_MAX_WARNINGS) {
        warnings->lines[SWVI_MAX_WARNINGS - 1] = "further warnings are left out";
        return SWV_OK;
    }
    swv_error warning;
    va_list arguments;
    va_start(arguments, format);
    describe(&warning, report, place, format, arguments);
    va_end(arguments);
    const size_t length = strlen(warning.message);
    char *line =
        swvi_arena_copy(warnings->arena, warning.message, length + 1, length + COUNT_SIZE, 1);
    if (!line)
        return SWV_ERR_MEMORY;
    warnings->kinds[warnings->count] = (struct swvi_warning_kind){key, line + length, 0};
    warnings->lines[warnings->count++] = line;
    return SWV_OK;
}
