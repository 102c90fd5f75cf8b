#include "cli/options/limit.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "cli/options/arguments.h"
#include "cli/output/report.h"
#include "support/text/span.h"

const cli_option cli_option_max_file_size = {
    .name = "--max-file-size", .value_name = "SIZE", .help = "refuse a larger file (4G)"};
const cli_option cli_option_max_memory = {
    .name = "--max-memory", .value_name = "SIZE", .help = "refuse a scene that needs more (8G)"};
const cli_option cli_option_max_nesting = {
    .name = "--max-nesting", .value_name = "N", .help = "refuse deeper records or JSON (256)"};
const cli_option cli_option_max_depth = {
    .name = "--max-depth", .value_name = "N", .help = "refuse a deeper hierarchy (4096)"};
const cli_option cli_option_max_items = {
    .name = "--max-items",
    .value_name = "N",
    .help = "refuse more points, corners and weights over all instances (5e8)"};
const cli_option cli_option_max_samples = {
    .name = "--max-samples",
    .value_name = "N",
    .help = "refuse animation that takes more to bake (1e8, and 16384 a key)"};

static bool is_unit(const char *text, const char *unit)
{
    return swvi_text_is_in_any_case(swvi_text_of(text), unit);
}

/* K, KB and KiB are all 1,024 bytes, and so on up to T. Returns 0 for any other unit. */
static double bytes_in(const char *unit)
{
    static const char prefixes[] = "KMGT";
    if (*unit == '\0' || is_unit(unit, "B"))
        return 1;
    const char *prefix = strchr(prefixes, toupper((unsigned char)*unit++));
    if (!prefix || (*unit != '\0' && !is_unit(unit, "B") && !is_unit(unit, "iB")))
        return 0;
    return (double)(UINT64_C(1024) << 10 * (prefix - prefixes));
}

static bool read_size(uint64_t *out, const cli_arguments *arguments, const cli_option *option)
{
    const char *text = cli_value(arguments, option);
    if (!text)
        return true;
    char *unit;
    const double number = strtod(text, &unit);
    const double bytes = number * bytes_in(unit + strspn(unit, " "));
    if (bytes >= 1) {
        *out = bytes < 0x1p64 ? (uint64_t)bytes : UINT64_MAX;
        return true;
    }
    cli_fail("%s: \"%s\" is not a size, such as 5000, 64K, 512M or 1.5G", option->name, text);
    return false;
}

bool cli_requested_limits(swv_load_options *out, const cli_arguments *arguments)
{
    uint64_t nesting = 0;
    if (!cli_count(&nesting, arguments, &cli_option_max_nesting))
        return false;
    out->max_nesting_depth = nesting < UINT32_MAX ? (uint32_t)nesting : UINT32_MAX;
    return read_size(&out->max_file_bytes, arguments, &cli_option_max_file_size) &&
           read_size(&out->max_memory_bytes, arguments, &cli_option_max_memory) &&
           cli_count(&out->max_hierarchy_depth, arguments, &cli_option_max_depth) &&
           cli_count(&out->max_items, arguments, &cli_option_max_items) &&
           cli_count(&out->max_samples, arguments, &cli_option_max_samples);
}

const char *cli_limit_advice(const swv_error *error)
{
    /* One status stands for all limits, and for the fixed ones too. */
    static const struct {
        const char *phrase, *advice;
    } limits[] = {{"is larger than the limit", "; --max-file-size changes it"},
                  {"the memory limit", "; --max-memory changes it"},
                  {"nested deeper than the limit", "; --max-nesting changes it"},
                  {"hierarchy is deeper than the limit", "; --max-depth changes it"},
                  {"the sample limit", "; --max-samples changes it"},
                  {"pass the limit", "; --max-items changes it"}};
    for (size_t i = 0; error->status == SWV_ERR_LIMIT && i < sizeof limits / sizeof *limits; i++)
        if (strstr(error->message, limits[i].phrase))
            return limits[i].advice;
    return "";
}
