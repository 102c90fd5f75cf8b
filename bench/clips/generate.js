// Writes the generated files without measuring anything: node generate.js FOLDER
import { SAMPLES, writeSample } from './samples.js';

const [folder, ...extra] = process.argv.slice(2);
if (!folder || folder.startsWith('-') || extra.length > 0) {
    console.error('usage: node generate.js FOLDER');
    process.exit(2);
}
for (const sample of SAMPLES) console.log(writeSample(sample, folder).file);
