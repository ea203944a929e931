import { Mail } from 'lucide-react';
import { Link } from 'wouter';
import { live } from '@/api';
import { to, useFilters } from '@/lib/url';
import { allOf, equals, quote } from '@/lib/where';
import { Empty, PagedTable, SearchField, Select, Status, Time, type Column } from '@/ui';
import { RunLink, type EmailRow } from '@/work';
import { Frame } from './frame';

const columns: Column<EmailRow>[] = [
  {
    header: 'Subject',
    cell: ({ id, subject }) => <Link href={to`/outbox/emails/${id}`}>{subject || 'No subject'}</Link>,
  },
  { header: 'To', cell: (email) => email.to?.join(', ') },
  { header: 'Status', cell: ({ status }) => <Status value={status} /> },
  { header: 'Written', cell: ({ created_at }) => <Time value={created_at} /> },
  { header: 'Run', cell: ({ run }) => <RunLink run={run} /> },
];

export function Emails() {
  const [{ status, recipient, subject, run }, set] = useFilters({ status: '', recipient: '', subject: '', run: '' });
  const where = allOf(
    equals('status', status),
    equals('run', run),
    recipient && `${quote(recipient)} in row.to`,
    subject && `row.subject contains ${quote(subject)}`,
  );
  return (
    <Frame
      filters={
        <>
          <Select
            label="Status"
            value={status}
            onChange={(status) => set({ status })}
            options={[['', 'Any status'], 'sent', 'unsent', 'partial', 'failed', 'cancelled', 'captured']}
          />
          <SearchField
            label="To"
            placeholder="A whole address"
            value={recipient}
            onChange={(recipient) => set({ recipient })}
          />
          <SearchField label="Subject contains" value={subject} onChange={(subject) => set({ subject })} />
        </>
      }
    >
      <PagedTable
        label="Emails"
        object="morrow.emails"
        fields="id,subject,to,status,created_at,run"
        where={where}
        orderBy="id desc"
        refetchInterval={live}
        columns={columns}
        empty={
          <Empty icon={Mail} title={where ? 'No email matches' : 'No emails'}>
            An email is listed once the run that wrote it has committed.
          </Empty>
        }
      />
    </Frame>
  );
}
