// Evaluates a generated take at a frame, without Swivel. A frame is a key, so nothing interpolates.
import { Euler, MathUtils, Matrix4, Quaternion, Vector3 } from 'three';

/** @import { Track } from './motion.js' */
/** @import { Bone } from './rig.js' */

/** FBX's default order turns about the fixed x first, which three.js calls ZYX. */
function turnOf(/** @type {number[]} */ degrees) {
    const [x, y, z] = degrees.map(MathUtils.degToRad);
    return new Quaternion().setFromEuler(new Euler(x, y, z, 'ZYX'));
}

/**
 * @param {Bone[]} bones
 * @param {Track[]} [tracks] None gives the rest pose.
 * @param {number} [frame]
 * @returns {Matrix4[]} Each bone's world matrix, in centimetres.
 */
export function worldMatrices(bones, tracks = [], frame = 0) {
    const locals = bones.map(({ offset }) =>
        ({ Translation: offset, Rotation: [0, 0, 0], Scaling: [1, 1, 1] }));
    for (const { bone, property, curves } of tracks)
        locals[bone][property] = curves.map((curve) => curve[frame]);

    /** @type {Matrix4[]} */
    const worlds = [];
    bones.forEach(({ parent, preRotation }, i) => {
        const { Translation, Rotation, Scaling } = locals[i];
        const turn = turnOf(preRotation).multiply(turnOf(Rotation));
        const local = new Matrix4().compose(new Vector3(...Translation), turn, new Vector3(...Scaling));
        worlds.push(parent < 0 ? local : local.premultiply(worlds[parent]));
    });
    return worlds;
}
