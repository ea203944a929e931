import { History } from 'lucide-react';
import { Link } from 'wouter';
import type { schema } from '@/api';
import { formatCount, formatSpan, second, words } from '@/lib/format';
import { search } from '@/lib/url';
import { Card, Empty, Stat, Table, type Column } from '@/ui';
import { Chart } from './chart';

interface Props {
  status: schema.Status;
}

export function Figures({ status: { total, attention, backlog, periods } }: Props) {
  const window = `in the last ${periods.length} days`;
  return (
    <div className="stats">
      <Stat label="Completed" value={formatCount(total.completed)} note={window} href="/runs?status=completed" />
      <Stat
        label="Failed"
        value={formatCount(attention.failed_runs)}
        tone={attention.failed_runs > 0 ? 'bad' : undefined}
        note="and not yet fixed"
        href="/runs/errors"
      />
      <Stat
        label="Due now"
        value={formatCount(backlog.reduce((sum, { due }) => sum + due, 0))}
        note="waiting for a worker"
        href="/pending"
      />
      <Stat
        label="Mean lateness"
        value={formatSpan(total.mean_late_seconds * second)}
        note={`at most ${formatSpan(total.most_late_seconds * second)}`}
        href="/runs/batches"
      />
    </div>
  );
}

const outcomes = [
  ['completed', 'var(--series-2)'],
  ['cancelled', 'var(--series-6)'],
  ['skipped', 'var(--series-3)'],
  ['failed', 'var(--bad)'],
] as const;

export function Outcomes({ status: { periods, flows, zone } }: Props) {
  const series = outcomes.map(([name, color]) => ({ name, color, values: periods.map((period) => period[name]) }));
  return (
    <Card title="Recent outcomes" description="What became of the runs that ended each day.">
      {flows.length === 0 ? (
        <Empty icon={History} title={`Nothing has run in the last ${periods.length} days`} />
      ) : (
        <Chart
          label="Runs that ended"
          periods={periods.map(({ start }) => start)}
          by="day"
          zone={zone}
          series={series}
        />
      )}
    </Card>
  );
}

const columns: Column<schema.FlowOutcomes>[] = [
  { header: 'Flow', cell: ({ flow }) => <Link href={`/runs${search({ flow })}`}>{flow}</Link> },
  ...(['Started', 'Completed', 'Retried', 'Failed', 'Cancelled'] as const).map(
    (header): Column<schema.FlowOutcomes> => ({
      header,
      kind: 'number',
      cell: (flow) => formatCount(flow[header.toLowerCase() as Lowercase<typeof header>]),
    }),
  ),
  { header: 'Mean lateness', kind: 'number', cell: (flow) => formatSpan(flow.mean_late_seconds * second) },
  { header: 'Worst', kind: 'number', cell: (flow) => formatSpan(flow.most_late_seconds * second) },
];

export function ByFlow({ status: { flows, periods } }: Props) {
  if (flows.length === 0) return null;
  return (
    <Card flush title={`Each flow's last ${periods.length} days`}>
      <Table label="Outcomes by flow" columns={columns} rows={flows} empty={null} />
    </Card>
  );
}

export function Quotas({ status: { quotas } }: Props) {
  return (
    <Card title="Quotas">
      {quotas.length === 0 && (
        <p className="muted">
          No quota is set, so nothing waits for room. <Link href="/settings/limits">See the limits</Link>.
        </p>
      )}
      {quotas.map(({ name, flow, used, limit }) => (
        <label key={`${name} ${flow}`} className="quota">
          <span className="row spread">
            <span>{flow ? `${words(name)} of ${flow}` : words(name)}</span>
            <span className="muted number">
              {formatCount(used)} of {formatCount(limit)}
            </span>
          </span>
          <progress value={used} max={limit} data-tone={used > 0.8 * limit ? 'warn' : undefined} />
        </label>
      ))}
    </Card>
  );
}
