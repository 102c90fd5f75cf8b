#include "io/fbx/animation/keys.h"

#include "io/fbx/document/value.h"

#define CURVE_OF "the curve for %.*s of \"%.*s\""
#define SHOW_CURVE(source) SWVI_SHOW((source)->property), SWVI_SHOW((source)->owner)

swv_status swvi_fbx_fail_curve(const fbx_curve_source *source, swv_status status, const char *cause)
{
    return swvi_fail(&source->file->build->report, status, source->record->name.data, "%s", cause);
}

swv_status swvi_fbx_warn_of_curve(const fbx_curve_source *source, const char *place,
                                  const char *cause)
{
    swvi_build *build = source->file->build;
    build->scene->animations.lost_curves = true;
    return swvi_warn(&build->report, place, CURVE_OF " is ignored: %s", SHOW_CURVE(source), cause);
}

swv_status swvi_fbx_end_curve(const fbx_curve_source *source, swv_status status)
{
    swvi_report *report = &source->file->build->report;
    const swvi_flaw *flaw = report->flaw;
    SWVI_TRY(swvi_end_catch(report, status));
    return flaw->is_found ? swvi_fbx_warn_of_curve(source, flaw->place, flaw->cause) : SWV_OK;
}

swv_curve_key_d *swvi_fbx_new_keys(const fbx_curve_source *source, size_t count)
{
    swv_curve_key_d *keys =
        SWVI_ARENA_NEW(&source->file->build->scene->arena, swv_curve_key_d, count + 1);
    for (size_t i = 0; keys && i <= count; i++)
        keys[i] = (swv_curve_key_d){.left_weight = FBX_DEFAULT_WEIGHT,
                                    .right_weight = FBX_DEFAULT_WEIGHT};
    return keys;
}

void swvi_fbx_set_linear_slopes(swv_curve_key_d *keys, size_t count, size_t index)
{
    swv_curve_key_d *key = &keys[index], *next = key + 1;
    if (index + 1 < count && next->time > key->time)
        key->right_slope = next->left_slope = (next->value - key->value) / (next->time - key->time);
}

static swv_extrapolation read_extrapolation(const fbx_curve_source *source, const char *name)
{
    static const char letters[] = {[SWV_EXTRAPOLATION_HOLD] = 'C',
                                   [SWV_EXTRAPOLATION_SLOPE] = 'K',
                                   [SWV_EXTRAPOLATION_REPEAT] = 'R',
                                   [SWV_EXTRAPOLATION_MIRROR] = 'M',
                                   [SWV_EXTRAPOLATION_ACCUMULATE] = 'A'};
    swv_extrapolation rule = {0};
    const fbx_record *record = swvi_fbx_child(source->record, name);
    if (!record)
        return rule;
    const fbx_value type = swvi_fbx_first_value(source->file, swvi_fbx_child(record, "Type"));
    const fbx_value cycles =
        swvi_fbx_first_value(source->file, swvi_fbx_child(record, "Repetition"));
    for (size_t mode = 0; mode < sizeof letters; mode++)
        if (type.integer == letters[mode])
            rule.mode = (swv_extrapolation_mode)mode;
    if (cycles.type == FBX_INTEGER && cycles.integer == 0 && rule.mode != SWV_EXTRAPOLATION_SLOPE)
        rule.mode = SWV_EXTRAPOLATION_HOLD;
    if (cycles.integer > 0 && cycles.integer <= UINT32_MAX)
        rule.cycles = (uint32_t)cycles.integer;
    return rule;
}

static size_t drop_unsorted(swv_curve_key_d *keys, size_t count)
{
    size_t kept = 1;
    for (size_t i = 1; i < count; i++)
        if (!(keys[i].time < keys[kept - 1].time))
            keys[kept++] = keys[i];
    return kept;
}

swv_status swvi_fbx_finish_curve(swv_curve_d *out, const fbx_curve_source *source,
                                 swv_curve_key_d *keys, size_t count)
{
    swv_curve_d curve = {keys, count, read_extrapolation(source, "Pre-Extrapolation"),
                         read_extrapolation(source, "Post-Extrapolation")};
    swvi_report *report = &source->file->build->report;
    const char *place = source->record->name.data;
    source->file->build->stored_keys += count;
    size_t bad = 0;
    swv_status status = swv_curve_check_d(&curve, &bad);
    if (status == SWV_ERR_UNSORTED) {
        curve.count = drop_unsorted(keys, count);
        source->file->build->scene->animations.lost_curves = true;
        SWVI_TRY(swvi_warn(report, place,
                           CURVE_OF " has unsorted keys, from key %zu on; %zu of %zu are ignored",
                           SHOW_CURVE(source), bad, count - curve.count, count));
        status = swv_curve_check_d(&curve, &bad);
    }
    if (status != SWV_OK)
        return swvi_fail(report, SWV_ERR_NOT_FINITE, place,
                         "a time, value or slope at or beside key %zu is not finite", bad);
    *out = curve;
    return SWV_OK;
}
