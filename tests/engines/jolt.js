// Objects are left to the end of the process.
import initJolt from 'jolt-physics';

const Jolt = await initJolt();
new Jolt.JoltInterface(Object.assign(new Jolt.JoltSettings(), layers())); // it registers the shapes

/** @returns {object} The one layer that an interface needs. */
function layers() {
    const pairs = new Jolt.ObjectLayerPairFilterTable(1);
    const broad = new Jolt.BroadPhaseLayerInterfaceTable(1, 1);
    return {
        mObjectLayerPairFilter: pairs,
        mBroadPhaseLayerInterface: broad,
        mObjectVsBroadPhaseLayerFilter: new Jolt.ObjectVsBroadPhaseLayerFilterTable(
            broad,
            1,
            pairs,
            1,
        ),
    };
}

export const thinsHulls = true;
export const solids = ['BOX', 'SPHERE', 'CAPSULE', 'CYLINDER', 'CONE', 'CONVEX_HULL'];

/** @param {number[]} v */
const vector = (v) => new Jolt.Vec3(...v);
/** @param {any} v @returns {number[]} */
const numbers = (v) => [v.GetX(), v.GetY(), v.GetZ()];

/** @param {any} collider @returns {any} */
function settingsOf({ placed, engine, type }) {
    if (type === 'mesh') {
        const triangles = new Jolt.TriangleList();
        for (const corners of placed.triangles)
            triangles.push_back(new Jolt.Triangle(...corners.map((i) => vector(placed.points[i]))));
        return new Jolt.MeshShapeSettings(triangles);
    }
    if (placed.points) {
        const hull = new Jolt.ConvexHullShapeSettings();
        for (const point of placed.points) hull.mPoints.push_back(vector(point));
        return hull;
    }
    const values = Object.values(engine.parameters).map((v) => (Array.isArray(v) ? vector(v) : v));
    const Settings = Jolt[`${engine.class}Settings`];
    return engine.class === 'PlaneShape'
        ? new Settings(new Jolt.Plane(...values))
        : new Settings(...values);
}

/** @param {any[]} colliders @returns {any} */
function compoundOf(colliders) {
    const compound = new Jolt.StaticCompoundShapeSettings();
    for (const collider of colliders) {
        const { placed, engine } = collider;
        const turn = new Jolt.Quat(...(placed.points ? placed.rotation : engine.rotation));
        compound.AddShape(vector(placed.position), turn, settingsOf(collider), 0);
    }
    const result = compound.Create();
    if (result.HasError()) throw new Error(result.GetError().c_str());
    const shape = result.Get();
    shape.AddRef();
    return shape;
}

/** @type {import('./test_engines.js').Engine['cast']} */
export function cast(collider, rays) {
    const length = 20;
    const placed = new Jolt.TransformedShape();
    placed.mShape = compoundOf([collider]);
    placed.mShapePositionCOM = new Jolt.RVec3(...numbers(placed.mShape.GetCenterOfMass()));
    placed.mShapeRotation = new Jolt.Quat(0, 0, 0, 1);
    return rays.map(({ origin, direction }) => {
        const hit = new Jolt.RayCastResult();
        placed.CastRay(
            new Jolt.RRayCast(new Jolt.RVec3(...origin), vector(direction.map((x) => x * length))),
            hit,
        );
        return hit.mFraction * length;
    });
}

/** @type {import('./test_engines.js').Engine['weigh']} */
export function weigh(colliders) {
    const density = 1000; // its default
    const shape = compoundOf(colliders);
    const center = numbers(shape.GetCenterOfMass());
    const { mMass, mInertia } = shape.GetMassProperties();
    const inertia = [0, 1, 2]
        .flatMap((i) => numbers(mInertia.GetColumn3(i)))
        .map((x) => x / density);
    return { volume: mMass / density, center, inertia };
}
