#include "scene/keys/timeline.h"

#include <float.h>
#include <math.h>

/* A jump's width, as a share of the clock's largest reading. */
static const double INSTANT = 1e-13;
/* In seconds. Near time 0, neighbouring floats are too close to divide by. */
static const float SHORTEST_SPAN = 1e-9F;

static size_t most_frames(const swvi_array *frames)
{
    const swvi_key_time *keys = frames->items;
    size_t count = frames->count;
    for (size_t i = 0; i < frames->count; i++)
        count += keys[i].jumps ? 3 : 0;
    return count;
}

size_t swvi_timeline_size(const swvi_array *frames)
{
    return most_frames(frames) * (2 * sizeof(double) + sizeof(uint8_t));
}

static void add_frame(swvi_timeline *line, double time, double key_time, int marks)
{
    const size_t index = line->count;
    key_time += line->delay;
    if (index > 0 && key_time <= line->key_times[index - 1])
        return;
    if (index > 0 && key_time - line->key_times[index - 1] < SWVI_SAME_TIME)
        marks |= SWVI_FRAME_JUMPED;
    line->has_jumps |= (marks & SWVI_FRAME_JUMPED) != 0;
    line->times[index] = time;
    line->key_times[index] = key_time;
    line->marks[line->count++] = (uint8_t)marks;
}

static void add_frames(swvi_timeline *line, const swvi_array *frames, const swvi_clip *clip)
{
    const swvi_key_time *keys = frames->items;
    const double instant = INSTANT * fmax(1, fmax(fabs(clip->span.start), fabs(clip->span.end)));
    const int spare = clip->grid_rate > 0 ? SWVI_FRAME_SPARE : 0;
    for (size_t i = 0; i < frames->count; i++) {
        const double time = keys[i].time, before = time - instant, after = time + instant;
        const bool is_held = keys[i].jumps & SWVI_JUMPS_HELD;
        const bool jumped = i > 0 && (is_held || (keys[i].jumps & SWVI_JUMPS_BEFORE));
        if (jumped)
            add_frame(line, is_held ? line->times[line->count - 1] : before, before,
                      spare | SWVI_FRAME_INSTANT);
        /* A jump has to have happened however the player rounds the time of its frame. */
        const bool is_on_time = clip->as_floats || (keys[i].jumps & SWVI_JUMPS_ON_TIME);
        const double early = jumped && !is_on_time ? instant / 2 : 0;
        add_frame(line, time, i == 0 ? clip->span.start : time - early,
                  (keys[i].on_grid ? 0 : spare) | (jumped ? SWVI_FRAME_JUMPED : 0));
        if (!(keys[i].jumps & SWVI_JUMPS_AFTER) || i + 1 == frames->count)
            continue;
        const int unseen = spare | SWVI_FRAME_JUMPED | SWVI_FRAME_INSTANT;
        if (jumped || !clip->as_floats) /* its value needs keys on both sides of its time */
            add_frame(line, time, time + instant / 2, unseen);
        add_frame(line, after, after, unseen);
    }
}

static double distance_from_frame(const swv_animation *animation, double time)
{
    return fabs(
        remainder((time - animation->frame_origin) * swv_scene_frame_rate(animation->scene), 1));
}

/* Two keys a tick apart are a jump too. The one that is seen is the one on the file's frame. */
static void mark_unseen_keys(swvi_timeline *line, const swv_animation *animation)
{
    for (size_t i = 1; i < line->count; i++) {
        if (!(line->marks[i] & SWVI_FRAME_JUMPED) ||
            ((line->marks[i - 1] | line->marks[i]) & SWVI_FRAME_INSTANT))
            continue;
        const bool first_is_seen = distance_from_frame(animation, line->times[i - 1]) <
                                   distance_from_frame(animation, line->times[i]);
        line->marks[first_is_seen ? i : i - 1] |= SWVI_FRAME_INSTANT;
    }
}

static size_t next_jump(const swvi_timeline *line, size_t from)
{
    while (from < line->count && !(line->marks[from] & SWVI_FRAME_JUMPED))
        from++;
    return from;
}

/* A resampling keeps each jump that has no other within a frame of it. */
static void keep_lone_jumps(swvi_timeline *line, double period)
{
    double last_jump = -HUGE_VAL;
    for (size_t first = next_jump(line, 0); first < line->count;) {
        size_t past = first;
        while (past < line->count && (line->marks[past] & SWVI_FRAME_JUMPED))
            past++;
        const size_t next = next_jump(line, past);
        const double time = line->key_times[first];
        if (time - last_jump >= period &&
            (next == line->count || line->key_times[next] - time >= period))
            for (size_t i = first - 1; i < past; i++)
                line->marks[i] &= (uint8_t)~SWVI_FRAME_SPARE;
        last_jump = time;
        first = next;
    }
}

double swvi_float_time(double time)
{
    const float nearest = (float)fmin(time, (double)FLT_MAX);
    return (double)((double)nearest - time > 1e-11 * fmax(time, 1) ? nextafterf(nearest, 0)
                                                                   : nearest);
}

static double float_after(double time)
{
    return (double)fmaxf(nextafterf((float)time, FLT_MAX), (float)time + SHORTEST_SPAN);
}

static double float_before(double time)
{
    return (double)fminf(nextafterf((float)time, -FLT_MAX), (float)time - SHORTEST_SPAN);
}

static bool is_unseen_end(const swvi_timeline *line, size_t frame)
{
    const int both = SWVI_FRAME_JUMPED | SWVI_FRAME_INSTANT;
    return frame < line->count && (line->marks[frame] & both) == both;
}

/* A frame that a jump follows has to last until its own time. Of frames that fall on one float, the
 * last gets it, and the first the one before. */
static void narrow_times(swvi_timeline *line)
{
    double *times = line->key_times;
    for (size_t i = 0; i < line->count; i++) {
        const double last = i > 0 ? times[i - 1] : 0;
        double time =
            is_unseen_end(line, i) ? float_after(last) : fmax(swvi_float_time(times[i]), last);
        if (time < times[i] && is_unseen_end(line, i + 1) && !(line->marks[i] & SWVI_FRAME_JUMPED))
            time = float_after(time);
        times[i] = time;
    }
    double taken = -DBL_MIN, last_wish = -1;
    for (size_t i = 0; i < line->count; i++) {
        const double wish = times[i];
        if (i + 1 < line->count && times[i + 1] == wish)
            times[i] =
                wish != last_wish && float_before(wish) > taken ? float_before(wish) : (double)NAN;
        taken = fmax(taken, times[i]);
        last_wish = wish;
    }
    for (size_t i = 0; i + 1 < line->count; i++) {
        const double late = line->times[i] + line->delay - times[i];
        const bool is_near = late <= (times[i + 1] - times[i]) / 4;
        line->loses_frames |= !is_near && !(line->marks[i] & SWVI_FRAME_INSTANT) &&
                              !(line->marks[i + 1] & SWVI_FRAME_JUMPED);
    }
}

swvi_timeline swvi_timeline_make(void *room, const swvi_array *frames, const swvi_clip *clip)
{
    const size_t most = most_frames(frames);
    swvi_timeline line = {.times = room, .delay = clip->span.delay};
    line.key_times = line.times + most;
    line.marks = (uint8_t *)(line.key_times + most);
    add_frames(&line, frames, clip);
    if (line.has_jumps)
        mark_unseen_keys(&line, clip->animation);
    if (clip->grid_rate > 0) {
        keep_lone_jumps(&line, 1 / clip->grid_rate);
        line.loses_frames = true;
    }
    if (clip->as_floats)
        narrow_times(&line);
    return line;
}
