// A body for a skeleton: a tube along each bone, whose far end blends into the next bone.
import { Quaternion, Vector3 } from 'three';
import { worldMatrices } from './pose.js';

/** @import { Bone } from './rig.js' */

/**
 * @typedef {object} Skin
 * @property {number[]} positions Three numbers to a vertex.
 * @property {number[]} normals
 * @property {number[][]} quads
 * @property {{vertices: number[], weights: number[], bind: number[]}[]} clusters One for each bone.
 */

const RINGS = 8;
const SIDES = 12;

/**
 * @param {Bone[]} bones
 * @returns {Skin}
 */
export function makeSkin(bones) {
    const rest = worldMatrices(bones);
    /** @type {Skin} */
    const skin = {
        positions: [],
        normals: [],
        quads: [],
        clusters: rest.map((world) => ({ vertices: [], weights: [], bind: world.elements })),
    };
    const weigh = (/** @type {number[]} */ ...[bone, vertex, weight]) => {
        if (weight === 0) return;
        skin.clusters[bone].vertices.push(vertex);
        skin.clusters[bone].weights.push(weight);
    };

    bones.forEach(({ parent }, bone) => {
        if (parent < 0) return;
        const [from, to] = [parent, bone].map((i) => new Vector3().setFromMatrixPosition(rest[i]));
        const radius = from.distanceTo(to) / 6;
        const along = to.clone().sub(from).normalize();
        const upright = new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), along);
        for (let ring = 0; ring < RINGS; ring++) {
            const share = ring / (RINGS - 1);
            const blend = Math.max(0, share - 0.5);
            const first = skin.positions.length / 3;
            for (let side = 0; side < SIDES; side++) {
                const normal = new Vector3()
                    .setFromCylindricalCoords(1, (2 * Math.PI * side) / SIDES, 0)
                    .applyQuaternion(upright);
                skin.normals.push(...normal);
                skin.positions.push(...from.clone().lerp(to, share).addScaledVector(normal, radius));
                const [vertex, next] = [first + side, first + ((side + 1) % SIDES)];
                weigh(parent, vertex, 1 - blend);
                weigh(bone, vertex, blend);
                if (ring > 0) skin.quads.push([vertex - SIDES, next - SIDES, next, vertex]);
            }
        }
    });
    return skin;
}
