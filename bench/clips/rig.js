// A human skeleton with Mixamo's names and conventions: centimetres, y up, each bone along its y.

/**
 * @typedef {object} Bone
 * @property {string} name
 * @property {number} parent An earlier bone's index, or -1.
 * @property {number[]} offset From the parent, in centimetres.
 * @property {number[]} preRotation Degrees about x, then y, then z.
 * @property {number[]} swing How far it turns about each axis in a clip, in degrees.
 */

/** @typedef {[name: string, offset: number[], preRotation: number[], swing: number[]]} Link */
/** @typedef {[parent: string, links: Link[]]} Chain */

const STILL = [0, 0, 0];

/** @type {Chain} */
const TRUNK = ['', [
    ['Hips', [0, 99.79, 0], [0.7, 0, 0], [15, 35, 10]],
    ['Spine', [0, 9.92, -1.23], [-7, 0, 0], [14, 10, 8]],
    ['Spine1', [0, 11.73, 0], [0, 0, 0], [9, 8, 6]],
    ['Spine2', [0, 13.46, 0], [6.6, 0, 0], [9, 8, 6]],
    ['Neck', [0, 15.03, 0.88], [0, 0, 0], [12, 12, 7]],
    ['Head', [0, 10.32, 3.14], [0, 0, 0], [20, 30, 10]],
    ['HeadTop_End', [0, 18.47, 6.64], [0, 0, 0], STILL],
]];

/**
 * @param {string} name
 * @param {number[]} knuckle
 * @param {number[]} preRotation
 * @param {number} length Of one joint.
 * @returns {Chain}
 */
function finger(name, knuckle, preRotation, length) {
    return ['Hand', [
        [`Hand${name}1`, knuckle, preRotation, [35, 4, 9]],
        [`Hand${name}2`, [0, length, 0], [0.3, 0, -0.2], [40, 1, 3]],
        [`Hand${name}3`, [0, length * 0.9, 0], [-0.2, 0, 0.1], [30, 1, 2]],
        [`Hand${name}4`, [0, length * 0.8, 0], [0, 0, 0], STILL],
    ]];
}

/** @type {Chain[]} */
const LEFT_SIDE = [
    ['Spine2', [
        ['Shoulder', [6.11, 9.11, 0.76], [0.9, 88.5, -102], [8, 8, 14]],
        ['Arm', [0, 12.92, 0], [-11.9, 0.3, -1.2], [55, 40, 50]],
        ['ForeArm', [0, 27.4, 0], [0, 0, 0], [3, 10, 65]],
        ['Hand', [0, 27.61, 0], [0, 0, 0], [30, 40, 20]],
    ]],
    finger('Thumb', [-3, 3.79, 2.17], [23.2, 9.1, 35.4], 4.7),
    finger('Index', [-2.82, 12.27, 0.23], [0, 0, 0.4], 3.9),
    finger('Middle', [0, 12.78, 0], [0, 0, -0.1], 3.6),
    finger('Ring', [2.22, 12.15, -0.01], [0, 0, 0.2], 3.6),
    finger('Pinky', [4.73, 10.91, 0.23], [0, 0, -0.3], 3.1),
    ['Hips', [
        ['UpLeg', [9.12, -6.66, -0.06], [-0.7, 0, -179.7], [50, 18, 15]],
        ['Leg', [0, 40.6, 0], [-2.1, 0, -0.7], [55, 5, 4]],
        ['Foot', [0, 42.1, 0], [65.5, 1.2, 2.7], [28, 12, 9]],
        ['ToeBase', [0, 15.72, 0], [26.4, -3.1, -2.4], [20, 1, 1]],
        ['Toe_End', [0, 10, 0], [0, 0, 0], STILL],
    ]],
];

/** @type {Chain[]} */
const CAPTURE_EXTRAS = [
    ['Head', [['Jaw', [0, 1.2, 4.1], [100, 0, 0], [8, 1, 1]]]],
    ...['LeftArm', 'RightArm', 'LeftForeArm', 'RightForeArm'].map(
        /** @returns {Chain} */ (limb) => [limb, [[`${limb}Roll`, [0, 14, 0], STILL, [1, 30, 1]]]]),
];

/**
 * @param {'Left' | 'Right'} side
 * @returns {Chain[]}
 */
function limbs(side) {
    const sign = side === 'Left' ? 1 : -1;
    return LEFT_SIDE.map(([parent, links]) => [
        parent === 'Hand' ? side + parent : parent,
        links.map(([name, [x, y, z], [rx, ry, rz], swing]) =>
            [side + name, [sign * x, y, z], [rx, sign * ry, sign * rz], swing]),
    ]);
}

/** @param {Chain[]} chains */
function assemble(chains) {
    /** @type {Bone[]} */
    const bones = [];
    for (const [base, links] of chains) {
        let parent = bones.findIndex((bone) => bone.name === `mixamorig:${base}`);
        for (const [name, offset, preRotation, swing] of links) {
            bones.push({ name: `mixamorig:${name}`, parent, offset, preRotation, swing });
            parent = bones.length - 1;
        }
    }
    return bones;
}

const BODY = [TRUNK, ...limbs('Left'), ...limbs('Right')];

/** 65 bones, of which the 13 at the ends never turn. */
export const CHARACTER = assemble(BODY);

/** 70 bones that all turn, if only by the capture's noise. */
export const PERFORMER = assemble([...BODY, ...CAPTURE_EXTRAS]).map((bone) =>
    bone.swing === STILL ? { ...bone, swing: [1, 1, 1] } : bone);
