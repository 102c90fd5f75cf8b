// The generated files.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { toFbx } from './fbx.js';
import { makeTake } from './motion.js';
import { seeded } from './random.js';
import { CHARACTER, PERFORMER } from './rig.js';
import { makeSkin } from './skin.js';

/** @import { Scene } from './fbx.js' */
/** @import { Style } from './motion.js' */
/** @import { Random } from './random.js' */

/**
 * @typedef {object} Sample
 * @property {string} name
 * @property {(random: Random) => Scene} make
 * @property {boolean} [large] It tests time and memory, and is not given to FBX2glTF.
 */

/**
 * Mixamo writes an empty take before the real one.
 * @param {string} name
 * @param {Style & {skinned?: boolean}} style
 * @returns {Sample}
 */
function mixamoLike(name, style) {
    const make = (/** @type {Random} */ random) => ({
        bones: CHARACTER,
        takes: [
            { name: 'Take 001', rate: 30, frames: 101, tracks: [] },
            makeTake('mixamo.com', CHARACTER, style, random),
        ],
        skin: style.skinned ? makeSkin(CHARACTER) : undefined,
    });
    return { name, make };
}

/** @type {Sample['make']} */
function motionCapture(random) {
    const style = { seconds: 600, rate: 120, noise: 0.15, spin: 5 };
    return { bones: PERFORMER, takes: [makeTake('capture', PERFORMER, style, random)] };
}

/** @type {Sample['make']} */
function manyClips(random) {
    const takes = Array.from({ length: 200 }, (_, i) => {
        const style = { seconds: random(1, 3), spin: i % 5 ? 0 : 300, stillFingers: i % 2 === 1 };
        return makeTake(`clip${i}`, CHARACTER, style, random);
    });
    return { bones: CHARACTER, takes };
}

/** @type {Sample[]} */
export const SAMPLES = [
    mixamoLike('run_1s', { seconds: 1 }),
    mixamoLike('punch_2s_trs', { seconds: 2, allProperties: true, stillFingers: true }),
    mixamoLike('kick_3s_wrapped', { seconds: 3, spin: 720, angles: 'wrapped' }),
    mixamoLike('fight_4s_skinned', { seconds: 4, skinned: true }),
    mixamoLike('turn_6s_decomposed', { seconds: 6, spin: -400, angles: 'decomposed' }),
    mixamoLike('idle_8s', { seconds: 8, stillFingers: true, noise: 0 }),
    mixamoLike('spin_10s_trs_wrapped', { seconds: 10, spin: 500, angles: 'wrapped', allProperties: true }),
    mixamoLike('dance_14s', { seconds: 14, spin: 200 }),
    { name: 'clips_200', make: manyClips, large: true },
    { name: 'mocap_10min', make: motionCapture, large: true },
];

/**
 * @param {Sample} sample
 * @param {string} folder
 * @returns {{file: string, scene: Scene}}
 */
export function writeSample({ name, make }, folder) {
    const seed = [...name].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) | 0, 0);
    const scene = make(seeded(seed));
    const file = join(folder, `${name}.fbx`);
    mkdirSync(folder, { recursive: true });
    writeFileSync(file, toFbx(scene));
    return { file, scene };
}
