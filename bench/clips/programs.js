// Runs and times Swivel and FBX2glTF.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { type } from 'node:os';
import { basename, join } from 'node:path';
import { URL, fileURLToPath } from 'node:url';

/** @typedef {{seconds: number, bytes: number}} Cost CPU time, user and system, and peak memory. */

/** A path beside this script, which ./dev copies into the build folder. */
export const local = (/** @type {string} */ path) => fileURLToPath(new URL(path, import.meta.url));

export const SWIVEL = process.env.SWIVEL_CLI ?? 'swivel';
export const FBX2GLTF = local(`node_modules/fbx2gltf/bin/${type()}/FBX2glTF`);

const RUNS = { fewest: 3, most: 20, enoughSeconds: 1 };

/**
 * @param {string[]} command
 * @param {{name?: string, output?: 'pipe' | 'ignore'}} [options] `name` stands for it in an error.
 * @returns {string} Its standard output. Throws unless it succeeds.
 */
export function run([program, ...words], { name = basename(program), output = 'pipe' } = {}) {
    const { error, status, signal, stdout, stderr } = spawnSync(program, words, {
        encoding: 'utf8',
        maxBuffer: Infinity,
        stdio: ['ignore', output, 'pipe'],
    });
    if (error) throw error;
    if (status !== 0) throw new Error(`${name} ended with ${signal ?? status}: ${stderr.trim()}`);
    return stdout;
}

/**
 * @param {string[]} command
 * @param {string} scratch A folder.
 * @returns {Cost} The least of several runs.
 */
export function measure(command, scratch) {
    const report = join(scratch, 'cost.json');
    const best = { seconds: Infinity, bytes: Infinity };
    let spent = 0;
    for (let i = 0; i < RUNS.most && (i < RUNS.fewest || spent < RUNS.enoughSeconds); i++) {
        run([local('measure'), report, ...command], { name: basename(command[0]), output: 'ignore' });
        /** @type {Cost} */
        const { seconds, bytes } = JSON.parse(readFileSync(report, 'utf8'));
        best.seconds = Math.min(best.seconds, seconds);
        best.bytes = Math.min(best.bytes, bytes);
        spent += seconds;
    }
    return best;
}
