/* The animations of 7x00. Links lead from curves to curve nodes, from those both to the property
 * that they drive and to a layer, and from layers to a stack. */
#include <stdio.h>

#include "io/fbx/animation.h"
#include "io/fbx/keys.h"
#include "io/fbx/property.h"

enum { AXES = 3, LABEL_SIZE = 80 };

typedef struct stack_reader {
    fbx_animation_reader *shared;
    const fbx_file *file;
    const swv_curve_d **curves; /* by object, once decoded: one curve may drive many things */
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

static swv_status read_curve(swv_curve_d *out, const stack_reader *reader, const fbx_object *curve,
                             const fbx_link *driven)
{
    const swv_curve_d **known = &reader->curves[curve - reader->shared->document->objects];
    if (!*known) {
        const fbx_curve_source source = {reader->file, curve->record,
                                         reader->shared->ticks_per_second, driven->target->name,
                                         driven->property};
        swv_curve_d *decoded = SWVI_ARENA_NEW(&reader->file->build->scratch, swv_curve_d, 1);
        if (!decoded)
            return SWV_ERR_MEMORY;
        SWVI_TRY(swvi_fbx_read_curve(decoded, &source));
        *known = decoded;
    }
    *out = **known;
    return SWV_OK;
}

/* A component without keys takes the curve node's own value: "d|X" to "d|Z", or for a single
 * number "d|" and the name of the property. */
static swv_status read_constants(swvi_signal *signals, size_t count, const stack_reader *reader,
                                 const fbx_link *driven)
{
    char single[LABEL_SIZE], label[LABEL_SIZE];
    (void)snprintf(single, sizeof single, "d|%.*s", SWVI_SHOW(driven->property));
    const swvi_text names[AXES + 1] = {{FBX_PROPERTY_NAME("d|X")},
                                       {FBX_PROPERTY_NAME("d|Y")},
                                       {FBX_PROPERTY_NAME("d|Z")},
                                       swvi_text_of(single)};
    const fbx_record *found[AXES + 1] = {0};
    fbx_properties properties = {
        .owner_kind = "a curve node of", .names = names, .count = AXES + 1, .found = found};
    find_properties(&properties, label, reader, driven->source);
    (void)snprintf(label, sizeof label, "%.*s", SWVI_SHOW(driven->target->name));
    for (size_t i = 0; i < count; i++)
        if (signals[i].curve.count == 0)
            SWVI_TRY(swvi_fbx_property_reals(&signals[i].constant, 1, &properties,
                                             i == 0 && found[AXES] ? AXES : i));
    return SWV_OK;
}

static size_t axis_of(swvi_text component)
{
    if (swvi_text_is(component, "d|Y") || swvi_text_is(component, "Y"))
        return 1;
    return swvi_text_is(component, "d|Z") || swvi_text_is(component, "Z") ? 2 : 0;
}

/* driven is the link from a curve node to its property. */
static swv_status read_signals(swvi_signal *signals, size_t count, const stack_reader *reader,
                               const fbx_link *driven)
{
    size_t keyed = 0;
    for (const fbx_link *link = driven->source->incoming; link; link = link->next_incoming) {
        const size_t axis = axis_of(link->property);
        if (axis >= count || signals[axis].curve.count != 0 ||
            !fbx_has_class(link->source, "AnimationCurve"))
            continue;
        SWVI_TRY(read_curve(&signals[axis].curve, reader, link->source, driven));
        keyed += signals[axis].curve.count != 0;
    }
    return keyed < count ? read_constants(signals, count, reader, driven) : SWV_OK;
}

static swv_status read_curve_node(const stack_reader *reader, const fbx_object *node, size_t layer)
{
    for (const fbx_link *link = node->outgoing; link; link = link->next_outgoing) {
        swvi_track *track = NULL;
        if (link->property.size != 0)
            SWVI_TRY(
                swvi_fbx_add_track(&track, reader->shared, link->target, link->property, layer));
        if (track)
            SWVI_TRY(read_signals(track->signals, AXES, reader, link));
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

static swv_status warn_if_switched(const stack_reader *reader, const fbx_object *layer)
{
    enum { COUNT = 2 };
    static const swvi_text names[COUNT] = {{FBX_PROPERTY_NAME("Mute")},
                                           {FBX_PROPERTY_NAME("Solo")}};
    const fbx_record *found[COUNT] = {0};
    fbx_properties properties = {
        .owner_kind = "animation layer", .names = names, .count = COUNT, .found = found};
    char label[LABEL_SIZE];
    find_properties(&properties, label, reader, layer);
    for (size_t i = 0; i < COUNT; i++) {
        if (swvi_fbx_property_is_on(&properties, i))
            SWVI_TRY(swvi_warn(&reader->file->build->report, found[i]->name.data,
                               "animation layer \"%.*s\": %.*s is ignored; every layer plays",
                               SWVI_SHOW(layer->name), SWVI_SHOW(names[i])));
    }
    return SWV_OK;
}

static swv_status read_layer(swvi_layer *layers, size_t index, const stack_reader *reader,
                             const fbx_object *object)
{
    swvi_layer *layer = &layers[index];
    *layer = (swvi_layer){.is_base = true};
    SWVI_TRY(warn_if_switched(reader, object));
    if (index > 0)
        SWVI_TRY(read_blending(layer, reader, object));
    for (const fbx_link *link = object->incoming; link; link = link->next_incoming) {
        if (!fbx_has_class(link->source, "AnimationCurveNode"))
            continue;
        if (link->property.size == 0)
            SWVI_TRY(read_curve_node(reader, link->source, index));
        else if (index > 0 && swvi_text_is(link->property, "Weight"))
            SWVI_TRY(read_signals(&layer->weight, 1, reader, link));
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
    for (const fbx_link *link = stack->incoming; link; link = link->next_incoming)
        count += fbx_has_class(link->source, "AnimationLayer");
    swvi_layer *layers = SWVI_ARENA_NEW(&reader->file->build->scene->arena, swvi_layer, count);
    if (!layers)
        return SWV_ERR_MEMORY;
    size_t index = 0;
    for (const fbx_link *link = stack->incoming; link; link = link->next_incoming)
        if (fbx_has_class(link->source, "AnimationLayer"))
            SWVI_TRY(read_layer(layers, index++, reader, link->source));
    double range[2] = {0, 0};
    SWVI_TRY(read_range(range, reader, stack));
    return swvi_fbx_add_animation(reader->shared, stack->name, range, layers);
}

swv_status swvi_fbx_read_stacks(fbx_animation_reader *reader)
{
    const fbx_document *document = reader->document;
    swvi_build *build = document->file->build;
    const stack_reader stacks = {
        reader, document->file,
        SWVI_ARENA_NEW(&build->scratch, const swv_curve_d *, document->object_count)};
    if (!stacks.curves)
        return SWV_ERR_MEMORY;
    size_t count = 0;
    for (size_t i = 0; i < document->object_count; i++) {
        stacks.curves[i] = NULL;
        count += fbx_has_class(&document->objects[i], "AnimationStack");
    }
    build->scene->animations.items = SWVI_ARENA_NEW(&build->scene->arena, swv_animation, count);
    if (!build->scene->animations.items)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < document->object_count; i++)
        if (fbx_has_class(&document->objects[i], "AnimationStack"))
            SWVI_TRY(read_stack(&stacks, &document->objects[i]));
    return SWV_OK;
}
