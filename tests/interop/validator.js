// The Khronos glTF validator.
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import validator from 'gltf-validator';

const ERROR = 0;

/**
 * @param {string} file
 * @returns {Promise<string[]>} Its errors, and those of the files that it refers to.
 */
export async function validate(file) {
    const read = async (name) => new Uint8Array(await readFile(name));
    const report = await validator.validateBytes(await read(file), {
        maxIssues: 0,
        externalResourceFunction: (uri) =>
            read(path.join(path.dirname(file), decodeURIComponent(uri))),
    });
    return report.issues.messages
        .filter((issue) => issue.severity === ERROR)
        .map((issue) => `${issue.code} at ${issue.pointer}: ${issue.message}`);
}
