// Runs the command under test.
import { execFile } from 'node:child_process';

/**
 * @param {...string} args
 * @returns {Promise<{status: number, out: string, err: string}>} Rejects on a crash or a hang.
 */
export function swivel(...args) {
    const options = { maxBuffer: Infinity, timeout: 120_000 };
    return new Promise((resolve, reject) => {
        execFile(process.env.SWIVEL_CLI, args, options, (error, out, err) => {
            if (error && typeof error.code !== 'number') reject(error);
            else resolve({ status: error?.code ?? 0, out, err });
        });
    });
}
