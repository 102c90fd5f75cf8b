/* The list of findings, and the order of the work. */
#include "scene/check/check.h"

#include <math.h>

#include "scene/pose/within.h"
#include "support/result.h"
#include "support/sort.h"

/* A later moment must be worse by more than rounding to replace an earlier one. */
static const double CLEARLY_WORSE = 1 + 1e-6;

struct swv_findings {
    swv_finding *items;
    size_t count;
    bool thinned;
};

void swvi_check_note(swvi_checker *checker, swv_finding_kind kind, size_t node, double size)
{
    if (!swv_scene_node_is_chosen(checker->scene, node) ||
        swvi_check_is_harmless(checker, kind, node))
        return;
    size_t *place = &checker->nodes[node].findings[kind];
    swv_finding *finding = NULL;
    if (*place != 0) {
        finding = (swv_finding *)checker->findings->items + (*place - 1);
        if (fabs(size) <= fabs(finding->size) * CLEARLY_WORSE)
            return;
    } else {
        finding = swvi_array_push(checker->findings);
        if (!finding) {
            checker->out_of_memory = true;
            return;
        }
        *place = checker->findings->count;
    }
    *finding = (swv_finding){.kind = kind,
                             .node = node,
                             .size = size,
                             .animation = checker->moment.animation,
                             .time = checker->moment.time,
                             .remedy = swvi_check_remedy(checker, kind)};
}

static swv_status prepare(swvi_checker *checker)
{
    const swv_scene *scene = checker->scene;
    checker->nodes = SWVI_ARENA_ZEROED(&checker->scratch, swvi_checked_node, scene->nodes.count);
    checker->mesh_bounds = SWVI_ARENA_NEW(&checker->scratch, swv_bounds_d, scene->meshes.count);
    if (!checker->nodes || !checker->mesh_bounds)
        return SWV_ERR_MEMORY;
    for (size_t i = 0; i < scene->meshes.count; i++) {
        const swv_scene_mesh *mesh = scene->meshes.items[i];
        checker->mesh_bounds[i] =
            swv_bounds_of_points_d(mesh->points, sizeof *mesh->points, mesh->point_count);
    }
    return swvi_pose_within(&checker->pose, &checker->scratch, scene);
}

static swv_status check_all(swvi_checker *checker)
{
    const swv_scene *scene = checker->scene;
    SWVI_TRY(prepare(checker));
    SWVI_TRY(swvi_check_find_uses(checker));
    SWVI_TRY(swv_pose_evaluate(checker->pose, checker->error));
    SWVI_TRY(swvi_excerpt_begin(&checker->excerpt, &checker->scratch, scene, checker->pose,
                                SWVI_FIRST_JOINT));
    swvi_reach_everything(&checker->excerpt.reach);
    for (size_t node = 0; node < scene->nodes.count; node++) {
        swvi_check_own_scale(checker, node);
        if (scene->nodes.flags[node] & SWVI_WAS_SLOPPY)
            swvi_check_note(checker, SWV_FINDING_LONG_QUATERNION, node, 1);
    }
    swvi_check_roots(checker);
    SWVI_TRY(swvi_check_pose(checker));
    SWVI_TRY(swvi_check_collider_fits(checker));
    SWVI_TRY(swvi_check_meshes(checker));
    SWVI_TRY(swvi_check_animations(checker));
    return checker->out_of_memory ? SWV_ERR_MEMORY : SWV_OK;
}

static int compare_findings(const void *left, const void *right)
{
    const swv_finding *a = left, *b = right;
    if (a->node != b->node)
        return a->node < b->node ? -1 : 1;
    return a->kind - b->kind;
}

static swv_status keep_in_order(swv_findings *findings, const swvi_array *list)
{
    findings->items = SWVI_ARENA_NEW(swvi_result_arena(findings), swv_finding, list->count);
    if (!findings->items)
        return SWV_ERR_MEMORY;
    for (; findings->count < list->count; findings->count++)
        findings->items[findings->count] = ((const swv_finding *)list->items)[findings->count];
    swvi_sort(findings->items, findings->count, sizeof *findings->items, compare_findings);
    return SWV_OK;
}

static swv_status fill(swv_findings *findings, const swv_scene *scene, swv_error *error)
{
    swvi_heap *heap = swvi_result_arena(findings)->heap;
    swvi_array list = {.heap = heap, .item_size = sizeof(swv_finding)};
    swvi_checker checker = {
        .scene = scene, .error = error, .findings = &list, .scratch = {.heap = heap}};
    swv_status status = check_all(&checker);
    swvi_excerpt_release(&checker.excerpt);
    swvi_arena_release(&checker.scratch);
    findings->thinned = checker.thinned;
    if (status == SWV_OK)
        status = keep_in_order(findings, &list);
    swvi_array_release(&list);
    return status;
}

swv_status swv_scene_check(swv_findings **out, const swv_scene *scene, swv_error *error)
{
    swvi_report report = {.error = error};
    if (!out || !scene)
        return swvi_fail(&report, SWV_ERR_ARGUMENT, NULL, "the output or the scene is NULL");
    swvi_heap heap = scene->heap; /* a copy, as other threads may be reading the scene */
    swv_findings *findings = SWVI_RESULT_NEW(&heap, swv_findings);
    const swv_status status = findings ? fill(findings, scene, error) : SWV_ERR_MEMORY;
    SWVI_TRY(swvi_result_finish(findings, status, &heap, &report));
    *out = swvi_result_detach(findings);
    return SWV_OK;
}

void swv_findings_free(swv_findings *findings)
{
    swvi_result_free(findings);
}

size_t swv_findings_count(const swv_findings *findings)
{
    return findings->count;
}

const swv_finding *swv_findings_at(const swv_findings *findings, size_t index)
{
    return index < findings->count ? &findings->items[index] : NULL;
}

bool swv_findings_are_thinned(const swv_findings *findings)
{
    return findings->thinned;
}
