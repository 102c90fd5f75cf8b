// Makes up takes: a key on every frame, with slow sways, sudden turns and a capture's noise.
import { Euler, MathUtils, Quaternion } from 'three';

/** @import { Random } from './random.js' */
/** @import { Bone } from './rig.js' */

/**
 * @typedef {object} Track The x, y and z curves of a bone's property, with a value for each frame.
 * @property {number} bone
 * @property {'Translation' | 'Rotation' | 'Scaling'} property
 * @property {Float32Array[]} curves
 *
 * @typedef {{name: string, rate: number, frames: number, tracks: Track[]}} Take
 *
 * @typedef {object} Style
 * @property {number} seconds
 * @property {number} [rate] Frames a second; 30 by default.
 * @property {number} [noise] The most by which an angle jitters, in degrees.
 * @property {number} [spin] The hips' turns about the vertical, in degrees a second.
 * @property {'wrapped' | 'decomposed'} [angles] Kept within 180 degrees of zero; or also with y
 *     within 90, as from a quaternion, so that x and z jump by half a turn. By default they run on.
 * @property {boolean} [stillFingers] The fingers' keys hold one pose.
 * @property {boolean} [allProperties] Translation and scale are keyed too, constant but for rounding.
 */

/**
 * A function of time that stays within about `size` of zero.
 * @param {Random} random
 * @param {number} size
 * @param {number} seconds
 */
function wander(random, size, seconds) {
    const centre = random(-0.3, 0.3);
    const waves = [0.4, 1, 2.3, 5].map((hertz, i) => ({
        speed: 2 * Math.PI * hertz * random(0.7, 1.3),
        phase: random(0, 2 * Math.PI),
        height: random(0.2, 0.5) / 2.5 ** i,
    }));
    // Like a punch: out and back within a third of a second, once in each period.
    const period = random(1.5, 4);
    const strike = { at: random(0, Math.min(period, seconds)), height: random(-1, 1) };
    return (/** @type {number} */ time) => {
        const since = ((time + 1.5 * period - strike.at) % period) - period / 2;
        let sum = centre + strike.height * Math.exp(-((since / 0.08) ** 2));
        for (const { speed, phase, height } of waves) sum += height * Math.sin(speed * time + phase);
        return size * sum;
    };
}

/** @param {Float32Array[]} curves */
function wrap(curves) {
    for (const curve of curves)
        curve.forEach((angle, frame) => (curve[frame] = angle - 360 * Math.round(angle / 360)));
}

/** @param {Float32Array[]} curves */
function decompose(curves) {
    for (const frame of curves[0].keys()) {
        const [x, y, z] = curves.map((curve) => MathUtils.degToRad(curve[frame]));
        const turn = new Quaternion().setFromEuler(new Euler(x, y, z, 'ZYX'));
        const euler = new Euler().setFromQuaternion(turn, 'ZYX');
        [euler.x, euler.y, euler.z].forEach((angle, axis) => {
            curves[axis][frame] = MathUtils.radToDeg(angle);
        });
    }
}

/**
 * @param {string} name
 * @param {Bone[]} bones
 * @param {Style} style
 * @param {Random} random
 * @returns {Take}
 */
export function makeTake(name, bones, style, random) {
    const { seconds, rate = 30, noise = 0.02, spin = 0 } = style;
    const frames = Math.round(seconds * rate) + 1;
    const sample = (/** @type {(time: number) => number} */ valueAt) =>
        new Float32Array(frames).map((_, frame) => valueAt(frame / rate));
    const rounded = (/** @type {number} */ value, /** @type {number} */ error) =>
        sample(() => value + random(-error, error));

    const rotation = (/** @type {Bone} */ bone) => {
        const curves = bone.swing.map((swing, axis) => {
            const sway = wander(random, swing, seconds);
            if (style.stillFingers && /Hand\w+\d/.test(bone.name)) return sample(() => sway(0));
            const drift = bone.parent < 0 && axis === 1 ? spin : 0;
            return sample((time) => sway(time) + drift * time + random(-noise, noise));
        });
        if (style.angles === 'wrapped') wrap(curves);
        if (style.angles === 'decomposed') decompose(curves);
        return curves;
    };
    const travel = (/** @type {Bone} */ hips) => hips.offset.map((start, axis) => {
        const sway = wander(random, axis === 1 ? 8 : 20, seconds);
        const reach = axis === 1 ? 0 : random(-300, 300);
        return sample((time) => start + sway(time) + reach * Math.sin(time / 3));
    });

    /** @type {Track[]} */
    const tracks = [{ bone: 0, property: 'Translation', curves: travel(bones[0]) }];
    bones.forEach((bone, index) => {
        const add = (/** @type {Track['property']} */ property, /** @type {Float32Array[]} */ curves) =>
            tracks.push({ bone: index, property, curves });
        if (style.allProperties || bone.swing.some(Boolean)) add('Rotation', rotation(bone));
        if (!style.allProperties) return;
        if (index > 0) add('Translation', bone.offset.map((value) => rounded(value, 1e-5)));
        add('Scaling', [1, 1, 1].map((value) => rounded(value, 2e-7)));
    });
    return { name, rate, frames, tracks };
}
