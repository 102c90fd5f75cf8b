// ./dev bench --clips: compares `swivel convert` with FBX2glTF on whole files.
import { mkdirSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { local } from './programs.js';
import { fileReference, generatedReference } from './reference.js';
import { TOLERANCE, printGoals, printHead, printRow } from './report.js';
import { SAMPLES, writeSample } from './samples.js';
import { trial } from './trial.js';

const USAGE = `Usage: ./dev bench --clips [FOLDER...] [OPTION...]
Converts the FBX files in each FOLDER, or generated ones, with Swivel and with FBX2glTF. Prints the
sizes, CPU times and peak memory, and the worst error of a joint when three.js plays Swivel's file.

  --generated   the generated files as well as each FOLDER
  --only WORD   only files with WORD in their name
  --help        print this text

Exit status: 0 done, even if a goal of size, time or memory is missed; 1 a wrong result or a file
that could not be measured; 2 bad usage.`;

/**
 * @typedef {{name: string, prepare: () => Parameters<typeof trial>[0]}} Entry
 * @typedef {{title: string, entries: Entry[]}} Group
 */

/** @returns {Group} */
function folderGroup(/** @type {string} */ folder) {
    const names = readdirSync(folder).filter((name) => /\.fbx$/i.test(name)).sort();
    if (names.length === 0) throw new Error(`${folder} has no FBX file`);
    const entries = names.map((name) => {
        const file = join(folder, name);
        return { name, prepare: () => ({ file, reference: fileReference(file) }) };
    });
    return { title: `Files in ${basename(folder)}`, entries };
}

/** @returns {Group} */
function generatedGroup() {
    const entries = SAMPLES.map((sample) => ({
        name: `${sample.name}.fbx`,
        prepare() {
            const { file, scene } = writeSample(sample, local('generated'));
            return { file, reference: generatedReference(scene), large: sample.large };
        },
    }));
    return { title: 'Generated files', entries };
}

/** @returns {Group[]} Those that the command line asks for. */
function chooseGroups() {
    const { values: { generated, only = '', help }, positionals: folders } = parseArgs({
        allowPositionals: true,
        options: {
            generated: { type: 'boolean' },
            only: { type: 'string' },
            help: { type: 'boolean', short: 'h' },
        },
    });
    if (help) {
        console.log(USAGE);
        return [];
    }
    const groups = folders.map(folderGroup);
    if (generated || folders.length === 0) groups.push(generatedGroup());
    for (const group of groups) group.entries = group.entries.filter(({ name }) => name.includes(only));
    const chosen = groups.filter(({ entries }) => entries.length > 0);
    if (chosen.length === 0) throw new Error(`no file has "${only}" in its name`);
    return chosen;
}

/** @type {(place: string, error: unknown, status: number) => void} */
function fail(place, error, status) {
    console.error(`${place}: ${error instanceof Error ? error.message : error}`);
    process.exitCode = status;
}

/** @param {Group} group */
async function runGroup({ title, entries }) {
    const scratch = local('scratch');
    const results = [];
    mkdirSync(scratch, { recursive: true });
    printHead(title);
    for (const { name, prepare } of entries) {
        try {
            const result = await trial(prepare(), scratch);
            results.push(result);
            printRow(result);
            if (result.error && result.error.share > TOLERANCE) fail(name, `WRONG: ${result.error.place}`, 1);
        } catch (error) {
            fail(name, error, 1);
        }
    }
    printGoals(results);
}

try {
    for (const group of chooseGroups()) await runGroup(group);
} catch (error) {
    fail('bench --clips', error, 2);
}
