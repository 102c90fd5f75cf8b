import RAPIER from '@dimforge/rapier3d-compat';
import { Quaternion, Vector3 } from 'three';

await RAPIER.init();

export const solids = ['BOX', 'SPHERE', 'CAPSULE', 'CYLINDER', 'CONE', 'CONVEX_HULL', 'MESH'];

/** @param {any} collider @returns {RAPIER.ColliderDesc} */
function shapeOf({ placed, engine, type }) {
    const { ColliderDesc } = RAPIER;
    const points = new Float32Array(placed.points?.flat());
    const values = Object.values(engine.parameters);
    if (type === 'mesh')
        return ColliderDesc.trimesh(points, new Uint32Array(placed.triangles.flat()));
    if (placed.points) return ColliderDesc.convexHull(points);
    if (engine.class === 'halfspace')
        return new ColliderDesc(new RAPIER.HalfSpace(new Vector3(...values[0])));
    return ColliderDesc[engine.class.replace(/_[xyz]$/, '')](...values);
}

/** @param {any} collider @returns {RAPIER.ColliderDesc} */
function placedShape(collider) {
    const { placed, engine } = collider;
    const turn = new Quaternion(...(placed.points ? placed.rotation : engine.rotation));
    // The JavaScript binding has only the capsule along y.
    const axis = placed.points
        ? undefined
        : { capsule_x: [1, 0, 0], capsule_z: [0, 0, 1] }[engine.class];
    if (axis)
        turn.multiply(
            new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), new Vector3(...axis)),
        );
    return shapeOf(collider)
        .setTranslation(...placed.position)
        .setRotation(turn);
}

/** @type {import('./test_engines.js').Engine['cast']} */
export function cast(collider, rays) {
    const world = new RAPIER.World(new Vector3());
    const made = world.createCollider(placedShape(collider));
    const hits = rays.map(({ origin, direction }) =>
        made.castRay(new RAPIER.Ray(new Vector3(...origin), new Vector3(...direction)), 100, true),
    );
    world.free();
    return hits;
}

/** @type {import('./test_engines.js').Engine['weigh']} */
export function weigh(colliders) {
    const world = new RAPIER.World(new Vector3());
    const body = world.createRigidBody(RAPIER.RigidBodyDesc.dynamic());
    for (const collider of colliders)
        world.createCollider(placedShape(collider).setDensity(1), body);
    body.recomputeMassPropertiesFromColliders();
    const [center, moments, axes] = [
        body.localCom(),
        body.principalInertia(),
        body.principalInertiaLocalFrame(),
    ].map(({ x, y, z, w }) => (w === undefined ? [x, y, z] : [x, y, z, w]));
    const volume = body.mass();
    world.free();
    return { volume, center, moments, axes };
}
