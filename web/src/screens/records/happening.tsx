// The API has a sentence for each of these too, but its times are in the flow's zone, and these are in the viewer's.
import { Link } from 'wouter';
import type { schema } from '@/api';
import { formatTime, words } from '@/lib/format';
import { to } from '@/lib/url';

const sentence = (...parts: (string | false | undefined)[]) => {
  const text = parts.filter(Boolean).join(' ');
  return text && `${text.charAt(0).toUpperCase()}${text.slice(1)}.`;
};

const timed = (label: string, at?: string) => at && `${label} ${formatTime(at)}`;

function outcomeOf({ what, due, was, arm, count = 1, reason }: schema.Happening): string[] {
  switch (what) {
    case 'armed':
      return [sentence(timed('for', due))];
    case 'moved':
      return [sentence(arm && `the arm ${arm}`, timed('from', was), timed('to', due))];
    case 'omitted':
      return [`${count} steps up to here were not kept.`];
    case 'attempt_failed':
    case 'failed':
      return [`Attempt ${count}.`, sentence(timed('to be retried on', due))];
    case 'cancelled':
    case 'skipped':
      return [sentence(reason !== 'by_user' && words(reason ?? '')), sentence(timed('it was for', due))];
    default:
      return [];
  }
}

function originOf({ cause, user, via, related, version, schedule }: schema.Happening): string {
  const by = via ? `by the flow ${via}` : user && `by ${user}`;
  const causes: Record<NonNullable<typeof cause>, string> = {
    created: sentence('the record was created', by),
    updated: sentence('the record was changed', by),
    deleted: sentence('the record was deleted', by),
    related: sentence(`the ${related} was changed`, by),
    import: sentence('the record was imported', by),
    deploy: sentence(version ? `version ${version} was deployed` : 'the flow was deleted', by),
    sweep: 'A sweep found it.',
    new_data: 'Newer time zones or holidays arrived.',
    repeat: 'The path repeats.',
    start: sentence('started', by),
    recheck: 'Found when it came due.',
    schedule: sentence('fired by', schedule ?? 'a schedule'),
    user: sentence(by ?? 'by hand'),
  };
  return cause ? causes[cause] : sentence(version !== undefined && `version ${version}`, user && `as ${user}`);
}

export function Happened({ happening }: { happening: schema.Happening }) {
  const { error, changes } = happening;
  return (
    <>
      <p className="muted">{[...outcomeOf(happening), originOf(happening)].filter(Boolean).join(' ')}</p>
      {error && <p className="bad">{error}</p>}
      {changes?.map(({ field, from, to }) => (
        <code key={field} className="change">
          {field} <del>{from}</del> → <ins>{to}</ins>
        </code>
      ))}
    </>
  );
}

export function Awaited({ awaiting: { kind, arms, attempt, text } }: { awaiting: schema.Awaiting }) {
  if (kind === 'retry') return <p className="muted">Attempt {attempt}.</p>;
  if (kind === 'timer' || kind === 'run') return null;
  if (!arms?.length) return <p className="muted">{sentence(text)}</p>;
  return arms.map(({ name, event, due, follows, met }, i) => (
    <p key={i} className="muted">
      {i === 0 ? 'For' : 'or for'}{' '}
      {event ? (
        <>
          the event <Link href={to`/events/${event}`}>{event}</Link>
        </>
      ) : due ? (
        formatTime(due)
      ) : follows ? (
        'a date that is empty'
      ) : (
        'a change to the record'
      )}
      {follows && `, following ${follows}`}
      {name && ` (${name}${met ? ', which is met' : ''})`}
    </p>
  ));
}
