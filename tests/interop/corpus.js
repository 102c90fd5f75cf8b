// The files to convert: the project's examples, and the conformance corpus where there is one.
import { appendFileSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';

const root = process.env.SWIVEL_SOURCE_DIR;
const corpus = process.env.SWIVEL_CONFORMANCE || path.join(root, '../shared/conformance');

/** @typedef {{file: string, expected: object}} Source A file, and its entry in expected.json. */

export const noCorpus =
    !existsSync(corpus) && 'no conformance corpus; SWIVEL_CONFORMANCE names its folder';
if (noCorpus && process.env.SWIVEL_TEST_SKIPS) {
    const tests = `those of ${path.basename(process.argv[1])} that read it`;
    appendFileSync(process.env.SWIVEL_TEST_SKIPS, `${noCorpus}\t${tests}\n`);
}

/**
 * @param {'fbx' | 'gltf'} format
 * @returns {Source[]}
 */
export function corpusFiles(format) {
    const folder = path.join(corpus, format);
    const { files } = JSON.parse(readFileSync(path.join(folder, 'expected.json'), 'utf8'));
    return files.map((expected) => ({ file: path.join(folder, expected.file), expected }));
}

/** @returns {string[]} */
export function exampleFiles() {
    return ['examples', 'examples/robot'].flatMap((folder) =>
        readdirSync(path.join(root, folder))
            .filter((name) => /\.(fbx|gltf|glb)$/.test(name))
            .map((name) => path.join(root, folder, name)),
    );
}

/** @param {string} name */
export function productionFile(name) {
    return path.join(corpus, 'production', name);
}

/** @returns {string[]} The cases of tests/cases/files, and the seeds that have more of their kind. */
export function caseFiles() {
    const folder = path.join(root, 'tests/cases/files');
    const seeds = ['compressed.gltf', 'looks.fbx', 'standing.gltf'];
    return [
        ...readdirSync(folder).filter((name) => name.includes('.')).map((name) => path.join(folder, name)),
        ...seeds.map((name) => path.join(root, 'tests/fuzz/seeds', name)),
    ];
}
