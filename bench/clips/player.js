// A GLB as three.js loads and plays it.
import { readFileSync } from 'node:fs';
import { AnimationMixer, Texture, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

/** @import { AnimationAction, Object3D } from 'three' */
/** @import { GLTF } from 'three/addons/loaders/GLTFLoader.js' */

/**
 * @typedef {object} Json The parts of a glTF document that are read here.
 * @property {{name?: string}[]} [nodes]
 * @property {{count: number}[]} accessors
 * @property {{channels: {sampler: number}[], samplers: {input: number}[]}[]} [animations]
 */

/** Node cannot decode images. */
const blankTextures = () => ({ name: 'blank', loadTexture: async () => new Texture() });

export class Player {
    /** @param {string} file */
    static async load(file) {
        const bytes = new Uint8Array(readFileSync(file));
        const gltf = await new GLTFLoader().register(blankTextures).parseAsync(bytes.buffer, '');
        return new Player(gltf, await gltf.parser.getDependencies('node'));
    }

    /**
     * @param {GLTF} gltf
     * @param {Object3D[]} objects One for each node.
     */
    constructor({ scene, animations, parser }, objects) {
        this.scene = scene;
        this.animations = animations;
        this.json = /** @type {Json} */ (parser.json);
        this.mixer = new AnimationMixer(scene);
        this.action = /** @type {AnimationAction | undefined} */ (undefined);
        // Names come from the JSON, because three.js rewrites them.
        this.objects = new Map(this.json.nodes?.map(({ name }, i) => [name, objects[i]]));
    }

    /** The keys of all channels; a shared sampler counts for each channel that uses it. */
    get keys() {
        const { animations = [], accessors } = this.json;
        return animations
            .flatMap(({ channels, samplers }) => channels.map(({ sampler }) => samplers[sampler]))
            .reduce((sum, { input }) => sum + accessors[input].count, 0);
    }

    /** Starts this animation. Without it, the stored pose stays. */
    play(/** @type {string | undefined} */ name) {
        const clip = this.animations.find((animation) => animation.name === name);
        this.mixer.stopAllAction();
        this.action = clip && this.mixer.clipAction(clip).play();
    }

    /**
     * @param {string[]} names Of nodes.
     * @param {number} time In seconds.
     * @returns {Vector3[]} Where those nodes are in the world.
     */
    positions(names, time) {
        if (this.action) this.action.time = time;
        this.mixer.update(0);
        this.scene.updateMatrixWorld(true);
        return names.map((name) => {
            const object = this.objects.get(name);
            if (!object) throw new Error(`the GLB has no node "${name}"`);
            return new Vector3().setFromMatrixPosition(object.matrixWorld);
        });
    }
}
