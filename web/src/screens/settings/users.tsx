import { UserPlus } from 'lucide-react';
import { useState } from 'react';
import { useGet, useSend, useSession, type schema } from '@/api';
import { formatTime } from '@/lib/format';
import {
  Badge,
  Button,
  Card,
  confirm,
  Empty,
  entry,
  FormDialog,
  Loaded,
  None,
  Status,
  Table,
  TextField,
  Time,
  type Column,
} from '@/ui';
import { describeGrant, GrantFields, grantOf, GrantsDialog } from './grants';
import { Revealed, type Revelation } from './revealed';

export function Users() {
  const { me } = useSession();
  const users = useGet('GET /users');
  const add = useSend('POST /users', 'The user is added.');
  const invite = useSend('POST /users/{email}/invite');
  const activate = useSend('POST /users/{email}/activate', 'The user is active again.');
  const deactivate = useSend('POST /users/{email}/deactivate', 'The user is deactivated.');
  const rebind = useSend('POST /users/{email}/rebind', 'Their next single sign-on binds them anew.');
  const [adding, setAdding] = useState(false);
  const [granting, setGranting] = useState<string>();
  const [revealed, reveal] = useState<Revelation>();

  const makeLink = async (email: string) => {
    const { path, expires_at } = await invite({ path: { email } });
    const advice = `Send this to ${email}, who can use it once to choose a password, until ${formatTime(expires_at)}.`;
    reveal({ title: 'Their link', secret: location.origin + path, advice });
  };
  const addAndInvite = async (data: FormData) => {
    const { email } = await add({ body: { email: entry(data, 'email'), roles: [grantOf(data)] } });
    await makeLink(email);
  };
  const askToDeactivate = (email: string) =>
    confirm({
      title: `Deactivate ${email}?`,
      body: 'They lose all access at once. Their paused runs will fail when they resume, and can be handed to someone else.',
      action: 'Deactivate',
      danger: true,
      run: () => deactivate({ path: { email } }),
    });
  const askToRebind = (email: string) =>
    confirm({
      title: `Rebind ${email}?`,
      body: 'They are logged out, and are bound to whichever account next signs on with this address.',
      action: 'Rebind',
      danger: true,
      run: () => rebind({ path: { email } }),
    });

  const columns: Column<schema.User>[] = [
    {
      header: 'User',
      cell: ({ email }) => (
        <>
          {email} {email === me.user && <Badge tone="info">you</Badge>}
        </>
      ),
    },
    { header: 'Roles', kind: 'wrap', cell: ({ roles }) => roles.map(describeGrant).join(', ') || <None /> },
    { header: 'Status', cell: ({ active }) => <Status value={active ? 'active' : 'inactive'} /> },
    { header: 'Password', cell: ({ has_password }) => (has_password ? 'Chosen' : <span className="muted">None</span>) },
    { header: 'Added', cell: ({ created_at }) => <Time value={created_at} /> },
    {
      header: 'Actions',
      kind: 'actions',
      cell: ({ email, active, account }) => (
        <>
          <Button small onClick={() => setGranting(email)}>
            Roles
          </Button>
          <Button small reason={!active && 'They are inactive.'} onClick={() => makeLink(email)}>
            Password link
          </Button>
          {account && (
            <Button small onClick={() => askToRebind(email)}>
              Rebind
            </Button>
          )}
          <Button
            small
            variant="quiet"
            onClick={() => (active ? askToDeactivate(email) : activate({ path: { email } }))}
          >
            {active ? 'Deactivate' : 'Activate'}
          </Button>
        </>
      ),
    },
  ];
  const granted = users.data?.find(({ email }) => email === granting);
  return (
    <Card
      flush
      title="Users"
      actions={
        <Button variant="primary" icon={UserPlus} needs="POST /users" onClick={() => setAdding(true)}>
          Add a user
        </Button>
      }
    >
      <Loaded query={users}>
        {(all) => (
          <Table
            label="Users"
            columns={columns}
            rows={all ?? []}
            rowKey={({ email }) => email}
            empty={<Empty title="No users" />}
          />
        )}
      </Loaded>
      {adding && (
        <FormDialog title="Add a user" submit="Add the user" onSubmit={addAndInvite} onClose={() => setAdding(false)}>
          <TextField label="Email address" name="email" type="email" required />
          <GrantFields />
        </FormDialog>
      )}
      {granted && <GrantsDialog user={granted} onClose={() => setGranting(undefined)} />}
      {revealed && !adding && <Revealed {...revealed} onClose={() => reveal(undefined)} />}
    </Card>
  );
}
