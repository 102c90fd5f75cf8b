// Measures one file.
import { statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Box3 } from 'three';
import { Player } from './player.js';
import { FBX2GLTF, SWIVEL, measure, run } from './programs.js';

/** @import { Vector3 } from 'three' */
/** @import { Cost } from './programs.js' */
/** @import { Reference } from './reference.js' */

/**
 * @typedef {{size: number, keys: number, cost: Cost}} Conversion
 * @typedef {{share: number, frames: number, place: string}} JointError As a share of the rig's size.
 *
 * @typedef {object} Result
 * @property {string} name
 * @property {boolean} large
 * @property {Cost} load Of `swivel world --time 0`.
 * @property {Conversion} ours
 * @property {Conversion} [peer] Absent for a large file, and for one that FBX2glTF reads as empty.
 * @property {JointError} [error] Absent where no bones span a box.
 */

/**
 * @param {Player} player
 * @param {Reference} reference
 * @param {{name: string, delay: number}[]} animations From the report of `convert`.
 * @returns {JointError | undefined} The worst, over the stored pose and every frame.
 */
export function jointError(player, { bones, rest, takes }, animations) {
    const box = new Box3().setFromPoints(rest);
    const size = box.isEmpty() ? 0 : box.min.distanceTo(box.max);
    if (size === 0) return undefined;

    const worst = { share: 0, frames: 0, place: '' };
    /** @type {(expected: Vector3[], time: number, when: string) => void} */
    const compare = (expected, time, when) => player.positions(bones, time).forEach((position, i) => {
        const distance = position.distanceTo(expected[i]);
        const share = Number.isNaN(distance) ? Infinity : distance / size;
        if (share > worst.share) Object.assign(worst, { share, place: `${bones[i]} ${when}` });
    });
    compare(rest, 0, 'at rest');
    for (const { name, times, at } of takes) {
        const delay = animations.find((animation) => animation.name === name)?.delay ?? 0;
        player.play(name);
        times.forEach((time, frame) => compare(at(frame), time + delay, `at ${time} s of "${name}"`));
        worst.frames += times.length;
    }
    return worst;
}

/**
 * @param {string} file
 * @param {string} scratch
 * @returns {Promise<Conversion | undefined>} Nothing if it finds no node, and writes only its root.
 */
async function convertWithPeer(file, scratch) {
    const glb = join(scratch, 'peer.glb');
    // Without a folder of its own, it unpacks embedded images beside the input.
    const options = ['-b', '--anim-framerate', 'bake30', '--fbx-temp-dir', scratch];
    const cost = measure([FBX2GLTF, ...options, '-i', file, '-o', glb], scratch);
    const { objects, keys } = await Player.load(glb);
    return objects.size > 1 ? { size: statSync(glb).size, keys, cost } : undefined;
}

/**
 * @param {{file: string, reference: Reference, large?: boolean}} subject
 * @param {string} scratch A folder.
 * @returns {Promise<Result>}
 */
export async function trial({ file, reference, large = false }, scratch) {
    const glb = join(scratch, 'swivel.glb');
    const convert = [SWIVEL, 'convert', file, '-o', glb];
    const { animations } = JSON.parse(run([...convert, '--json']));
    const player = await Player.load(glb);
    const time = reference.takes.length > 0 ? ['--time', '0'] : [];
    return {
        name: basename(file),
        large,
        load: measure([SWIVEL, 'world', file, ...time], scratch),
        ours: { size: statSync(glb).size, keys: player.keys, cost: measure(convert, scratch) },
        peer: large ? undefined : await convertWithPeer(file, scratch),
        error: jointError(player, reference, animations),
    };
}
