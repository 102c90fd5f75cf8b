/* jsmn finds the tokens, but checks little of what lies between them. That is done here, while they
 * are laid out so that each container's items are side by side. */
#include "io/gltf/document/tree.h"

#define JSMN_STATIC
#define JSMN_STRICT
#define JSMN_PARENT_LINKS
#include <jsmn.h>

#include "support/text/parse.h"
#include "support/text/utf8.h"

/* jsmn takes time in proportion to the depth for each closing bracket. So it gets a few tokens at a
 * time, and goes no deeper than this. */
enum { TOKENS_AT_ONCE = 32, DEEPEST = 2048 };
/* A text that is at fault this early never gets room for all its tokens. */
enum { FIRST_TOKENS = 8192 };
enum { MOST_SEARCHED_KEYS = 24, SHOWN_BYTES = 16 };

static uint32_t unit_at(const char *escape)
{
    uint32_t unit = 0;
    for (size_t i = 2; i < 6; i++)
        unit = 16 * unit + (uint32_t)swvi_hex_digit(escape[i]);
    return unit;
}

/* Moves *at past an escape, which jsmn has checked. */
static uint32_t take_escape(const char **at)
{
    static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    const char *escape = *at;
    *at += escape[1] == 'u' ? 6 : 2;
    if (escape[1] != 'u')
        return (uint32_t)meanings[strchr(letters, escape[1]) - letters];
    const uint32_t unit = unit_at(escape);
    if ((*at)[0] != '\\' || (*at)[1] != 'u' || !swvi_is_surrogate_pair(unit, unit_at(*at)))
        return swvi_is_surrogate(unit) ? SWVI_REPLACEMENT_CHARACTER : unit;
    *at += 6;
    return 0x10000 + ((unit & 0x3ff) << 10) + (unit_at(escape + 6) & 0x3ff);
}

swvi_text swvi_gltf_decode_string(const gltf_tree *tree, const gltf_json *string, swvi_arena *arena)
{
    const char *at = tree->text + string->start + 1, *end = tree->text + string->link - 1;
    if (!memchr(at, '\\', (size_t)(end - at)))
        return swvi_text_between(at, end);
    char *out = SWVI_ARENA_NEW(arena, char, (size_t)(end - at) + 1);
    size_t size = 0;
    if (!out)
        return (swvi_text){0};
    while (at < end) {
        if (*at == '\\')
            size += swvi_utf8_put(out + size, take_escape(&at));
        else
            out[size++] = *at++;
    }
    out[size] = '\0';
    return (swvi_text){out, size};
}

/* An array or object that is open. */
typedef struct level {
    uint32_t header, first, next, last; /* slots */
    int end;                            /* in the text; -1 if it is never closed */
    bool is_object, has_escapes;
} level;

typedef struct indexer {
    gltf_tree *tree;
    swvi_text json;
    size_t cursor, most_depth;
    gltf_json *slots;
    uint32_t slot_count;
    level *levels;
    size_t depth;
} indexer;

static swv_status fail_at(const indexer *self, size_t offset, const char *expected)
{
    const char *place = self->json.data + offset;
    size_t shown = 0;
    while (shown < SHOWN_BYTES && offset + shown < self->json.size && place[shown] != '\n' &&
           place[shown] != '\r')
        shown++;
    return swvi_fail(&self->tree->build->report, SWV_ERR_FORMAT, place,
                     "invalid JSON: expected %s, found %s%.*s", expected,
                     shown > 0 && *place == '\0' ? "a NUL" : "", (int)shown, place);
}

/* Text that was copied from a web page is indented with these. */
static bool is_hard_space(swvi_text json, size_t offset)
{
    return swvi_text_starts_with((swvi_text){json.data + offset, json.size - offset}, "\xc2\xa0");
}

static void skip_space(indexer *self)
{
    for (; self->cursor < self->json.size; self->cursor++) {
        const char c = self->json.data[self->cursor];
        if (c == '\xc2' && is_hard_space(self->json, self->cursor))
            self->cursor++;
        else if (c != ' ' && c != '\n' && c != '\t' && c != '\r')
            return;
    }
}

static const char *after_digits(const char *at)
{
    const char *start = at;
    while (*at >= '0' && *at <= '9')
        at++;
    return at != start ? at : NULL;
}

/* A delimiter follows the text. */
static bool is_literal(swvi_text text)
{
    const char *at = text.data + (*text.data == '-');
    if (*at > '9')
        return swvi_text_is(text, "true") || swvi_text_is(text, "false") ||
               swvi_text_is(text, "null");
    at = *at == '0' ? at + 1 : after_digits(at);
    if (at && *at == '.')
        at = after_digits(at + 1);
    if (at && (*at == 'e' || *at == 'E'))
        at = after_digits(at + 1 + (at[1] == '+' || at[1] == '-'));
    return at == text.data + text.size;
}

/* Of several members with one key, the last counts. */
static swv_status map_keys(const indexer *self, const level *object)
{
    const size_t count = (object->last - object->first) / 2;
    swvi_arena *arena = self->tree->arena;
    swvi_map *map = SWVI_ARENA_NEW(arena, swvi_map, 1);
    if (!map || !swvi_map_init(map, arena, count))
        return SWV_ERR_MEMORY;
    for (size_t i = count; i-- > 0;) {
        map->keys[i] =
            swvi_gltf_decode_string(self->tree, &self->slots[object->first + 2 * i], arena);
        if (!map->keys[i].data)
            return SWV_ERR_MEMORY;
        (void)swvi_map_insert(map, map->keys[i], i);
    }
    self->slots[object->header + 1].map = map;
    return SWV_OK;
}

/* Closes the containers that end by this offset. */
static swv_status close_before(indexer *self, size_t offset)
{
    for (; self->depth > 0; self->depth--) {
        const level *open = &self->levels[self->depth - 1];
        if (open->end < 0 || (size_t)open->end > offset)
            break;
        skip_space(self);
        if (self->cursor + 1 != (size_t)open->end || open->next != open->last)
            return fail_at(self, self->cursor,
                           open->next != open->last ? "a value"
                           : open->is_object        ? "}"
                                                    : "]");
        self->cursor++;
        if (open->has_escapes ||
            (open->is_object && open->last - open->first > 2 * MOST_SEARCHED_KEYS))
            SWVI_TRY(map_keys(self, open));
    }
    return SWV_OK;
}

/* Checks what stands before a token, and gives it its slot. */
static swv_status take_slot(gltf_json **slot, indexer *self, const jsmntok_t *token, size_t start)
{
    level *open = &self->levels[self->depth - 1];
    const size_t place = open->next - open->first;
    const bool is_key = open->is_object && place % 2 == 0;
    if (place > 0) {
        const bool follows_key = open->is_object && !is_key;
        if (self->json.data[self->cursor] != (follows_key ? ':' : ','))
            return fail_at(self, self->cursor, follows_key ? "a colon" : "a comma");
        self->cursor++;
        skip_space(self);
    }
    if (self->cursor != start || open->next == open->last || (is_key && token->type != JSMN_STRING))
        return fail_at(self, self->cursor, is_key ? "a key in quotes" : "a value");
    for (int i = token->start; is_key && i < token->end; i++)
        open->has_escapes |= self->json.data[i] == '\\';
    *slot = &self->slots[open->next++];
    return SWV_OK;
}

static uint32_t slots_below(const jsmntok_t *token)
{
    if (token->type == JSMN_OBJECT)
        return 2 + 2 * (uint32_t)token->size;
    return token->type == JSMN_ARRAY ? 1 + (uint32_t)token->size : 0;
}

static swv_status open_container(indexer *self, gltf_json *slot, const jsmntok_t *token)
{
    if (self->depth == self->most_depth)
        return swvi_fail(&self->tree->build->report, SWV_ERR_LIMIT, self->json.data + token->start,
                         "the JSON is nested deeper than the %s of %zu",
                         self->most_depth == DEEPEST ? "parser's greatest depth" : "limit",
                         self->most_depth);
    const bool is_object = token->type == JSMN_OBJECT;
    const uint32_t header = slot->link = self->slot_count, first = header + 1 + is_object;
    self->slot_count += slots_below(token);
    self->slots[header] = (gltf_json){.length = (uint32_t)token->size, .end = (uint32_t)token->end};
    if (is_object)
        self->slots[header + 1].map = NULL;
    self->levels[self->depth++] =
        (level){header, first, first, self->slot_count, token->end, is_object, false};
    self->cursor++;
    return SWV_OK;
}

static swv_status add_token(indexer *self, const jsmntok_t *token, bool is_root)
{
    const size_t quote = token->type == JSMN_STRING, start = (size_t)token->start - quote;
    gltf_json *slot = self->slots;
    SWVI_TRY(close_before(self, start));
    skip_space(self);
    if (self->depth > 0)
        SWVI_TRY(take_slot(&slot, self, token, start));
    else if (!is_root || self->cursor != start)
        return fail_at(self, self->cursor, is_root ? "a value" : "the end of the text");
    slot->start = (uint32_t)start;
    if (token->type == JSMN_OBJECT || token->type == JSMN_ARRAY)
        return open_container(self, slot, token);
    self->cursor = slot->link = (uint32_t)token->end + (uint32_t)quote;
    return quote || is_literal((swvi_text){self->json.data + start, self->cursor - start})
               ? SWV_OK
               : fail_at(self, start, "a number, true, false or null");
}

/* outcome is jsmn's. A fault among its tokens comes before the one that stopped it. */
static swv_status index_tokens(indexer *self, const jsmntok_t *tokens, const jsmn_parser *parser,
                               int outcome)
{
    size_t slot_count = 1;
    for (size_t i = 0; i < parser->toknext; i++)
        slot_count += slots_below(&tokens[i]);
    self->tree->slots = self->slots = SWVI_ARENA_NEW(self->tree->arena, gltf_json, slot_count);
    self->levels = SWVI_ARENA_NEW(&self->tree->build->scratch, level, self->most_depth);
    if (!self->slots || !self->levels || slot_count > UINT32_MAX)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < parser->toknext; i++)
        SWVI_TRY(add_token(self, &tokens[i], i == 0));
    SWVI_TRY(close_before(self, SIZE_MAX));
    skip_space(self);
    if (self->depth == 0 && parser->toknext > 0)
        return self->cursor == self->json.size ? SWV_OK
                                               : fail_at(self, self->cursor, "the end of the text");
    const char *nul = memchr(self->json.data, '\0', self->json.size);
    if (outcome == JSMN_ERROR_INVAL || outcome == JSMN_ERROR_NOMEM)
        return fail_at(self, parser->pos, "a valid key or value");
    if (nul)
        return fail_at(self, (size_t)(nul - self->json.data), "more text");
    return swvi_fail(&self->tree->build->report, SWV_ERR_TRUNCATED,
                     self->json.data + self->json.size, "the JSON is cut short");
}

/* One of these marks stands before every token but the first. */
static size_t most_tokens(swvi_text json)
{
    uint32_t count = 2;
    for (size_t i = 0; i < json.size; i++) {
        const char c = json.data[i];
        count += (uint32_t)((c == ',') | (c == ':') | (c == '[') | (c == '{'));
    }
    return count;
}

/* A key is its value's parent, so each object counts twice. */
static bool is_too_deep(const indexer *self, const jsmn_parser *parser, const jsmntok_t *tokens)
{
    size_t steps = 0;
    for (int at = parser->toksuper; at >= 0; at = tokens[at].parent)
        steps++;
    return steps > 2 * self->most_depth;
}

static swv_status parse(indexer *self, swvi_array *tokens)
{
    const size_t room = most_tokens(self->json);
    swvi_build *build = self->tree->build;
    jsmn_parser parser;
    jsmn_init(&parser);
    int outcome = JSMN_ERROR_NOMEM;
    while (outcome == JSMN_ERROR_NOMEM && parser.toknext < room &&
           !is_too_deep(self, &parser, tokens->items)) {
        const size_t allowed =
            room - parser.toknext < TOKENS_AT_ONCE ? room : parser.toknext + TOKENS_AT_ONCE;
        tokens->count = parser.toknext;
        if (!swvi_array_reserve(
                tokens, allowed <= FIRST_TOKENS && room > FIRST_TOKENS ? FIRST_TOKENS : room))
            return SWV_ERR_MEMORY;
        outcome =
            jsmn_parse(&parser, self->json.data, self->json.size, tokens->items, (unsigned)allowed);
        for (; outcome == JSMN_ERROR_INVAL && is_hard_space(self->json, parser.pos);
             parser.pos += 2)
            outcome = JSMN_ERROR_NOMEM;
        SWVI_TRY(swvi_stages_reach(&build->stages, parser.pos, &build->report));
    }
    return index_tokens(self, tokens->items, &parser, outcome);
}

swv_status swvi_gltf_parse_json(gltf_tree *tree, swvi_text json)
{
    swvi_build *build = tree->build;
    if (json.size >= INT32_MAX)
        return swvi_fail(&build->report, SWV_ERR_LIMIT, NULL,
                         "the JSON is 2 GiB or more; store the buffers in a .glb or beside it");
    const uint32_t depth = build->options.max_nesting_depth;
    indexer self = {tree, json, .most_depth = depth < DEEPEST ? depth : DEEPEST, .slot_count = 1};
    tree->text = json.data;
    swvi_stages_begin(&build->stages, SWVI_PARSING_SHARE, json.size);
    swvi_array tokens = {.heap = build->scratch.heap, .item_size = sizeof(jsmntok_t)};
    const swv_status status = parse(&self, &tokens);
    swvi_array_release(&tokens);
    return status;
}
