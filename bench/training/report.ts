import { writeFileSync } from 'node:fs';
import { init, type EChartsOption } from 'echarts';
import { mean, meanAndRange, printTable } from '../measure.ts';
import { CASES, SEEDS, type Arm, type Case } from './cases.ts';
import { expertReturn, savedCurve, type Curve } from './run.ts';

const PICTURE = 'docs/images/learning-curves.svg';
const PANEL = { width: 250, height: 200, columns: 4 } as const;
const ARMS = {
  raw: { name: 'As Unity stores it', colour: '#d9822b' },
  export: { name: "Retake's export", colour: '#3a55d9' },
  stock: { name: 'Export, stock config', colour: '#2b9a66' },
} as const satisfies Record<Arm, object>;

interface Result {
  readonly trial: Case;
  readonly expert: number;
  readonly curves: Partial<Record<Arm, Curve[]>>;
}

/** Over the last quarter of the run. */
function finalReturn(curve: Curve, steps: number): number {
  return mean(curve.filter(({ step }) => step > 0.75 * steps).map(({ meanReturn }) => meanReturn));
}

function row({ trial, expert, curves }: Result): string[] {
  const finals = (arm: Arm): number[] =>
    curves[arm]?.map((curve) => finalReturn(curve, trial.steps)) ?? [];
  const stepsTo90 = (arm: Arm): string =>
    curves[arm]
      ?.map((curve) => curve.find(({ meanReturn }) => meanReturn >= 0.9 * expert)?.step ?? 'never')
      .join(', ') ?? '';
  const [raw, exported] = [finals('raw'), finals('export')];
  return [
    trial.title,
    String(trial.steps),
    expert.toFixed(2),
    meanAndRange(raw),
    meanAndRange(exported),
    mean(raw) > 0 ? `${(mean(exported) / mean(raw)).toFixed(1)}x` : '–',
    `${Math.round((100 * mean(exported)) / expert)}%`,
    stepsTo90('export') + (curves.stock ? `; stock config ${stepsTo90('stock')}` : ''),
  ];
}

function picture(results: readonly Result[]): string {
  const { width, height, columns } = PANEL;
  const corners = results.map((_, index) => ({
    left: (index % columns) * width,
    top: 36 + Math.floor(index / columns) * height,
  }));
  const option: EChartsOption = {
    animation: false,
    backgroundColor: '#ffffff',
    legend: { top: 4 },
    title: results.map(({ trial }, index) => ({
      ...corners[index],
      text: trial.title,
      padding: [4, 42],
      textStyle: { fontSize: 13 },
    })),
    grid: corners.map(({ left, top }) => ({
      left: left + 42,
      top: top + 32,
      width: width - 62,
      height: height - 66,
    })),
    xAxis: results.map(({ trial }, gridIndex) => ({
      gridIndex,
      max: trial.steps,
      splitNumber: 3,
      splitLine: { show: false },
      axisLabel: { formatter: (step: number) => `${step / 1000}k` },
    })),
    yAxis: results.map((_, gridIndex) => ({ gridIndex, splitNumber: 3 })),
    series: results.flatMap(({ trial, expert, curves }, index) => {
      const line = (
        name: string,
        color: string,
        data: number[][],
        type: 'solid' | 'dashed' = 'solid',
      ) =>
        ({
          type: 'line',
          name,
          color,
          data,
          xAxisIndex: index,
          yAxisIndex: index,
          symbol: 'none',
          lineStyle: { width: 1.3, type },
        }) as const;
      const runs = trial.arms.flatMap((arm) =>
        curves[arm]!.map((curve) =>
          line(
            ARMS[arm].name,
            ARMS[arm].colour,
            curve.map(({ step, meanReturn }) => [step, meanReturn]),
          ),
        ),
      );
      return [
        line(
          'Expert',
          '#777777',
          [
            [0, expert],
            [trial.steps, expert],
          ],
          'dashed',
        ),
        ...runs,
      ];
    }),
  };
  const size = {
    width: columns * width,
    height: 36 + Math.ceil(results.length / columns) * height,
  };
  const chart = init(null, null, { renderer: 'svg', ssr: true, ...size });
  chart.setOption(option);
  const svg = chart.renderToSVGString();
  chart.dispose();
  return svg;
}

/** Prints the table and draws the picture, for the cases whose runs are all done. */
export function report(): void {
  const results = CASES.flatMap((trial): Result[] => {
    const runs = trial.arms.map(
      (arm) => [arm, SEEDS.map((seed) => savedCurve(trial, arm, seed))] as const,
    );
    if (runs.some(([, curves]) => curves.includes(undefined))) return [];
    return [{ trial, expert: expertReturn(trial), curves: Object.fromEntries(runs) }];
  });
  const head = [
    'Case',
    'Steps',
    'Expert',
    'As Unity stores it',
    "Retake's export",
    'Gain',
    'Of expert',
    'Steps to 90%',
  ];
  printTable(head, ...results.map(row));
  writeFileSync(PICTURE, picture(results));
}
