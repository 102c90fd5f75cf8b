/* lane_packed.h where any real can move to any place of a register, and masks cut a load or a store
 * short. Include lane_packed.h, not this.
 *
 * Structs are sorted into fields one prime factor of their size at a time: ten reals first into
 * two arrays of five, the even and the odd ones, and then each of those into its five. */
#ifndef SWIVEL_SIMD_LANE_PACKED_512_H
#define SWIVEL_SIMD_LANE_PACKED_512_H

#define LANE_MASKS_TAILS 1

enum { MOST_PACKED = 16 };

LANE_INLINE bool moves_packed(int count)
{
    return (count <= 10 && count != 7) || count == MOST_PACKED;
}

/* With an odd radix, the reals that go to one output lie at different places of the inputs. So
 * blends, which cost the least, can collect them, and one permutation puts them in order. */
LANE_INLINE void deal_out(lane *lanes, int step, int radix)
{
    lane out[5];
    LANE_UNROLL
    for (int field = 0; field < radix; field++) {
        const lane_bits from = LANE_INDEX * (real_bits)radix + (real_bits)field;
        if (radix == 2) {
            out[field] = lane_permute(lanes[0], lanes[step], from);
            continue;
        }
        lane found = lanes[0];
        LANE_UNROLL
        for (int i = 1; i < radix; i++) {
            const lane_bits held = (LANE_INDEX + (real_bits)(i * LANE_COUNT)) % (real_bits)radix;
            found = lane_blend(found, lanes[i * step], (lane_bits)(held == (real_bits)field));
        }
        out[field] = lane_permute(found, found, from % LANE_COUNT);
    }
    LANE_UNROLL
    for (int i = 0; i < radix; i++)
        lanes[i * step] = out[i];
}

/* Undoes deal_out. */
LANE_INLINE void deal_in(lane *lanes, int step, int radix)
{
    if (radix == 2) {
        const lane even = lanes[0], odd = lanes[step];
        const lane_bits from = LANE_INDEX / 2 + LANE_INDEX % 2 * LANE_COUNT;
        lanes[0] = lane_permute(even, odd, from);
        lanes[step] = lane_permute(even, odd, from + LANE_COUNT / 2);
        return;
    }
    const real_bits per_radix = radix == 3 ? 11 : 13; /* its reciprocal, modulo 8 or 16 */
    lane placed[5];
    LANE_UNROLL
    for (int field = 0; field < radix; field++)
        placed[field] = lane_permute(lanes[field * step], lanes[field * step],
                                     (LANE_INDEX - (real_bits)field) * per_radix % LANE_COUNT);
    LANE_UNROLL
    for (int i = 0; i < radix; i++) {
        const lane_bits held = (LANE_INDEX + (real_bits)(i * LANE_COUNT)) % (real_bits)radix;
        lanes[i * step] = placed[0];
        LANE_UNROLL
        for (int field = 1; field < radix; field++)
            lanes[i * step] =
                lane_blend(lanes[i * step], placed[field], (lane_bits)(held == (real_bits)field));
    }
}

LANE_INLINE int least_factor(int count)
{
    return count % 2 == 0 ? 2 : count % 3 == 0 ? 3 : count;
}

/* The lanes are `arrays` arrays, dealt in turn. Each is split further, or joined from its parts. */
LANE_INLINE void deal_stage(lane *lanes, int count, int arrays, bool splits)
{
    const int radix = least_factor(count / arrays);
    LANE_UNROLL
    for (int i = 0; i < count / radix; i++) {
        lane *first = lanes + i / arrays * arrays * radix + i % arrays;
        if (radix > 1 && splits)
            deal_out(first, arrays, radix);
        else if (radix > 1)
            deal_in(first, arrays, radix);
    }
}

/* A square is its own inverse, and half of its shuffles stay within chunks, which is quicker. */
LANE_INLINE void transpose_square(lane *lanes)
{
    lane rows[LANE_CHUNKS][CHUNK];
    LANE_UNROLL
    for (int i = 0; i < LANE_COUNT; i++)
        rows[i / CHUNK][i % CHUNK] = lane_runs(lanes + i % CHUNK, CHUNK, CHUNK, i / CHUNK);
    LANE_UNROLL
    for (int i = 0; i < LANE_CHUNKS; i++)
        lane_transpose(lanes + i * CHUNK, rows[i]);
}

LANE_INLINE void deal(lane *lanes, int count, bool splits)
{
    if (count == LANE_COUNT) {
        transpose_square(lanes);
        return;
    }
    const int second = least_factor(count), third = second * least_factor(count / second);
    const int arrays[] = {1, second, third, third * least_factor(count / third)};
    LANE_UNROLL
    for (int stage = 0; stage < 4; stage++)
        deal_stage(lanes, count, arrays[splits ? stage : 3 - stage], splits);
}

/* A bit for each place that is among the first `reals`. */
LANE_INLINE unsigned first_places(size_t reals)
{
    return (1U << (reals < LANE_COUNT ? reals : LANE_COUNT)) - 1;
}

/* A tail goes through whole registers in memory, so that one copy of the shuffles serves it too. */
LANE_INLINE void packed_load(lane *fields, int count, const real *from, size_t live)
{
    lane padded[MOST_PACKED];
    if (UNLIKELY(live < LANE_COUNT)) {
        size_t left = live * (size_t)count;
#pragma GCC unroll 1
        for (int row = 0; row < count; row++) {
            padded[row] = lane_load_some(from, first_places(left));
            const size_t taken = left < LANE_COUNT ? left : LANE_COUNT;
            from += taken;
            left -= taken;
        }
        from = (const real *)padded;
    }
    LANE_UNROLL
    for (int row = 0; row < count; row++)
        fields[row] = lane_load(from + row * LANE_COUNT);
    deal(fields, count, true);
    if (UNLIKELY(live < LANE_COUNT)) {
        const lane_bits spare = (lane_bits)(LANE_INDEX >= (real_bits)live);
        const lane_bits source = (LANE_INDEX & ~spare) | ((real_bits)(live - 1) & spare);
        LANE_UNROLL
        for (int i = 0; i < count; i++)
            fields[i] = lane_look_up(fields[i], source);
    }
}

LANE_INLINE void packed_store(real *to, size_t live, const lane *fields, int count)
{
    lane rows[MOST_PACKED], padded[MOST_PACKED];
    LANE_UNROLL
    for (int i = 0; i < count; i++)
        rows[i] = fields[i];
    deal(rows, count, false);
    real *whole = live < LANE_COUNT ? (real *)padded : to;
    LANE_UNROLL
    for (int row = 0; row < count; row++)
        lane_store(whole + row * LANE_COUNT, rows[row]);
    if (UNLIKELY(live < LANE_COUNT)) {
        const size_t reals = live * (size_t)count;
#pragma GCC unroll 1
        for (size_t done = 0; done < reals; done += LANE_COUNT)
            lane_store_some(to + done, first_places(reals - done), lane_load(whole + done));
    }
}

#endif
