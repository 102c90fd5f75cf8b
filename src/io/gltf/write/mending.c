#include "io/gltf/write/mending.h"

#include <float.h>
#include <math.h>

#include "io/gltf/document/accessor.h"

bool swvi_gltf_has_wrong_bounds(gltf_out *out, gltf_value reference, const double *values,
                                size_t width, size_t count)
{
    const gltf_value accessor = swvi_gltf_source_item(
        out, GLTF_OUT_ACCESSORS, swvi_gltf_source_index(out, GLTF_OUT_ACCESSORS, reference));
    const gltf_value min = swvi_gltf_member(accessor, "min"),
                     max = swvi_gltf_member(accessor, "max");
    if (swvi_gltf_length(min, GLTF_ARRAY) != width || swvi_gltf_length(max, GLTF_ARRAY) != width)
        return true;
    if (swvi_gltf_number_or(swvi_gltf_member(accessor, "componentType"), 0) != GLTF_FLOAT)
        return false;
    for (size_t k = 0; k < width; k++) {
        double low = HUGE_VAL, high = -HUGE_VAL;
        for (const double *value = values + k; value < values + count * width; value += width) {
            low = *value < low ? *value : low;
            high = *value > high ? *value : high;
        }
        const double stated[] = {swvi_gltf_number_or(swvi_gltf_item(min, k), (double)NAN),
                                 swvi_gltf_number_or(swvi_gltf_item(max, k), (double)NAN)};
        if (!(fabs(stated[0]) + fabs(stated[1]) <= (double)FLT_MAX) ||
            (double)(float)stated[0] != low || (double)(float)stated[1] != high)
            return true;
    }
    return false;
}

bool swvi_gltf_has_long_vectors(const double *values, size_t stride, size_t length, size_t count)
{
    const double allowed = 0.0067; /* the rounding of three normalised bytes */
    for (size_t i = 0; i < count; i++) {
        double sum = 0;
        for (size_t k = 0; k < length; k++)
            sum += values[i * stride + k] * values[i * stride + k];
        if (fabs(sqrt(sum) - 1) > allowed)
            return true;
    }
    return false;
}

swv_status swvi_gltf_out_finite(uint32_t *id, gltf_out *out, gltf_value reference, bool clamps)
{
    gltf_accessor accessor;
    double *values = NULL;
    SWVI_TRY(swvi_gltf_accessor(&accessor, out->source, reference, GLTF_ANY_TYPE));
    accessor.mended = &(size_t){0};
    SWVI_TRY(swvi_gltf_accessor_reals(&values, &out->arena, &accessor));
    for (size_t i = 0; clamps && i < accessor.count * accessor.width; i++)
        values[i] = fmin(fmax(values[i], 0), 1);
    const gltf_out_floats floats = {
        "mesh", values, accessor.width, accessor.count, GLTF_OUT_VERTICES, .replaces = reference};
    return swvi_gltf_out_floats(id, out, &floats);
}

bool swvi_gltf_has_sloppy_weights(const swv_mesh_weights *weights, size_t count)
{
    enum { MOST_COMPARED = 16 };
    for (size_t point = 0; point < count; point++) {
        const size_t first = weights->starts[point], end = weights->starts[point + 1];
        double sum = 0;
        for (size_t i = first; i < end; i++) {
            sum += weights->weights[i];
            for (size_t k = first; k < i && k < first + MOST_COMPARED; k++)
                if (weights->joints[k] == weights->joints[i] && weights->weights[k] != 0 &&
                    weights->weights[i] != 0)
                    return true;
            if (weights->weights[i] < 0)
                return true;
        }
        if (fabs(sum - 1) > 2e-7 * (double)(end - first))
            return true;
    }
    return false;
}

bool swvi_gltf_has_bright_colors(const swv_scene_mesh *mesh)
{
    const swv_mesh_attribute *colors = mesh->color_set_count > 0 ? mesh->color_sets[0] : NULL;
    for (size_t i = 0; colors && i < colors->value_count * colors->width; i++)
        if (colors->values[i] < 0 || colors->values[i] > 1)
            return true;
    return false;
}
