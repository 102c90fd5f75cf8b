// Reads an FBX file's records, binary or text, far enough to find its bones and its key times.
import { inflateSync } from 'node:zlib';

/** @import { Buffer } from 'node:buffer' */

/**
 * Integers are given in decimal, since ids need all 64 bits, and an array of them as that many
 * values. Other arrays are left out.
 * @typedef {{name: string, values: string[], children: Parsed[]}} Parsed
 */

const BINARY_MAGIC = 'Kaydara FBX Binary';
const SCALAR_SIZES = /** @type {Record<string, number>} */ ({ B: 1, C: 1, Y: 2, I: 4, F: 4, D: 8, L: 8 });

/**
 * @param {Buffer} bytes
 * @param {number} start
 * @param {number} end
 */
function binaryValues(bytes, start, end) {
    /** @type {(string | string[])[]} */
    const values = [];
    for (let at = start; at < end; ) {
        const tag = String.fromCharCode(bytes[at++]);
        if (tag in SCALAR_SIZES) {
            if (tag === 'L') values.push(`${bytes.readBigInt64LE(at)}`);
            else if (tag === 'D') values.push(`${bytes.readDoubleLE(at)}`);
            else values.push(tag === 'I' ? `${bytes.readInt32LE(at)}` : '');
            at += SCALAR_SIZES[tag];
            continue;
        }
        const head = tag === 'S' || tag === 'R' ? 4 : 12;
        const data = bytes.subarray(at + head, at + head + bytes.readUInt32LE(at + head - 4));
        if (tag === 'S') values.push(data.toString().split('\0\x01').reverse().join('::'));
        if (tag === 'l') {
            const plain = new Uint8Array(bytes.readUInt32LE(at + 4) ? inflateSync(data) : data);
            values.push(Array.from(new BigInt64Array(plain.buffer), String));
        }
        at += head + data.length;
    }
    return values.flat();
}

/** @param {Buffer} bytes */
function parseBinary(bytes) {
    const word = bytes.readUInt32LE(23) >= 7500 ? 8 : 4;
    const list = (/** @type {number} */ start, /** @type {number} */ end) => {
        /** @type {Parsed[]} */
        const records = [];
        for (let at = start, next; at < end && (next = bytes.readUInt32LE(at)) > at; at = next) {
            const nameAt = at + 3 * word + 1;
            const valuesAt = nameAt + bytes[nameAt - 1];
            const childrenAt = valuesAt + bytes.readUInt32LE(at + 2 * word);
            records.push({
                name: bytes.toString('latin1', nameAt, valuesAt),
                values: binaryValues(bytes, valuesAt, childrenAt),
                children: list(childrenAt, next),
            });
        }
        return records;
    };
    return list(27, bytes.length);
}

/** @param {string} text */
function parseText(text) {
    /** @type {Parsed} */
    let last = { name: '', values: [], children: [] };
    const open = [last];
    for (const [token, quoted, name] of text.matchAll(/;.*|"([^"]*)"|(\w+):|[{}]|[^\s,{}]+/g)) {
        if (token === '{') open.push(last);
        else if (token === '}') open.pop();
        else if (name === 'a' || /^[;*]/.test(token)) continue; // an array is `*COUNT { a: ... }`
        else if (name) open[open.length - 1].children.push((last = { name, values: [], children: [] }));
        else last.values.push(quoted ?? token);
    }
    return open[0].children;
}

/**
 * @param {Buffer} bytes
 * @returns {Parsed} A record whose children are the file's sections.
 */
export function parse(bytes) {
    const binary = bytes.toString('latin1', 0, BINARY_MAGIC.length) === BINARY_MAGIC;
    return { name: '', values: [], children: binary ? parseBinary(bytes) : parseText(bytes.toString()) };
}
