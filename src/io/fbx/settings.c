/* GlobalSettings: the axes and the unit. */
#include <swivel/frame.h>

#include "io/fbx/document/property.h"
#include "io/fbx/parts.h"
#include "math/frame/y_up.h"

/* Each axis is followed by its sign. */
enum { RIGHT = 0, UP = 2, FRONT = 4, UNIT = 6, SETTING_COUNT };

static const swvi_text setting_names[SETTING_COUNT] = {
    {FBX_PROPERTY_NAME("CoordAxis")},       {FBX_PROPERTY_NAME("CoordAxisSign")},
    {FBX_PROPERTY_NAME("UpAxis")},          {FBX_PROPERTY_NAME("UpAxisSign")},
    {FBX_PROPERTY_NAME("FrontAxis")},       {FBX_PROPERTY_NAME("FrontAxisSign")},
    {FBX_PROPERTY_NAME("UnitScaleFactor")},
};

/* What is no axis becomes -1. */
static int32_t axis_number(double value)
{
    return value == 0 || value == 1 || value == 2 ? (int32_t)value : -1;
}

static int32_t sign_of(double value)
{
    return (value > 0) - (value < 0);
}

/* The axes and the unit are tried in turn, so that a fault in one does not lose the other. */
static swv_status set_frame(swvi_build *build, const double *values, const char *place)
{
    swv_frame *frame = &build->scene->frame;
    swv_fbx_settings settings = {axis_number(values[RIGHT]),
                                 sign_of(values[RIGHT + 1]),
                                 axis_number(values[UP]),
                                 sign_of(values[UP + 1]),
                                 axis_number(values[FRONT]),
                                 sign_of(values[FRONT + 1]),
                                 1};
    if (swv_frame_from_fbx(frame, &settings) != SWV_OK) {
        SWVI_TRY(swvi_warn(&build->report, place,
                           "GlobalSettings: CoordAxis, UpAxis and FrontAxis are not three "
                           "different signed axes; taken as +x, +y, +z"));
        SWVI_TRY(swv_frame_to_fbx(&settings, *frame));
    }
    settings.unit_scale_factor = values[UNIT];
    if (swv_frame_from_fbx(frame, &settings) != SWV_OK)
        return swvi_warn(&build->report, place,
                         "GlobalSettings: UnitScaleFactor is not a length; taken as centimetres");
    return SWV_OK;
}

static const fbx_record *find_settings(const fbx_file *file)
{
    const fbx_record *section = swvi_fbx_child(&file->root, "GlobalSettings");
    return section ? section
                   : swvi_fbx_child(swvi_fbx_child(&file->root, "Objects"), "GlobalSettings");
}

/* Matrices do not depend on the settings, so senseless numbers, if finite, are only a warning. */
swv_status swvi_fbx_read_settings(const fbx_document *document)
{
    swvi_build *build = document->file->build;
    build->scene->frame = frame_y_up(0.01);
    const fbx_record *record = find_settings(document->file);
    build->scene->animations.frames_per_second = swvi_fbx_frame_rate(document, record);
    if (!record)
        return SWV_OK;

    const fbx_record *found[SETTING_COUNT] = {0};
    const fbx_properties properties = {.file = document->file,
                                       .owner_kind = "GlobalSettings",
                                       .names = setting_names,
                                       .count = SETTING_COUNT,
                                       .found = found};
    swvi_fbx_find_properties(&properties, swvi_fbx_template(document, record->name));
    swvi_fbx_find_properties(&properties, record);
    double settings[SETTING_COUNT] = {0, 1, 1, 1, 2, 1, 1};
    for (size_t i = 0; i < SETTING_COUNT; i++)
        SWVI_TRY(swvi_fbx_property_reals(&settings[i], 1, &properties, i));
    return set_frame(build, settings, record->name.data);
}
