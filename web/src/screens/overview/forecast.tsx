import { CalendarClock } from 'lucide-react';
import { useGet, type schema } from '@/api';
import { formatTime, plural, words, zone } from '@/lib/format';
import { useFilters } from '@/lib/url';
import { Card, Empty, Loaded, Note, Choice } from '@/ui';
import { Chart, type Series } from './chart';

const spans = [
  ['2', '48 hours'],
  ['14', '14 days'],
  ['30', '30 days'],
] as const;
const mostSeries = 6;

export function Forecast() {
  const [{ days }, set] = useFilters({ days: '14' });
  const by = days === '2' ? 'hour' : 'day';
  const forecast = useGet(
    'GET /forecast',
    { query: { days: Number(days), by, zone } },
    { keep: true, refetchInterval: 60_000 },
  );
  return (
    <Card
      title="Forecast"
      description="The runs that timers, waits and schedules will start, if nothing changes."
      actions={<Choice label="How far ahead" tabs={spans} value={days} onChange={(days) => set({ days })} />}
    >
      <Loaded query={forecast}>{(data) => <Outlook forecast={data} />}</Loaded>
    </Card>
  );
}

function Outlook({ forecast }: { forecast: schema.Forecast }) {
  if (forecast.flows.length === 0) {
    return (
      <Empty icon={CalendarClock} title="Nothing is due in this time">
        Scheduled paths, waits and schedules show here as soon as they are deployed.
      </Empty>
    );
  }
  return (
    <>
      <Chart
        label="Runs to come"
        periods={forecast.periods}
        by={forecast.by}
        zone={forecast.zone}
        series={seriesOf(forecast)}
      />
      {forecast.flows.map((flow) => (
        <Hindrances key={flow.flow} {...flow} />
      ))}
      {forecast.cut_short && (
        <Note>
          The forecast ends on {formatTime(forecast.until)}, since very short repeats take too long to follow.
        </Note>
      )}
    </>
  );
}

function Hindrances({ flow, held, put_off, skipped, limits }: schema.FlowTotal) {
  const said = [
    held > 0 && `${plural(held, 'run')} will wait until it is resumed or fixed`,
    put_off > 0 && `${plural(put_off, 'run')} will be put off`,
    skipped > 0 && `${plural(skipped, 'run')} will be skipped`,
  ].filter(Boolean);
  if (said.length === 0) return null;
  return (
    <Note tone="warn">{`${flow}: ${said.join(', and ')}${limits.length > 0 ? ` (${limits.map(words).join(', ')})` : ''}.`}</Note>
  );
}

/** The busiest flows by name, so that each keeps its colour as figures change, and then the rest as one. */
function seriesOf({ flows, periods, rows }: schema.Forecast): Series[] {
  const named = flows
    .toSorted((a, b) => b.runs - a.runs)
    .slice(0, flows.length > mostSeries ? mostSeries - 1 : mostSeries)
    .map(({ flow }) => flow)
    .sort();
  const names = named.length < flows.length ? [...named, 'other flows'] : named;
  const series = names.map((name, i) => ({ name, color: `var(--series-${i + 1})`, values: periods.map(() => 0) }));
  for (const { flow, start, runs } of rows) {
    const values = series.at(named.indexOf(flow))?.values ?? [];
    const period = periods.indexOf(start);
    values[period] = (values[period] ?? 0) + runs;
  }
  return series;
}
