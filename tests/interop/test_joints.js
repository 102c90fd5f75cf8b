// What a joint allows, in the world, before and after swivel convert and edit.
import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import test from 'node:test';
import { Matrix4, Quaternion, Vector3 } from 'three';

import { swivel } from './swivel.js';

const scratch = mkdtempSync(path.join(tmpdir(), 'swivel-joints-'));
process.on('exit', () => rmSync(scratch, { recursive: true }));

const KHR = 'KHR_physics_rigid_bodies';
const OMI = 'OMI_physics_joint';

/** @param {string} name @returns {any} */
function readCase(name) {
    const file = path.join(process.env.SWIVEL_SOURCE_DIR, 'tests/cases/physics', name);
    return JSON.parse(readFileSync(file, 'utf8'));
}

const LIMITS = [
    { linearAxes: [0], min: -1, max: 3, stiffness: 7 },
    { linearAxes: [1, 2], max: 0.5 },
    { angularAxes: [2], min: 0.25, stiffness: 5 },
    { angularAxes: [1], min: -0.5, max: 1 },
];
const DRIVES = [
    { type: 'linear', mode: 'force', axis: 2, positionTarget: 2, maxForce: 9 },
    { type: 'angular', mode: 'force', axis: 0, velocityTarget: 3, maxForce: 4 },
];

/** @param {object} onNode @param {object} onFile @returns {any} */
function crane(onNode, onFile) {
    return {
        asset: { version: '2.0' },
        extensions: onFile,
        nodes: [
            { name: 'Arm', translation: [1, 2, 3], rotation: [0.6, 0, 0, 0.8], extensions: onNode },
            { name: 'Base', translation: [1, 0, 2], rotation: [0, 0.28, 0, 0.96] },
            { name: 'Root', scale: [2, 2, 2], rotation: [0, 0, 0.8, 0.6], children: [0, 1] },
        ],
    };
}

const joint = { connectedNode: 1, joint: 0 };
const list = { physicsJoints: [{ limits: LIMITS, drives: DRIVES }] };
const FILES = {
    hinge: readCase('khr_hinge.gltf'),
    slider: readCase('khr_slider.gltf'),
    khr: crane({ [KHR]: { joint } }, { [KHR]: list }),
    omi: crane({ [OMI]: joint }, { [OMI]: list }),
    'first omi draft': crane(
        { [OMI]: { constraints: [0], nodeA: 1, nodeB: 2 } },
        { [OMI]: { constraints: [{ linearAxes: [0], lowerLimit: -1, upperLimit: 3 }] } },
    ),
};

/** @param {any} file @param {number} index @returns {Matrix4} */
function worldOf(file, index) {
    const {
        translation = [0, 0, 0],
        rotation = [0, 0, 0, 1],
        scale = [1, 1, 1],
    } = file.nodes[index];
    const turn = new Quaternion(...rotation).normalize();
    const local = new Matrix4().compose(new Vector3(...translation), turn, new Vector3(...scale));
    const parent = file.nodes.findIndex((node) => node.children?.includes(index));
    return parent < 0 ? local : worldOf(file, parent).multiply(local);
}

/** @param {Vector3} v @returns {string} */
const show = (v) =>
    v
        .toArray()
        .map((x) => (Math.round(x * 1e4) / 1e4 + 0).toString())
        .join(' ');

/**
 * The joint as lines of text, which do not depend on how its axes are numbered or signed.
 * @param {any} file
 * @param {Matrix4} change Applied to everything.
 * @param {number} unit How much of the change is one of unit.
 * @returns {string[]}
 */
function describe(file, change, unit) {
    const index = file.nodes.findIndex((n) => n.extensions?.[KHR]?.joint ?? n.extensions?.[OMI]);
    const stated = file.nodes[index].extensions[KHR]?.joint ?? file.nodes[index].extensions[OMI];
    const all = file.extensions[KHR] ?? file.extensions[OMI];
    const { limits, drives = [] } = all.physicsJoints?.[stated.joint] ?? {
        limits: stated.constraints.map((i) => all.constraints[i]),
    };
    const size = change.getMaxScaleOnAxis();
    const hand = Math.sign(change.determinant());
    return [index, stated.connectedNode ?? index].flatMap((node) => {
        assert.ok(worldOf(file, node).determinant() > 0, 'the frame is mirrored');
        const world = change.clone().multiply(worldOf(file, node));
        const along = (axis, amount) =>
            show(new Vector3().setFromMatrixColumn(world, axis).setLength(amount));
        const ofLimit = (limit) => {
            const axes = limit.linearAxes ?? limit.angularAxes;
            const factor = limit.linearAxes ? size : hand;
            const range = [limit.min ?? limit.lowerLimit, limit.max ?? limit.upperLimit];
            const ends = range.filter((end) => end !== undefined);
            const marks = axes.flatMap((axis) => [
                ...[1, -1].map((sign) => along(axis, sign)),
                ...range.flatMap((end, i) =>
                    end === undefined || axes.length > 1
                        ? []
                        : `${along(axis, end * factor)} stops ${along(axis, (2 * i - 1) * Math.sign(factor))}`,
                ),
            ]);
            const spring = (limit.stiffness ?? 0) * (limit.linearAxes ? 1 : unit * unit);
            const reach =
                axes.length > 1 ? ends.map((end) => (end * Math.abs(factor)).toFixed(4)) : [];
            return `${marks.sort()} ${reach} ${spring.toPrecision(5)}`;
        };
        const ofDrive = ({ type, axis, positionTarget, velocityTarget, maxForce }) =>
            type === 'linear'
                ? `${along(axis, positionTarget * size)} ${(maxForce * unit).toPrecision(5)}`
                : `${along(axis, velocityTarget * hand)} ${(maxForce * unit * unit).toPrecision(5)}`;
        const place = show(new Vector3().setFromMatrixPosition(world));
        return [place, ...limits.map(ofLimit), ...drives.map(ofDrive)];
    });
}

// From glTF's frame: the images of x, y and z, in the new unit.
const basis = (...axes) => new Matrix4().makeBasis(...axes.map((axis) => new Vector3(...axis)));
const FRAMES = [
    [['--axes', '+x,+y,+z'], new Matrix4()],
    [['--axes', '+x,+z,-y'], basis([1, 0, 0], [0, 0, 1], [0, -1, 0])],
    [['--axes', '-y,+z,+x', '--unit', 'cm'], basis([0, -100, 0], [0, 0, 100], [100, 0, 0])],
    [['--axes', '-x,+y,+z', '--apply-root'], basis([-1, 0, 0], [0, 1, 0], [0, 0, 1])],
];
const STILL_STEPS = [[], ['--freeze'], ['--pivot', '1,2,3'], ['--parent', '/']];

/** @param {any} file @param {string[]} steps @param {string[]} options @returns {Promise<any>} */
async function edited(file, steps, options) {
    const [input, output] = ['in.gltf', 'out.gltf'].map((name) => path.join(scratch, name));
    writeFileSync(input, JSON.stringify(file));
    const run = await swivel(
        steps.length ? 'edit' : 'convert',
        input,
        '-o',
        output,
        ...steps,
        ...options,
    );
    assert.equal(run.status, 0, run.err);
    return JSON.parse(readFileSync(output, 'utf8'));
}

for (const [name, file] of Object.entries(FILES)) {
    test(`${name}: the joint is the same in any frame, and after steps that move nothing`, async () => {
        for (const [options, change] of FRAMES) {
            for (const step of STILL_STEPS) {
                const after = await edited(
                    file,
                    step.length ? ['--node', '*', ...step] : [],
                    options,
                );
                assert.deepEqual(
                    describe(after, new Matrix4(), 1),
                    describe(file, change, change.getMaxScaleOnAxis()),
                    [...options, ...step].join(' '),
                );
            }
        }
    });
}

test('limits grow and mirror with their nodes', async () => {
    for (const size of [3, -0.5]) {
        const after = await edited(
            FILES.khr,
            ['--node', 'Root', '--scale', `${size},${size},${size}`],
            [],
        );
        const change = new Matrix4().makeScale(size, size, size);
        assert.deepEqual(describe(after, new Matrix4(), 1), describe(FILES.khr, change, 1));
    }
});

test('a joint goes with the node that it connects', async () => {
    const after = await edited(FILES.khr, ['--node', 'Base', '--remove'], []);
    assert.equal(after.nodes[0].extensions[KHR].joint, undefined);
});

test('a field of gravity keeps its direction and takes the new unit', async () => {
    const field = { type: 'point', gravity: 2, point: { unitDistance: 3 } };
    const file = crane({ OMI_physics_gravity: field }, {});
    const [options, change] = FRAMES[2];
    const after = await edited(file, [], options);
    const expected = { type: 'point', gravity: 200, point: { unitDistance: 300 } };
    assert.deepEqual(after.nodes[0].extensions.OMI_physics_gravity, expected);
    const down = (world) => show(new Vector3(0, -1, 0).transformDirection(world));
    assert.equal(down(worldOf(after, 0)), down(change.clone().multiply(worldOf(file, 0))));
});
