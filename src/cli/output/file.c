#include "cli/output/file.h"

#include <string.h>

#include "cli/output/interrupt.h"
#include "cli/output/progress.h"
#include "cli/output/report.h"
#include "support/system/files.h"
#include "support/text/span.h"

bool cli_is_standard_output(const char *path)
{
    return strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0 ||
           strcmp(path, "/dev/fd/1") == 0;
}

bool cli_check_json_has_room(bool as_json, const char *path)
{
    if (!as_json || !cli_is_standard_output(path))
        return true;
    cli_fail("--json and -o %s both use standard output; give one of them", path);
    return false;
}

static const char *extension_of(const char *path)
{
    const char *dot = strrchr(swvi_file_name(path), '.');
    return dot ? dot : "";
}

bool cli_has_extension(const char *path, const char *extension)
{
    return swvi_text_is_in_any_case(swvi_text_of(extension_of(path)), extension);
}

bool cli_lacks_extension(const char *path)
{
    return *extension_of(path) == '\0';
}

swv_format cli_gltf_format(const char *path)
{
    if (cli_has_extension(path, ".glb"))
        return SWV_FORMAT_GLTF_BINARY;
    return cli_has_extension(path, ".gltf") ? SWV_FORMAT_GLTF_TEXT : 0;
}

bool cli_is_input(const char *path, const char *file)
{
    return !cli_is_standard_output(path) &&
           swvi_is_same_file(path, strcmp(file, "-") == 0 ? NULL : file);
}

bool cli_refuse_input(const char *path, const char *why)
{
    cli_fail("%s: it is the input, and would be replaced with less: %s; write to another file",
             path, why);
    return false;
}

static bool write_sink(void *user, const void *bytes, size_t size)
{
    swvi_sink *sink = user;
    swvi_sink_bytes(sink, bytes, size);
    return !sink->failed;
}

/* A pipe or a device has no temporary file to remove, and may block for ever. */
static bool gets_temporary_file(const char *path)
{
    return !cli_is_standard_output(path) && swvi_kind_of(path) != SWVI_PIPE_OR_DEVICE;
}

bool cli_write_output(const char *path, swvi_sink *out, const cli_input *input,
                      cli_writer_fn *writer, const void *user)
{
    const bool is_stdout = cli_is_standard_output(path), defers = gets_temporary_file(path);
    const swv_output output =
        is_stdout ? (swv_output){.write = write_sink, .user = out} : (swv_output){.path = path};
    swv_error error = {0};
    cli_progress progress;

    if (defers)
        cli_defer_interrupts();
    const swv_status status =
        writer(&output, cli_progress_begin(&progress, "writing"), user, &error);
    cli_progress_end(&progress);
    if (defers)
        cli_resume_interrupts();

    if (status != SWV_ERR_IO)
        return cli_input_succeeded(input, status, &error);
    if (!is_stdout) /* cli_with_output reports that one */
        cli_fail("%s: %s", path, error.message);
    return false;
}
