/* The animations of 7x00. Links lead from curves to curve nodes, from those both to the property
 * that they drive and to a layer, and from layers to a stack. */
#include <stdio.h>

#include "io/fbx/animation/animation.h"
#include "io/fbx/animation/keys.h"
#include "io/fbx/document/property.h"

enum { AXES = 3, LABEL_SIZE = 80 };

/* One curve may drive many things, and is decoded once. */
typedef struct known_curve {
    swv_curve_d curve;
    bool is_bad;
} known_curve;

typedef struct stack_reader {
    fbx_animation_reader *shared;
    const fbx_file *file;
    const known_curve **curves; /* by object; NULL until decoded */
    bool solo_spares_base;      /* as in Maya, where the base is no layer and always plays */
} stack_reader;

/* Finds properties in the object, or else in its template. label receives its name. */
static void find_properties(fbx_properties *properties, char label[LABEL_SIZE],
                            const stack_reader *reader, const fbx_object *object)
{
    const size_t size = (size_t)swvi_text_shown_size(object->name);
    memcpy(label, object->name.data, size);
    label[size] = '\0';
    properties->file = reader->file;
    properties->owner_name = label;
    swvi_fbx_find_properties(properties,
                             swvi_fbx_template(reader->shared->document, object->record->name));
    swvi_fbx_find_properties(properties, object->record);
}

static fbx_curve_source source_of(const stack_reader *reader, const fbx_object *object,
                                  const fbx_link *driven)
{
    return (fbx_curve_source){reader->file, object->record, reader->shared->ticks_per_second,
                              driven->target->name, driven->property};
}

static swv_status decode_curve(const known_curve **out, const fbx_curve_source *source)
{
    known_curve *known = SWVI_ARENA_ZEROED(&source->file->build->scratch, known_curve, 1);
    if (!known)
        return SWV_ERR_MEMORY;
    swvi_flaw flaw;
    swvi_catch_flaw(&source->file->build->report, &flaw);
    SWVI_TRY(swvi_fbx_end_curve(source, swvi_fbx_read_curve(&known->curve, source)));
    known->is_bad = flaw.is_found;
    *out = known;
    return SWV_OK;
}

static swv_status read_curve(swv_curve_d *out, bool *is_bad, const stack_reader *reader,
                             const fbx_object *curve, const fbx_link *driven)
{
    const known_curve **known = &reader->curves[curve - reader->shared->document->objects];
    const fbx_curve_source source = source_of(reader, curve, driven);
    if (!*known)
        SWVI_TRY(decode_curve(known, &source));
    else if ((*known)->is_bad)
        SWVI_TRY(swvi_fbx_warn_of_curve(&source, curve->record->name.data,
                                        "it is shared with an earlier one that is ignored"));
    *out = (*known)->curve;
    *is_bad = (*known)->is_bad;
    return SWV_OK;
}

static swv_status read_constant(double *out, bool *is_bad, const fbx_properties *properties,
                                size_t index, const fbx_curve_source *source)
{
    double value = *out;
    swvi_flaw flaw;
    swvi_catch_flaw(&source->file->build->report, &flaw);
    SWVI_TRY(swvi_fbx_end_curve(source, swvi_fbx_property_reals(&value, 1, properties, index)));
    *is_bad = flaw.is_found;
    if (!*is_bad)
        *out = value;
    return SWV_OK;
}

/* A component without keys takes the curve node's own value: "d|X" to "d|Z", or for a single
 * number "d|" and the name of the property. */
static swv_status read_constants(swvi_signal *signals, bool *is_bad, size_t count,
                                 const stack_reader *reader, const fbx_link *driven)
{
    char single[LABEL_SIZE], label[LABEL_SIZE];
    (void)snprintf(single, sizeof single, "d|%.*s", SWVI_SHOW(driven->property));
    const swvi_text names[AXES + 1] = {{FBX_PROPERTY_NAME("d|X")},
                                       {FBX_PROPERTY_NAME("d|Y")},
                                       {FBX_PROPERTY_NAME("d|Z")},
                                       swvi_text_of(single)};
    const fbx_record *found[AXES + 1] = {0};
    fbx_properties properties = {
        .owner_kind = "its curve node", .names = names, .count = AXES + 1, .found = found};
    find_properties(&properties, label, reader, driven->source);
    const fbx_curve_source source = source_of(reader, driven->source, driven);
    for (size_t i = 0; i < count; i++)
        if (signals[i].curve.count == 0 && !is_bad[i])
            SWVI_TRY(read_constant(&signals[i].constant, &is_bad[i], &properties,
                                   i == 0 && found[AXES] ? AXES : i, &source));
    return SWV_OK;
}

static size_t axis_of(swvi_text component)
{
    if (swvi_text_is(component, "d|Y") || swvi_text_is(component, "Y"))
        return 1;
    return swvi_text_is(component, "d|Z") || swvi_text_is(component, "Z") ? 2 : 0;
}

/* driven is the link from a curve node to its property. A component whose curve is bad keeps its
 * constant, and is marked in is_bad, which starts as all false. */
static swv_status read_signals(swvi_signal *signals, bool *is_bad, size_t count,
                               const stack_reader *reader, const fbx_link *driven)
{
    size_t keyed = 0;
    for (const fbx_link *link = driven->source->incoming; link; link = link->next_incoming) {
        const size_t axis = axis_of(link->property);
        if (axis >= count || signals[axis].curve.count != 0 ||
            !fbx_has_class(link->source, "AnimationCurve"))
            continue;
        SWVI_TRY(read_curve(&signals[axis].curve, &is_bad[axis], reader, link->source, driven));
        keyed += signals[axis].curve.count != 0;
    }
    return keyed < count ? read_constants(signals, is_bad, count, reader, driven) : SWV_OK;
}

/* In a layer that overrides, the neutral constant of a bad curve would pull the node to zero. */
static swv_status read_track(swvi_track *track, const stack_reader *reader, const fbx_link *driven,
                             const swvi_layer *layer)
{
    bool is_bad[AXES] = {0};
    SWVI_TRY(read_signals(track->signals, is_bad, AXES, reader, driven));
    for (size_t axis = 0; axis < AXES; axis++)
        if (is_bad[axis] && !layer->is_base && layer->mode != SWV_LAYER_ADDITIVE)
            swvi_fbx_hold_stored_value(track, axis, reader->file->build->scene);
    return SWV_OK;
}

static swv_status read_curve_node(const stack_reader *reader, const fbx_object *node,
                                  const swvi_layer *layers, size_t layer)
{
    for (const fbx_link *link = node->outgoing; link; link = link->next_outgoing) {
        swvi_track *track = NULL;
        if (link->property.size != 0)
            SWVI_TRY(
                swvi_fbx_add_track(&track, reader->shared, link->target, link->property, layer));
        if (track)
            SWVI_TRY(read_track(track, reader, link, &layers[layer]));
    }
    return SWV_OK;
}

static swv_status read_blending(swvi_layer *layer, const stack_reader *reader,
                                const fbx_object *object)
{
    enum { WEIGHT, MODE, ROTATION_MODE, SCALE_MODE, COUNT };
    static const swvi_text names[COUNT] = {
        [WEIGHT] = {FBX_PROPERTY_NAME("Weight")},
        [MODE] = {FBX_PROPERTY_NAME("BlendMode")},
        [ROTATION_MODE] = {FBX_PROPERTY_NAME("RotationAccumulationMode")},
        [SCALE_MODE] = {FBX_PROPERTY_NAME("ScaleAccumulationMode")}};
    const fbx_record *found[COUNT] = {0};
    fbx_properties properties = {
        .owner_kind = "animation layer", .names = names, .count = COUNT, .found = found};
    char label[LABEL_SIZE];
    find_properties(&properties, label, reader, object);

    bool rotates_by_component = false, scales_by_component = false;
    SWVI_TRY(swvi_fbx_property_flag(&rotates_by_component, &properties, ROTATION_MODE));
    SWVI_TRY(swvi_fbx_property_flag(&scales_by_component, &properties, SCALE_MODE));
    *layer = (swvi_layer){.composes_rotation = !rotates_by_component,
                          .composes_scale = !scales_by_component,
                          .weight = {.constant = 100, .is_percent = true}};
    SWVI_TRY(swvi_fbx_property_reals(&layer->weight.constant, 1, &properties, WEIGHT));
    /* The library numbers the modes as FBX does. */
    return swvi_fbx_property_choice(&layer->mode, SWV_LAYER_PASSTHROUGH, &properties, MODE);
}

typedef enum layer_switch { LAYER_ON, LAYER_MUTED, LAYER_SOLO } layer_switch;

/* A muted layer takes no part, so its Solo silences no other. */
static layer_switch switch_of(const stack_reader *reader, const fbx_object *layer)
{
    enum { MUTE, SOLO, COUNT };
    static const swvi_text names[COUNT] = {
        [MUTE] = {FBX_PROPERTY_NAME("Mute")}, [SOLO] = {FBX_PROPERTY_NAME("Solo")}};
    const fbx_record *found[COUNT] = {0};
    fbx_properties properties = {.names = names, .count = COUNT, .found = found};
    char label[LABEL_SIZE];
    find_properties(&properties, label, reader, layer);
    if (swvi_fbx_property_is_on(&properties, MUTE))
        return LAYER_MUTED;
    return swvi_fbx_property_is_on(&properties, SOLO) ? LAYER_SOLO : LAYER_ON;
}

static bool plays(const stack_reader *reader, const fbx_object *layer, size_t index, bool has_solo)
{
    const layer_switch state = switch_of(reader, layer);
    if (state != LAYER_ON)
        return state == LAYER_SOLO;
    return !has_solo || (index == 0 && reader->solo_spares_base);
}

static swv_status read_layer(swvi_layer *layers, size_t index, const stack_reader *reader,
                             const fbx_object *object)
{
    swvi_layer *layer = &layers[index];
    if (index > 0)
        SWVI_TRY(read_blending(layer, reader, object));
    for (const fbx_link *link = object->incoming; link; link = link->next_incoming) {
        if (!fbx_has_class(link->source, "AnimationCurveNode"))
            continue;
        if (link->property.size == 0)
            SWVI_TRY(read_curve_node(reader, link->source, layers, index));
        else if (index > 0 && swvi_text_is(link->property, "Weight"))
            SWVI_TRY(read_signals(&layer->weight, &(bool){false}, 1, reader, link));
    }
    return SWV_OK;
}

static swv_status read_range(double range[2], const stack_reader *reader, const fbx_object *stack)
{
    enum { COUNT = 4 };
    static const swvi_text names[COUNT] = {{FBX_PROPERTY_NAME("LocalStart")},
                                           {FBX_PROPERTY_NAME("LocalStop")},
                                           {FBX_PROPERTY_NAME("ReferenceStart")},
                                           {FBX_PROPERTY_NAME("ReferenceStop")}};
    const fbx_record *found[COUNT] = {0};
    fbx_properties properties = {
        .owner_kind = "animation", .names = names, .count = COUNT, .found = found};
    char label[LABEL_SIZE];
    find_properties(&properties, label, reader, stack);
    /* The template gives a local range of 0 to 0 to a stack that has only a reference range. */
    for (size_t first = 0; first < COUNT && range[0] == 0 && range[1] == 0; first += 2) {
        SWVI_TRY(swvi_fbx_property_reals(&range[0], 1, &properties, first));
        SWVI_TRY(swvi_fbx_property_reals(&range[1], 1, &properties, first + 1));
    }
    return SWV_OK;
}

static swv_status read_stack(const stack_reader *reader, const fbx_object *stack)
{
    size_t count = 0;
    bool has_solo = false;
    for (const fbx_link *link = stack->incoming; link; link = link->next_incoming) {
        if (!fbx_has_class(link->source, "AnimationLayer"))
            continue;
        count++;
        has_solo |= switch_of(reader, link->source) == LAYER_SOLO;
    }
    swvi_layer *layers = SWVI_ARENA_NEW(&reader->file->build->scene->arena, swvi_layer, count);
    if (!layers)
        return SWV_ERR_MEMORY;
    size_t index = 0;
    for (const fbx_link *link = stack->incoming; link; link = link->next_incoming) {
        if (!fbx_has_class(link->source, "AnimationLayer"))
            continue;
        /* A silent layer keeps its place: the one above a silent base still blends, over the stored
         * values. */
        layers[index] = (swvi_layer){.is_base = index == 0};
        if (plays(reader, link->source, index, has_solo))
            SWVI_TRY(read_layer(layers, index, reader, link->source));
        index++;
    }
    double range[2] = {0, 0};
    SWVI_TRY(read_range(range, reader, stack));
    return swvi_fbx_add_animation(reader->shared, stack->name, range, layers);
}

static bool is_from_maya(const fbx_file *file)
{
    static const swvi_text name = {FBX_PROPERTY_NAME("LastSaved|ApplicationName")};
    const fbx_record *header = swvi_fbx_child(&file->root, "FBXHeaderExtension"), *found = NULL;
    const fbx_properties properties = {.file = file, .names = &name, .count = 1, .found = &found};
    swvi_fbx_find_properties(&properties, swvi_fbx_child(header, "SceneInfo"));
    return swvi_text_starts_with(swvi_fbx_property_text(&properties, 0), "Maya");
}

swv_status swvi_fbx_read_stacks(fbx_animation_reader *reader)
{
    const fbx_document *document = reader->document;
    swvi_build *build = document->file->build;
    const stack_reader stacks = {
        reader, document->file,
        SWVI_ARENA_NEW(&build->scratch, const known_curve *, document->object_count),
        is_from_maya(document->file)};
    if (!stacks.curves)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < document->object_count; i++)
        stacks.curves[i] = NULL;
    for (size_t i = 0; i < document->object_count; i++)
        if (fbx_has_class(&document->objects[i], "AnimationStack"))
            SWVI_TRY(read_stack(&stacks, &document->objects[i]));
    return SWV_OK;
}
