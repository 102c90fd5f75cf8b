/* swivel check: what will go wrong in an engine. */
#include <stdint.h>
#include <string.h>

#include <swivel/check.h>

#include "cli/input.h"
#include "cli/options/arguments.h"
#include "cli/output/heading.h"
#include "cli/output/number.h"
#include "cli/output/report.h"
#include "support/text/escape.h"

enum { JSON_LINE_DEPTH = 4 };

static const char THINNED[] = "the animation is large, so its poses were checked at some keys only";

static void print_finding(const cli_input *input, const swv_finding *finding, swvi_sink *out)
{
    swvi_sink_text(out, "    ");
    swvi_sink_escaped(out, cli_input_node_path(input, finding->node), swvi_escape_terminal);
    swvi_sink_text(out, ": ");
    swvi_sink_text(out, swv_finding_kind_measure(finding->kind));
    swvi_sink_char(out, ' ');
    swvi_sink_text(out, cli_rounded(finding->size).text);
    if (finding->animation) {
        swvi_sink_text(out, ", at ");
        swvi_sink_text(out, cli_rounded(finding->time).text);
        swvi_sink_text(out, " s of \"");
        swvi_sink_escaped(out, swv_animation_name(finding->animation), swvi_escape_terminal);
        swvi_sink_char(out, '"');
    }
    swvi_sink_char(out, '\n');
}

/* The findings of one kind, between its problem and its remedy; nothing if there are none. */
static size_t print_kind(const cli_input *input, const swv_findings *findings,
                         swv_finding_kind kind, swvi_sink *out)
{
    size_t printed = 0;
    const char *remedy = NULL;
    for (size_t i = 0; i < swv_findings_count(findings); i++) {
        const swv_finding *finding = swv_findings_at(findings, i);
        if (finding->kind != kind)
            continue;
        if (printed++ == 0) {
            swvi_sink_text(out, "  ");
            swvi_sink_text(out, swv_finding_kind_name(kind));
            swvi_sink_text(out, ": ");
            swvi_sink_text(out, swv_finding_kind_problem(kind));
            swvi_sink_char(out, '\n');
        }
        print_finding(input, finding, out);
        remedy = finding->remedy;
    }
    if (remedy) {
        swvi_sink_text(out, "    Remedy: ");
        swvi_sink_text(out, remedy);
        swvi_sink_char(out, '\n');
    }
    return printed;
}

static void print_file(const cli_input *input, const swv_findings *findings, swvi_sink *out)
{
    cli_input_print_warnings(input);
    if (swv_findings_are_thinned(findings))
        cli_note("%s: warning: %s", input->label, THINNED);
    const size_t count = swv_findings_count(findings);
    swvi_sink_escaped(out, input->label, swvi_escape_terminal);
    swvi_sink_text(out, ": ");
    swvi_sink_integer(out, (int64_t)count);
    swvi_sink_text(out, count == 1 ? " finding\n" : " findings\n");
    size_t printed = 0;
    for (swv_finding_kind kind = 0; printed < count; kind++)
        printed += print_kind(input, findings, kind, out);
    swvi_sink_flush(out); /* before the next file's messages on standard error */
}

static void write_finding(swvi_json *json, const cli_input *input, const swv_finding *finding)
{
    swvi_json_begin_object(json, NULL);
    swvi_json_string(json, "kind", swv_finding_kind_name(finding->kind));
    swvi_json_string(json, "path", cli_input_node_path(input, finding->node));
    swvi_json_integer(json, "node", (int64_t)finding->node);
    swvi_json_double(json, "size", finding->size);
    swvi_json_string(json, "measure", swv_finding_kind_measure(finding->kind));
    if (finding->animation) {
        swvi_json_string(json, "animation", swv_animation_name(finding->animation));
        swvi_json_double(json, "time", finding->time);
    }
    swvi_json_string(json, "problem", swv_finding_kind_problem(finding->kind));
    swvi_json_string(json, "remedy", finding->remedy);
    swvi_json_end_object(json);
}

static void write_file(swvi_json *json, const cli_input *input, const swv_findings *findings)
{
    cli_json_frame(json, swv_scene_frame(input->scene));
    cli_input_json_warnings(json, input);
    swvi_json_bool(json, "thinned", swv_findings_are_thinned(findings));
    swvi_json_begin_array(json, "findings");
    for (size_t i = 0; i < swv_findings_count(findings); i++)
        write_finding(json, input, swv_findings_at(findings, i));
    swvi_json_end_array(json);
}

static bool afford_findings(const cli_input *input, const swv_findings *findings)
{
    uint64_t spent = 0;
    for (size_t i = 0; i < swv_findings_count(findings); i++) {
        const swv_finding *finding = swv_findings_at(findings, i);
        const size_t name = finding->animation ? strlen(swv_animation_name(finding->animation)) : 0;
        if (!cli_input_afford_text(input, &spent, input->path_sizes[finding->node] + name))
            return false;
    }
    return true;
}

typedef struct survey {
    const cli_arguments *arguments;
    swvi_sink *out;
    swvi_json *json; /* NULL for text */
    swv_frame frame; /* of the first file that could be read; zero until then */
} survey;

static cli_exit check_file(survey *s, const char *file)
{
    cli_input input;
    if (!cli_input_open(&input, file, s->arguments, CLI_NEEDS_ALL | CLI_KEEPS_NO_POSE))
        return CLI_ERROR;
    s->frame = swv_frame_or(s->frame, swv_scene_frame(input.scene));
    swv_findings *findings = NULL;
    swv_error error = {0};
    cli_exit status = CLI_ERROR;
    if (cli_input_succeeded(&input, swv_scene_check(&findings, input.scene, &error), &error) &&
        afford_findings(&input, findings)) {
        if (s->json)
            write_file(s->json, &input, findings);
        else
            print_file(&input, findings, s->out);
        status = swv_findings_count(findings) > 0 ? CLI_FOUND : CLI_DONE;
    }
    swv_findings_free(findings);
    cli_input_close(&input);
    return status;
}

static cli_exit check_file_as_json(survey *s, const char *file)
{
    static const char *const names[] = {"clean", "found", "error"};
    swvi_json_begin_object(s->json, NULL);
    swvi_json_string(s->json, "file", file);
    const cli_exit status = check_file(s, file);
    swvi_json_string(s->json, "status", names[status]);
    if (status == CLI_ERROR)
        swvi_json_string(s->json, "error", cli_last_message());
    swvi_json_end_object(s->json);
    return status;
}

static void print_tally(swvi_sink *out, const int64_t *files_by_status)
{
    static const char *const words[] = {" clean, ", " with findings, ", " not checked\n"};
    swvi_sink_text(out, "\nFiles: ");
    for (int status = CLI_DONE; status <= CLI_ERROR; status++) {
        swvi_sink_integer(out, files_by_status[status]);
        swvi_sink_text(out, words[status]);
    }
}

static cli_exit check_files(survey *s)
{
    int64_t files_by_status[CLI_ERROR + 1] = {0};
    cli_exit worst = CLI_DONE;
    for (size_t i = 0; i < s->arguments->operand_count; i++) {
        const char *file = s->arguments->operands[i];
        const cli_exit status = s->json ? check_file_as_json(s, file) : check_file(s, file);
        worst = status > worst ? status : worst;
        files_by_status[status]++;
    }
    if (!s->json && s->arguments->operand_count > 1)
        print_tally(s->out, files_by_status);
    return worst;
}

static cli_exit run(const cli_arguments *arguments, swvi_sink *out)
{
    if (!cli_requested_limits(&(swv_load_options){0}, arguments)) /* once, not for each file */
        return CLI_ERROR;
    survey s = {.arguments = arguments, .out = out};
    if (!cli_given(arguments, &cli_option_json))
        return check_files(&s);
    swvi_json json = swvi_json_start(out, JSON_LINE_DEPTH);
    s.json = &json;
    swvi_json_begin_object(&json, NULL);
    swvi_json_begin_array(&json, "files");
    const cli_exit status = check_files(&s);
    swvi_json_end_array(&json);
    /* The keys that every command has. Each file's warnings stand with that file. */
    cli_json_frame(&json, swv_frame_or(s.frame, cli_gltf_frame));
    swvi_json_begin_array(&json, "warnings");
    swvi_json_end_array(&json);
    swvi_json_end_object(&json);
    return status;
}

const cli_command cli_command_check = {
    .name = "check",
    .operands = "FILE...",
    .min_operands = 1,
    .max_operands = SIZE_MAX,
    .summary = "what will go wrong in an engine",
    .description =
        "Lists shear, zero and negative scales, inherit modes that TRS cannot hold, scaled and\n"
        "turned roots, weights that do not sum to 1, flips between keys, coordinates too large\n"
        "for float, inexact colliders and inside-out meshes, at rest and in every animation.\n"
        "Exits with 1 if it finds any, and with 2 if a file cannot be read; the other files are\n"
        "still checked.\n",
    .options = {&cli_option_json, CLI_INPUT_OPTIONS},
    .examples = {{"swivel check rig.fbx", "each fault, with its node, size and remedy"},
                 {"swivel check rig.fbx arm.fbx --json", "several files, as one object"}},
    .run = run,
};
