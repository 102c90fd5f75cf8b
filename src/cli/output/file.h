/* -o OUT: running one of the library's writers. */
#ifndef SWIVEL_CLI_OUTPUT_FILE_H
#define SWIVEL_CLI_OUTPUT_FILE_H

#include <swivel/error.h>
#include <swivel/output.h>

#include "cli/input.h"

typedef swv_status cli_writer_fn(const swv_output *output, swv_progress progress, const void *user,
                                 swv_error *error);

/* Whether OUT means standard output, which then has room for nothing else. */
bool cli_is_standard_output(const char *path);

/* Reports an error if --json and the file at `path` would share standard output. */
bool cli_check_json_has_room(bool as_json, const char *path);

/* Whether OUT ends in `extension` (".obj"), in any case. */
bool cli_has_extension(const char *path, const char *extension);

/* Whether OUT says nothing of its format, as "-" and /dev/null do. */
bool cli_lacks_extension(const char *path);

/* The form of glTF that OUT's extension asks for, or 0 if it is neither .glb nor .gltf. */
swv_format cli_gltf_format(const char *path);

/* Whether OUT is the file that was read, under any name. */
bool cli_is_input(const char *path, const char *file);

/* Says that OUT would replace its input with less. Returns false. */
bool cli_refuse_input(const char *path, const char *why);

/* Writes OUT whole or not at all, showing progress. `out` is standard output. A failure is reported
 * under the name of the file at fault: OUT, or the input. */
bool cli_write_output(const char *path, swvi_sink *out, const cli_input *input,
                      cli_writer_fn *writer, const void *user);

#endif
