// Where a file's joints should be at each frame, by a route that shares no baking with `convert`.
import { Vector3 } from 'three';
import { outline } from './outline.js';
import { worldMatrices } from './pose.js';
import { SWIVEL, run } from './programs.js';

/** @import { Scene } from './fbx.js' */
/** @import { Track } from './motion.js' */

/**
 * Positions are in glTF's frame, in the order of `bones`.
 * @typedef {object} Reference
 * @property {string[]} bones
 * @property {Vector3[]} rest
 * @property {{name: string, times: number[], at: (frame: number) => Vector3[]}[]} takes
 */

const METRES_PER_CENTIMETRE = 0.01;

/**
 * @param {Scene} scene
 * @returns {Reference} From the generated keys.
 */
export function generatedReference({ bones, takes }) {
    const positions = (/** @type {Track[]} */ tracks, /** @type {number} */ frame) =>
        worldMatrices(bones, tracks, frame).map((world) =>
            new Vector3().setFromMatrixPosition(world).multiplyScalar(METRES_PER_CENTIMETRE));
    return {
        bones: bones.map(({ name }) => name),
        rest: positions([], 0),
        takes: takes.filter(({ tracks }) => tracks.length > 0).map(({ name, rate, frames, tracks }) => ({
            name,
            times: Array.from({ length: frames }, (_, frame) => frame / rate),
            at: (frame) => positions(tracks, frame),
        })),
    };
}

/**
 * @param {string} file
 * @returns {Reference} From a run of `swivel world` for each frame.
 */
export function fileReference(file) {
    run([SWIVEL, 'world', file]); // says what is wrong with a damaged file, which `outline` cannot
    const { bones, takes } = outline(file);
    if (new Set(bones).size < bones.length) throw new Error('bones share a name, so cannot be paired');
    const positions = (/** @type {string[]} */ ...options) => {
        /** @type {{nodes: {name: string, world: number[]}[]}} */
        const { nodes } = JSON.parse(run([SWIVEL, 'world', file, '--to', 'gltf', '--json', ...options]));
        return bones.map((bone) => {
            const node = nodes.find(({ name }) => name === bone);
            if (!node) throw new Error(`swivel world lists no node "${bone}"`);
            return new Vector3().fromArray(node.world, 12);
        });
    };
    return {
        bones,
        rest: positions(),
        takes: takes.map(({ name, times }) => ({
            name,
            times,
            at: (frame) => positions(`--animation=${name}`, `--time=${times[frame]}`),
        })),
    };
}
