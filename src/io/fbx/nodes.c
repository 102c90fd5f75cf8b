/* Models: their names, kinds, parents and transform properties. */
#include "io/fbx/document/property.h"
#include "io/fbx/parts.h"

typedef enum term {
    TRANSLATION,
    ROTATION,
    SCALING,
    ROTATION_OFFSET,
    ROTATION_PIVOT,
    SCALING_OFFSET,
    SCALING_PIVOT,
    PRE_ROTATION,
    POST_ROTATION,
    ROTATION_ORDER,
    ROTATION_ACTIVE,
    FOR_LIMIT_ONLY,
    INHERIT_TYPE,
    GEOMETRIC_TRANSLATION,
    GEOMETRIC_ROTATION,
    GEOMETRIC_SCALING,
    VISIBILITY,
    SHOW,
    TERM_COUNT
} term;

static const swvi_text term_names[TERM_COUNT] = {
    [TRANSLATION] = {FBX_PROPERTY_NAME("Lcl Translation")},
    [ROTATION] = {FBX_PROPERTY_NAME("Lcl Rotation")},
    [SCALING] = {FBX_PROPERTY_NAME("Lcl Scaling")},
    [ROTATION_OFFSET] = {FBX_PROPERTY_NAME("RotationOffset")},
    [ROTATION_PIVOT] = {FBX_PROPERTY_NAME("RotationPivot")},
    [SCALING_OFFSET] = {FBX_PROPERTY_NAME("ScalingOffset")},
    [SCALING_PIVOT] = {FBX_PROPERTY_NAME("ScalingPivot")},
    [PRE_ROTATION] = {FBX_PROPERTY_NAME("PreRotation")},
    [POST_ROTATION] = {FBX_PROPERTY_NAME("PostRotation")},
    [ROTATION_ORDER] = {FBX_PROPERTY_NAME("RotationOrder")},
    [ROTATION_ACTIVE] = {FBX_PROPERTY_NAME("RotationActive")},
    [FOR_LIMIT_ONLY] = {FBX_PROPERTY_NAME("RotationSpaceForLimitOnly")},
    [INHERIT_TYPE] = {FBX_PROPERTY_NAME("InheritType")},
    [GEOMETRIC_TRANSLATION] = {FBX_PROPERTY_NAME("GeometricTranslation")},
    [GEOMETRIC_ROTATION] = {FBX_PROPERTY_NAME("GeometricRotation")},
    [GEOMETRIC_SCALING] = {FBX_PROPERTY_NAME("GeometricScaling")},
    [VISIBILITY] = {FBX_PROPERTY_NAME("Visibility")},
    [SHOW] = {FBX_PROPERTY_NAME("Show")},
};

/* Everything about a node that its properties give. */
typedef struct node_transform {
    swv_pivot_chain_d chain;
    swv_geometric_transform_d geometric;
    swv_inherit_mode inherit_mode;
    bool rotation_active, for_limit_only;
    bool is_invisible, is_unshown;
} node_transform;

enum { SPHERIC_ORDER = 6 };

static swv_status read_transform(node_transform *out, const fbx_properties *properties)
{
    swv_vec3_d *const vectors[TERM_COUNT] = {
        [TRANSLATION] = &out->chain.translation,
        [ROTATION] = &out->chain.rotation_deg,
        [SCALING] = &out->chain.scaling,
        [ROTATION_OFFSET] = &out->chain.rotation_offset,
        [ROTATION_PIVOT] = &out->chain.rotation_pivot,
        [SCALING_OFFSET] = &out->chain.scaling_offset,
        [SCALING_PIVOT] = &out->chain.scaling_pivot,
        [PRE_ROTATION] = &out->chain.pre_rotation_deg,
        [POST_ROTATION] = &out->chain.post_rotation_deg,
        [GEOMETRIC_TRANSLATION] = &out->geometric.translation,
        [GEOMETRIC_ROTATION] = &out->geometric.rotation_deg,
        [GEOMETRIC_SCALING] = &out->geometric.scaling,
    };
    for (size_t i = 0; i < TERM_COUNT; i++)
        if (vectors[i] && properties->found[i])
            SWVI_TRY(swvi_fbx_property_vector(vectors[i], properties, i));
    if (properties->found[VISIBILITY])
        out->is_invisible = swvi_fbx_property_number(properties, VISIBILITY) <= 0;
    if (properties->found[SHOW])
        out->is_unshown = swvi_fbx_property_number(properties, SHOW) == 0;
    SWVI_TRY(swvi_fbx_property_flag(&out->rotation_active, properties, ROTATION_ACTIVE));
    SWVI_TRY(swvi_fbx_property_flag(&out->for_limit_only, properties, FOR_LIMIT_ONLY));
    /* The library numbers its first six orders, and the inherit modes, as FBX does. */
    SWVI_TRY(
        swvi_fbx_property_choice(&out->chain.order, SPHERIC_ORDER, properties, ROTATION_ORDER));
    return swvi_fbx_property_choice(&out->inherit_mode, SWV_INHERIT_COMPENSATE, properties,
                                    INHERIT_TYPE);
}

/* Replaces those terms of *out that holder, a Model or the template, has a property for. */
static swv_status override_transform(node_transform *out, const fbx_file *file,
                                     const fbx_record *holder, const char *node_name)
{
    const fbx_record *found[TERM_COUNT] = {0};
    const fbx_properties properties = {.file = file,
                                       .owner_kind = node_name ? "node" : "the Model template",
                                       .owner_name = node_name,
                                       .names = term_names,
                                       .count = TERM_COUNT,
                                       .found = found};
    swvi_fbx_find_properties(&properties, holder);
    return read_transform(out, &properties);
}

static bool lacks_rotation_space(const node_transform *transform)
{
    return !transform->rotation_active || transform->for_limit_only;
}

static swv_pivot_chain_d effective_chain(const node_transform *transform)
{
    swv_pivot_chain_d chain = transform->chain;
    const bool switched_off = lacks_rotation_space(transform);
    if (switched_off)
        chain.pre_rotation_deg = chain.post_rotation_deg = (swv_vec3_d){0, 0, 0};
    if (switched_off || chain.order == SPHERIC_ORDER)
        chain.order = SWV_EXTRINSIC_XYZ;
    return chain;
}

/* By the bytes up to the next record. */
static swv_status count_progress(swvi_build *build, const fbx_record *model)
{
    const size_t size = model->next ? (size_t)(model->next->name.data - model->name.data) : 0;
    return swvi_stages_add(&build->stages, size, &build->report);
}

static swv_status read_transforms(const fbx_document *document)
{
    const fbx_file *file = document->file;
    const swvi_nodes *nodes = &file->build->scene->nodes;
    node_transform defaults = {.chain = swv_pivot_chain_identity_d(),
                               .geometric = {.scaling = {1, 1, 1}},
                               .inherit_mode = SWV_INHERIT_PLAIN,
                               .rotation_active = true};
    const bool from_blender = swvi_fbx_is_from_blender(file);
    SWVI_TRY(override_transform(&defaults, file, swvi_fbx_template(document, swvi_text_of("Model")),
                                NULL));
    for (size_t i = 0; i < document->object_count; i++) {
        fbx_object *object = &document->objects[i];
        if (!object->is_model)
            continue;
        const int32_t node = object->scene_index;
        node_transform transform = defaults;
        SWVI_TRY(override_transform(&transform, file, object->record, nodes->names[node]));
        nodes->chains[node] = effective_chain(&transform);
        nodes->geometric[node] = transform.geometric;
        nodes->inherit_modes[node] = transform.inherit_mode;
        /* Show does not reach children, nor does hiding in Blender. Rigs switch Show off on bones.
         */
        if (transform.is_invisible || (transform.is_unshown && nodes->kinds[node] == SWV_NODE_MESH))
            nodes->flags[node] |=
                transform.is_invisible && !from_blender ? SWVI_HIDDEN : SWVI_HIDDEN_ALONE;
        object->lacks_rotation_space = lacks_rotation_space(&transform);
        SWVI_TRY(count_progress(file->build, object->record));
    }
    return swvi_build_hide_whole_trees(file->build);
}

bool swvi_fbx_find_node_term(swv_term *out, const fbx_object *model, swvi_text property)
{
    static const term properties[] = {
        [SWV_TERM_ROTATION_ORDER] = ROTATION_ORDER,
        [SWV_TERM_TRANSLATION] = TRANSLATION,
        [SWV_TERM_ROTATION_OFFSET] = ROTATION_OFFSET,
        [SWV_TERM_ROTATION_PIVOT] = ROTATION_PIVOT,
        [SWV_TERM_PRE_ROTATION] = PRE_ROTATION,
        [SWV_TERM_ROTATION] = ROTATION,
        [SWV_TERM_POST_ROTATION] = POST_ROTATION,
        [SWV_TERM_SCALING_OFFSET] = SCALING_OFFSET,
        [SWV_TERM_SCALING_PIVOT] = SCALING_PIVOT,
        [SWV_TERM_SCALING] = SCALING,
        [SWV_TERM_GEOMETRIC_TRANSLATION] = GEOMETRIC_TRANSLATION,
        [SWV_TERM_GEOMETRIC_ROTATION] = GEOMETRIC_ROTATION,
        [SWV_TERM_GEOMETRIC_SCALING] = GEOMETRIC_SCALING,
    };
    for (size_t i = 0; i < sizeof properties / sizeof *properties; i++) {
        const term found = properties[i];
        if (!swvi_text_equal(property, term_names[found]))
            continue;
        if (model->lacks_rotation_space &&
            (found == PRE_ROTATION || found == POST_ROTATION || found == ROTATION_ORDER))
            return false;
        *out = (swv_term)i;
        return true;
    }
    return false;
}

static swv_node_kind kind_of(swvi_text subclass)
{
    static const struct {
        const char *subclass;
        swv_node_kind kind;
    } kinds[] = {
        {"Mesh", SWV_NODE_MESH},     {"LimbNode", SWV_NODE_BONE},       {"Null", SWV_NODE_EMPTY},
        {"Limb", SWV_NODE_BONE},     {"Root", SWV_NODE_BONE},           {"Light", SWV_NODE_LIGHT},
        {"Camera", SWV_NODE_CAMERA}, {"CameraStereo", SWV_NODE_CAMERA}, {"", SWV_NODE_EMPTY},
    };
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        if (swvi_text_is(subclass, kinds[i].subclass))
            return kinds[i].kind;
    return SWV_NODE_OTHER;
}

/* The format allows one parent. Of several, the last among the objects counts, as in ufbx. */
static swv_status find_parent(swvi_node_outline *outline, swvi_report *report,
                              const fbx_object *model)
{
    const fbx_object *parent = NULL;
    const char *conflict = NULL;
    for (const fbx_link *link = model->outgoing; link; link = link->next_outgoing) {
        if (link->property.size != 0 || !link->target->is_model)
            continue;
        if (parent && link->target != parent)
            conflict = link->place;
        if (!parent || link->target > parent)
            parent = link->target;
    }
    outline->parent = parent ? parent->scene_index : -1;
    if (!conflict)
        return SWV_OK;
    return swvi_warn(report, conflict, "node \"%.*s\" has several parents; \"%.*s\" is used",
                     SWVI_SHOW_STRING(outline->name), SWVI_SHOW(parent->name));
}

static swv_status outline_model(swvi_node_outline *outline, const fbx_file *file,
                                const fbx_object *model)
{
    *outline = (swvi_node_outline){
        .name = swvi_fbx_copy_string(&file->build->scene->arena, file, model->name),
        .place = model->record->name.data,
        .kind = kind_of(model->subclass)};
    return outline->name ? find_parent(outline, &file->build->report, model) : SWV_ERR_MEMORY;
}

swv_status swvi_fbx_read_nodes(fbx_document *document)
{
    swvi_build *build = document->file->build;
    fbx_object *const begin = document->objects;
    const fbx_object *const end = begin + document->object_count;

    /* Until the nodes are sorted, scene_index numbers the Models in file order. */
    size_t count = 0;
    for (fbx_object *object = begin; object < end; object++)
        if (object->is_model)
            object->scene_index = (int32_t)(count++ & INT32_MAX);
    swvi_node_outline *outlines = SWVI_ARENA_NEW(&build->scratch, swvi_node_outline, count);
    if (!outlines)
        return SWV_ERR_MEMORY;
    for (const fbx_object *object = begin; object < end; object++)
        if (object->is_model)
            SWVI_TRY(outline_model(&outlines[object->scene_index], document->file, object));

    SWVI_TRY(swvi_build_nodes(build, outlines, count, SWV_NODE_FORM_CHAIN));
    for (fbx_object *object = begin; object < end; object++)
        if (object->is_model)
            object->scene_index = outlines[object->scene_index].node;
    return read_transforms(document);
}
