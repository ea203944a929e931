import { LockKeyhole, Plus } from 'lucide-react';
import { useState } from 'react';
import { call, useEnv, useGet, useSend, type schema } from '@/api';
import {
  Button,
  Card,
  confirm,
  Empty,
  entry,
  FormDialog,
  Loaded,
  Note,
  Table,
  TextArea,
  TextField,
  Time,
  type Column,
} from '@/ui';
import { Revealed } from './revealed';

export function Secrets() {
  const env = useEnv();
  const secrets = useGet('GET /secrets');
  const save = useSend('PUT /secrets/{name}', 'The secret is set.');
  const remove = useSend('DELETE /secrets/{name}', 'The secret is deleted.');
  const changeHosts = useSend('PATCH /secrets/{name}/hosts', 'The hosts are saved.');
  const [hostsOf, setHostsOf] = useState<schema.Secret>();
  const [name, setName] = useState<string>();
  const [signing, setSigning] = useState<string>();
  const replaces = secrets.data?.some((secret) => secret.name === name);

  const askToDelete = (name: string) =>
    confirm({
      title: `Delete ${name}?`,
      body: `Steps and webhooks in ${env} that use it will fail.`,
      action: 'Delete the secret',
      danger: true,
      run: () => remove({ path: { name } }),
    });

  const saveHosts = ({ name, hosts }: schema.Secret, text: string) => {
    const before = hosts ?? [];
    const after = text.split(/\s+/).filter(Boolean);
    const allow = after.filter((host) => !before.includes(host));
    const disallow = before.filter((host) => !after.includes(host));
    return changeHosts({ path: { name }, body: { allow, disallow } });
  };

  const columns: Column<schema.Secret>[] = [
    { header: 'Name', cell: ({ name }) => <code>{name}</code> },
    { header: 'Goes to', cell: ({ hosts }) => hosts?.join(', ') },
    { header: 'Set', cell: ({ updated_at }) => <Time value={updated_at} relative /> },
    {
      header: 'Actions',
      kind: 'actions',
      cell: (secret) => (
        <>
          <Button small onClick={() => setHostsOf(secret)}>
            Hosts
          </Button>
          <Button small onClick={() => setName(secret.name)}>
            Replace
          </Button>
          <Button small variant="quiet" onClick={() => askToDelete(secret.name)}>
            Delete
          </Button>
        </>
      ),
    },
  ];
  const actions = (
    <>
      <Button
        needs="GET /signing-secret"
        onClick={async () => setSigning((await call(env, 'GET /signing-secret')).value)}
      >
        Show the signing secret
      </Button>
      <Button variant="primary" icon={Plus} needs="PUT /secrets/{name}" onClick={() => setName('')}>
        Set a secret
      </Button>
    </>
  );
  const empty = (
    <Empty icon={LockKeyhole} title="No secrets">
      An http step reads one with secret("name"), and a webhook checks signatures with one.
    </Empty>
  );
  return (
    <Card
      flush
      title={`Secrets of ${env}`}
      description="They are stored encrypted, and never shown again."
      actions={actions}
    >
      <Loaded query={secrets}>
        {(all) => (
          <Table label="Secrets" columns={columns} rows={all ?? []} rowKey={({ name }) => name} empty={empty} />
        )}
      </Loaded>
      {name !== undefined && (
        <FormDialog
          title="Set a secret"
          submit={replaces ? 'Replace the secret' : 'Set the secret'}
          onSubmit={(data) => save({ path: { name }, body: { value: entry(data, 'value') } })}
          onClose={() => setName(undefined)}
        >
          <TextField label="Name" required value={name} onChange={setName} />
          <TextArea label="Value" name="value" className="mono" required spellCheck={false} autoComplete="off" />
          {replaces && <Note tone="warn">The present value of {name} is lost.</Note>}
        </FormDialog>
      )}
      {hostsOf && (
        <FormDialog
          title={`Where ${hostsOf.name} may go`}
          submit="Save the hosts"
          onSubmit={(data) => saveHosts(hostsOf, entry(data, 'hosts'))}
          onClose={() => setHostsOf(undefined)}
        >
          <TextArea
            label="Hosts"
            hint="One on each line, such as api.example.com or *.example.com."
            name="hosts"
            className="mono"
            defaultValue={hostsOf.hosts?.join('\n')}
            spellCheck={false}
          />
        </FormDialog>
      )}
      {signing && (
        <Revealed
          title="The signing secret"
          secret={signing}
          advice={`With this, a receiver checks that an HTTP call came from ${env}.`}
          onClose={() => setSigning(undefined)}
        />
      )}
    </Card>
  );
}
