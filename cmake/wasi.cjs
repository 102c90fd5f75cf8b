'use strict';
// usage: node wasi.cjs PROGRAM [ARGUMENT...]
// Runs a WASI program, with the host's files and environment.
const { readFileSync } = require('node:fs');
const { setFlagsFromString } = require('node:v8');
const { WASI } = require('node:wasi');

// In Node 20 a quick call into WASI can collect garbage, which crashes it.
setFlagsFromString('--no-turbo-fast-api-calls');

/** @type {string[]} */
const args = process.argv.slice(2);
const wasi = new WASI({
    version: 'preview1',
    args,
    env: process.env,
    preopens: { '/': '/' },
    returnOnExit: true,
});
const program = new WebAssembly.Module(readFileSync(args[0]));
process.exitCode = wasi.start(
    new WebAssembly.Instance(program, { wasi_snapshot_preview1: wasi.wasiImport }),
);
