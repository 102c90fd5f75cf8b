// What swivel colliders prints, in real engines. ENGINES chooses among them.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import test from 'node:test';
import { Matrix3, Matrix4, Quaternion, Vector3 } from 'three';

import { compounds, everyShape, planes, raysAt } from './truth.js';

/**
 * What each engine's module exports.
 * @typedef {object} Engine
 * @property {(collider: any, rays: any[]) => number[]} cast The distance of each hit. It throws if the engine refuses the shape.
 * @property {(colliders: any[]) => any} weigh Their volume, center, and inertia or axes and moments, at a density of 1.
 * @property {boolean} [thinsHulls] It keeps only about 255 of their points.
 * @property {string[]} solids The types that it can weigh exactly.
 */

/** @param {string} file @param {string} engine @param {string[]} options @returns {any} */
function listed(file, engine, ...options) {
    const args = ['colliders', '-', '--json', '--engine', engine, ...options];
    return JSON.parse(
        execFileSync(process.env.SWIVEL_CLI, args, { input: file, maxBuffer: 1 << 30 }),
    );
}

/** @param {any} collider @returns {number} Six times what its triangles enclose. */
function signedVolume({ placed }) {
    const corners = (triangle) => triangle.map((i) => new Vector3(...placed.points[i]));
    return placed.triangles.map(corners).reduce((sum, [a, b, c]) => sum + a.dot(b.cross(c)), 0);
}

/** @param {number[]} rotation @param {number[]} moments @returns {number[]} */
function tensorOf(rotation, moments) {
    const axes = new Matrix3().setFromMatrix4(
        new Matrix4().makeRotationFromQuaternion(new Quaternion(...rotation)),
    );
    const diagonal = new Matrix3(moments[0], 0, 0, 0, moments[1], 0, 0, 0, moments[2]);
    return axes.clone().multiply(diagonal).multiply(axes.transpose()).elements;
}

/** @param {number[]} got @param {number[]} expected @param {number} share @param {string} what */
function assertClose(got, expected, share, what) {
    const within = share * Math.max(...expected.map(Math.abs));
    assert.ok(
        got.every((x, i) => Math.abs(x - expected[i]) <= within),
        `${what}: ${got}, not ${expected}`,
    );
}

// The file's own frame, and a left-handed one with z up.
const FRAMES = [
    [[], (v) => v],
    [['--axes', '-y,+z,+x'], ([x, y, z]) => [z, -x, y]],
];

for (const name of (process.env.ENGINES ?? 'ode rapier jolt physx').split(' ')) {
    /** @type {Engine} */
    const engine = await import(`./${name}.js`);

    test(`${name}: rays meet each shape where it truly is`, () => {
        // A round shape's hull is 1% short of a radius of up to 1.6.
        const within = { exact: 1e-3, faceted: engine.thinsHulls ? 0.06 : 0.02 };
        const worst = { exact: 0, faceted: 0 };
        for (const { file, truths } of [everyShape(), planes()]) {
            for (const [options, change] of FRAMES) {
                const { colliders } = listed(file, name, ...options);
                assert.equal(colliders.length, truths.length);
                for (const [i, collider] of colliders.entries()) {
                    const rays = raysAt(truths[i]).map((ray) => ({
                        ...ray,
                        origin: change(ray.origin),
                        direction: change(ray.direction),
                    }));
                    const errors = engine
                        .cast(collider, rays)
                        .map((hit, k) => Math.abs(hit - rays[k].distance));
                    const kind = collider.placed.points && collider.radius ? 'faceted' : 'exact';
                    assert.ok(Math.max(...errors) < within[kind], `${truths[i].name}: ${errors}`);
                    assert.ok(
                        rays.length > 4 && (!collider.placed.points || signedVolume(collider) > 0),
                    );
                    worst[kind] = Math.max(worst[kind], ...errors);
                }
            }
        }
        console.log(name, worst);
    });

    test(`${name}: flat shapes and capsules of no length are accepted`, () => {
        const file = readFileSync(
            `${process.env.SWIVEL_SOURCE_DIR}/tests/cases/physics/flat_shapes.gltf`,
        );
        const up = [{ origin: [0.001, -3, 0], direction: [0, 1, 0] }];
        const hits = listed(file, name).colliders.map((collider) => engine.cast(collider, up)[0]);
        assertClose(hits, [3, 2, 2.999, 2], 1e-4, 'hits');
    });

    test(`${name}: each solid, and their compound, weighs the same`, () => {
        for (const types of [...engine.solids.map((type) => [type]), engine.solids]) {
            const { colliders, bodies } = listed(compounds(types), name);
            for (const [i, body] of bodies.entries()) {
                const own = engine.weigh(colliders.filter((collider) => collider.body_index === i));
                const inertia = own.inertia ?? tensorOf(own.axes, own.moments);
                const moments = body.principal_moments.map((moment) => moment * body.volume);
                assertClose([own.volume], [body.volume], 1e-3, `${types} ${i}, volume`);
                assertClose(own.center, body.center_of_mass, 1e-4, `${types} ${i}, centre`);
                assertClose(
                    inertia,
                    tensorOf(body.principal_axes, moments),
                    1e-3,
                    `${types} ${i}, inertia`,
                );
            }
        }
    });
}
