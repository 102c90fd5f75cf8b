/* swivel convert: the same scene as glTF 2.0, with plain TRS, in another frame. */
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "cli/conversion.h"
#include "cli/output/file.h"
#include "cli/output/report.h"
#include "support/system/files.h"
#include "support/text/span.h"

typedef struct batch {
    cli_conversion convert;
    const cli_arguments *arguments;
    const char *folder;
    size_t done, inexact;
} batch;

static swvi_text stem_of(const char *path)
{
    const char *name = swvi_file_name(path), *dot = strrchr(name, '.');
    return dot && dot > name ? swvi_text_between(name, dot) : swvi_text_of(name);
}

/* Some file systems ignore the case. */
static bool name_output(char *out, const batch *self, size_t index)
{
    char *const *files = self->arguments->operands;
    const swvi_text stem = stem_of(files[index]);
    const char *slash = *swvi_file_name(self->folder) == '\0' ? "" : "/";
    if (snprintf(out, SWVI_PATH_SIZE, "%s%s%.*s.glb", self->folder, slash, (int)stem.size,
                 stem.data) >= SWVI_PATH_SIZE)
        return cli_fail("%s: %s", files[index], strerror(ENAMETOOLONG)) == CLI_DONE;
    for (size_t i = 0; i < self->arguments->operand_count; i++) {
        const swvi_text other = stem_of(files[i]);
        if (i == index || !swvi_text_equal_in_any_case(other, stem))
            continue;
        if (i < index || cli_is_input(out, files[i]))
            return cli_fail("%s: its output, %s, would be %s %s; convert it by itself",
                            files[index], out, i < index ? "that of" : "the input",
                            files[i]) == CLI_DONE;
    }
    return true;
}

static void convert_one(batch *self, size_t index, swvi_sink *out, swvi_json *json)
{
    const char *file = self->arguments->operands[index];
    char output[SWVI_PATH_SIZE];
    const bool is_done = name_output(output, self, index) &&
                         cli_conversion_open(&self->convert, self->arguments, file, output) &&
                         cli_conversion_end(&self->convert, true, out, json) == CLI_DONE;
    self->done += is_done;
    self->inexact += is_done && (self->convert.notes.inexact || self->convert.notes.incomplete);
    if (!json)
        return;
    swvi_json_string(json, "file", file);
    swvi_json_string(json, is_done ? "output" : "error", is_done ? output : cli_last_message());
}

static bool is_folder(const char *path)
{
    return swvi_kind_of(path) == SWVI_FOLDER;
}

static cli_exit convert_all(batch *self, swvi_sink *out)
{
    const size_t count = self->arguments->operand_count;
    const bool as_json = self->convert.as_json;
    swvi_json json = {0};
    if (!is_folder(self->folder) &&
        (cli_gltf_format(self->folder) != 0 || cli_is_standard_output(self->folder)))
        return cli_fail("%s: several files need a folder to go to; give -o FOLDER", self->folder);
    if (!is_folder(self->folder) && !swvi_make_folder(self->folder))
        return cli_fail("%s: cannot make the folder: %s", self->folder, strerror(errno));
    if (as_json) {
        json = cli_begin_json(out, swv_frame_or(self->convert.options.frame, cli_gltf_frame));
        swvi_json_begin_array(&json, "files");
    }
    for (size_t i = 0; i < count; i++) {
        if (as_json)
            swvi_json_begin_object(&json, NULL);
        convert_one(self, i, out, as_json ? &json : NULL);
        if (as_json)
            swvi_json_end_object(&json);
    }
    if (as_json) {
        swvi_json_end_array(&json);
        swvi_json_integer(&json, "converted", (int64_t)self->done);
        swvi_json_integer(&json, "failed", (int64_t)(count - self->done));
        swvi_json_end_object(&json);
    } else {
        cli_note("%zu of %zu converted, %zu of them not exactly; %zu failed", self->done, count,
                 self->inexact, count - self->done);
    }
    return self->done == count ? CLI_DONE : CLI_ERROR;
}

static cli_exit run(const cli_arguments *arguments, swvi_sink *out)
{
    const char *output = cli_value(arguments, &cli_option_gltf_output);
    batch self = {.arguments = arguments, .folder = output};
    if (!cli_conversion_begin(&self.convert, arguments))
        return CLI_ERROR;
    if (output && *output != '\0' &&
        (arguments->operand_count > 1 || *swvi_file_name(output) == '\0' ||
         (cli_gltf_format(output) == 0 && is_folder(output))))
        return convert_all(&self, out);
    return cli_conversion_open(&self.convert, arguments, arguments->operands[0], output)
               ? cli_conversion_end(&self.convert, true, out, NULL)
               : CLI_ERROR;
}

const cli_command cli_command_convert = {
    .name = "convert",
    .operands = "FILE... -o OUT",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .summary = "the same scene as glTF 2.0, plain TRS, in another frame",
    .description =
        "Writes the scene as glTF 2.0, by default in glTF's own frame: y up, in metres. The\n"
        "change goes into vertices, nodes and keys, with no corrective root and no pivot helpers.\n"
        "What is left out, added or inexact is listed on standard error. FILE is FBX or glTF;\n"
        "- is standard input. If it states the wrong axes or unit, give the true ones with "
        "--from.\n"
        "With several files OUT is a folder, and each becomes a .glb there.\n",
    .options = {&cli_option_gltf_output, CLI_CONVERSION_OPTIONS},
    .examples = {{"swivel convert arm.fbx -o arm.glb", "y up, in metres, with plain keys"},
                 {"swivel convert arm.fbx --apply-root -o arm.glb",
                  "without the exporter's turn and scale"},
                 {"swivel convert arm.fbx --range 0:0.5 --fps 60 -o start.glb",
                  "half a second, resampled"},
                 {"swivel convert arm.fbx --from mm -o small.glb",
                  "for a file that is really in millimetres"},
                 {"swivel convert arm.fbx rig.fbx -o out/", "out/arm.glb and out/rig.glb"},
                 {"swivel convert arm.glb --to blender -o z.gltf", "z up, with materials kept"}},
    .run = run,
};
