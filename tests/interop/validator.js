// The Khronos glTF validator.
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import validator from 'gltf-validator';

const ERROR = 0;

/** @typedef {{code: string, message: string, pointer?: string}} Issue */

/**
 * @param {string} file
 * @returns {Promise<Issue[]>} Its errors, and those of the files that it refers to.
 */
async function errorsIn(file) {
    const read = async (name) => new Uint8Array(await readFile(name));
    const report = await validator.validateBytes(await read(file), {
        maxIssues: 0,
        externalResourceFunction: (uri) =>
            read(path.join(path.dirname(file), decodeURIComponent(uri))),
    });
    return report.issues.messages.filter((issue) => issue.severity === ERROR);
}

/**
 * Splits the errors of a converted file. One is inherited if the source has the same error in the
 * same kind of place; indices are ignored, because conversion renumbers.
 * @param {string} converted
 * @param {string} source
 * @returns {Promise<{ours: string[], inherited: number}>}
 */
export async function validate(converted, source) {
    const kind = (issue) => `${issue.code} ${issue.pointer?.replace(/\d+/g, '')}`;
    const errors = await errorsIn(converted);
    const comparable = errors.length > 0 && !source.endsWith('.fbx');
    const known = new Set(comparable ? (await errorsIn(source)).map(kind) : []);
    const ours = errors.filter((issue) => !known.has(kind(issue)));
    return {
        ours: ours.map((issue) => `${issue.code} at ${issue.pointer}: ${issue.message}`),
        inherited: errors.length - ours.length,
    };
}
