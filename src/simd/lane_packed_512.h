/* lane_packed.h where any real can move to any place of a register, and masks cut a load or a store
 * short. Include lane_packed.h, not this. */
#ifndef SWIVEL_SIMD_LANE_PACKED_512_H
#define SWIVEL_SIMD_LANE_PACKED_512_H

#include "simd/lane_deal.h"

#define LANE_MASKS_TAILS 1

LANE_INLINE bool moves_packed(int count)
{
    return count <= 10 || count == MOST_DEALT;
}

/* A struct that fills two registers is dealt as two halves. */
LANE_INLINE int dealt_together(int count)
{
    return count == 2 * LANE_COUNT ? LANE_COUNT : count;
}

/* The place among the lanes of a register that is number `row` in memory. */
LANE_INLINE int place_of_row(int row, int count)
{
    const int parts = count / dealt_together(count);
    return row % parts * LANE_COUNT + row / parts;
}

LANE_INLINE void deal_parts(lane *lanes, int count, bool splits)
{
    LANE_UNROLL
    for (int first = 0; first < count; first += dealt_together(count))
        deal(lanes + first, dealt_together(count), splits);
}

/* A bit for each place that is among the first `reals`. */
LANE_INLINE unsigned first_places(size_t reals)
{
    return (1U << (reals < LANE_COUNT ? reals : LANE_COUNT)) - 1;
}

/* A tail goes through whole registers in memory, so that one copy of the shuffles serves it too. */
LANE_INLINE void packed_load(lane *fields, int count, const real *from, size_t live)
{
    lane padded[MOST_DEALT];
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
    for (int row = 0; row < count; row++) {
        lane loaded = lane_load(from + row * LANE_COUNT);
        LANE_HOLD(loaded);
        fields[place_of_row(row, count)] = loaded;
    }
    deal_parts(fields, count, true);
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
    lane rows[MOST_DEALT], padded[MOST_DEALT];
    LANE_UNROLL
    for (int i = 0; i < count; i++)
        rows[i] = fields[i];
    deal_parts(rows, count, false);
    real *whole = live < LANE_COUNT ? (real *)padded : to;
    LANE_UNROLL
    for (int row = 0; row < count; row++)
        lane_store(whole + row * LANE_COUNT, rows[place_of_row(row, count)]);
    if (UNLIKELY(live < LANE_COUNT)) {
        const size_t reals = live * (size_t)count;
#pragma GCC unroll 1
        for (size_t done = 0; done < reals; done += LANE_COUNT)
            lane_store_some(to + done, first_places(reals - done), lane_load(whole + done));
    }
}

#endif
