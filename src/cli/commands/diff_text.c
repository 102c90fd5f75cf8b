#include <math.h>

#include "cli/commands/diff.h"
#include "cli/output/heading.h"
#include "cli/output/number.h"
#include "support/text/escape.h"

enum { MOST_SHOWN = 16 };

static void put_number(swvi_sink *out, const char *before, double value, const char *after)
{
    swvi_sink_text(out, before);
    swvi_sink_text(out, cli_rounded(value).text);
    swvi_sink_text(out, after);
}

static void put_count(swvi_sink *out, size_t count, const char *one, const char *many)
{
    swvi_sink_integer(out, (int64_t)count);
    swvi_sink_text(out, count == 1 ? one : many);
}

static void put_animation(swvi_sink *out, const char *before, const swv_animation *animation)
{
    swvi_sink_text(out, before);
    swvi_sink_char(out, '"');
    swvi_sink_escaped(out, swv_animation_name(animation), swvi_escape_terminal);
    swvi_sink_char(out, '"');
}

static void put_axis(swvi_sink *out, const char *before, swv_vec3_d axis)
{
    const double parts[] = {axis.x, axis.y, axis.z};
    swvi_sink_text(out, before);
    for (swv_axis i = 0; i < 3; i++) {
        if (fabs(parts[i]) > 1 - 1e-6) {
            swvi_sink_text(out, swv_axis_name(2 * i + (parts[i] < 0)));
            return;
        }
    }
    for (size_t i = 0; i < 3; i++)
        put_number(out, i == 0 ? "(" : ", ", round(1000 * parts[i]) / 1000, i == 2 ? ")" : "");
}

static void print_cause(swvi_sink *out, const swv_difference_cause *cause)
{
    if (cause->unit_factor != 1)
        put_number(out, "  B is ", cause->unit_factor, " times A's size: a unit factor.\n");
    if (cause->turn_deg != 0) {
        put_number(out, "  B is turned ", cause->turn_deg, " degrees");
        put_axis(out, " about ", cause->axis);
        swvi_sink_text(out, ": the files may disagree on which way is up or front.\n");
    }
    if (cause->mirrored) {
        swvi_sink_text(out, "  B is a mirror image");
        if (cli_cause_has_axis(cause))
            put_axis(out, " along ", cause->axis);
        swvi_sink_text(out, ": the files may disagree on handedness.\n");
    }
}

static void print_difference(swvi_sink *out, const cli_input *inputs, const swv_difference *d)
{
    static const char *const phrases[] = {
        [SWV_DIFFERENCE_POSITION] = ": its position differs by ",
        [SWV_DIFFERENCE_AXES] = ": its axes or scale differ by ",
        [SWV_DIFFERENCE_AIM] = ": where it points differs by ",
        [SWV_DIFFERENCE_VERTICES] = ": its vertices differ by ",
        [SWV_DIFFERENCE_WINDING] = ": its mesh is inside out",
        [SWV_DIFFERENCE_LONE_NODE] = ": only in ",
        [SWV_DIFFERENCE_LONE_MESH] = ": has a mesh only in ",
        [SWV_DIFFERENCE_LONE_ANIMATION] = ": only in ",
        [SWV_DIFFERENCE_BLEND_SHAPE] = ": one of its blend shapes differs by ",
        [SWV_DIFFERENCE_SKIN_WEIGHTS] =
            ": its skin weights differ; nudging its joints parts the vertices by ",
        [SWV_DIFFERENCE_COLLIDER] = ": its collider differs by ",
        [SWV_DIFFERENCE_LONE_COLLIDER] = ": has a collider only in "};
    if (d->kind == SWV_DIFFERENCE_LONE_ANIMATION)
        put_animation(out, "Animation ", d->animations[d->side]);
    else
        swvi_sink_escaped(out, cli_input_node_path(&inputs[d->side], (size_t)d->nodes[d->side]),
                          swvi_escape_terminal);
    swvi_sink_text(out, phrases[d->kind]);
    if (cli_difference_is_lone(d)) {
        swvi_sink_text(out, cli_side_name(d->side));
    } else if (d->animations[0]) {
        put_number(out, "", d->size, "");
        put_number(out, " at ", d->times[0], " s");
        put_animation(out, " of ", d->animations[0]);
        for (int side = 0; side < 2; side++)
            if (d->times[side] > swv_animation_end(d->animations[side]) + 1e-3)
                swvi_sink_text(out,
                               side == 0 ? ", which has ended in A" : ", which has ended in B");
    } else if (d->kind != SWV_DIFFERENCE_WINDING) {
        put_number(out, "", d->size, d->kind <= SWV_DIFFERENCE_VERTICES ? " at rest" : "");
    }
    if (d->follower_count > 0) {
        swvi_sink_text(out, "; ");
        put_count(out, d->follower_count, " more node follows it", " more nodes follow it");
    }
    swvi_sink_text(out, ".\n");
}

static void print_scope(swvi_sink *out, const swv_comparison *result, bool has_tolerance)
{
    swvi_sink_text(out, "Compared ");
    put_count(out, result->node_count, " node, ", " nodes, ");
    put_count(out, result->mesh_count, " mesh and ", " meshes and ");
    put_count(out, result->animation_count, " animation", " animations");
    put_number(out, ", in A's axes and unit, to within ",
               has_tolerance ? result->tolerance : SWV_DEFAULT_RELATIVE_TOLERANCE,
               has_tolerance ? ".\n" : " of each part's size.\n");
    if (result->thinned)
        swvi_sink_text(out, "The scenes are large, so not every frame or shape was compared.\n");
    if (result->unavailable_mesh_count > 0)
        put_count(out, result->unavailable_mesh_count, " mesh cannot be read, and was left out.\n",
                  " meshes cannot be read, and were left out.\n");
}

void cli_diff_print_text(swvi_sink *out, const cli_input *inputs, const swv_comparison *result,
                         bool has_tolerance)
{
    for (int side = 0; side < 2; side++) {
        swvi_sink_text(out, side == 0 ? "A is " : "B is ");
        cli_input_print_heading(&inputs[side], out);
    }
    print_scope(out, result, has_tolerance);
    swvi_sink_text(out, result->difference_count == 0 ? "\nThe scenes are equal.\n" : "\n");
    for (size_t i = 0; i < result->difference_count && i < MOST_SHOWN; i++) {
        print_difference(out, inputs, result->differences[i]);
        /* A cause speaks of B's size and bearing, which are A's where no point has moved. */
        if (!result->only_axes_differ)
            print_cause(out, &result->differences[i]->cause);
    }
    if (result->difference_count > MOST_SHOWN)
        put_count(out, result->difference_count - MOST_SHOWN, " more difference is in --json.\n",
                  " more differences are in --json.\n");
    if (result->only_axes_differ)
        swvi_sink_text(out, "\nOnly the axes and scale of nodes differ, as after convert "
                            "--apply-root.\nAll positions and vertices are the same.\n");
}
