// The binary FBX 7400 container: nested records of typed values, with compressed arrays.
import { Buffer } from 'node:buffer';
import { deflateSync } from 'node:zlib';

/**
 * A number is written as a 32-bit integer, a bigint as a 64-bit one and a Buffer as raw bytes.
 * @typedef {Int32Array | BigInt64Array | Float32Array | Float64Array} NumberArray
 * @typedef {number | bigint | {double: number} | string | Buffer | NumberArray} Value
 * @typedef {{name: string, values: Value[], children: FbxRecord[]}} FbxRecord
 */

export const VERSION = 7400;
export const TICKS_PER_SECOND = 46186158000;

const MAGIC = Buffer.from('Kaydara FBX Binary  \0\x1a\0', 'latin1');
const END_OF_LIST = Buffer.alloc(13);

// Autodesk's reader refuses a file unless these three belong together.
const FILE_ID = Buffer.from('28b32aebb624ccc2bfc8b02aa92bfcf1', 'hex');
const CREATION_TIME = '1970-01-01 10:00:00:000';
const FOOTER_ID = Buffer.from('fabcab09d0c8d466b176fb831cf7267e', 'hex');
const FOOTER_MAGIC = Buffer.from('f85a8c6adef5d97eece90ce3758f290b', 'hex');

/**
 * @param {string} name
 * @param {Value[]} [values]
 * @param {FbxRecord[]} [children]
 * @returns {FbxRecord}
 */
export function record(name, values = [], children = []) {
    return { name, values, children };
}

const bytesOf = (/** @type {NumberArray} */ array) =>
    Buffer.from(array.buffer, array.byteOffset, array.byteLength);
const words = (/** @type {number[]} */ ...numbers) => bytesOf(Int32Array.from(numbers));
const tagged = (/** @type {string} */ tag, /** @type {Buffer[]} */ ...parts) =>
    Buffer.concat([Buffer.from(tag), ...parts]);

/** All curves of a take share one array of times, which is compressed once. */
const encodedArrays = /** @type {WeakMap<NumberArray, Buffer>} */ (new WeakMap());

/** @param {NumberArray} array */
function encodeArray(array) {
    let encoded = encodedArrays.get(array);
    if (encoded) return encoded;
    const tag = 'ilfd'[
        [Int32Array, BigInt64Array, Float32Array, Float64Array].findIndex((type) => array instanceof type)
    ];
    const compressed = array.byteLength > 128;
    const data = compressed ? deflateSync(bytesOf(array), { level: 1 }) : bytesOf(array);
    encoded = tagged(tag, words(array.length, Number(compressed), data.length), data);
    encodedArrays.set(array, encoded);
    return encoded;
}

/** @param {Value} value */
function encodeValue(value) {
    if (typeof value === 'number') return tagged('I', words(value));
    if (typeof value === 'bigint') return tagged('L', bytesOf(BigInt64Array.of(value)));
    if (typeof value === 'string') return tagged('S', words(Buffer.byteLength(value)), Buffer.from(value));
    if (Buffer.isBuffer(value)) return tagged('R', words(value.length), value);
    if ('double' in value) return tagged('D', bytesOf(Float64Array.of(value.double)));
    return encodeArray(value);
}

/**
 * @param {FbxRecord} header The FBXHeaderExtension.
 * @param {FbxRecord[]} sections
 * @returns {Buffer} The whole file.
 */
export function encode(header, sections) {
    /** @type {Buffer[]} */
    const parts = [];
    let size = 0;
    const append = (/** @type {Buffer[]} */ ...buffers) => {
        for (const buffer of buffers) size += buffer.length;
        parts.push(...buffers);
    };
    const appendRecord = (/** @type {FbxRecord} */ { name, values, children }) => {
        const data = values.map(encodeValue);
        const head = words(0, data.length, data.reduce((sum, part) => sum + part.length, 0));
        append(head, Buffer.of(name.length), Buffer.from(name), ...data);
        children.forEach(appendRecord);
        // Autodesk's reader skips a layer unless it has a list of children, be it empty.
        if (children.length > 0 || values.length === 0 || name === 'AnimationLayer') append(END_OF_LIST);
        head.writeUInt32LE(size);
    };

    append(MAGIC, words(VERSION));
    const stamp = [record('FileId', [FILE_ID]), record('CreationTime', [CREATION_TIME])];
    [header, ...stamp, ...sections].forEach(appendRecord);
    append(END_OF_LIST, FOOTER_ID, words(0));
    append(Buffer.alloc(16 - (size % 16)), words(VERSION), Buffer.alloc(120), FOOTER_MAGIC);
    return Buffer.concat(parts);
}
