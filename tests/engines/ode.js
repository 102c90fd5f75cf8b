// ODE is in C: ode_probe.c takes the shapes and questions as text.
import { execFileSync } from 'node:child_process';

// dMassSetTrimesh counts the offset of the centre twice in the inertia.
export const solids = ['BOX', 'SPHERE', 'CAPSULE', 'CYLINDER'];

/** @param {any} collider @returns {(string | number)[]} */
function wordsOf({ placed, engine }) {
    const pose = [...placed.position, ...(placed.points ? placed.rotation : engine.rotation)];
    const values = placed.points ? [] : Object.values(engine.parameters).flat();
    const [points, triangles] = [placed.points ?? [], placed.triangles ?? []];
    // ODE 0.16 casts rays at dCreateConvex wrongly, so a hull goes in as its triangles.
    const name = placed.points ? 'dCreateTriMesh' : engine.class;
    return [
        name,
        pose,
        values.length,
        values,
        points.length,
        points,
        triangles.length,
        triangles,
    ].flat(2);
}

/** @param {(string | number)[]} words @returns {number[]} */
function ask(words) {
    const answer = execFileSync(process.env.SWIVEL_ODE, {
        input: words.join(' '),
        encoding: 'utf8',
    });
    return answer.trim().split(/\s+/).map(Number);
}

/** @type {import('./test_engines.js').Engine['cast']} */
export function cast(collider, rays) {
    return ask([
        ...wordsOf(collider),
        ...rays.flatMap(({ origin, direction }) => ['ray', ...origin, ...direction]),
    ]);
}

/** @type {import('./test_engines.js').Engine['weigh']} */
export function weigh(colliders) {
    const [volume, ...rest] = ask([
        ...colliders.flatMap((collider) => [...wordsOf(collider), 'add']),
        'total',
    ]);
    return { volume, center: rest.slice(0, 3), inertia: rest.slice(3) };
}
