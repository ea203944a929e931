import { useState } from 'react';
import { call, messageOf, useDefinitions, useEnv, useGet, type Need, type schema } from '@/api';
import { asList, asMapping, asText, type Mapping } from '@/authoring/document';
import { inputsOf } from '@/define';
import { FieldInputs, RefInput, valuesOf, type Texts } from '@/fields';
import { plural } from '@/lib/format';
import { entry, Field, Form, Note, Select, Status, TextArea, TextField } from '@/ui';
import { Panel } from './panel';
import { Segments } from './trace';

/** Tries a flow: the text given, or else what is deployed. A result lasts as long as its text. */
export function useDryRun(name: string, text?: string) {
  const env = useEnv();
  const [last, setLast] = useState<{ text?: string; request: schema.DebugRequest; result: schema.Rehearsal }>();
  const run = async (request: schema.DebugRequest) => {
    const files = text === undefined ? undefined : [{ name: 'draft', text }];
    setLast({
      text,
      request,
      result: await call(env, 'POST /flows/{name}/debug', { path: { name }, body: { ...request, files } }),
    });
  };
  return { run, ...(last?.text === text ? last : undefined) };
}

/** What it takes to try what is deployed, or a draft. */
export const toTry = (draft: boolean): Need => [
  'POST /flows/{name}/debug',
  'records.view',
  draft ? 'flows.edit' : 'flows.view',
];

function useEventFields(event: string) {
  const events = useGet('GET /events', undefined, { enabled: event !== '' }).data;
  return events?.find(({ name }) => name === event)?.fields ?? [];
}

interface Props {
  flow: Mapping;
  dryRun: ReturnType<typeof useDryRun>;
}

export function TryIt({ flow, dryRun, onClose }: Props & { onClose: () => void }) {
  const { result } = dryRun;
  return (
    <Panel title="Try it" about="Nothing is saved or sent" onClose={onClose}>
      <Beginning flow={flow} dryRun={dryRun} />
      {result && (
        <>
          <div className="row" role="status">
            <Status value={result.outcome} />
            <small className="muted">
              {plural(result.rows_read, 'record')} read, {result.rows_written} would be written
            </small>
          </div>
          {result.notes.map((note) => (
            <Note key={note}>{messageOf(note)}</Note>
          ))}
          <Segments segments={result.segments} />
          {result.outcome === 'paused' && <GoOn key={result.segments.length} dryRun={dryRun} />}
        </>
      )}
    </Panel>
  );
}

/** Asks what a real run would be started with. */
function Beginning({ flow, dryRun: { run, request = {} } }: Props) {
  const [object, trigger] = [asText(flow.object), asMapping(flow.trigger)];
  const paths = asList(flow.paths).map((path) => asText(asMapping(path).name));
  const hasSteps = asList(flow.steps).length > 0;
  const [path, setPath] = useState(request.path ?? (hasSteps ? '' : (paths[0] ?? '')));
  const [texts, setTexts] = useState<Record<'inputs' | 'event' | 'prior', Texts>>({ inputs: {}, event: {}, prior: {} });
  const stored = useDefinitions('object').find(({ name }) => name === object)?.fields ?? [];
  const updates = !path && asList(trigger.change).includes('updated');
  const asked = {
    inputs: path ? [] : inputsOf(flow),
    event: useEventFields(asText(trigger.event)),
    prior: updates ? stored.filter((f) => !f.computed && f.name !== 'id').map((f) => ({ ...f, required: false })) : [],
  };
  const given = (key: keyof typeof asked) => (asked[key].length > 0 ? valuesOf(asked[key], texts[key]) : undefined);
  const inputsFor = (key: keyof typeof asked) => (
    <FieldInputs fields={asked[key]} texts={texts[key]} onChange={(next) => setTexts({ ...texts, [key]: next })} />
  );
  const begin = (data: FormData) =>
    run({ record: entry(data, 'record'), path, inputs: given('inputs'), event: given('event'), prior: given('prior') });

  return (
    <Form submit="Start the dry run" onSubmit={begin}>
      {object && (
        <Field label="Record">
          {(control) => <RefInput {...control} object={object} name="record" required defaultValue={request.record} />}
        </Field>
      )}
      {paths.length > 0 && (
        <Select
          label="Part"
          options={hasSteps ? [['', 'Straight away'], ...paths] : paths}
          value={path}
          onChange={setPath}
        />
      )}
      {asked.inputs.length > 0 && inputsFor('inputs')}
      {asked.event.length > 0 && (
        <fieldset>
          <legend>The event</legend>
          {inputsFor('event')}
        </fieldset>
      )}
      {asked.prior.length > 0 && (
        <details>
          <summary>As if it had just been changed</summary>
          <div className="stack">
            <small className="muted">Fill in what the fields that changed held before.</small>
            {inputsFor('prior')}
          </div>
        </details>
      )}
    </Form>
  );
}

/** Asks how the wait or the HTTP call at which a dry run has paused is to end. */
function GoOn({ dryRun: { run, request = {}, result } }: Pick<Props, 'dryRun'>) {
  const [arms, events] = [result?.arms ?? [], result?.events ?? {}];
  const [arm, setArm] = useState(arms[0] ?? '');
  const [texts, setTexts] = useState<Texts>({});
  const fields = useEventFields(Object.hasOwn(events, arm) ? (events[arm] ?? '') : '');
  if (arms.length > 0) {
    const take = () =>
      run({ ...request, arms: [...(request.arms ?? []), { name: arm, data: valuesOf(fields, texts) }] });
    return (
      <Form submit="Go on" onSubmit={take}>
        <Select label="As if the wait ended with" options={arms} value={arm} onChange={setArm} />
        {fields.length > 0 && <FieldInputs fields={fields} texts={texts} onChange={setTexts} />}
      </Form>
    );
  }
  const answer = (data: FormData) =>
    run({
      ...request,
      responses: [...(request.responses ?? []), { status: Number(entry(data, 'status')), body: entry(data, 'body') }],
    });
  return (
    <Form submit="Go on with this answer" onSubmit={answer}>
      <TextField label="Status" name="status" type="number" min={100} max={599} defaultValue={200} required />
      <TextArea label="Body" name="body" className="mono" defaultValue="{}" />
    </Form>
  );
}
