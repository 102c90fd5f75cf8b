/* Sorts registers full of structs into a lane for each field, and back, with 512 bits.
 *
 * Each factor of two in the struct's size is a stage that parts even and odd reals: ten reals
 * become two arrays of five. One more stage deals what is left. Only the last stage has to put the
 * items in order, so earlier ones use the shuffles within chunks, which run on more ports. */
#ifndef SWIVEL_SIMD_LANE_DEAL_H
#define SWIVEL_SIMD_LANE_DEAL_H

#include "simd/lane_shuffle.h"

enum { MOST_DEALT = 16 };

/* Once stages within chunks have made `ways` arrays: the rank that the real at each place has in
 * its register, and the reverse. */
LANE_INLINE lane_bits rank_at(lane_bits place, int ways)
{
    const real_bits run = CHUNK / (real_bits)ways, share = LANE_COUNT / (real_bits)ways;
    return place / CHUNK * run + place % run + place % CHUNK / run * share;
}

LANE_INLINE lane_bits place_of(lane_bits rank, int ways)
{
    const real_bits run = CHUNK / (real_bits)ways, share = LANE_COUNT / (real_bits)ways;
    return rank % share / run * CHUNK + rank % run + rank / share * run;
}

LANE_INLINE void halve_in_chunks(lane *first, lane *second, bool splits)
{
    const lane a = *first, b = *second;
    *first = SIMD(unpacklo)(a, b);
    *second = SIMD(unpackhi)(a, b);
    if (CHUNK == 4 && splits) {
        *first = LANE_SHUFFLE(a, 0, 2, b, 0, 2);
        *second = LANE_SHUFFLE(a, 1, 3, b, 1, 3);
    }
}

LANE_INLINE lane_bits halving_sources(real_bits half, int ways, bool splits)
{
    if (splits) {
        const lane_bits index = 2 * LANE_INDEX + half;
        return place_of(index % LANE_COUNT, ways) + (index & LANE_COUNT);
    }
    const lane_bits index = rank_at(LANE_INDEX, ways) + half * LANE_COUNT;
    return index / 2 + index % 2 * LANE_COUNT;
}

LANE_INLINE void halve(lane *first, lane *second, int ways, bool splits)
{
    const lane a = *first, b = *second;
    *first = lane_permute(a, b, halving_sources(0, ways, splits));
    *second = lane_permute(a, b, halving_sources(1, ways, splits));
}

/* With an odd count of fields, the reals of one field all lie at different places. Turning each
 * place's reals round the registers, by this many, therefore gives each field a register. */
LANE_INLINE lane_bits turns_for(lane_bits rank, int fields)
{
    const real_bits half = (real_bits)(fields + 1) / 2; /* modulo `fields` */
    return rank * (half * half * half * (LANE_COUNT == 16 ? half : 1)) % (real_bits)fields;
}

/* Turns the places that have the bit `by` in their `turns`. */
LANE_INLINE void turn(lane *lanes, int fields, lane_bits turns, int by, bool splits)
{
    lane was[MOST_DEALT];
    LANE_UNROLL
    for (int i = 0; i < fields; i++)
        was[i] = lanes[i];
    LANE_UNROLL
    for (int i = 0; i < fields; i++)
        lanes[i] = lane_blend(was[i], was[(i + (splits ? fields - by : by)) % fields],
                              (lane_bits)((turns & (real_bits)by) != 0));
}

/* Blends turn by each bit but the highest, which the permutation that orders a field takes in. */
LANE_INLINE void deal_odd(lane *lanes, int step, int fields, int ways, bool splits)
{
    const int top = 1 << (31 - __builtin_clz((unsigned)fields));
    const real_bits size = (real_bits)fields, top_bit = (real_bits)top;
    const lane_bits rank = rank_at(LANE_INDEX, ways), turns = turns_for(rank, fields);
    lane turned[MOST_DEALT];
    LANE_UNROLL
    for (int i = 0; i < fields; i++) {
        const lane_bits row = ((real_bits)i + size - (turns & ~top_bit)) % size;
        turned[i] =
            splits ? lanes[i * step]
                   : lane_permute(lanes[i * LANE_COUNT % fields * step],
                                  lanes[(i + top) * LANE_COUNT % fields * step],
                                  (row * LANE_COUNT + rank) / size + turns / top_bit * LANE_COUNT);
    }
    LANE_UNROLL
    for (int bit = 0; bit < 3; bit++) {
        if (1 << bit < top)
            turn(turned, fields, turns, 1 << bit, splits);
    }
    LANE_UNROLL
    for (int i = 0; i < fields; i++) {
        const int field = splits ? i * LANE_COUNT % fields : i;
        const lane_bits wanted = (LANE_INDEX * size + (real_bits)field) % LANE_COUNT;
        lanes[field * step] =
            splits ? lane_permute(turned[i], turned[(i + fields - top) % fields],
                                  place_of(wanted, ways) +
                                      turns_for(wanted, fields) / top_bit * LANE_COUNT)
                   : turned[i];
    }
}

/* The lanes are `arrays` arrays, dealt in turn. Each is split further, or joined from its parts. */
LANE_INLINE void deal_stage(lane *lanes, int count, int arrays, bool splits)
{
    const int fields = count / arrays;
    const int ways = arrays <= CHUNK ? arrays : 1;
    LANE_UNROLL
    for (int i = 0; i < count; i++) {
        if (fields % 2 != 0) {
            if (i < arrays)
                deal_odd(lanes + i, arrays, fields, ways, splits);
        } else if (i / arrays % 2 == 0) {
            if (arrays < CHUNK && fields > 2)
                halve_in_chunks(lanes + i, lanes + i + arrays, splits);
            else
                halve(lanes + i, lanes + i + arrays, ways, splits);
        }
    }
}

LANE_INLINE void deal(lane *lanes, int count, bool splits)
{
    LANE_UNROLL
    for (int stage = 0; stage < 4; stage++) {
        const int arrays = 1 << (splits ? stage : 3 - stage);
        if (count % arrays == 0 && count > arrays)
            deal_stage(lanes, count, arrays, splits);
    }
}

#endif
