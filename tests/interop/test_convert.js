// Converts every file, and holds the result against the validator, `swivel diff` and three.js.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import test from 'node:test';

import { caseFiles, corpusFiles, exampleFiles, noCorpus } from './corpus.js';
import { compareWithRecord } from './expected.js';
import { load } from './player.js';
import { swivel } from './swivel.js';
import { validate } from './validator.js';

const REQUIRED_SHARE = 0.95;

/** The FBX files with something that glTF has no way to say. No other may excuse itself. */
const MOST_EXCUSED = 7;

/** The recorded times lie between the files' frames, and on those of this rate. */
const RECORDED_RATE = '5000';

/** Between them: skins, morphs, animated pivots and animation layers. */
const SAMPLE = [
    'blender_279_sausage_7400_binary.fbx',
    'blender_279_shape_weights_7400_binary.fbx',
    'blender_331_static_blend_shape_7400_binary.fbx',
    'maya_anim_layers_over_7500_binary.fbx',
    'maya_child_pivots_7700_ascii.fbx',
    'maya_game_sausage_7500_binary_wiggle.fbx',
    'maya_null_pivots_7700_binary.fbx',
    'maya_transform_animation_7500_binary.fbx',
    'maya_zero_scale_pivot_7700_binary.fbx',
];

const scratch = mkdtempSync(path.join(tmpdir(), 'swivel-interop-'));
process.on('exit', () => rmSync(scratch, { recursive: true }));

async function convert(file, ...options) {
    const output = path.join(mkdtempSync(path.join(scratch, 'file-')), 'converted.glb');
    const run = await swivel('convert', file, '-o', output, '--json', ...options);
    assert.equal(run.status, 0, run.err);
    const { notes, animations } = JSON.parse(run.out);
    const delays = new Map(animations.map(({ name, delay }) => [name, delay]));
    return { output, delays, reason: notes.find(({ kind }) => kind === 'inexact')?.message };
}

/** The stored pose comes from `output`, and the animation from a resampled copy unless floats fail. */
async function playAgainst(record, output, reason) {
    const fine = record.expected.frames && !reason?.includes('float times');
    const played = fine ? await convert(record.file, '--fps', RECORDED_RATE) : undefined;
    const { rest } = compareWithRecord(await load(output, new Map()), record);
    if (!played) return { rest, animated: record.expected.frames ? ['not played'] : [] };
    return { rest, animated: compareWithRecord(await load(played.output, played.delays), record).animated };
}

/** `faults` fail the test. A difference is one unless convert has given a reason for it. */
async function examine(file, record) {
    const { output, reason } = await convert(file);
    const diff = await swivel('diff', file, output);
    const errors = await validate(output);
    assert.ok(diff.status <= 1, diff.err);
    const { rest = [], animated = [] } = record ? await playAgainst(record, output, reason) : {};
    const differences = [...(diff.status === 0 ? [] : [`diff: ${diff.out}`]), ...rest, ...animated];
    return {
        valid: errors.length === 0,
        equal: diff.status === 0,
        matches: record && diff.status === 0 && rest.length === 0,
        plays: record?.expected.frames && animated.length === 0,
        reason: differences.length > 0 && reason,
        faults: [...errors, ...(reason ? [] : differences)],
    };
}

/** Prints the counts and every reason, and fails on any fault. */
async function examineAll(title, files, records = []) {
    const results = [];
    for (const [i, file] of files.entries()) {
        const result = await examine(file, records[i]).catch((error) => ({ faults: [`${error}`] }));
        results.push({ name: path.basename(file), ...result });
    }
    const count = (key) => results.filter((result) => result[key]).length;
    for (const { name, reason } of results) if (reason) console.log(`${name}: ${reason}`);
    console.log(
        `${title}: ${files.length} files, ${count('valid')} valid, ${count('equal')} equal, ` +
            `${count('reason')} inexact with a reason`,
    );
    const failed = results.filter(({ faults }) => faults.length > 0);
    return { count, faults: failed.map(({ name, faults }) => `${name}: ${faults[0]}`) };
}

function assertNone(faults) {
    assert.ok(faults.length === 0, faults.join('\n'));
}

test('the examples convert to valid and equal files', async () => {
    const { count, faults } = await examineAll('examples', exampleFiles());
    assertNone(faults);
    assert.ok(count('equal') > 0);
});

test('sloppy and compressed files convert and bake to valid ones, in any frame', async () => {
    const output = path.join(scratch, 'case.glb');
    // The validator does not know the attributes of splats.
    for (const file of caseFiles().filter((name) => !name.endsWith('splat.gltf')))
        for (const command of [['convert'], ['convert', '--to', 'unreal', '--apply-root'], ['bake']]) {
            const run = await swivel(...command, file, '-o', output);
            assert.equal(run.status, 0, run.err);
            assertNone((await validate(output)).map((error) => `${command} ${file}: ${error}`));
        }
});

test('a mirrored skin faces outward in three.js', async () => {
    const { output } = await convert(caseFiles().find((file) => file.endsWith('mirrored_skin.fbx')));
    const body = (await load(output, new Map())).rest.find((node) => node.path === '/Body');
    assert.ok(Math.abs(body.volume - 1 / 6) < 1e-6, `its volume is ${body.volume}`);
});

test('the glTF corpus converts to valid and equal files', { skip: noCorpus }, async () => {
    const files = corpusFiles('gltf').map(({ file }) => file);
    const { count, faults } = await examineAll('glTF', files);
    assertNone(faults);
    assert.equal(count('reason'), 0);
});

test('the FBX corpus converts to its recorded poses', { skip: noCorpus }, async () => {
    const records = corpusFiles('fbx');
    const { count, faults } = await examineAll('FBX', records.map(({ file }) => file), records);
    const animated = records.filter(({ expected }) => expected.frames).length;
    console.log(
        `FBX in three.js: ${count('matches')} equal and with the recorded nodes and meshes, ` +
            `${count('plays')} of ${animated} with the recorded frames`,
    );
    assertNone(faults);
    assert.ok(count('reason') <= MOST_EXCUSED, 'too many files are inexact');
    assert.ok(count('matches') >= REQUIRED_SHARE * records.length, 'too few files match');
});

test('three.js poses a sample as recorded, without excuse', { skip: noCorpus }, async () => {
    const records = corpusFiles('fbx').filter(({ expected }) => SAMPLE.includes(expected.file));
    assert.equal(records.length, SAMPLE.length);
    for (const record of records) {
        const { rest, animated } = await playAgainst(record, (await convert(record.file)).output);
        assertNone([...rest, ...animated].map((fault) => `${record.expected.file}: ${fault}`));
    }
});
