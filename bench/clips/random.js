// Seeded random numbers, so that every run generates the same files.

/** @typedef {(low: number, high: number) => number} Random Draws evenly from [low, high). */

/**
 * @param {number} seed
 * @returns {Random} Mulberry32.
 */
export function seeded(seed) {
    let state = seed;
    return (low, high) => {
        state = (state + 0x6d2b79f5) | 0;
        let bits = Math.imul(state ^ (state >>> 15), state | 1);
        bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
        return low + ((high - low) * ((bits ^ (bits >>> 14)) >>> 0)) / 2 ** 32;
    };
}
