// Prints the table, and judges the goals.

/** @import { Result } from './trial.js' */

/** A joint further off than this share of the rig's size makes a result wrong. */
export const TOLERANCE = 1e-4;

/** @typedef {(result: Result) => number | undefined} Figure */

/** @type {Figure} */
const sizeRatio = ({ ours, peer }) => peer && ours.size / peer.size;
/** @type {Figure} */
const timeRatio = ({ ours, load }) => ours.cost.seconds / load.seconds;
/** @type {Figure} */
const memoryRatio = ({ ours, load }) => ours.cost.bytes / load.bytes;
/** @type {Figure} */
const errorShare = ({ error }) => error?.share;

/** @typedef {(value: number) => string} Format */

/** @type {Format} */
const whole = (value) => value.toFixed(0);
/** @type {Format} */
const times = (value) => `${value.toFixed(2)}x`;
/** @type {Format} */
const milliseconds = (seconds) => (seconds * 1e3).toFixed(1);
/** @type {Format} */
const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
/** @type {Format} */
const exponent = (value) => value.toExponential(1);

/** @type {[group: string, title: string, Figure, Format][]} */
const COLUMNS = [
    ['GLB bytes', 'Swivel', ({ ours }) => ours.size, whole],
    ['', 'FBX2glTF', ({ peer }) => peer?.size, whole],
    ['', 'ratio', sizeRatio, times],
    ['keys', 'Swivel', ({ ours }) => ours.keys, whole],
    ['', 'FBX2glTF', ({ peer }) => peer?.keys, whole],
    ['CPU ms', 'convert', ({ ours }) => ours.cost.seconds, milliseconds],
    ['', 'world', ({ load }) => load.seconds, milliseconds],
    ['', 'ratio', timeRatio, times],
    ['', 'FBX2glTF', ({ peer }) => peer?.cost.seconds, milliseconds],
    ['peak MB', 'convert', ({ ours }) => ours.cost.bytes, megabytes],
    ['', 'world', ({ load }) => load.bytes, megabytes],
    ['', 'ratio', memoryRatio, times],
    ['', 'FBX2glTF', ({ peer }) => peer?.cost.bytes, megabytes],
    ['joints', 'error', errorShare, exponent],
    ['', 'frames', ({ error }) => error?.frames, whole],
];

/** @param {number[]} sorted */
const median = (sorted) => (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
/** @param {number[]} sorted */
const worst = (sorted) => sorted[sorted.length - 1];

/** @type {[title: string, Figure, summary: typeof worst, limit: number, Format][]} */
const GOALS = [
    ['median size over FBX2glTF\'s', sizeRatio, median, 1.25, times],
    ['worst size over FBX2glTF\'s', sizeRatio, worst, 2, times],
    ['worst joint error over the rig\'s size', errorShare, worst, TOLERANCE, exponent],
    ['worst CPU time over world\'s', timeRatio, worst, 10, times],
    ['worst memory over world\'s, large files', (r) => (r.large ? memoryRatio(r) : undefined), worst, 2, times],
];

/** @type {(name: string, cells: string[]) => void} */
const printLine = (name, cells) =>
    console.log((name.padEnd(24) + cells.map((cell) => ` ${cell.padStart(9)}`).join('')).trimEnd());

/** @param {string} title */
export function printHead(title) {
    console.log(`${title}\n`);
    printLine('', COLUMNS.map(([group]) => group));
    printLine('file', COLUMNS.map(([, column]) => column));
}

/** @param {Result} result */
export function printRow(result) {
    printLine(result.name, COLUMNS.map(([, , figure, format]) => {
        const value = figure(result);
        return value === undefined ? '-' : format(value);
    }));
}

/** @param {Result[]} results */
export function printGoals(results) {
    console.log();
    for (const [title, figure, summary, limit, format] of GOALS) {
        const values = results.flatMap((result) => figure(result) ?? []).sort((a, b) => a - b);
        if (values.length === 0) continue;
        const value = summary(values);
        const verdict = value <= limit ? 'holds ' : 'MISSED';
        console.log(`${verdict}  ${title}: ${format(value)}, for a goal of ${format(limit)}`);
    }
    console.log();
}
