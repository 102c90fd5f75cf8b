/* The frame rate that a file states. No pose depends on it, so a senseless one is just unstated. */
#include <math.h>

#include "io/fbx/document/property.h"
#include "io/fbx/parts.h"
#include "support/text/parse.h"

#define NTSC(rate) ((rate)*1000.0 / 1001)

/* A written rate has few digits: 29.97 and 23.98 stand for the exact ones. */
static double written_rate(double rate)
{
    static const double exact[] = {NTSC(24), NTSC(30), NTSC(48), NTSC(60), NTSC(120)};
    for (size_t i = 0; i < sizeof exact / sizeof *exact; i++)
        if (fabs(rate - exact[i]) < 0.005)
            return exact[i];
    return rate >= 1 && rate <= 10000 ? rate : 0;
}

static double rate_of_mode(double mode, double custom_rate)
{
    enum { CUSTOM = 14 };
    /* By FbxTime::EMode. Modes 7 and 8 drop numbers from the time code, not frames. */
    static const double rates[] = {0,  120,      100,      60,       50,       48,   30,
                                   30, NTSC(30), NTSC(30), 25,       24,       1000, NTSC(24),
                                   0,  96,       72,       NTSC(60), NTSC(120)};
    if (mode == CUSTOM)
        return written_rate(custom_rate);
    for (size_t i = 0; i < sizeof rates / sizeof *rates; i++)
        if (mode == (double)i)
            return rates[i];
    return 0;
}

static double rate_in_settings(const fbx_document *document, const fbx_record *settings)
{
    enum { MODE, CUSTOM_RATE, COUNT };
    static const swvi_text names[COUNT] = {[MODE] = {FBX_PROPERTY_NAME("TimeMode")},
                                           [CUSTOM_RATE] = {FBX_PROPERTY_NAME("CustomFrameRate")}};
    const fbx_record *found[COUNT] = {0};
    const fbx_properties properties = {
        .file = document->file, .names = names, .count = COUNT, .found = found};
    swvi_fbx_find_properties(&properties,
                             swvi_fbx_template(document, swvi_text_of("GlobalSettings")));
    swvi_fbx_find_properties(&properties, settings);
    return rate_of_mode(swvi_fbx_property_number(&properties, MODE),
                        swvi_fbx_property_number(&properties, CUSTOM_RATE));
}

/* 6100 has it here too, or only here, and as a string. */
static double rate_in_version5(const fbx_file *file)
{
    const fbx_record *settings =
        swvi_fbx_child(swvi_fbx_child(&file->root, "Version5"), "Settings");
    const fbx_value value = swvi_fbx_first_value(file, swvi_fbx_child(settings, "FrameRate"));
    double rate = value.real;
    return fbx_is_number(&value) || swvi_parse_real(&rate, value.text) ? written_rate(rate) : 0;
}

double swvi_fbx_frame_rate(const fbx_document *document, const fbx_record *settings)
{
    const double rate = rate_in_settings(document, settings);
    return rate != 0 ? rate : rate_in_version5(document->file);
}
