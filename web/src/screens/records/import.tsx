import { useQuery } from '@tanstack/react-query';
import { FileUp, Upload, X } from 'lucide-react';
import { useState } from 'react';
import { useLocation } from 'wouter';
import { call, useEnv, useRefusal, useSend, type Input } from '@/api';
import { plural, zones } from '@/lib/format';
import { to } from '@/lib/url';
import { Button, Card, Checkbox, confirm, Loaded, Note, Page, Select } from '@/ui';
import { ImportPreview } from './import-preview';
import { whyReadOnly, type DeployedObject } from './object';
import './import.css';

export type ImportOptions = NonNullable<Input<'POST /import/{object}'>['query']>;

const encodings = ['windows-1252', 'windows-1250', 'windows-1251', 'shift_jis', 'gbk', 'utf-16le', 'utf-16be'];

export function Import({ object }: { object: DeployedObject }) {
  const env = useEnv();
  const [, navigate] = useLocation();
  // The id tells a file from another of the same name.
  const [chosen, setChosen] = useState<{ file: File; id: number }>();
  const [options, setOptions] = useState<ImportOptions>({});
  const set = (option: keyof ImportOptions, setting: string | boolean | string[]) =>
    setOptions({ ...options, [option]: setting });
  const settle = (option: keyof ImportOptions, setting: string) =>
    set(option, option === 'ignore' || option === 'rename' ? [...(options[option] ?? []), setting] : setting);
  const fields = object.fields.filter(({ name, computed }) => name === 'id' || !computed).map(({ name }) => name);
  const input = { path: { object: object.name }, query: options, body: chosen?.file };
  const preview = useQuery({
    queryKey: [env, 'import', chosen?.id, options],
    queryFn: ({ signal }) => call(env, 'POST /import/{object}/preview', { ...input, signal }),
    enabled: Boolean(chosen),
    // It is as much work as the import, so nothing but a change of file or options repeats it.
    staleTime: 'static',
    gcTime: 0,
  });
  const load = useSend(
    'POST /import/{object}',
    (done) => `Imported: ${done.created} created, ${done.updated} updated.`,
  );

  const refusal = useRefusal('records.edit') ?? whyReadOnly(object);
  const p = preview.data;
  const reason =
    refusal ?? (!p ? 'Choose a file, and wait for its preview.' : p.problems.length > 0 && 'The file has problems.');
  const list = to`/records/${object.name}`;
  const ask = () =>
    p &&
    confirm({
      title: `Import into ${env}?`,
      body: `This creates ${plural(p.created, 'record')}, updates ${p.updated} and arms ${plural(p.armed, 'timer')}. It cannot be undone.`,
      action: 'Import the file',
      run: () => load(input).then(() => navigate(list)),
    });

  return (
    <Page
      title="Import records"
      description="A row updates the record with its id, or creates one. Nothing changes until you have seen the preview."
      crumbs={[
        ['Records', '/records'],
        [object.name, list],
      ]}
      actions={
        <Button variant="primary" icon={Upload} reason={reason} onClick={ask}>
          Import
        </Button>
      }
    >
      {refusal && <Note tone="warn">{refusal}</Note>}
      <Card>
        <label className="drop">
          <FileUp />
          <strong>{chosen?.file.name ?? 'Choose a file, or drop it here'}</strong>
          <span className="muted">
            {chosen ? 'Choose it again after changing it.' : 'Excel or CSV with field names on top, JSON or JSON Lines'}
          </span>
          <input
            type="file"
            disabled={Boolean(refusal)}
            onChange={({ target, timeStamp }) => {
              const file = target.files?.[0];
              if (!file) return;
              setChosen({ file, id: timeStamp });
              // What was settled about one file would be a guess about another.
              if (file.name !== chosen?.file.name) setOptions({});
              // Otherwise choosing the same file again, once fixed, would report nothing.
              target.value = '';
            }}
          />
        </label>
        {chosen && (
          <div className="filters">
            <Select
              label="Order of dates"
              value={options.date_order ?? ''}
              onChange={(setting) => set('date_order', setting)}
              options={[
                ['', 'As the file shows'],
                ['dmy', 'Day first'],
                ['mdy', 'Month first'],
              ]}
            />
            <Select
              label="Decimal mark"
              value={options.decimal ?? ''}
              onChange={(setting) => set('decimal', setting)}
              options={[
                ['', 'As the file shows'],
                ['point', 'Point: 1,234.5'],
                ['comma', 'Comma: 1.234,5'],
              ]}
            />
            <Select
              label="Zone of times"
              value={options.zone ?? ''}
              onChange={(setting) => set('zone', setting)}
              options={[['', 'As the file shows, or the project’s'], ...zones()]}
            />
            <Select
              label="Encoding"
              value={options.encoding ?? ''}
              onChange={(setting) => set('encoding', setting)}
              options={[['', 'UTF-8'], ...encodings]}
            />
            <Checkbox
              label="Also run timers whose time has passed"
              checked={options.run_past ?? false}
              onChange={(on) => set('run_past', on)}
            />
          </div>
        )}
        <Settled options={options} onChange={setOptions} />
      </Card>
      {chosen && (
        <Loaded query={preview}>
          {(p) => <ImportPreview preview={p} runPast={options.run_past} fields={fields} onSettle={settle} />}
        </Loaded>
      )}
    </Page>
  );
}

/** What has been settled about sheets and columns, each as a button that takes it back. */
function Settled({ options, onChange }: { options: ImportOptions; onChange: (options: ImportOptions) => void }) {
  const each = (option: 'ignore' | 'rename', label: (setting: string) => string) =>
    (options[option] ?? []).map((setting, i, all) => ({
      label: label(setting),
      undo: { [option]: all.toSpliced(i, 1) },
    }));
  const settled = [
    ...(options.sheet ? [{ label: `Reading the sheet ${options.sheet}`, undo: { sheet: '' } }] : []),
    ...(options.list_separator
      ? [{ label: `Parting lists at each ${options.list_separator}`, undo: { list_separator: undefined } }]
      : []),
    ...each('ignore', (column) => `Leaving out ${column}`),
    ...each('rename', (pair) => `Loading ${pair.replace(/=(?=[^=]*$)/, ' into ')}`),
  ];
  if (settled.length === 0) return null;
  return (
    <div className="row">
      {settled.map(({ label, undo }) => (
        <Button key={label} small icon={X} onClick={() => onChange({ ...options, ...undo })}>
          {label}
        </Button>
      ))}
    </div>
  );
}
