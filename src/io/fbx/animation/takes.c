/* The animations of 6100: each Take has Models, and those a tree of Channels. */
#include <math.h>

#include "io/fbx/animation/animation.h"
#include "io/fbx/animation/keys.h"
#include "io/fbx/document/value.h"

/* The first value of a record of this kind; else empty. */
static swvi_text label_of(const fbx_file *file, const fbx_record *record, const char *kind)
{
    return swvi_text_is(record->name, kind) ? swvi_fbx_first_value(file, record).text
                                            : swvi_text_of("");
}

static swv_status decode_signal(swvi_signal *signal, const fbx_curve_source *source)
{
    const fbx_record *fallback = swvi_fbx_child(source->record, "Default");
    const fbx_value value = swvi_fbx_first_value(source->file, fallback);
    SWVI_TRY(swvi_fbx_read_take_curve(&signal->curve, source));
    if (!fallback || signal->curve.count != 0)
        return SWV_OK;
    if (!fbx_is_number(&value) || !isfinite(value.real))
        return swvi_fbx_fail_curve(source, SWV_ERR_NOT_FINITE, "Default is not a finite number");
    signal->constant = value.real;
    return SWV_OK;
}

/* A bad curve leaves the signal as it is, at the stored value. */
static swv_status read_signal(swvi_signal *signal, const fbx_curve_source *source)
{
    swvi_flaw flaw;
    swvi_catch_flaw(&source->file->build->report, &flaw);
    return swvi_fbx_end_curve(source, decode_signal(signal, source));
}

static swv_status read_property(fbx_animation_reader *reader, const fbx_object *object,
                                const fbx_record *channel, swvi_text property)
{
    swvi_track *track = NULL;
    SWVI_TRY(swvi_fbx_add_track(&track, reader, object, property, 0));
    if (!track)
        return SWV_OK;
    const fbx_file *file = reader->document->file;
    fbx_curve_source source = {file, channel, reader->ticks_per_second, object->name, property};
    if (!swvi_fbx_child(channel, "Channel"))
        return read_signal(&track->signals[0], &source);
    for (source.record = channel->children; source.record; source.record = source.record->next) {
        const swvi_text axis = label_of(file, source.record, "Channel");
        if (axis.size == 1 && axis.data[0] >= 'X' && axis.data[0] <= 'Z')
            SWVI_TRY(read_signal(&track->signals[axis.data[0] - 'X'], &source));
    }
    return SWV_OK;
}

static swv_status read_transform(fbx_animation_reader *reader, const fbx_object *object,
                                 const fbx_record *transform)
{
    static const char *const names[][2] = {
        {"T", "Lcl Translation"}, {"R", "Lcl Rotation"}, {"S", "Lcl Scaling"}};
    for (const fbx_record *channel = transform->children; channel; channel = channel->next) {
        const swvi_text label = label_of(reader->document->file, channel, "Channel");
        for (size_t i = 0; i < sizeof names / sizeof *names; i++)
            if (swvi_text_is(label, names[i][0]))
                SWVI_TRY(read_property(reader, object, channel, swvi_text_of(names[i][1])));
    }
    return SWV_OK;
}

static swv_status read_model(fbx_animation_reader *reader, const fbx_record *model)
{
    const fbx_document *document = reader->document;
    const swvi_text name = swvi_fbx_first_value(document->file, model).text;
    const size_t index = swvi_map_find(&document->by_identity, name);
    if (index == SWVI_MAP_ABSENT) {
        document->file->build->scene->animations.lost_curves = true;
        return swvi_warn(&document->file->build->report, model->name.data,
                         "a take moves \"%.*s\", but the file has no such node",
                         SWVI_SHOW(swvi_fbx_strip_class(name, document->file->syntax)));
    }
    const fbx_object *object = &document->objects[index];
    for (const fbx_record *channel = model->children; channel; channel = channel->next) {
        const swvi_text property = label_of(document->file, channel, "Channel");
        if (swvi_text_is(property, "Transform"))
            SWVI_TRY(read_transform(reader, object, channel));
        else if (property.size != 0)
            SWVI_TRY(read_property(reader, object, channel, property));
    }
    return SWV_OK;
}

static swv_status read_take(fbx_animation_reader *reader, const fbx_record *take)
{
    static const swvi_layer only_layer = {.is_base = true};
    const fbx_file *file = reader->document->file;
    for (const fbx_record *model = take->children; model; model = model->next)
        if (swvi_text_is(model->name, "Model"))
            SWVI_TRY(read_model(reader, model));

    const fbx_record *span = swvi_fbx_child(take, "LocalTime");
    fbx_cursor cursor = swvi_fbx_values(file, span ? span : swvi_fbx_child(take, "ReferenceTime"));
    double range[2];
    for (size_t i = 0; i < 2; i++)
        range[i] = (double)swvi_fbx_next_value(&cursor).integer;
    return swvi_fbx_add_animation(reader, label_of(file, take, "Take"), range, &only_layer);
}

swv_status swvi_fbx_read_takes(fbx_animation_reader *reader)
{
    const fbx_file *file = reader->document->file;
    FBX_FOR_ENTRIES (take, file, "Takes")
        if (swvi_text_is(take->name, "Take"))
            SWVI_TRY(read_take(reader, take));
    return SWV_OK;
}
