import type { BehaviorSpec, SceneBinding } from '#service';
import { categoryColour } from '../../scene/colours.ts';

export const MAX_CHARTED = 8;

/** An observation value, by its place in all that its sensor stores. */
export interface Channel {
  readonly sensor: number;
  readonly index: number;
}

/** The observation values that a person chose to chart. */
export class ChartedChannels {
  list = $state.raw<readonly Channel[]>([]);

  constructor(list: readonly Channel[]) {
    this.list = list;
  }

  /** Absent unless it is charted. */
  colourOf({ sensor, index }: Channel): string | undefined {
    const place = this.list.findIndex((one) => one.sensor === sensor && one.index === index);
    return place < 0 ? undefined : categoryColour(place);
  }

  toggle(channel: Channel): void {
    this.list = this.colourOf(channel)
      ? this.list.filter(
          ({ sensor, index }) => sensor !== channel.sensor || index !== channel.index,
        )
      : [...this.list, channel].slice(-MAX_CHARTED);
  }
}

/** The agent's position if the binding has one, else the first values of a plain vector. */
export function tellingChannels(
  spec: BehaviorSpec,
  { sensors, bodies, fans }: SceneBinding,
): Channel[] {
  const sizes = spec.sensors.map(({ shape }) => (shape.length === 1 ? shape[0]! : 0));
  const lead = bodies.find(({ hasTrail, sensor }) => hasTrail && sizes[sensor]);
  const sensor =
    lead?.sensor ??
    sizes.findIndex((size, index) => size > 0 && !fans.some((fan) => fan.sensor === index));
  const size = sizes[sensor] ?? 0;
  const width = Math.floor(size / (sensors[sensor]?.stacks ?? 1));
  return (lead?.position ?? [0, 1, 2]).flatMap((index) =>
    index !== null && index < width ? { sensor, index: size - width + index } : [],
  );
}
