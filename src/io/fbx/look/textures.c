/* Textures, and the images behind them. */
#include <math.h>

#include "io/fbx/document/property.h"
#include "io/fbx/look/look.h"
#include "io/side_file.h"
#include "support/text/base64.h"

/* Shaders such as a colour correction or a normal bump stand between a material and its image. */
enum { MOST_SHADERS = 8, MOST_LAYERS = 16 };

static swvi_text text_in(const fbx_file *file, const fbx_object *object, const char *name)
{
    const fbx_value value = swvi_fbx_first_value(file, swvi_fbx_child(object->record, name));
    return value.type == FBX_STRING ? value.text : swvi_text_of("");
}

static swvi_text full_path_of(const fbx_file *file, const fbx_object *object)
{
    const swvi_text path = text_in(file, object, "FileName");
    return path.size > 0 ? path : text_in(file, object, "Filename");
}

static size_t content_size(const fbx_file *file, const fbx_object *video)
{
    fbx_cursor cursor = swvi_fbx_values(file, swvi_fbx_child(video->record, "Content"));
    size_t size = 0;
    for (fbx_value part; (part = swvi_fbx_next_value(&cursor)).type != FBX_NO_VALUE;)
        size += part.type == FBX_STRING ? part.text.size : 0;
    return size;
}

/* Of several Videos with one path, only one embeds the image. */
swv_status swvi_fbx_begin_looks(fbx_look_reader *reader, const fbx_document *document)
{
    swvi_arena *scratch = &document->file->build->scratch;
    size_t count = 0;
    for (size_t i = 0; i < document->object_count; i++)
        count += fbx_has_class(&document->objects[i], "Video");
    *reader = (fbx_look_reader){document,
                                .made = SWVI_ARENA_ZEROED(scratch, void *, document->object_count)};
    if (!reader->made ||
        !swvi_map_init(&reader->contents, scratch, count > 0 ? document->object_count : 0))
        return SWV_ERR_MEMORY;
    for (size_t i = 0; count > 0 && i < document->object_count; i++) {
        const fbx_object *video = &document->objects[i];
        if (fbx_has_class(video, "Video") && full_path_of(document->file, video).size > 0 &&
            content_size(document->file, video) > 0)
            (void)swvi_map_insert(&reader->contents, full_path_of(document->file, video), i);
    }
    return SWV_OK;
}

/* Text has it in base64, in one string or several. What cannot be decoded is looked for outside. */
static swv_status read_content(swvi_image *image, const fbx_file *file, const fbx_object *video)
{
    const size_t room = content_size(file, video);
    char *bytes = SWVI_ARENA_NEW(&file->build->scene->arena, char, room);
    fbx_cursor cursor = swvi_fbx_values(file, swvi_fbx_child(video->record, "Content"));
    size_t size = 0;
    if (!bytes)
        return SWV_ERR_MEMORY;
    for (fbx_value part; (part = swvi_fbx_next_value(&cursor)).type != FBX_NO_VALUE;
         size += part.text.size) {
        part.text.size = part.type == FBX_STRING ? part.text.size : 0;
        memcpy(bytes + size, part.text.data, part.text.size);
        if (file->syntax == FBX_TEXT && !swvi_decode_base64(bytes + size, &part.text.size))
            return SWV_OK;
    }
    image->bytes = (swvi_text){size > 0 ? bytes : NULL, size};
    return SWV_OK;
}

static const fbx_object *find_video(const fbx_look_reader *reader, const fbx_object *texture)
{
    const fbx_file *file = reader->document->file;
    const fbx_link *link = texture->incoming;
    while (link && !fbx_has_class(link->source, "Video"))
        link = link->next_incoming;
    if (link && (reader->made[link->source - reader->document->objects] ||
                 content_size(file, link->source) > 0))
        return link->source;
    const size_t namesake =
        swvi_map_find(&reader->contents, full_path_of(file, link ? link->source : texture));
    return namesake != SWVI_MAP_ABSENT ? &reader->document->objects[namesake]
           : link                      ? link->source
                                       : NULL;
}

/* 3ds Max's OSL bitmaps have their file in a parameter. */
static swvi_text parameter_path(const fbx_file *file, const fbx_object *texture)
{
    const swvi_text suffix = swvi_text_of("|Filename");
    for (const fbx_record *record = fbx_first_child(swvi_fbx_property_list(texture->record));
         record; record = record->next) {
        const swvi_text name = swvi_fbx_first_value(file, record).text;
        if (name.size > suffix.size &&
            swvi_text_is_in_any_case((swvi_text){name.data + name.size - suffix.size, suffix.size},
                                     suffix.data))
            return swvi_fbx_property_text(&(fbx_properties){.file = file, .found = &record}, 0);
    }
    return swvi_text_of("");
}

static swv_status read_image(const swvi_image **out, const fbx_look_reader *reader,
                             const fbx_object *texture)
{
    const fbx_file *file = reader->document->file;
    swvi_arena *arena = &file->build->scene->arena;
    const fbx_object *video = find_video(reader, texture);
    void **made = video ? &reader->made[video - reader->document->objects] : NULL;
    swvi_text paths[] = {text_in(file, texture, "RelativeFilename"), full_path_of(file, texture)};
    if (paths[0].size + paths[1].size == 0) {
        paths[0] = video ? text_in(file, video, "RelativeFilename") : paths[0];
        paths[1] = video ? full_path_of(file, video) : parameter_path(file, texture);
    }
    *out = made ? *made : NULL;
    if (*out || (paths[0].size + paths[1].size == 0 && (!video || content_size(file, video) == 0)))
        return SWV_OK;
    swvi_image *image = SWVI_ARENA_ZEROED(arena, swvi_image, 1);
    for (size_t i = 0; i < 2; i++) {
        char *path = image ? swvi_fbx_copy_string(arena, file, paths[i]) : NULL;
        if (!path)
            return SWV_ERR_MEMORY;
        swvi_use_slashes(path);
        image->paths[i] = path;
    }
    *out = image;
    if (!made)
        return SWV_OK;
    *made = image;
    return read_content(image, file, video);
}

static swv_vec3_d turned(swv_vec3_d v, double angle)
{
    return (swv_vec3_d){v.x * cos(angle) - v.y * sin(angle), v.x * sin(angle) + v.y * cos(angle),
                        0};
}

/* Blender states the inverse of its scale, and of its turn in radians. A turn about u or v only
 * shrinks or flips the other, and a swap of the two is a flip and a quarter turn. */
static void read_placement(swvi_texture *out, const fbx_lookup *in)
{
    const double half_turn = acos(-1);
    const bool from_blender = swvi_fbx_is_from_blender(in->document->file);
    const swv_vec3_d zero = {0, 0, 0}, pivot = swvi_fbx_triple(in, "TextureRotationPivot", zero),
                     centre = swvi_fbx_triple(in, "TextureScalingPivot", zero);
    const swv_vec3_d turn = swv_vec3_scale_d(swvi_fbx_triple(in, "Rotation", zero),
                                             from_blender ? -1 : half_turn / 180);
    swv_vec3_d scale = swvi_fbx_triple(in, "Scaling", (swv_vec3_d){1, 1, 1});
    if (from_blender && isfinite(1 / scale.x) && isfinite(1 / scale.y))
        scale = (swv_vec3_d){1 / scale.x, 1 / scale.y, 1};
    const swv_vec3_d tilt = {cos(turn.y), cos(turn.x), 1};
    const swv_vec3_d origin =
        swv_vec3_sub_d(swv_vec3_sub_d(centre, swv_vec3_mul_d(scale, centre)), pivot);
    const swv_vec3_d offset =
        swv_vec3_add_d(swv_vec3_add_d(swvi_fbx_triple(in, "Translation", zero), pivot),
                       turned(swv_vec3_mul_d(tilt, origin), turn.z));
    const bool swaps = swvi_fbx_number(in, "UVSwap", 0) != 0;
    scale = swv_vec3_mul_d(scale, tilt);
    out->offset[0] = offset.x;
    out->offset[1] = offset.y;
    out->scale[0] = swaps ? scale.y : scale.x;
    out->scale[1] = swaps ? -scale.x : scale.y;
    out->rotation = turn.z + (swaps ? half_turn / 2 : 0);
}

static swv_status read_file_texture(swvi_texture *out, const fbx_look_reader *reader,
                                    const fbx_object *object)
{
    const fbx_file *file = reader->document->file;
    const fbx_lookup in = {reader->document, object, ""};
    *out = (swvi_texture){.uv_set = swvi_fbx_copy_string(&file->build->scene->arena, file,
                                                         swvi_fbx_string(&in, "UVSet")),
                          .clamps = {swvi_fbx_number(&in, "WrapModeU", 0) == 1,
                                     swvi_fbx_number(&in, "WrapModeV", 0) == 1}};
    read_placement(out, &in);
    return out->uv_set ? read_image(&out->image, reader, object) : SWV_ERR_MEMORY;
}

static bool is_texture(const fbx_object *object)
{
    return fbx_has_class(object, "Texture") || fbx_has_class(object, "LayeredTexture");
}

/* The first that feeds this one, or NULL. That is the bottom layer. */
static const fbx_object *input_of(bool *has_others, const fbx_object *texture)
{
    const fbx_object *first = NULL;
    const fbx_link *link = texture->incoming;
    for (size_t i = 0; link && i < MOST_LAYERS; i++, link = link->next_incoming) {
        *has_others |= first && is_texture(link->source);
        first = !first && is_texture(link->source) ? link->source : first;
    }
    return first;
}

swv_status swvi_fbx_read_texture(const swvi_texture **out, bool *is_layered,
                                 const fbx_look_reader *reader, const fbx_object *object)
{
    for (size_t depth = 0; object && is_texture(object) && depth < MOST_SHADERS; depth++) {
        void **made = &reader->made[object - reader->document->objects];
        if (!*made) {
            *made = SWVI_ARENA_NEW(&reader->document->file->build->scene->arena, swvi_texture, 1);
            SWVI_TRY(*made ? read_file_texture(*made, reader, object) : SWV_ERR_MEMORY);
        }
        const swvi_texture *texture = *made;
        if (texture->image) {
            *out = texture;
            break;
        }
        object = input_of(is_layered, object);
    }
    return SWV_OK;
}
