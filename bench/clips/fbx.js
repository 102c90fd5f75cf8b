// Lays out a generated scene as FBX objects and connections.
import { Matrix4 } from 'three';
import { TICKS_PER_SECOND, VERSION, encode, record } from './records.js';

/** @import { Take } from './motion.js' */
/** @import { FbxRecord, Value } from './records.js' */
/** @import { Bone } from './rig.js' */
/** @import { Skin } from './skin.js' */

/** @typedef {{bones: Bone[], takes: Take[], skin?: Skin}} Scene */

const TIME_MODES = /** @type {Record<number, number>} */ ({ 120: 1, 30: 6 });
const CUBIC_AUTO_TANGENTS = 0x2108;
const DEFAULT_TANGENT_DATA = new Float32Array(Int32Array.of(0, 0, 0x0d050d05, 0).buffer);
const INHERIT_WHOLE_MATRIX = 1;
const SCENE_ROOT = 0n;

const field = (/** @type {string} */ name, /** @type {Value} */ value) => record(name, [value]);
const doubles = (/** @type {number[]} */ numbers) => numbers.map((double) => ({ double }));
const properties = (/** @type {Value[][]} */ ...rows) =>
    record('Properties70', [], rows.map((row) => record('P', row)));
const ticks = (/** @type {Take} */ take, /** @type {number} */ frame) =>
    BigInt(frame * (TICKS_PER_SECOND / take.rate));

/** The objects of a file and the links between them. */
class Graph {
    objects = /** @type {FbxRecord[]} */ ([]);
    connections = /** @type {FbxRecord[]} */ ([]);

    /**
     * @param {string} type
     * @param {[name: string, label: string, subtype?: string]} identity
     * @param {FbxRecord[]} fields
     * @returns {bigint} The object's id.
     */
    add(type, [name, label, subtype = ''], ...fields) {
        const id = BigInt(1_000_000 + this.objects.length);
        this.objects.push(record(type, [id, `${name}\0\x01${label}`, subtype], fields));
        return id;
    }

    /**
     * @param {bigint} child
     * @param {bigint} parent
     * @param {string} [property] Of the parent.
     */
    connect(child, parent, property) {
        const values = property ? ['OP', child, parent, property] : ['OO', child, parent];
        this.connections.push(record('C', values));
    }

    definitions() {
        const types = this.objects.map((object) => object.name);
        const counts = [...new Set(types)].map((type) =>
            record('ObjectType', [type], [field('Count', types.filter((t) => t === type).length)]));
        return record('Definitions', [], [field('Version', 100), field('Count', types.length), ...counts]);
    }
}

/**
 * @param {Graph} graph
 * @param {string} name
 * @param {string} subtype
 * @param {Value[][]} rows
 */
function addModel(graph, name, subtype, ...rows) {
    return graph.add('Model', [name, 'Model', subtype], field('Version', 232), properties(
        ['InheritType', 'enum', '', '', INHERIT_WHOLE_MATRIX],
        ['DefaultAttributeIndex', 'int', 'Integer', '', 0],
        ...rows));
}

/**
 * @param {Graph} graph
 * @param {Bone[]} bones
 * @returns {bigint[]} Each bone's model.
 */
function addBones(graph, bones) {
    const models = bones.map(({ name, offset, preRotation }) => addModel(graph, name, 'LimbNode',
        ['RotationActive', 'bool', '', '', 1],
        ['PreRotation', 'Vector3D', 'Vector', '', ...doubles(preRotation)],
        ['Lcl Translation', 'Lcl Translation', '', 'A+', ...doubles(offset)],
        ['Lcl Rotation', 'Lcl Rotation', '', 'A+', ...doubles([0, 0, 0])],
        ['Lcl Scaling', 'Lcl Scaling', '', 'A+', ...doubles([1, 1, 1])]));
    bones.forEach(({ parent }, i) => {
        const limb = graph.add('NodeAttribute', ['', 'NodeAttribute', 'LimbNode'],
            field('TypeFlags', 'Skeleton'));
        graph.connect(models[i], parent < 0 ? SCENE_ROOT : models[parent]);
        graph.connect(limb, models[i]);
    });
    return models;
}

/**
 * @param {Graph} graph
 * @param {Skin} skin
 * @param {bigint[]} models
 */
function addSkin(graph, { positions, normals, quads, clusters }, models) {
    const model = addModel(graph, 'Body', 'Mesh');
    const geometry = graph.add('Geometry', ['Body', 'Geometry', 'Mesh'],
        field('GeometryVersion', 124),
        field('Vertices', Float64Array.from(positions)),
        field('PolygonVertexIndex', Int32Array.from(quads.flatMap(([a, b, c, d]) => [a, b, c, ~d]))),
        record('LayerElementNormal', [0], [
            field('Version', 101),
            field('MappingInformationType', 'ByVertice'),
            field('ReferenceInformationType', 'Direct'),
            field('Normals', Float64Array.from(normals)),
        ]),
        record('Layer', [0], [
            field('Version', 100),
            record('LayerElement', [], [field('Type', 'LayerElementNormal'), field('TypedIndex', 0)]),
        ]));
    const deformer = graph.add('Deformer', ['Body', 'Deformer', 'Skin'], field('Version', 101));
    graph.connect(model, SCENE_ROOT);
    graph.connect(geometry, model);
    graph.connect(deformer, geometry);
    clusters.forEach(({ vertices, weights, bind }, bone) => {
        const cluster = graph.add('Deformer', ['', 'SubDeformer', 'Cluster'],
            field('Version', 100),
            field('Indexes', Int32Array.from(vertices)),
            field('Weights', Float64Array.from(weights)),
            field('Transform', Float64Array.from(new Matrix4().fromArray(bind).invert().elements)),
            field('TransformLink', Float64Array.from(bind)));
        graph.connect(cluster, deformer);
        graph.connect(models[bone], cluster);
    });
}

/**
 * @param {Graph} graph
 * @param {Take} take
 * @param {bigint[]} models
 */
function addTake(graph, take, models) {
    const times = new BigInt64Array(take.frames).map((_, frame) => ticks(take, frame));
    const stack = graph.add('AnimationStack', [take.name, 'AnimStack'], properties(
        ['LocalStop', 'KTime', 'Time', '', times[take.frames - 1]],
        ['ReferenceStop', 'KTime', 'Time', '', times[take.frames - 1]]));
    const layer = graph.add('AnimationLayer', ['Layer0', 'AnimLayer']);
    graph.connect(layer, stack);
    for (const { bone, property, curves } of take.tracks) {
        const channels = ['d|X', 'd|Y', 'd|Z'];
        const node = graph.add('AnimationCurveNode', [property[0], 'AnimCurveNode'], properties(
            ...channels.map((name, axis) => [name, 'Number', '', 'A', { double: curves[axis][0] }])));
        graph.connect(node, layer);
        graph.connect(node, models[bone], `Lcl ${property}`);
        curves.forEach((values, axis) => {
            const curve = graph.add('AnimationCurve', ['', 'AnimCurve'],
                field('Default', { double: values[0] }),
                field('KeyVer', 4008),
                field('KeyTime', times),
                field('KeyValueFloat', values),
                field('KeyAttrFlags', Int32Array.of(CUBIC_AUTO_TANGENTS)),
                field('KeyAttrDataFloat', DEFAULT_TANGENT_DATA),
                field('KeyAttrRefCount', Int32Array.of(values.length)));
            graph.connect(curve, node, channels[axis]);
        });
    }
}

/** Y up, in centimetres. */
function globalSettings(/** @type {number} */ rate) {
    const axes = { UpAxis: 1, UpAxisSign: 1, FrontAxis: 2, FrontAxisSign: 1, CoordAxis: 0, CoordAxisSign: 1 };
    return record('GlobalSettings', [], [field('Version', 1000), properties(
        ...Object.entries(axes).map(([name, value]) => [name, 'int', 'Integer', '', value]),
        ['UnitScaleFactor', 'double', 'Number', '', { double: 1 }],
        ['TimeMode', 'enum', '', '', TIME_MODES[rate]])]);
}

/**
 * @param {Scene} scene
 * @returns {Uint8Array} A binary FBX file.
 */
export function toFbx({ bones, takes, skin }) {
    const graph = new Graph();
    const models = addBones(graph, bones);
    if (skin) addSkin(graph, skin, models);
    for (const take of takes) addTake(graph, take, models);

    const header = record('FBXHeaderExtension', [], [
        field('FBXHeaderVersion', 1003),
        field('FBXVersion', VERSION),
        field('Creator', 'Swivel benchmark'),
    ]);
    return encode(header, [
        globalSettings(takes[0].rate),
        record('Documents', [], [
            field('Count', 1),
            record('Document', [1n, '', 'Scene'], [field('RootNode', SCENE_ROOT)]),
        ]),
        graph.definitions(),
        record('Objects', [], graph.objects),
        record('Connections', [], graph.connections),
    ]);
}
