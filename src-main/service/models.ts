import type { ModelDriver } from '../policy/model-driver.ts';
import type { ModelSource } from '../policy/model.ts';
import type { Access } from './access.ts';
import { INSTALLATION } from './installation.ts';

export function modelSource(path: string, isDeterministic: boolean): ModelSource {
  return { path, isDeterministic, runtimePath: INSTALLATION.onnxRuntime };
}

/** ONNX Runtime is large, so it loads only when a model is asked for. */
export async function loadModels(
  path: string,
  isDeterministic: boolean,
  access?: Access,
): Promise<ModelDriver> {
  const { findModels, ModelDriver } = await import('../policy/model-driver.ts');
  await access?.require(path);
  const paths = await findModels(path);
  for (const file of paths) await access?.require(file);
  return ModelDriver.load(paths.map((file) => modelSource(file, isDeterministic)));
}
