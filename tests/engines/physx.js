import { readFileSync } from 'node:fs';

/** @returns {Promise<any>} The package is built for browsers, so it is shown one while it loads. */
async function load() {
    const wasmBinary = readFileSync('node_modules/physx-js-webidl/physx-js-webidl.wasm');
    const { default: init } = await import('physx-js-webidl');
    const node = process;
    Object.assign(globalThis, { window: {}, process: undefined });
    const loading = init({ wasmBinary });
    globalThis.process = node;
    return loading;
}

const PhysX = await load();
const top = PhysX.PxTopLevelFunctions.prototype;
const scale = new PhysX.PxTolerancesScale();
const foundation = top.CreateFoundation(
    top.PHYSICS_VERSION,
    new PhysX.PxDefaultAllocator(),
    new PhysX.PxDefaultErrorCallback(),
);
top.CreatePhysics(top.PHYSICS_VERSION, foundation, scale);

export const thinsHulls = true;
// It weighs no plain mesh, and gives a cone's inertia about the origin, not the centre of mass.
export const solids = ['BOX', 'SPHERE', 'CAPSULE', 'CYLINDER', 'CONVEX_HULL'];

/** @param {number[]} v */
const vector = (v) => new PhysX.PxVec3(...v);
/** @param {any} v @returns {number[]} */
const numbers = (v) => [v.x, v.y, v.z];

/** @param {any} data @param {any} list @param {any[]} items @param {number} count */
function fill(data, list, items, count) {
    for (const item of items) list.pushBack(item);
    Object.assign(data, { count, stride: 12, data: list.begin() });
}

/** @param {any} collider @returns {any} */
function cooked({ placed, type }) {
    const description =
        type === 'mesh' ? new PhysX.PxTriangleMeshDesc() : new PhysX.PxConvexMeshDesc();
    const parameters = new PhysX.PxCookingParams(scale);
    fill(
        description.points,
        new PhysX.PxArray_PxVec3(),
        placed.points.map(vector),
        placed.points.length,
    );
    if (type === 'mesh') {
        fill(
            description.triangles,
            new PhysX.PxArray_PxU32(),
            placed.triangles.flat(),
            placed.triangles.length,
        );
        return new PhysX.PxTriangleMeshGeometry(top.CreateTriangleMesh(parameters, description));
    }
    description.flags = new PhysX.PxConvexFlags(PhysX.PxConvexFlagEnum.eCOMPUTE_CONVEX);
    return new PhysX.PxConvexMeshGeometry(top.CreateConvexMesh(parameters, description));
}

/** @param {any} collider @returns {any} */
function geometryOf(collider) {
    if (collider.placed.points) return cooked(collider);
    const values = Object.values(collider.engine.parameters).flat();
    const [name, core] = collider.engine.class.split('::');
    if (!core) return new PhysX[name](...values);
    return PhysX.PxConvexCoreGeometryFactory.prototype[`createFrom${core}`](
        new PhysX[name + core](...values),
        0,
    );
}

/** @param {any} collider @returns {any} */
function poseOf({ placed, engine }) {
    return new PhysX.PxTransform(
        vector(placed.position),
        new PhysX.PxQuat(...(placed.points ? placed.rotation : engine.rotation)),
    );
}

/** @type {import('./test_engines.js').Engine['cast']} */
export function cast(collider, rays) {
    const query = PhysX.PxGeometryQuery.prototype;
    const geometry = geometryOf(collider);
    if (!query.isValid(geometry)) throw new Error(`${collider.engine.class} is not valid`);
    const [hit, flags] = [
        new PhysX.PxRaycastHit(),
        new PhysX.PxHitFlags(PhysX.PxHitFlagEnum.eDEFAULT),
    ];
    return rays.map(({ origin, direction }) =>
        query.raycast(
            vector(origin),
            vector(direction),
            geometry,
            poseOf(collider),
            20,
            flags,
            1,
            hit,
        )
            ? hit.distance
            : Infinity,
    );
}

/** @type {import('./test_engines.js').Engine['weigh']} */
export function weigh(colliders) {
    const sum = PhysX.PxMassProperties.prototype.sum;
    const parts = colliders.map((collider) => {
        const { mass, inertiaTensor, centerOfMass } = sum(
            new PhysX.PxMassProperties(geometryOf(collider)),
            poseOf(collider),
            1,
        );
        const columns = [inertiaTensor.column0, inertiaTensor.column1, inertiaTensor.column2];
        return { mass, center: numbers(centerOfMass), inertia: columns.flatMap(numbers) };
    });
    // The binding cannot pass an array of these, so its own shift of a tensor joins them.
    const volume = parts.reduce((total, part) => total + part.mass, 0);
    const center = [0, 1, 2].map(
        (i) => parts.reduce((total, part) => total + part.mass * part.center[i], 0) / volume,
    );
    const tensors = parts.map((part) => {
        const tensor = new PhysX.PxMat33(
            ...[0, 3, 6].map((i) => vector(part.inertia.slice(i, i + 3))),
        );
        const arm = vector(part.center.map((x, i) => x - center[i]));
        const moved = PhysX.PxMassProperties.prototype.translateInertia(tensor, part.mass, arm);
        return [moved.column0, moved.column1, moved.column2].flatMap(numbers);
    });
    return { volume, center, inertia: tensors.reduce((a, b) => a.map((x, i) => x + b[i])) };
}
