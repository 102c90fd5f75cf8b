// A converted file as three.js loads and plays it.
import { readFile } from 'node:fs/promises';
import { AnimationMixer, DetachedBindMode, LoopOnce, Matrix4, SkinnedMesh, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

// three.js would scale the first four weights to a sum of one, which spoils a vertex with more.
SkinnedMesh.prototype.normalizeSkinWeights = () => {};

/** @typedef {{path: string, world: Matrix4, triangles: number, points: Vector3[], volume: number}} PosedNode */

/** three.js skins with one set of four joints, so each set is applied in turn and summed. */
function skinnedPoints(mesh) {
    const attributes = mesh.geometry.attributes;
    const { skinIndex, skinWeight, position } = attributes;
    const sets = [{ skinIndex, skinWeight }];
    for (let i = 1; attributes[`joints_${i}`]; i++)
        sets.push({ skinIndex: attributes[`joints_${i}`], skinWeight: attributes[`weights_${i}`] });

    mesh.bindMode = DetachedBindMode; // results in world space
    mesh.bind(mesh.skeleton, new Matrix4());
    const points = Array.from({ length: position.count }, () => new Vector3());
    for (const set of sets.reverse()) {
        Object.assign(attributes, set);
        points.forEach((point, i) => point.add(mesh.getVertexPosition(i, new Vector3())));
    }
    return points;
}

function worldPoints(primitive) {
    if (primitive.isSkinnedMesh) return skinnedPoints(primitive);
    const { position } = primitive.geometry.attributes;
    return Array.from({ length: position.count }, (_, i) => {
        const point = new Vector3().fromBufferAttribute(position, i);
        if (primitive.isMesh) primitive.getVertexPosition(i, point);
        return point.applyMatrix4(primitive.matrixWorld);
    });
}

function triangleCount({ isMesh, geometry }) {
    return isMesh ? (geometry.index ?? geometry.attributes.position).count / 3 : 0;
}

/** Negative if the sides that three.js takes for the front face inwards. */
function frontVolume(primitive) {
    const { index } = primitive.geometry;
    const points = primitive.isMesh && index ? worldPoints(primitive) : [];
    let sum = 0;
    for (let i = 0; points.length > 0 && i < index.count; i += 3) {
        const [a, b, c] = [0, 1, 2].map((k) => points[index.getX(i + k)]);
        sum += a.dot(b.clone().cross(c)) / 6;
    }
    return sum * Math.sign(primitive.matrixWorld.determinant());
}

/** The objects that draw a node's own mesh, which three.js may put below the node. */
function primitivesOf(object, nodeObjects) {
    const parts = object.children.filter((child) => !nodeObjects.has(child));
    const below = parts.flatMap((part) => primitivesOf(part, nodeObjects));
    return object.geometry ? [object, ...below] : below;
}

/** Paths come from the JSON, because three.js rewrites names. A helper has none. */
function pathsOf(nodes) {
    const parents = new Map(nodes.flatMap((node, i) => (node.children ?? []).map((c) => [c, i])));
    const isHelper = (i) => nodes[i].name?.endsWith('_Shear');
    const pathOf = (i) =>
        (parents.has(i) ? pathOf(parents.get(i)) : '') + (isHelper(i) ? '' : `/${nodes[i].name ?? ''}`);
    return nodes.map((_, i) => (isHelper(i) ? undefined : pathOf(i)));
}

/**
 * @param {string} file A .glb.
 * @param {Map<string, number>} delays By animation: how much later than in its source it plays.
 * @returns {Promise<{rest: PosedNode[], at: (time: number, clip?: string) => PosedNode[]}>} The
 *     stored pose, and that of a clip or else the first one, without its meshes.
 */
export async function load(file, delays) {
    const bytes = new Uint8Array(await readFile(file));
    // Node has no decoder for images.
    const blind = new GLTFLoader().register(() => ({ name: 'blind', loadTexture: async () => null }));
    const { scene, parser, animations } = await blind.parseAsync(bytes.buffer, '');
    const objects = await parser.getDependencies('node');
    const nodeObjects = new Set(objects);
    const paths = pathsOf(parser.json.nodes ?? []);
    const mixer = new AnimationMixer(scene);

    const pose = () => {
        scene?.updateMatrixWorld(true);
        return objects.map((object, i) => ({ path: paths[i], world: object.matrixWorld.clone() }));
    };
    const rest = pose().map((node, i) => {
        const primitives = primitivesOf(objects[i], nodeObjects);
        const triangles = primitives.reduce((sum, part) => sum + triangleCount(part), 0);
        const volume = primitives.reduce((sum, part) => sum + frontVolume(part), 0);
        return { ...node, triangles, volume, points: primitives.flatMap(worldPoints) };
    });
    const at = (time, name) => {
        const clip = name ? animations.find((each) => each.name === name) : animations[0];
        mixer.stopAllAction();
        if (name || clip) {
            const action = mixer.clipAction(clip).reset().setLoop(LoopOnce).play();
            action.clampWhenFinished = true;
            mixer.setTime(time + (delays.get(clip.name) ?? 0));
        }
        return pose();
    };
    return { rest: rest.filter(({ path }) => path), at };
}
