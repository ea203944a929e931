import { urlOf, useEnv, useGet } from '@/api';
import { Card, Facts, Loaded, Note, Page, Status, Time } from '@/ui';
import { RunLink, type EmailRow } from '@/work';
import './outbox.css';

export function EmailPage({ id }: { id: string }) {
  const query = useGet('GET /records/{object}/{id}', { path: { object: 'morrow.emails', id } });
  const email = query.data as EmailRow | undefined;
  return (
    <Page
      title={email?.subject || 'Email'}
      crumbs={[['Outbox', '/outbox']]}
      badge={email && <Status value={email.status} />}
    >
      <Loaded query={query}>{() => email && <Email email={email} />}</Loaded>
    </Page>
  );
}

const holds: Record<string, string> = {
  paused: 'This is held until its flow, or one that it calls, is resumed.',
  sending_off: 'This is held until the environment sends again.',
  mail_server: 'This is held because the mail server is not taking email. Morrow keeps trying.',
};

function Email({ email }: { email: EmailRow }) {
  const preview = urlOf(useEnv(), 'GET /emails/{email_id}/html', { path: { email_id: email.id } });
  return (
    <>
      {email.error && <Note tone={email.status === 'failed' ? 'bad' : 'warn'}>{email.error}</Note>}
      {email.held && <Note tone="warn">{holds[email.held]}</Note>}
      {email.status === 'unsent' && email.attempts === 0 && !email.held && (
        <Note>
          No mail server has been offered this yet. If Morrow has none, it is kept until one is given with --smtp.
        </Note>
      )}
      <Card>
        <Facts
          items={{
            From: email.from,
            To: email.to?.join(', '),
            Cc: email.cc?.join(', '),
            Bcc: email.bcc?.join(', '),
            'Reply to': email.reply_to,
            Written: <Time value={email.created_at} relative />,
            Sent: email.sent_at && <Time value={email.sent_at} />,
            'Next try': email.due && <Time value={email.due} relative />,
            Attempts: email.attempts > 1 && email.attempts,
            Flow: email.flow,
            Run: email.run && <RunLink run={email.run} />,
          }}
        />
      </Card>
      {email.html && (
        <Card title="As HTML" description="Scripts, forms and pictures from elsewhere are left out.">
          <iframe className="email-html" title="The email as HTML" sandbox="" src={preview} />
        </Card>
      )}
      {email.body && (
        <Card title="As text">
          <p className="email-text">{email.body}</p>
        </Card>
      )}
    </>
  );
}
