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

/* Register `row` of an array that has `reals` reals in the step, which is short. */
LANE_INLINE unsigned live_places(int row, size_t reals)
{
    const lane_bits place = LANE_INDEX + (real_bits)(row * LANE_COUNT);
    return LANE_BITS_ABOVE((lane_bits){0} + (real_bits)reals, place);
}

/* The registers of a step as they lie in memory. What a short step lacks loads as 0. */
LANE_INLINE void registers_load(lane *rows, int count, const real *from, size_t live)
{
    if (UNLIKELY(live < LANE_COUNT)) {
        LANE_UNROLL
        for (int i = 0; i < count; i++)
            rows[i] = lane_load_some(from + i * LANE_COUNT, live_places(i, live * (size_t)count));
        return;
    }
    LANE_UNROLL
    for (int i = 0; i < count; i++) {
        lane row = lane_load(from + i * LANE_COUNT);
        LANE_HOLD(row);
        rows[i] = row;
    }
}

LANE_INLINE void registers_store(real *to, size_t live, const lane *rows, int count)
{
    if (UNLIKELY(live < LANE_COUNT)) {
        LANE_UNROLL
        for (int i = 0; i < count; i++)
            lane_store_some(to + i * LANE_COUNT, live_places(i, live * (size_t)count), rows[i]);
        return;
    }
    LANE_UNROLL
    for (int i = 0; i < count; i++)
        lane_store(to + i * LANE_COUNT, rows[i]);
}

LANE_INLINE void packed_load(lane *fields, int count, const real *from, size_t live)
{
    lane rows[MOST_DEALT];
    registers_load(rows, count, from, live);
    LANE_UNROLL
    for (int row = 0; row < count; row++)
        fields[place_of_row(row, count)] = rows[row];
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
    lane dealt[MOST_DEALT], rows[MOST_DEALT];
    LANE_UNROLL
    for (int i = 0; i < count; i++)
        dealt[i] = fields[i];
    deal_parts(dealt, count, false);
    LANE_UNROLL
    for (int row = 0; row < count; row++)
        rows[row] = dealt[place_of_row(row, count)];
    registers_store(to, live, rows, count);
}

#endif
