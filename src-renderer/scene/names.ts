import type { BehaviorSpec } from '#service';
import { stackingOf } from '#vocabulary';
import type { Subject } from './frames.ts';

export function sensorName({ sensors }: BehaviorSpec, sensor: number): string {
  const own = sensors[sensor];
  const name = own ? stackingOf(own).innerName.replace(/_size\d+$/, '') : '';
  return name || `Observation ${sensor}`;
}

/** The name of a value within one stack or entity, if it has one. */
export function channelName({ binding }: Subject, sensor: number, index: number): string {
  const given = binding.sensors[sensor]?.names[index];
  if (given) return given;
  for (const fan of binding.fans) {
    const parts = [...fan.tags, 'missed', 'distance'];
    const ray = Math.floor((index - fan.start) / parts.length);
    if (fan.sensor === sensor && ray >= 0 && ray < fan.rays)
      return `ray ${ray} ${parts[(index - fan.start) % parts.length]!}`;
  }
  return '';
}

export function actionName({ spec, binding }: Subject, index: number): string {
  const { continuous } = spec.actionCounts;
  const given = [binding.actions[index]?.name, spec.actionNames[index]].find(Boolean);
  return given ?? (index < continuous ? `Action ${index}` : `Branch ${index - continuous}`);
}

export function choiceName({ binding }: Subject, action: number, choice: number): string {
  return binding.actions[action]?.choices[choice] ?? String(choice);
}
