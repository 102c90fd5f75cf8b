/* Ear clipping. A tree of boxes finds the corners that could lie in an ear, and a queue holds the
 * corners worth trying, so that neither needs a walk around the outline. */
#include "mesh/ear_clip.h"

#include <math.h>

/* Past this many steps for each corner the rest is cut untested, which keeps the time linear. An
 * outline that runs out of ears crosses itself and has no right answer, so it gets fewer. */
enum { STEPS_PER_CORNER = 4096, TANGLED_STEPS_PER_CORNER = 256 };
enum { LEAF_SIZE = 8, MAX_TREE_DEPTH = 34 };

static const plane_box EMPTY_BOX = {{HUGE_VAL, HUGE_VAL}, {-HUGE_VAL, -HUGE_VAL}};

typedef struct {
    plane_outline outline;
    uint32_t *out;
    uint32_t first, remaining;
    uint32_t survivor; /* any corner that is not clipped */
    uint32_t queue_head, queue_tail, queue_size;
    int64_t steps_left;
} clipper;

typedef struct {
    plane_point a, b, c;
} plane_triangle;

plane_outline swvi_outline_take(scratch_arena *arena, uint32_t count)
{
    plane_outline outline = {.count = count, .leaf_count = 1};
    while ((uint64_t)outline.leaf_count * LEAF_SIZE < count)
        outline.leaf_count *= 2;
    outline.corners = scratch_take(arena, count, sizeof(outline_corner));
    outline.order = scratch_take(arena, count, 2 * sizeof(keyed_item));
    outline.boxes = scratch_take(arena, outline.leaf_count, 2 * sizeof(plane_box));
    return outline;
}

/* Positive where p is to the left of the line from a to b. */
static double side(plane_point a, plane_point b, plane_point p)
{
    return (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x);
}

static bool same_point(plane_point a, plane_point b)
{
    return a.x == b.x && a.y == b.y;
}

static plane_box box_union(plane_box a, plane_box b)
{
    return (plane_box){
        {b.low.x < a.low.x ? b.low.x : a.low.x, b.low.y < a.low.y ? b.low.y : a.low.y},
        {b.high.x > a.high.x ? b.high.x : a.high.x, b.high.y > a.high.y ? b.high.y : a.high.y}};
}

static plane_box box_with(plane_box box, plane_point p)
{
    return box_union(box, (plane_box){p, p});
}

static plane_triangle ear_at(const plane_outline *outline, uint32_t index)
{
    const outline_corner *corners = outline->corners;
    return (plane_triangle){corners[corners[index].previous].at, corners[index].at,
                            corners[corners[index].next].at};
}

static bool is_convex(plane_triangle ear)
{
    return side(ear.a, ear.b, ear.c) > 0;
}

/* A repeated point, or the tip of a spike: cutting it off changes no area. */
static bool is_redundant(plane_triangle t)
{
    const double onward = (t.b.x - t.a.x) * (t.c.x - t.b.x) + (t.b.y - t.a.y) * (t.c.y - t.b.y);
    return side(t.a, t.b, t.c) == 0 && onward <= 0;
}

/* The place of x from low to high, in 16 bits that are spread over the even bits. */
static uint64_t z_curve_bits(double x, double low, double high)
{
    const double fraction = (x - low) / (high - low);
    uint64_t bits = fraction > 0 && fraction <= 1 ? (uint64_t)(fraction * UINT16_MAX) : 0;
    bits = (bits | bits << 8) & 0x00FF00FF;
    bits = (bits | bits << 4) & 0x0F0F0F0F;
    bits = (bits | bits << 2) & 0x33333333;
    return (bits | bits << 1) & 0x55555555;
}

static const outline_corner *blocker_at(const plane_outline *outline, size_t node, size_t k)
{
    const size_t rank = (node - outline->leaf_count) * LEAF_SIZE + k;
    if (rank >= outline->count)
        return NULL;
    const outline_corner *corner = &outline->corners[outline->order[rank].item];
    return corner->blocks ? corner : NULL;
}

static void fit_box(const plane_outline *outline, size_t node)
{
    plane_box *boxes = outline->boxes;
    if (node < outline->leaf_count) {
        boxes[node] = box_union(boxes[2 * node], boxes[2 * node + 1]);
        return;
    }
    boxes[node] = EMPTY_BOX;
    for (size_t k = 0; k < LEAF_SIZE; k++) {
        const outline_corner *corner = blocker_at(outline, node, k);
        if (corner)
            boxes[node] = box_with(boxes[node], corner->at);
    }
}

static void build_tree(const plane_outline *outline)
{
    plane_box all = EMPTY_BOX;
    for (uint32_t i = 0; i < outline->count; i++)
        all = box_with(all, outline->corners[i].at);
    for (uint32_t i = 0; i < outline->count; i++) {
        const plane_point p = outline->corners[i].at;
        const uint64_t key = z_curve_bits(p.x, all.low.x, all.high.x) << 1 |
                             z_curve_bits(p.y, all.low.y, all.high.y);
        outline->order[i] = (keyed_item){.key = key, .item = i};
        outline->corners[i].blocks = !is_convex(ear_at(outline, i));
    }
    swvi_sort_by_key(outline->order, outline->count);
    for (uint32_t i = 0; i < outline->count; i++)
        outline->corners[outline->order[i].item].rank = i;
    for (size_t node = 2 * outline->leaf_count - 1; node > 0; node--)
        fit_box(outline, node);
}

static void set_blocks(const plane_outline *outline, uint32_t index, bool blocks)
{
    outline_corner *corner = &outline->corners[index];
    if (corner->blocks == blocks)
        return;
    corner->blocks = blocks;
    for (size_t node = outline->leaf_count + corner->rank / LEAF_SIZE; node > 0; node /= 2)
        fit_box(outline, node);
}

static bool reaches_left_of(plane_box box, plane_point a, plane_point b)
{
    const plane_point leftmost = {b.y > a.y ? box.low.x : box.high.x,
                                  b.x > a.x ? box.high.y : box.low.y};
    return side(a, b, leftmost) >= 0;
}

static bool touches(plane_box box, plane_triangle t, plane_box bounds)
{
    return box.low.x <= bounds.high.x && box.high.x >= bounds.low.x && box.low.y <= bounds.high.y &&
           box.high.y >= bounds.low.y && reaches_left_of(box, t.c, t.a) &&
           reaches_left_of(box, t.a, t.b) && reaches_left_of(box, t.b, t.c);
}

static bool leaf_blocks(const plane_outline *outline, size_t node, plane_triangle t,
                        plane_box bounds)
{
    for (size_t k = 0; k < LEAF_SIZE; k++) {
        const outline_corner *corner = blocker_at(outline, node, k);
        if (!corner)
            continue;
        /* The two sides of a bridge to a hole have the same points, and do not block each other. */
        const plane_point p = corner->at;
        if (touches((plane_box){p, p}, t, bounds) && !same_point(p, t.a) && !same_point(p, t.b) &&
            !same_point(p, t.c))
            return true;
    }
    return false;
}

static bool is_empty(clipper *state, plane_triangle t)
{
    const plane_outline *outline = &state->outline;
    const plane_box bounds = box_with(box_with((plane_box){t.a, t.a}, t.b), t.c);
    size_t pending[MAX_TREE_DEPTH] = {1};
    for (size_t count = 1; count > 0; state->steps_left--) {
        const size_t node = pending[--count];
        if (!touches(outline->boxes[node], t, bounds))
            continue;
        if (node < outline->leaf_count) {
            pending[count++] = 2 * node;
            pending[count++] = 2 * node + 1;
        } else if (leaf_blocks(outline, node, t, bounds)) {
            return false;
        }
    }
    return true;
}

/* A corner that waits already loses its turn. Cutting every other corner makes small triangles,
 * where cutting neighbours would make a fan of slivers. */
static void enqueue(clipper *state, uint32_t index)
{
    outline_corner *corners = state->outline.corners;
    corners[index].postponed = corners[index].queued;
    if (corners[index].queued)
        return;
    corners[index].queued = true;
    if (state->queue_size++ == 0)
        state->queue_head = index;
    else
        corners[state->queue_tail].next_queued = index;
    state->queue_tail = index;
}

static void cut(clipper *state, uint32_t index)
{
    outline_corner *corners = state->outline.corners;
    const uint32_t previous = corners[index].previous;
    const uint32_t next = corners[index].next;
    *state->out++ = state->first + previous;
    *state->out++ = state->first + index;
    *state->out++ = state->first + next;
    corners[previous].next = next;
    corners[next].previous = previous;
    corners[index].clipped = true;
    state->survivor = next;
    state->remaining--;
}

/* Cuts a corner off, and then whatever that makes redundant. */
static void clip(clipper *state, uint32_t index)
{
    const plane_outline *outline = &state->outline;
    while (state->remaining > 3) {
        const uint32_t ends[] = {outline->corners[index].previous, outline->corners[index].next};
        cut(state, index);
        set_blocks(outline, index, false);
        for (int i = 0; i < 2; i++) {
            set_blocks(outline, ends[i], !is_convex(ear_at(outline, ends[i])));
            enqueue(state, ends[i]);
        }
        index = is_redundant(ear_at(outline, ends[0])) ? ends[0] : ends[1];
        if (!is_redundant(ear_at(outline, index)))
            return;
    }
}

static void clip_queued_ears(clipper *state)
{
    while (state->queue_size > 0 && state->remaining > 3 && state->steps_left-- > 0) {
        const uint32_t index = state->queue_head;
        outline_corner *corner = &state->outline.corners[index];
        state->queue_head = corner->next_queued;
        state->queue_size--;
        corner->queued = false;
        if (corner->clipped)
            continue;
        const plane_triangle ear = ear_at(&state->outline, index);
        if (corner->postponed)
            enqueue(state, index);
        else if (is_redundant(ear) || (!corner->blocks && is_empty(state, ear)))
            clip(state, index);
    }
}

/* Queues every corner, and returns the one whose triangle is smallest: the least harm to cut. */
static uint32_t enqueue_all(clipper *state)
{
    uint32_t index = state->survivor;
    uint32_t smallest = index;
    double least = HUGE_VAL;
    for (uint32_t i = 0; i < state->remaining; i++) {
        const plane_triangle ear = ear_at(&state->outline, index);
        const double area = fabs(side(ear.a, ear.b, ear.c));
        if (area < least) {
            least = area;
            smallest = index;
        }
        enqueue(state, index);
        index = state->outline.corners[index].next;
    }
    state->steps_left -= state->remaining;
    return smallest;
}

static void clip_ears(clipper *state)
{
    const plane_outline *outline = &state->outline;
    build_tree(outline);
    for (uint32_t i = 0; i < outline->count; i++)
        if (!outline->corners[i].clipped && is_redundant(ear_at(outline, i)))
            clip(state, i);
    while (state->remaining > 3 && state->steps_left > 0) {
        const uint32_t before = state->remaining;
        const uint32_t smallest = enqueue_all(state);
        clip_queued_ears(state);
        if (state->remaining < before)
            continue;
        clip(state, smallest);
        const int64_t allowance = (int64_t)outline->count * TANGLED_STEPS_PER_CORNER;
        if (state->steps_left > allowance)
            state->steps_left = allowance;
    }
}

bool swvi_outline_clip(uint32_t *triangles, const plane_outline *outline, uint32_t first)
{
    const uint32_t count = outline->count;
    for (uint32_t i = 0; i < count; i++)
        outline->corners[i] = (outline_corner){.at = outline->corners[i].at,
                                               .previous = i > 0 ? i - 1 : count - 1,
                                               .next = i + 1 < count ? i + 1 : 0};
    bool convex = true;
    for (uint32_t i = 0; convex && i < count; i++)
        convex = is_convex(ear_at(outline, i));

    clipper state = {.outline = *outline,
                     .first = first,
                     .remaining = count,
                     .survivor = 1,
                     .steps_left = (int64_t)count * STEPS_PER_CORNER};
    state.out = triangles;
    if (!convex)
        clip_ears(&state);
    const bool finished = convex || state.remaining <= 3;
    while (state.remaining > 2)
        cut(&state, state.survivor);
    return finished;
}
