import { Play, RotateCw } from 'lucide-react';
import { useSend } from '@/api';
import { Button, confirm } from '@/ui';
import { offerRestart } from './restart';

interface Props {
  run: string;
  small?: boolean;
}

export function RetryRun({ run, small }: Props) {
  const retry = useSend('POST /runs/{run}/retry', ({ count }) =>
    count ? 'The run is being tried again.' : 'Only a restart can run it.',
  );
  const retryAndOffer = async () =>
    offerRestart(await retry({ path: { run } }), () => retry({ path: { run }, body: { restart: true } }));
  return (
    <Button
      small={small}
      variant={small ? undefined : 'primary'}
      icon={RotateCw}
      needs="POST /runs/{run}/retry"
      onClick={retryAndOffer}
    >
      Retry now
    </Button>
  );
}

export function ResumeRun({ run, arm, small }: Props & { arm: string | null }) {
  const resume = useSend('POST /runs/{run}/resume', 'The run is going on.');
  const ask = () =>
    confirm({
      title: 'Resume this run now?',
      body: `It stops waiting, and goes on as if ${arm ? `"${arm}" had been met` : 'its wait were over'}. This cannot be undone.`,
      action: 'Resume the run',
      run: () => resume({ path: { run }, body: { arm: arm ?? undefined } }),
    });
  return (
    <Button small={small} icon={Play} needs="POST /runs/{run}/resume" onClick={ask}>
      Resume now
    </Button>
  );
}

export function CancelRun({ run, small }: Props) {
  const cancel = useSend('POST /runs/{run}/cancel', 'The run is cancelled.');
  const ask = () =>
    confirm({
      title: 'Cancel this run?',
      body: 'What it has committed stays, and it does nothing more. It cannot be retried afterwards.',
      action: 'Cancel the run',
      danger: true,
      run: () => cancel({ path: { run } }),
    });
  return (
    <Button small={small} variant={small ? 'quiet' : undefined} needs="POST /runs/{run}/cancel" onClick={ask}>
      Cancel
    </Button>
  );
}
