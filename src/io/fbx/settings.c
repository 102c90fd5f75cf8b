/* GlobalSettings: the axes and the unit. */
#include <math.h>

#include "io/fbx/parts.h"
#include "io/fbx/property.h"

/* Each axis is followed by its sign. */
enum { RIGHT = 0, UP = 2, FRONT = 4, UNIT = 6, SETTING_COUNT };

static const swvi_text setting_names[SETTING_COUNT] = {
    {FBX_PROPERTY_NAME("CoordAxis")},       {FBX_PROPERTY_NAME("CoordAxisSign")},
    {FBX_PROPERTY_NAME("UpAxis")},          {FBX_PROPERTY_NAME("UpAxisSign")},
    {FBX_PROPERTY_NAME("FrontAxis")},       {FBX_PROPERTY_NAME("FrontAxisSign")},
    {FBX_PROPERTY_NAME("UnitScaleFactor")},
};

static bool axes_are_valid(const double *settings)
{
    unsigned used = 0;
    for (size_t i = RIGHT; i <= FRONT; i += 2) {
        if ((settings[i] != 0 && settings[i] != 1 && settings[i] != 2) || settings[i + 1] == 0)
            return false;
        used |= 1U << (unsigned)settings[i];
    }
    return used == 7;
}

static swv_axis to_axis(const double *axis_and_sign)
{
    return SWV_AXIS_POS_X + 2 * (swv_axis)axis_and_sign[0] + (axis_and_sign[1] < 0);
}

/* Exporters that work in float store a metre as 99.9999977 centimetres. */
static double to_meters(double centimeters)
{
    const double exponent = round(log10(centimeters));
    if (fabs(centimeters / pow(10, exponent) - 1) <= 1e-6)
        return pow(10, exponent - 2);
    return centimeters / 100;
}

static const fbx_record *find_settings(const fbx_file *file)
{
    const fbx_record *section = swvi_fbx_child(&file->root, "GlobalSettings");
    return section ? section
                   : swvi_fbx_child(swvi_fbx_child(&file->root, "Objects"), "GlobalSettings");
}

/* Matrices do not depend on the settings, so senseless ones are a warning and not an error. */
swv_status swvi_fbx_read_settings(const fbx_document *document)
{
    swvi_build *build = document->file->build;
    swv_frame *frame = &build->scene->frame;
    *frame = (swv_frame){SWV_AXIS_POS_X, SWV_AXIS_POS_Y, SWV_AXIS_POS_Z, 0.01};
    const fbx_record *record = find_settings(document->file);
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

    if (axes_are_valid(settings)) {
        frame->right = to_axis(&settings[RIGHT]);
        frame->up = to_axis(&settings[UP]);
        frame->front = to_axis(&settings[FRONT]);
    } else {
        SWVI_TRY(swvi_warn(&build->report, record->name.data,
                           "GlobalSettings: CoordAxis, UpAxis and FrontAxis are not three "
                           "different signed axes; taken as +x, +y, +z"));
    }
    if (settings[UNIT] <= 0 || !isnormal(to_meters(settings[UNIT])))
        return swvi_warn(&build->report, record->name.data,
                         "GlobalSettings: UnitScaleFactor is not a length; taken as centimetres");
    frame->unit_meters = to_meters(settings[UNIT]);
    return SWV_OK;
}
