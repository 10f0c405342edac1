import type { Body } from '#service';
import { Box3, Group, Mesh, Texture, Vector3, type Material, type Object3D } from 'three';
import { service } from '../../app/connection.ts';
import type { Models } from './layer.ts';

/** Centred, and scaled to fit a unit cube. */
export async function parseModel(bytes: Uint8Array, name: string): Promise<Object3D> {
  const { GLTFLoader } = await import('three/addons/loaders/GLTFLoader.js');
  const loader = new GLTFLoader();
  // A model may not reach for other files.
  loader.manager.setURLModifier((url) => (/^(blob|data):/.test(url) ? url : 'data:,'));
  const { scene } = await loader.parseAsync(new Uint8Array(bytes).buffer, '').catch(() => {
    throw new Error(
      `"${name}" cannot be read as a glTF model. Export it as one .glb file, without compression.`,
    );
  });
  const bounds = new Box3().setFromObject(scene);
  scene.position.sub(bounds.getCenter(new Vector3()));
  scene.traverse((part) => (part.castShadow = true));
  const fitted = new Group().add(scene);
  // Mirrored in x, as Unity imports it, so that it still faces +z.
  fitted.scale.set(-1, 1, 1).divideScalar(Math.max(...bounds.getSize(new Vector3())) || 1);
  return Object.assign(new Group().add(fitted), { matrixAutoUpdate: false });
}

export async function loadModels(bodies: readonly Body[]): Promise<Models> {
  const models = new Map<string, Object3D>();
  for (const { name, shape, model } of bodies)
    if (shape === 'model' && model)
      models.set(name, await parseModel(await service.readModel(model), model));
  return models;
}

export function disposeModels(models: Models): void {
  for (const model of models.values()) {
    model.traverse((part) => {
      if (!(part instanceof Mesh)) return;
      const { geometry, material } = part as Mesh;
      geometry.dispose();
      for (const one of [material].flat() satisfies Material[]) {
        for (const value of Object.values(one)) if (value instanceof Texture) value.dispose();
        one.dispose();
      }
    });
  }
}
