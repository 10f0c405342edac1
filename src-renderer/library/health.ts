import type { Health } from '#service';

export const HEALTH = {
  healthy: { label: 'Healthy', tone: 'good' },
  repairable: { label: 'Repairable', tone: 'accent' },
  attention: { label: 'To review', tone: 'warning' },
  unusable: { label: 'Unusable', tone: 'error' },
  checking: { label: 'Checking', tone: 'note' },
} as const satisfies Record<Health, object>;
