// Scenes of colliders, and where a ray truly meets each. Nothing here comes from Swivel.
import { Buffer } from 'node:buffer';
import { Matrix4, Quaternion, Ray, Vector3 } from 'three';

/**
 * @typedef {object} Truth
 * @property {string} name
 * @property {Matrix4} world From the shape's space.
 * @property {Vector3} aim A point in or on it, in its space.
 * @property {(ray: Ray) => Vector3} meet In its space, for a ray from outside that passes the aim.
 */

const RADIUS = 0.5;
const HEIGHT = 1.6;

// Neither has any symmetry, so a lost mirror shows. The mesh has a dent in its last face.
const POINTS = [
    [-0.6, -0.4, -0.3],
    [0.7, -0.4, -0.5],
    [0.1, -0.4, 0.8],
    [0.2, 0.9, 0],
    [-0.02, -0.05, 0.1],
].map((point) => point.map(Math.fround));
const HULL = [
    [0, 1, 2],
    [0, 3, 1],
    [1, 3, 2],
    [2, 3, 0],
];
const DENTED = [...HULL.slice(0, 3), [2, 3, 4], [3, 0, 4], [0, 2, 4]];

/** @param {(along: number, u: number, v: number) => boolean} holds @param {number} axis */
function convex(holds, axis) {
    /** @param {Ray} ray */
    return (ray) => {
        let [outside, inside] = [0, ray.origin.length()];
        for (let i = 0; i < 60; i++) {
            const p = ray.at((outside + inside) / 2, new Vector3()).toArray();
            if (holds(p[axis], p[(axis + 1) % 3], p[(axis + 2) % 3]))
                inside = (outside + inside) / 2;
            else outside = (outside + inside) / 2;
        }
        return ray.at(inside, new Vector3());
    };
}

/** @param {number[][]} triangles */
function faceted(triangles) {
    /** @param {Ray} ray */
    return (ray) =>
        triangles
            .map((t) =>
                ray.intersectTriangle(
                    ...t.map((i) => new Vector3(...POINTS[i])),
                    true,
                    new Vector3(),
                ),
            )
            .filter(Boolean)
            .sort((a, b) => a.distanceTo(ray.origin) - b.distanceTo(ray.origin))[0];
}

const { abs, hypot, max } = Math;
const SOLIDS = {
    BOX: (a, u, v) => abs(a) <= HEIGHT / 2 && max(abs(u), abs(v)) <= RADIUS,
    SPHERE: (a, u, v) => hypot(a, u, v) <= HEIGHT / 2,
    CAPSULE: (a, u, v) => hypot(max(abs(a) - HEIGHT / 2 + RADIUS, 0), u, v) <= RADIUS,
    CYLINDER: (a, u, v) => abs(a) <= HEIGHT / 2 && hypot(u, v) <= RADIUS,
    CONE: (a, u, v) => a >= -HEIGHT / 2 && hypot(u, v) <= RADIUS * (0.5 - a / HEIGHT),
};

/** @param {number[]} position @param {number} angle @param {number[]} scale */
function transform(position, angle, scale) {
    const turn = new Quaternion().setFromAxisAngle(new Vector3(2, -3, 6).normalize(), angle);
    const matrix = new Matrix4().compose(new Vector3(...position), turn, new Vector3(...scale));
    return { matrix, trs: { translation: position, rotation: turn.toArray(), scale } };
}

const NODES = [
    [1, 1, 1],
    [-2, 2, 2],
    [1.5, -1.5, 1.5],
    [-1, -1, -1],
    [1, 2, -1.5],
].map((scale) => transform([1, -2, 3], 2.5, scale));
const OFFSETS = [transform([0, 0, 0], 0, [1, 1, 1]), transform([0.5, -1, 0.25], 0.9, [1, 1, -1])];

/** @param {object[]} nodes @param {object} [extensions] @returns {string} */
function gltf(nodes, extensions) {
    const [points, indices] = [new Float32Array(POINTS.flat()), new Uint16Array(DENTED.flat())];
    const bytes = Buffer.concat([Buffer.from(points.buffer), Buffer.from(indices.buffer)]);
    const uri = `data:application/octet-stream;base64,${bytes.toString('base64')}`;
    return JSON.stringify({
        asset: { version: '2.0' },
        buffers: [{ byteLength: bytes.length, uri }],
        bufferViews: [{ buffer: 0, byteLength: bytes.length }],
        accessors: [
            { bufferView: 0, componentType: 5126, count: POINTS.length, type: 'VEC3' },
            {
                bufferView: 0,
                byteOffset: points.byteLength,
                componentType: 5123,
                count: indices.length,
                type: 'SCALAR',
            },
        ],
        meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1 }] }],
        nodes,
        extensions,
    });
}

/** @param {string} type @param {number} axis @param {Matrix4} offset @returns {object} */
function blenderShape(type, axis, offset) {
    const boundingBox = [0, 1, 2].map((i) => (i === axis ? HEIGHT : 2 * RADIUS));
    return {
        shapeType: type,
        primaryAxis: 'XYZ'[axis],
        boundingBox,
        offsetMatrix: offset.elements,
        mesh: 0,
    };
}

/** @returns {{file: string, truths: Truth[]}} Each type, on each axis, offset and node. */
export function everyShape() {
    const nodes = [];
    const truths = [];
    for (const type of [...Object.keys(SOLIDS), 'CONVEX_HULL', 'MESH']) {
        for (let i = 0; i < 3 * NODES.length * OFFSETS.length; i++) {
            const [axis, offset, node] = [i % 3, OFFSETS[i % 2].matrix, NODES[i % 5]];
            const collisionShapes = [blenderShape(type, axis, offset)];
            nodes.push({ ...node.trs, extensions: { BLENDER_physics: { collisionShapes } } });
            truths.push({
                name: `${type} ${i}`,
                world: node.matrix.clone().multiply(offset),
                aim: SOLIDS[type] ? new Vector3() : new Vector3(0.2, -0.15, -0.05),
                meet: SOLIDS[type]
                    ? convex(SOLIDS[type], axis)
                    : faceted(type === 'MESH' ? DENTED : HULL),
            });
        }
    }
    return { file: gltf(nodes), truths };
}

/** @returns {{file: string, truths: Truth[]}} Planes with and without edges, under stretched parents. */
export function planes() {
    const child = transform([0, 1, 0], 0.7, [1, 1, 1]);
    const nodes = NODES.flatMap(({ trs }, i) => [
        { ...trs, children: [2 * i + 1] },
        {
            ...child.trs,
            extensions: {
                KHR_physics_rigid_bodies: { collider: { geometry: { shape: +(i === 1) } } },
            },
        },
    ]);
    const shapes = [{ type: 'plane' }, { type: 'plane', plane: { sizeX: 4, sizeZ: 6 } }];
    const truths = NODES.map(({ matrix }, i) => ({
        name: `plane ${i}`,
        world: matrix.clone().multiply(child.matrix),
        aim: new Vector3(0.5, 0, -1),
        meet: (ray) => (ray.direction.y < -0.3 ? new Vector3(0.5, 0, -1) : undefined),
    }));
    return { file: gltf(nodes, { KHR_implicit_shapes: { shapes } }), truths };
}

/** @param {string[]} types @returns {string} For each even scale, one body of mass 1 with those shapes. */
export function compounds(types) {
    const collisionShapes = types.map((type, i) =>
        blenderShape(type, i % 3, transform([i, i % 2, -i / 2], i, [1, 1, i % 2 ? -1 : 1]).matrix),
    );
    return gltf(
        NODES.slice(0, 4).map(({ trs }) => ({
            ...trs,
            extensions: { BLENDER_physics: { collisionShapes } },
        })),
    );
}

/**
 * @param {Truth} truth
 * @returns {{origin: number[], direction: number[], distance: number}[]} From all round it.
 */
export function raysAt(truth) {
    const count = 24;
    return Array.from({ length: count }, (_, i) => {
        const z = (2 * i + 1) / count - 1;
        const from = new Vector3().setFromCylindricalCoords(
            Math.sqrt(1 - z * z),
            2.39996 * i + 0.1,
            z,
        );
        const ray = new Ray(from.clone().multiplyScalar(3).add(truth.aim), from.clone().negate());
        const hit = truth.meet(ray)?.applyMatrix4(truth.world);
        const { origin, direction } = ray.applyMatrix4(truth.world);
        return (
            hit && {
                origin: origin.toArray(),
                direction: direction.toArray(),
                distance: hit.distanceTo(origin),
            }
        );
    }).filter(Boolean);
}
