// What to check in somebody else's FBX file: its bones, and the frames of each take.
import { readFileSync } from 'node:fs';
import { parse } from './parse.js';
import { TICKS_PER_SECOND } from './records.js';

/** @import { Parsed } from './parse.js' */

/** By TimeMode. Zero stands for 30 a second, or for the CustomFrameRate in the custom mode. */
const RATES = [0, 120, 100, 60, 50, 48, 30, 30, 30 / 1.001, 30 / 1.001, 25, 24, 1000, 24 / 1.001, 0, 96, 72,
    60 / 1.001, 120 / 1.001];
const CUSTOM_MODE = 14;

/** Keys that come this many to a second are the frames. */
const DENSE_RATE = 20;

/** Seconds by which an exporter's rounding may move a key. */
const SLACK = 1e-5;

/** @type {(parent: Parsed | undefined, name: string) => Parsed | undefined} */
const child = (parent, name) => parent?.children.find((record) => record.name === name);

/** @type {(object: Parsed | undefined, name: string) => number} Zero where it is absent. */
const property = (object, name) =>
    Number(child(object, 'Properties70')?.children.find((p) => p.values[0] === name)?.values[4] ?? 0);

const nameOf = (/** @type {Parsed} */ object) => object.values[1].replace(/^\w*::/, '');

/** @param {Parsed | undefined} settings */
function frameRate(settings) {
    const mode = property(settings, 'TimeMode');
    const rate = mode === CUSTOM_MODE ? property(settings, 'CustomFrameRate') : RATES[mode];
    return rate > 0 ? rate : 30;
}

/** Whether these key times are evenly spaced, and close enough to be frames. */
function areFrames(/** @type {number[]} */ keys) {
    const step = keys[1] - keys[0];
    return step < 1 / DENSE_RATE + SLACK &&
        keys.every((time, i) => i === 0 || Math.abs(time - keys[i - 1] - step) < SLACK);
}

/**
 * @param {Parsed} stack
 * @param {number[][]} curves The key times of each.
 * @param {number} rate The file's.
 * @returns {number[]} The keys of a curve that has one on every frame, or else the file's frames.
 */
function framesOf(stack, curves, rate) {
    let [start, stop] = ['LocalStart', 'LocalStop'].map((name) => property(stack, name) / TICKS_PER_SECOND);
    if (stop <= start) {
        start = curves.reduce((first, keys) => Math.min(first, keys[0]), Infinity);
        stop = curves.reduce((last, keys) => Math.max(last, keys[keys.length - 1]), -Infinity);
    }
    const [keyed] = curves
        .map((keys) => keys.filter((time) => time > start - SLACK && time < stop + SLACK))
        .filter((keys) => keys[0] < start + SLACK && keys[keys.length - 1] > stop - SLACK && areFrames(keys))
        .sort((a, b) => b.length - a.length);
    const length = Math.floor((stop - start + SLACK) * rate) + 1;
    return keyed ?? Array.from({ length }, (_, frame) => start + frame / rate);
}

/**
 * @param {string} file
 * @returns {{bones: string[], takes: {name: string, times: number[]}[]}} Only takes that have keys.
 */
export function outline(file) {
    const root = parse(readFileSync(file));
    const version = child(child(root, 'FBXHeaderExtension'), 'FBXVersion')?.values[0];
    if (!(Number(version) >= 7000)) throw new Error('the benchmark finds frames only in FBX 7');

    const objects = child(root, 'Objects')?.children ?? [];
    const byId = new Map(objects.map((object) => [object.values[0], object]));
    const members = new Map(objects.map((object) => [object.values[0], /** @type {Parsed[]} */ ([])]));
    for (const { values: [, from, to] } of child(root, 'Connections')?.children ?? []) {
        const member = byId.get(from);
        if (member) members.get(to)?.push(member);
    }
    const below = (/** @type {Parsed} */ object) => members.get(object.values[0]) ?? [];

    const rate = frameRate(child(root, 'GlobalSettings'));
    const takes = objects.filter(({ name }) => name === 'AnimationStack').flatMap((stack) => {
        const curves = below(stack).flatMap(below).flatMap(below) // by way of layers and curve nodes
            .map((curve) => child(curve, 'KeyTime')?.values ?? [])
            .filter((keys) => keys.length > 0)
            .map((keys) => keys.map((ticks) => Number(ticks) / TICKS_PER_SECOND));
        return curves.length > 0 ? [{ name: nameOf(stack), times: framesOf(stack, curves, rate) }] : [];
    });
    const bones = objects.filter(({ name, values }) => name === 'Model' && /^(Limb|Root)/.test(values[2]));
    return { bones: bones.map(nameOf), takes };
}
