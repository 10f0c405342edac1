// Trains the real mlagents-learn on every case that has no saved run, or on those named, then reports.
import { CASES, SEEDS } from './cases.ts';
import { report } from './report.ts';
import { runCase, savedCurve } from './run.ts';

const named = process.argv.slice(2);
for (const trial of CASES.filter(({ id }) => named.length === 0 || named.includes(id))) {
  for (const seed of SEEDS) {
    for (const arm of trial.arms) {
      if (savedCurve(trial, arm, seed)) continue;
      console.error(`Training ${trial.title}: ${arm}, seed ${seed}`);
      await runCase(trial, arm, seed);
    }
  }
}
report();
