import { useQueries } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useDefinitions, useEnv } from '@/api';
import { completionQuery } from '@/authoring/completion';
import { asList, asMapping, asText, removeAt, setAt, together, type Place } from '@/authoring/document';
import { Shape } from '@/define';
import { Checkbox, Field as Labelled, Select, TextField } from '@/ui';
import { isComputed, type Field } from '../model/field';
import { Condition } from './condition';
import { useForm, useNames } from './context';
import { Moment, Span } from './time';
import { List, Pairs, Value } from './values';

/** The places whose values a field shows. */
export const placesOf = (owner: Place, { key, input }: Field): [Place, ...Place[]] =>
  input === 'moment'
    ? [
        [...owner, 'at'],
        [...owner, 'after'],
      ]
    : [[...owner, ...key.split('.')]];

const thisRecord = '${record}';

/** One field of the form for the mapping at `owner`. */
export function Control({ owner, field }: { owner: Place; field: Field }) {
  const { at, put, errorAt, flow, draft } = useForm();
  const { label, hint, placeholder, required } = field;
  const places = placesOf(owner, field);
  const [place] = places;
  const [text, error] = [asText(at(place)), errorAt(...places)];
  const write = (value: string) => put(place, value === '' && !required ? undefined : value);
  const options = useNames(field.input === 'records' ? 'object' : field.options);
  const definitions = useDefinitions(field.namesFrom?.[0]);
  const group = (children: ReactNode) => (
    <fieldset>
      <legend>{label}</legend>
      {children}
      {(error ?? hint) && <small className={error ? 'bad' : 'muted'}>{error ?? hint}</small>}
    </fieldset>
  );
  switch (field.input) {
    case 'text':
      return <TextField {...{ label, hint, error, placeholder }} value={text} onChange={write} />;
    case 'choice':
      return (
        <Select
          {...{ label, hint, error }}
          options={[['', placeholder ?? (required ? 'Choose…' : '')], ...options]}
          value={text}
          onChange={write}
        />
      );
    case 'flag': {
      const on = text === '' ? !!field.byDefault : /^true$/i.test(text);
      return (
        <Checkbox
          label={label}
          hint={error ?? hint}
          checked={on}
          onChange={(now) => write(now === !!field.byDefault ? '' : String(now))}
        />
      );
    }
    case 'section':
      return (
        <Checkbox
          label={label}
          checked={at(place) !== undefined}
          onChange={(on) => put(place, on ? field.blank : undefined)}
        />
      );
    case 'condition':
      return <Condition field={field} place={place} error={error} />;
    case 'value':
    case 'prose':
      return (
        <Labelled {...{ label, hint, error }}>
          {(control) => (
            <Value
              {...control}
              place={place}
              placeholder={placeholder}
              optional={!required}
              multiline={field.input === 'prose'}
            />
          )}
        </Labelled>
      );
    case 'span':
      return group(<Span label={label} place={place} value={text} word={field.word} onChange={write} />);
    case 'moment':
      return group(<Moment owner={owner} never={placeholder} />);
    case 'list':
      return group(<List place={place} label={label} placeholder={placeholder} many={field.key !== 'email.to'} />);
    case 'shape':
      return (
        <fieldset className="stack">
          <legend>{label}</legend>
          <Shape at="inputs" form={{ draft, data: flow, errorAt: (...place) => errorAt(place) }} />
        </fieldset>
      );
    case 'pairs': {
      const named = field.namesFrom && asMapping(at(owner))[field.namesFrom[1]];
      if (field.namesFrom?.[1] === 'update' && named !== thisRecord && isComputed(named))
        return group(<RowFields step={owner} label={label} />);
      const source = definitions.find(({ name }) => name === (named === thisRecord ? flow.object : named));
      const names =
        source &&
        (source.fields ?? source.inputs ?? []).filter(({ name }) => name !== 'id' || field.namesFrom?.[1] !== 'update');
      return group(<Pairs place={place} label={label} names={names} optional={!required} />);
    }
    case 'changes': {
      const chosen = asList(at(place));
      // A deletion goes with no other change.
      const toggle = (change: string, on: boolean) =>
        put(
          place,
          !on
            ? chosen.filter((c) => c !== change)
            : change === 'deleted'
              ? [change]
              : [...chosen.filter((c) => c !== 'deleted'), change],
        );
      return group(
        <div className="row">
          {['created', 'updated', 'deleted'].map((change) => (
            <Checkbox
              key={change}
              label={change}
              checked={chosen.includes(change)}
              onChange={(on) => toggle(change, on)}
            />
          ))}
        </div>,
      );
    }
    case 'records': {
      const variable = text !== thisRecord && (text === '' || isComputed(text) || !options.includes(text));
      const choose = (value: string) =>
        draft.edit(together(setAt(place, value), ...(options.includes(value) ? [] : [removeAt([...owner, 'where'])])));
      return group(
        <div className="rows">
          <select aria-label={label} value={variable ? '${}' : text} onChange={(event) => choose(event.target.value)}>
            <option value={thisRecord}>This run’s record</option>
            <option value="${}">Those in a variable or a field</option>
            {options.map((object) => (
              <option key={object} value={object}>
                Each {object} that matches
              </option>
            ))}
          </select>
          {variable && <Value place={place} aria-label="Records" />}
        </div>,
      );
    }
  }
}

/** The fields to write to records in a variable, whose object only the checker knows. */
function RowFields({ step, label }: { step: Place; label: string }) {
  const { draft, at } = useForm();
  const [env, [text], place] = [useEnv(), useState(draft.text), [...step, 'update']];
  const records = asText(at(place)).replace(/^\$\{(.*)\}$/s, '$1');
  const found = useQueries({
    queries: [records, `first(${records})`].map((of) => completionQuery(env, text, place, of)),
  });
  const stamps = ['id', 'created_at', 'updated_at'];
  const names = found
    .flatMap(({ data = [] }) => data.filter(({ kind }) => kind === 'field'))
    .map(({ name, type = '' }) => ({ name, type, computed: stamps.includes(name) }));
  return <Pairs place={[...step, 'fields']} label={label} names={names.length > 0 ? names : undefined} />;
}
