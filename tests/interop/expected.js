// Recorded values of an FBX file, carried into glTF's frame without Swivel, against three.js's.
import { Buffer } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { Box3, Matrix4, Vector3 } from 'three';

/** Of the scene's size for positions, and of a matrix's largest element for its axes. */
const TOLERANCE = 1e-4;

/** The views of the tool that wrote the file, which are not converted. */
const isContent = ({ path }) => !/^\/(Producer \w+|Camera Switcher)$/.test(path);

/** An FBX camera looks along +x and a light shines along -y; glTF's both point along -z. */
const CAMERA_TURN = new Matrix4().makeRotationY(-Math.PI / 2);
const LIGHT_TURN = new Matrix4().makeRotationX(-Math.PI / 2);

/** The recorded values lack node kinds, so these are picked from the headers of Model records. */
function turnsByName(file) {
    const bytes = readFileSync(file, 'latin1');
    const text = /Model:[^"\n]*"Model::([^"\n]*)", *"(Camera|CameraStereo|Light)"/g;
    // eslint-disable-next-line no-control-regex -- binary FBX puts these bytes after a name
    const binary = /\0([^\0]*)\0\x01ModelS.\0\0\0(Camera(?!Switcher)|Light)/gs;
    return new Map(
        [...bytes.matchAll(text), ...bytes.matchAll(binary)].map(([, name, kind]) => [
            Buffer.from(name, 'latin1').toString(),
            kind === 'Light' ? LIGHT_TURN : CAMERA_TURN,
        ]),
    );
}

/** The matrix that takes a point from the file's frame to +x, +y, +z in metres. */
function frameChange({ axes, unit_meters: unit }) {
    const direction = ([sign, axis]) =>
        new Vector3().setComponent('xyz'.indexOf(axis), sign === '-' ? -1 : 1);
    const basis = new Matrix4().makeBasis(...[axes.right, axes.up, axes.front].map(direction));
    return basis.transpose().scale(new Vector3().setScalar(unit));
}

const positionOf = (matrix) => new Vector3().setFromMatrixPosition(matrix);

/** The diagonal of the box around the nodes and meshes; for a point, its distance or a metre. */
function sizeOf(nodes, meshes) {
    const box = new Box3().setFromPoints(nodes.map((node) => positionOf(node.world)));
    for (const mesh of meshes) box.union(mesh.box);
    return box.getSize(new Vector3()).length() || box.getCenter(new Vector3()).length() || 1;
}

/** @param {import('./corpus.js').Source} source */
function inGltfFrame({ file, expected }) {
    const change = frameChange(expected);
    const turns = turnsByName(file);
    const point = (values) => new Vector3().fromArray(values).applyMatrix4(change);
    const carryNode = ({ path, world }) => {
        // A turned node's own axes are glTF's afterwards, whatever the file's frame was.
        const turn = turns.get(path.slice(path.lastIndexOf('/') + 1));
        const right = turn
            ? turn.clone().scale(new Vector3().setScalar(1 / expected.unit_meters))
            : change.clone().invert();
        return { path, world: new Matrix4().fromArray(world).premultiply(change).multiply(right) };
    };
    const carryMesh = (mesh) => ({
        ...mesh,
        box: new Box3().setFromPoints([mesh.min, mesh.max].map(point)),
        centroid: point(mesh.centroid),
    });
    const nodes = expected.nodes.filter(isContent).map(carryNode);
    const meshes = expected.meshes.filter((mesh) => mesh.triangles > 0).map(carryMesh);
    const frames = (expected.frames ?? []).map((frame) => ({
        ...frame,
        nodes: frame.nodes.filter(isContent).map(carryNode),
    }));
    return { nodes, meshes, frames, size: sizeOf(nodes, meshes) };
}

function nodeError(actual, wanted, size) {
    const [a, b] = [actual, wanted].map(({ world }) => world.elements.slice(0, 12));
    const largest = Math.max(1, ...b.map(Math.abs));
    const axes = Math.max(...a.map((x, i) => Math.abs(x - b[i]))) / largest;
    return Math.max(axes, positionOf(actual.world).distanceTo(positionOf(wanted.world)) / size);
}

/** The centroid is of control points, which welding recovers unless some of them coincide. */
function meshError({ points, triangles }, wanted, size) {
    if (triangles !== wanted.triangles) return Infinity;
    const box = new Box3().setFromPoints(points);
    const distances = [box.min.distanceTo(wanted.box.min), box.max.distanceTo(wanted.box.max)];
    const welded = [...new Map(points.map((point) => [point.toArray().join(), point])).values()];
    if (welded.length === wanted.vertices) {
        const sum = welded.reduce((total, point) => total.add(point), new Vector3());
        distances.push(sum.divideScalar(welded.length).distanceTo(wanted.centroid));
    }
    return Math.max(...distances) / size;
}

/** Paths may repeat, so each entry is held against the best node of its path. */
function mismatches(what, actualNodes, entries, measure, size) {
    return entries.flatMap((wanted) => {
        const candidates = actualNodes.filter((node) => node.path === wanted.path);
        const error = Math.min(...candidates.map((node) => measure(node, wanted, size)));
        return error <= TOLERANCE ? [] : [`${what}: ${wanted.path} is off by ${error}`];
    });
}

/**
 * @param {Awaited<ReturnType<import('./player.js').load>>} scene The converted file.
 * @param {import('./corpus.js').Source} source
 * @returns {{rest: string[], animated: string[]}} What differs from the recorded values.
 */
export function compareWithRecord(scene, source) {
    const { nodes, meshes, frames, size } = inGltfFrame(source);
    // The corpus marks mesh values that differ from those of the tool that wrote the file.
    const trustedMeshes = source.expected.tags.includes('tool-disagrees') ? [] : meshes;
    const rest = [
        ...mismatches('node', scene.rest, nodes, nodeError, size),
        ...mismatches('mesh', scene.rest, trustedMeshes, meshError, size),
    ];
    if (scene.rest.length !== nodes.length)
        rest.push(`${scene.rest.length} nodes in place of ${nodes.length}`);
    const animated = frames.flatMap(({ time, nodes: moved }) =>
        mismatches(`at ${time} s`, scene.at(time), moved, nodeError, size),
    );
    return { rest, animated };
}
