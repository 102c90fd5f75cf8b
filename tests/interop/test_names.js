// Each row of docs/names.md against Babylon.js itself. names.c gives the inputs and Swivel's results.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import test from 'node:test';

import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Space } from '@babylonjs/core/Maths/math.axis.js';
import { Matrix, Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Viewport } from '@babylonjs/core/Maths/math.viewport.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { Scene } from '@babylonjs/core/scene.js';

/** @typedef {Record<string, number[]> & {signs: number}} Case */

/** @type {Case[]} */
const cases = JSON.parse(execFileSync(process.env.SWIVEL_NAMES, { encoding: 'utf8' }));
const scene = new Scene(new NullEngine({ useHighPrecisionMatrix: true }));

const vector = Vector3.FromArray;
const quat = Quaternion.FromArray;
const matrix = Matrix.FromArray;

/**
 * @param {number[]} trs
 * @param {TransformNode | null} parent
 */
function nodeOf(trs, parent) {
    const node = new TransformNode('', scene);
    node.position = vector(trs);
    node.rotationQuaternion = quat(trs, 3);
    node.scaling = vector(trs, 7);
    node.parent = parent;
    node.computeWorldMatrix(true);
    return node;
}

/** @param {Case} c */
const child = (c) => nodeOf(c.trs, nodeOf(c.parent, null));

/**
 * The local matrix of a node after a change.
 * @param {(node: TransformNode, c: Case) => unknown} change
 */
const moved = (change) => (/** @type {Case} */ c) => {
    const node = child(c);
    change(node, c);
    return Matrix.Compose(node.scaling, node.rotationQuaternion, node.position);
};

/** @param {Case} c */
function decomposed(c) {
    const [scale, rotation, translation] = [new Vector3(), new Quaternion(), new Vector3()];
    matrix(c.m).decompose(scale, rotation, translation);
    return [translation, rotation.scale(Math.sign(rotation.w)), scale].flatMap((v) => v.asArray());
}

/** Swivel's is the same but for a positive factor. @param {Case} c */
function normalMatrix(c) {
    const all = matrix(c.m).toNormalMatrix(new Matrix()).asArray();
    const entries = [0, 1, 2, 4, 5, 6, 8, 9, 10].map((i) => all[i]);
    const factor = Math.hypot(...c.swv_mat4_normal_matrix) / Math.hypot(...entries);
    return entries.map((entry) => entry * factor);
}

const same = Matrix.Identity();

/**
 * By Babylon's name on the page: the key of Swivel's result, and Babylon's for a case.
 * @type {Record<string, [string, (c: Case) => any]>}
 */
const rows = {
    FromEulerAngles: ['swv_quat_from_euler', (c) => Quaternion.FromEulerAngles(...c.u)],
    toEulerAngles: ['swv_quat_to_euler', (c) => quat(c.p).toEulerAngles()],
    RotationAxis: ['swv_quat_from_axis_angle', (c) => Quaternion.RotationAxis(vector(c.u), c.t[0])],
    FromRotationMatrix: [
        'swv_quat_from_mat4',
        (c) => Quaternion.FromRotationMatrix(matrix(c.rotation)),
    ],
    toRotationMatrix: ['swv_quat_to_mat4', (c) => quat(c.p).toRotationMatrix(new Matrix())],
    RotationFromAxis: [
        'swv_euler_from_axes',
        (c) => Vector3.RotationFromAxis(vector(c.x), vector(c.y), vector(c.z)),
    ],
    RotationQuaternionFromAxis: [
        'swv_quat_from_axes',
        (c) => Quaternion.RotationQuaternionFromAxis(vector(c.x), vector(c.y), vector(c.z)),
    ],
    'Quaternion.multiply': ['swv_quat_mul', (c) => quat(c.p).multiply(quat(c.q))],
    Inverse: ['swv_quat_inverse', (c) => Quaternion.Inverse(quat(c.p))],
    applyRotationQuaternion: [
        'swv_quat_rotate',
        (c) => vector(c.u).applyRotationQuaternion(quat(c.p)),
    ],
    Slerp: ['swv_quat_slerp', (c) => Quaternion.Slerp(quat(c.p), quat(c.q), c.t[0])],
    FromUnitVectorsToRef: [
        'swv_quat_shortest_arc',
        (c) => {
            const [from, to] = [c.u, c.v].map((v) => vector(v).normalize());
            return Quaternion.FromUnitVectorsToRef(from, to, new Quaternion());
        },
    ],
    FromLookDirectionLH: [
        'FromLookDirectionLH',
        (c) => Quaternion.FromLookDirectionLH(vector(c.z), vector(c.y)),
    ],
    FromLookDirectionRH: [
        'FromLookDirectionRH',
        (c) => Quaternion.FromLookDirectionRH(vector(c.z), vector(c.y)),
    ],

    Compose: [
        'swv_trs_to_mat4',
        (c) => Matrix.Compose(vector(c.trs, 7), quat(c.trs, 3), vector(c.trs)),
    ],
    decompose: ['swv_mat4_to_trs', decomposed],
    Translation: ['swv_mat4_from_translation', (c) => Matrix.Translation(...c.u)],
    Scaling: ['swv_mat4_from_scale', (c) => Matrix.Scaling(...c.u)],
    'Matrix.multiply': ['swv_mat4_mul', (c) => matrix(c.n).multiply(matrix(c.m))],
    invert: ['swv_mat4_inverse', (c) => matrix(c.m).invert()],
    TransformCoordinates: [
        'swv_mat4_transform_coordinates',
        (c) => Vector3.TransformCoordinates(vector(c.u), matrix(c.lens)),
    ],
    TransformNormal: [
        'swv_mat4_transform_direction',
        (c) => Vector3.TransformNormal(vector(c.u), matrix(c.m)),
    ],
    toNormalMatrix: ['swv_mat4_normal_matrix', normalMatrix],
    LookAtLH: ['swv_mat4_view', (c) => Matrix.LookAtLH(vector(c.u), vector(c.v), vector(c.x))],
    PerspectiveFovLH: ['swv_mat4_perspective', (c) => Matrix.PerspectiveFovLH(c.t[0], 2, 1, 9)],
    OrthoOffCenterLH: ['swv_mat4_orthographic', () => Matrix.OrthoOffCenterLH(-1, 2, -3, 4, 1, 9)],
    Project: [
        'swv_mat4_project',
        (c) => Vector3.Project(vector(c.u), same, matrix(c.lens), new Viewport(10, 20, 800, 600)),
    ],
    Unproject: [
        'swv_mat4_unproject',
        (c) => Vector3.Unproject(vector([100, 200, ...c.t]), 800, 600, same, same, matrix(c.lens)),
    ],

    computeWorldMatrix: ['swv_node_world', (c) => child(c).computeWorldMatrix(true)],
    setPositionWithLocalVector: [
        'swv_node_set_position_local',
        moved((node, c) => node.setPositionWithLocalVector(vector(c.u))),
    ],
    getPositionExpressedInLocalSpace: [
        'swv_node_position_local',
        (c) => child(c).getPositionExpressedInLocalSpace(),
    ],
    locallyTranslate: [
        'swv_node_locally_translate',
        moved((node, c) => node.locallyTranslate(vector(c.u))),
    ],
    translate: [
        'swv_node_translate',
        moved((node, c) => node.translate(vector(c.u), c.t[0], Space.WORLD)),
    ],
    rotate: ['swv_node_rotate', moved((node, c) => node.rotate(vector(c.u), c.t[0], Space.WORLD))],
    addRotation: ['swv_node_add_rotation', moved((node, c) => node.addRotation(...c.u))],
    rotateAround: [
        'swv_node_rotate_around',
        moved((node, c) => node.rotateAround(vector(c.v), vector(c.u), c.t[0])),
    ],
    setAbsolutePosition: [
        'swv_node_set_world_position',
        moved((node, c) => node.setAbsolutePosition(vector(c.u))),
    ],
    absoluteRotationQuaternion: [
        'absoluteRotationQuaternion',
        (c) => child(c).absoluteRotationQuaternion,
    ],
    setParent: [
        'swv_trs_reparent',
        moved((node, c) => node.setParent(nodeOf([0, 0, 0, ...c.p, 1, 1, 1], null))),
    ],
};

/**
 * @param {number[]} ours
 * @param {number[] | Quaternion | Vector3 | Matrix} theirs
 */
function assertClose(ours, theirs) {
    const flips = theirs instanceof Quaternion && Quaternion.Dot(theirs, quat(ours)) < 0;
    const numbers = Array.isArray(theirs) ? theirs : [...theirs.asArray()];
    assert.equal(numbers.length, ours.length);
    const errors = numbers.map((n, i) => Math.abs((flips ? -n : n) - ours[i]) / (1 + Math.abs(n)));
    assert.ok(Math.max(...errors) < 1e-6, `${ours} against ${numbers}`);
}

for (const [name, [key, babylon]] of Object.entries(rows)) {
    test(name, () => cases.forEach((c) => assertClose(c[key], babylon(c))));
}

test('swv_node_world_rotation agrees where no scale is negative', () => {
    for (const c of cases.filter(({ signs }) => signs === 0)) {
        assertClose(c.swv_node_world_rotation, child(c).absoluteRotationQuaternion);
    }
});

test('every name in the Babylon.js columns is tested', () => {
    const page = readFileSync(path.join(process.env.SWIVEL_SOURCE_DIR, 'docs/names.md'), 'utf8');
    const cells = page.split('\n').flatMap((line) => (line.startsWith('| ') ? line.split('|')[2] : []));
    const names = cells.flatMap((cell) => [...cell.matchAll(/`([\w.]+)`/g)].map((match) => match[1]));
    const tested = names.map((name) => (name in rows ? name : name.split('.').at(-1)));
    assert.deepEqual(tested.toSorted(), Object.keys(rows).toSorted());
});
