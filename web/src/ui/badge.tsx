import type { ReactNode } from 'react';
import { words } from '@/lib/format';

export type Tone = 'neutral' | 'info' | 'good' | 'warn' | 'bad';

export function Badge({ tone = 'neutral', children }: { tone?: Tone; children: ReactNode }) {
  return (
    <span className="badge" data-tone={tone}>
      {children}
    </span>
  );
}

const statuses: [Tone, string[]][] = [
  ['good', ['completed', 'deployed', 'active', 'sent', 'ok']],
  ['info', ['waiting', 'running', 'queued', 'pending', 'published']],
  ['warn', ['retrying', 'paused', 'unsent', 'partial', 'warning', 'suspended']],
  ['bad', ['failed', 'errored', 'problem']],
];

/** The status of a run, a firing, an email or a definition, in the same colour everywhere. */
export function Status({ value }: { value: string }) {
  return <Badge tone={statuses.find(([, names]) => names.includes(value))?.[0]}>{words(value)}</Badge>;
}
