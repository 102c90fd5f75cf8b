// What swivel edit writes, in the validator and in three.js.
import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import test from 'node:test';

import { corpusFiles, exampleFiles, noCorpus, productionFile } from './corpus.js';
import { load } from './player.js';
import { swivel } from './swivel.js';
import { validate } from './validator.js';

const scratch = mkdtempSync(path.join(tmpdir(), 'swivel-edit-'));
const output = path.join(scratch, 'edited.glb');
process.on('exit', () => rmSync(scratch, { recursive: true }));

const STEPS = [
    ['--node', '*', '--freeze'],
    ['--node', '*', '--space', 'world', '--scale', '-1,2,3', '--pivot', '1,2,3', '--parent', '/'],
];

async function editAll(files) {
    let written = 0;
    for (const [i, file] of files.entries()) {
        const run = await swivel('edit', file, '-o', output, ...STEPS[i % STEPS.length]);
        if (run.status !== 0) {
            assert.match(run.err, /camera or light|scale of zero|no node|geometric|extension/, file);
            continue;
        }
        assert.deepEqual(await validate(output), [], file);
        written++;
    }
    assert.ok(written > files.length / 2, `only ${written} of ${files.length} were written`);
}

test('the examples are valid after edits', () => editAll(exampleFiles()));

test('the corpus is valid after edits', { skip: noCorpus }, () =>
    editAll([...corpusFiles('gltf'), ...corpusFiles('fbx')].map(({ file }) => file)),
);

test('a character plays the clips of two other files', { skip: noCorpus }, async () => {
    const character = productionFile('arnaud.fbx');
    const clips = ['jog', 'walk'].map((name) => ({ name, file: productionFile(`${name}.fbx`) }));
    const steps = clips.flatMap(({ file }) => ['--add-clip', file]);
    const run = await swivel('edit', character, '-o', output, ...steps);
    assert.equal(run.status, 0, run.err);
    assert.deepEqual(await validate(output), []);
    const played = await load(output, new Map());
    const nameOf = (node) => node.path?.split('/').pop();
    for (const { name, file } of clips) {
        for (const time of [0, 0.2, 0.5]) {
            const source = await swivel('world', file, '--json', '--time', `${time}`, '--unit', 'm');
            const pose = new Map(played.at(time, name).map((node) => [nameOf(node), node.world]));
            const bones = JSON.parse(source.out).nodes.filter((node) => pose.has(node.name));
            assert.ok(bones.length > 50);
            for (const bone of bones) {
                const errors = pose.get(bone.name).elements.map((x, i) => Math.abs(x - bone.world[i]));
                assert.ok(Math.max(...errors) < 1e-3, `${name}, ${bone.name}, at ${time} s`);
            }
        }
    }
});
