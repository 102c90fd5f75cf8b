#include "io/fbx/document/text.h"

#include <stdint.h>

#include "io/fbx/document/token.h"
#include "io/fbx/document/value.h"
#include "io/fbx/fbx.h"
#include "support/encoding.h"
#include "support/text/parse.h"

static const char banner[] = "; FBX ";

typedef struct parser {
    fbx_tree_builder tree;
    swvi_report *report;
    const char *at, *end;
    fbx_record *record; /* whose values are being read; NULL after a brace */
    bool wants_value;   /* after the name or a comma */
} parser;

static swv_status fail_cut(const parser *p, swvi_text name)
{
    return swvi_fail(p->report, SWV_ERR_TRUNCATED, p->end - 1,
                     "the file is cut short: it ends inside \"%.*s\"", SWVI_SHOW(name));
}

static swv_status fail_unexpected(const parser *p, fbx_token token)
{
    if (token.type == FBX_TOKEN_CONTROL)
        return swvi_fail(p->report, SWV_ERR_FORMAT, token.text.data,
                         "the text is damaged: it holds the control character 0x%02x",
                         (unsigned char)token.text.data[0]);
    if (token.type == FBX_TOKEN_UNCLOSED_STRING)
        return swvi_fail(p->report, SWV_ERR_TRUNCATED, token.text.data,
                         "the file is cut short: the string that starts here never ends");
    if (token.type != FBX_TOKEN_CLOSE && fbx_skip_blanks(p->at, p->end) == p->end)
        return fail_cut(p, token.text);
    return swvi_fail(p->report, SWV_ERR_FORMAT, token.text.data, "found \"%.*s\", expected %s",
                     SWVI_SHOW(token.text),
                     p->record ? "a comma or the next record" : "a record's name and a colon");
}

static bool is_in_number_list(char c)
{
    return c >= '+' && c <= '9'; /* + , - . / and the digits */
}

/* Whether all eight bytes pass is_in_number_list. Adding a bias moves each bound to the top bit. */
static bool are_in_number_list(const char *at)
{
    const uint64_t ones = UINT64_C(0x0101010101010101);
    uint64_t bytes = 0;
    memcpy(&bytes, at, sizeof bytes);
    const uint64_t below = ~(bytes + ones * (0x80 - '+'));
    const uint64_t above = bytes + ones * (0x7f - '9');
    return ((bytes | below | above) & ones * 0x80) == 0;
}

/* Arrays are most of a file, and need no tokens: skips to just past a run's last comma. */
static const char *skip_numbers(const char *start, const char *end)
{
    const char *at = start;
    while (end - at >= 8 && are_in_number_list(at))
        at += 8;
    while (at < end && is_in_number_list(*at))
        at++;
    while (at > start && at[-1] != ',')
        at--;
    return at;
}

static swv_status check_array_count(const parser *p, swvi_text word)
{
    int64_t count = 0;
    if (swvi_parse_integer(&count, (swvi_text){word.data + 1, word.size - 1}) && count >= 0 &&
        count <= p->end - p->at)
        return SWV_OK;
    return swvi_fail(p->report, SWV_ERR_TRUNCATED, word.data,
                     "the file is cut short or damaged: \"%.*s\" states a count of %.*s, which "
                     "cannot fit in the bytes that remain",
                     SWVI_SHOW(p->record->name), SWVI_SHOW(word));
}

/* Unknown records are passed over, so "Model" beside a space of Unicode would be lost in silence.
 */
static swv_status check_name(const parser *p, fbx_token name)
{
    if (name.type != FBX_TOKEN_WORD ||
        !((name.text.data[0] | name.text.data[name.text.size - 1]) & 0x80))
        return SWV_OK;
    return swvi_fail(p->report, SWV_ERR_FORMAT, name.text.data,
                     "the record's name \"%.*s\" is not ASCII; look for an unusual space or quote",
                     SWVI_SHOW(name.text));
}

/* A word or a string is a record's name if a colon follows, and otherwise a value. */
static swv_status take_name_or_value(parser *p, fbx_token token)
{
    const char *next = fbx_skip_blanks(p->at, p->end);
    if (next < p->end && *next == ':') {
        SWVI_TRY(check_name(p, token));
        p->at = next + 1;
        p->wants_value = true;
        p->record = swvi_fbx_tree_add(&p->tree, token.text);
        return p->record ? SWV_OK : SWV_ERR_MEMORY;
    }
    if (!p->record || !p->wants_value)
        return fail_unexpected(p, token);
    p->at = next;
    if (token.type == FBX_TOKEN_WORD && token.text.data[0] == '*')
        SWVI_TRY(check_array_count(p, token.text));
    /* Taking the comma here saves half the tokens of a list. */
    p->wants_value = next < p->end && *next == ',';
    if (p->wants_value)
        p->at = skip_numbers(next + 1, p->end);
    return SWV_OK;
}

static swv_status take_token(parser *p, fbx_token token)
{
    fbx_record *record = p->record;
    if (token.type == FBX_TOKEN_WORD || token.type == FBX_TOKEN_STRING)
        return take_name_or_value(p, token);
    if (token.type == FBX_TOKEN_COMMA && record) {
        p->wants_value = true;
        return SWV_OK;
    }
    if (token.type == FBX_TOKEN_OPEN && record) {
        p->record = NULL;
        return swvi_fbx_tree_open(&p->tree, record, NULL);
    }
    if (token.type == FBX_TOKEN_CLOSE && fbx_tree_innermost(&p->tree)) {
        p->record = NULL;
        swvi_fbx_tree_close(&p->tree);
        return SWV_OK;
    }
    return fail_unexpected(p, token);
}

static swv_status parse_records(parser *p)
{
    for (;;) {
        const fbx_token token = fbx_next_token(&p->at, p->end);
        if (token.type == FBX_TOKEN_END)
            break;
        SWVI_TRY(take_token(p, token));
    }
    const fbx_open_record *open = fbx_tree_innermost(&p->tree);
    if (open)
        return fail_cut(p, open->record->name);
    return p->record && p->wants_value ? fail_cut(p, p->record->name) : SWV_OK;
}

/* "; FBX 7.4.0 project file" gives 7400; 0 if the file starts otherwise. */
static int64_t banner_version(swvi_text content)
{
    if (!swvi_text_starts_with(content, banner) || content.size < sizeof banner + 2)
        return 0;
    const char *digits = content.data + sizeof banner - 1;
    int64_t major = 0;
    int64_t minor = 0;
    if (digits[1] != '.' || !swvi_parse_integer(&major, (swvi_text){digits, 1}) ||
        !swvi_parse_integer(&minor, (swvi_text){digits + 2, 1}))
        return 0;
    return major * 1000 + minor * 100;
}

static swv_status read_version(fbx_file *file, swvi_text content)
{
    const fbx_record *stated =
        swvi_fbx_child(swvi_fbx_child(&file->root, "FBXHeaderExtension"), "FBXVersion");
    const fbx_value value = swvi_fbx_first_value(file, stated);
    if (stated && value.type == FBX_INTEGER)
        return swvi_fbx_set_version(file, value.integer, stated->name.data);
    const int64_t from_banner = banner_version(content);
    if (from_banner != 0)
        return swvi_fbx_set_version(file, from_banner, content.data);

    const fbx_record *model = swvi_fbx_child(swvi_fbx_child(&file->root, "Objects"), "Model");
    const int guess = swvi_fbx_first_value(file, model).type == FBX_STRING ? 6100 : 7400;
    SWVI_TRY(swvi_fbx_set_version(file, guess, NULL));
    return swvi_warn(&file->build->report, NULL, "the file states no FBXVersion; read as %d",
                     guess);
}

bool swvi_fbx_is_text(swvi_text head)
{
    static const char *const sections[] = {
        "FBXHeaderExtension", "FileId",     "CreationTime", "Creator", "GlobalSettings", "Document",
        "Documents",          "References", "Definitions",  "Objects", "Connections"};
    if (swvi_text_starts_with(head, banner))
        return true;
    const char *at = head.data;
    const char *end = at + head.size;
    const fbx_token name = fbx_next_token(&at, end);
    if (name.type != FBX_TOKEN_WORD || fbx_next_token(&at, end).type != FBX_TOKEN_COLON)
        return false;
    for (size_t i = 0; i < sizeof sections / sizeof *sections; i++)
        if (swvi_text_is(name.text, sections[i]))
            return true;
    return false;
}

swv_status swvi_fbx_parse_text(fbx_file *file, swvi_text content)
{
    const char *end = content.data + swvi_trim_padding(content).size;
    file->syntax = FBX_TEXT;
    file->end = end;
    parser p = {.tree = swvi_fbx_tree_begin(file),
                .report = &file->build->report,
                .at = content.data,
                .end = end};
    const swv_status status = parse_records(&p);
    swvi_array_release(&p.tree.open);
    return status == SWV_OK ? read_version(file, content) : status;
}
