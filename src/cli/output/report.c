#include "cli/output/report.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "support/text/escape.h"

/* Room for the longest path that a system opens, and a cause after it. */
enum { MESSAGE_SIZE = 8192 };

typedef struct stream {
    FILE *file;
    int error;
} stream;

static bool write_stream(void *user, const void *bytes, size_t size)
{
    stream *to = user;
    if (fwrite(bytes, 1, size, to->file) == size && fflush(to->file) == 0)
        return true;
    to->error = errno;
    return false;
}

static char message[MESSAGE_SIZE];

const char *cli_last_message(void)
{
    return message;
}

static void write_message(const char *format, va_list arguments)
{
    const int length = vsnprintf(message, sizeof message, format, arguments);

    stream to = {stderr, 0};
    swvi_sink sink;
    swvi_sink_init(&sink, write_stream, &to);
    swvi_sink_text(&sink, "swivel: ");
    swvi_sink_escaped(&sink, length < 0 ? format : message, swvi_escape_terminal);
    swvi_sink_text(&sink, length >= MESSAGE_SIZE ? "...\n" : "\n");
    swvi_sink_flush(&sink);
}

void cli_note(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_message(format, arguments);
    va_end(arguments);
}

cli_exit cli_fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    write_message(format, arguments);
    va_end(arguments);
    return CLI_ERROR;
}

cli_exit cli_with_output(cli_exit (*body)(char **words, swvi_sink *out), char **words)
{
    stream to = {stdout, 0};
    swvi_sink sink;
    swvi_sink_init(&sink, write_stream, &to);
    const cli_exit status = body(words, &sink);
    if (!swvi_sink_flush(&sink))
        return cli_fail("cannot write to standard output: %s", strerror(to.error));
    return status;
}
