import { Ellipsis, Plus, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { useDefinitions, type schema } from '@/api';
import { ExpressionInput } from '@/authoring';
import {
  asList,
  asMapping,
  asText,
  isMapping,
  removeAt,
  renameAt,
  setAt,
  together,
  type Mapping,
} from '@/authoring/document';
import { Button, Checkbox, Field, Select, TextField, type Option } from '@/ui';
import { ListField, type DraftForm } from './form';

const types: Option[] = [
  ['text', 'Text'],
  ['integer', 'Whole number'],
  ['decimal', 'Decimal number'],
  ['boolean', 'True or false'],
  ['date', 'Date'],
  ['datetime', 'Date and time'],
  ['list', 'List of text'],
  ['json', 'JSON'],
];

const storedFlags = { unique: 'Unique', index: 'Indexed, to sort and find quickly', personal: 'Personal data' };

/** The inputs that a document declares. */
export const inputsOf = (data: Mapping): schema.Field[] =>
  Object.entries(asMapping(data.inputs)).map(([name, input]) => ({
    name,
    type: asText(isMapping(input) ? input.type : input),
  }));

interface ShapeProps {
  form: Pick<DraftForm, 'draft' | 'data' | 'errorAt'>;
  /** The key of the document that holds the fields. */
  at: 'fields' | 'inputs';
}

/** The fields of an object or an event, or the inputs of a flow or a query. */
export function Shape({ form, at }: ShapeProps) {
  const names = Object.keys(asMapping(form.data[at]));
  const [added, setAdded] = useState('');
  const noun = at === 'fields' ? 'field' : 'input';
  const add = () => {
    let n = names.length + 1;
    while (names.includes(`${noun}_${n}`)) n++;
    setAdded(`${noun}_${n}`);
    form.draft.edit(setAt([at, `${noun}_${n}`], 'text'));
  };
  return (
    <>
      {names.map((name, i) => (
        <ShapeField key={i} {...{ form, at, name }} label={`${noun} ${i + 1}`} fresh={name === added} />
      ))}
      <div className="row">
        <Button icon={Plus} onClick={add}>
          Add {at === 'fields' ? 'a field' : 'an input'}
        </Button>
      </div>
    </>
  );
}

function ShapeField({ form, at, name, label, fresh }: ShapeProps & { name: string; label: string; fresh: boolean }) {
  const { draft, data } = form;
  const all = asMapping(data[at]);
  const written = all[name];
  const field: Mapping = isMapping(written) ? written : { type: written };
  const place = [at, name];
  const stored = draft.kind === 'object';
  const formula = 'formula' in field;
  const targets = new Set([
    ...useDefinitions('object').map((o) => o.name),
    ...(stored && data.name ? [asText(data.name)] : []),
  ]);
  const [open, setOpen] = useState(false);
  // A name that is empty or taken cannot be a key, so it waits here until it is fixed.
  const [unusable, setUnusable] = useState<string>();

  const rename = (text: string) => {
    const usable = /^\D/.test(text) && (text === name || !Object.hasOwn(all, text));
    setUnusable(usable ? undefined : text);
    if (usable) draft.edit(renameAt(place, text), label);
  };
  const set = (changes: Mapping) => {
    const next = Object.fromEntries(
      Object.entries({ ...field, ...changes }).filter(([, value]) => value !== undefined),
    );
    const plain = Object.keys(next).join() === 'type';
    const inPlace = isMapping(written) && !plain;
    const edits = inPlace
      ? Object.entries(changes).map(([key, value]) => setAt([...place, key], value))
      : [setAt(place, plain ? next.type : next)];
    draft.edit(together(...edits), label + Object.keys(changes).join());
  };
  const setType = (type: string) =>
    type === 'formula' ? draft.edit(setAt(place, { formula: '' })) : set({ type, formula: undefined });
  const flag = (key: string) => ({
    checked: field[key] === 'true',
    onChange: (on: boolean) => set({ [key]: on ? 'true' : undefined }),
  });
  const others = Object.keys(field).filter((key) => !['type', 'required', 'formula'].includes(key));
  const error = form.errorAt(...place);

  return (
    <div className="shape-field" role="group" aria-label={label}>
      <div className="shape-row">
        <TextField
          label="Name"
          autoFocus={fresh}
          value={unusable ?? name}
          error={unusable ? 'It must begin with a letter, and not be taken.' : undefined}
          onChange={rename}
          onFocus={(event) => fresh && event.target.select()}
          onBlur={() => setUnusable(undefined)}
        />
        <Select
          label="Type"
          value={formula ? 'formula' : asText(field.type)}
          onChange={setType}
          options={[
            ...types,
            ...[...targets].map((o): Option => [`ref(${o})`, `Link to ${o}`]),
            ...(stored ? [['formula', 'Formula'] as const] : []),
          ]}
        />
        {!formula && <Checkbox label="Required" {...flag('required')} />}
        <small className="muted">{others.join(', ').replace('one_of', 'fixed values')}</small>
        {!formula && (
          <Button
            variant="quiet"
            icon={Ellipsis}
            aria-label="More options"
            aria-expanded={open}
            onClick={() => setOpen(!open)}
          />
        )}
        <Button
          variant="quiet"
          icon={Trash2}
          aria-label="Remove"
          onClick={() => draft.edit(removeAt(Object.keys(all).length > 1 ? place : [at]))}
        />
      </div>
      {formula && (
        <Field label="Formula">
          {(control) => (
            <ExpressionInput
              {...control}
              placeholder="record.amount * 12"
              text={draft.text}
              place={[...place, 'formula']}
              value={asText(field.formula)}
              onChange={(formula) => set({ formula })}
            />
          )}
        </Field>
      )}
      {open && !formula && (
        <div className="shape-options stack">
          <div className="field-grid">
            <TextField
              label="Default"
              value={asText(field.default)}
              onChange={(text) => set({ default: text || undefined })}
            />
            <ListField
              label="Allowed values"
              placeholder="draft, active, ended"
              items={asList(field.one_of)}
              onChange={(items) => set({ one_of: items.length > 0 ? items : undefined })}
            />
          </div>
          {stored &&
            Object.entries(storedFlags).map(([key, label]) => <Checkbox key={key} label={label} {...flag(key)} />)}
        </div>
      )}
      {error && <small className="bad">{error}</small>}
    </div>
  );
}
