import type { Output } from '@/api';
import { plural } from '@/lib/format';
import { confirm } from '@/ui';

type Retried = Output<'POST /runs/retry'>;

/** After a retry, tells of the runs that the deployed version does not reach, and offers to restart them. */
export function offerRestart({ behind }: Retried, restart: () => unknown) {
  if (!behind?.length) return;
  confirm({
    title: 'Restart under the deployed version?',
    body: behind.map(({ flow, path, version, runs, repeats }) => (
      <div key={`${flow} ${path} ${version}`}>
        <p>
          The deployed version does not reach {plural(runs, 'run')} of {flow}
          {path && `/${path}`}, since steps committed in version {version} have changed. A restart repeats:
        </p>
        <ul>
          {repeats?.map((step) => (
            <li key={step}>{step}</li>
          ))}
        </ul>
      </div>
    )),
    action: 'Restart',
    danger: true,
    run: restart,
  });
}
