import { RotateCw } from 'lucide-react';
import { useSend } from '@/api';
import { plural } from '@/lib/format';
import { Button, confirm } from '@/ui';
import { Count, offerRestart } from '@/work';

/** Retries or cancels the runs that meet a condition, which must take only failed and retrying ones. */
export function BulkActions({ where, small }: { where: string; small?: boolean }) {
  const retry = useSend('POST /runs/retry', ({ count }) => `Trying ${plural(count, 'run')} again.`);
  const cancel = useSend('POST /runs/cancel', ({ count }) => `Cancelled ${plural(count, 'run')}.`);
  const count = <Count object="morrow.runs" where={where} noun="run" />;
  const askToRetry = () =>
    confirm({
      title: 'Retry these runs?',
      body: <>This takes {count}. Each goes on from its last commit, so nothing that it has done is done twice.</>,
      action: 'Retry the runs',
      run: async () => offerRestart(await retry({ body: { where } }), () => retry({ body: { where, restart: true } })),
    });
  const askToCancel = () =>
    confirm({
      title: 'Cancel these runs?',
      body: <>This takes {count}. What they have committed stays, and they cannot be retried afterwards.</>,
      action: 'Cancel the runs',
      danger: true,
      run: () => cancel({ body: { where } }),
    });
  return (
    <>
      <Button small={small} variant="primary" icon={RotateCw} needs="POST /runs/retry" onClick={askToRetry}>
        Retry all
      </Button>
      <Button small={small} needs="POST /runs/cancel" onClick={askToCancel}>
        Cancel all
      </Button>
    </>
  );
}
