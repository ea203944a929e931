import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useEnv, useGet } from '@/api';
import { search, useFilters } from '@/lib/url';
import { Button, Card, Note, Page, TabLinks } from '@/ui';

export function Frame({ filters, children }: { filters: ReactNode; children: ReactNode }) {
  const env = useEnv();
  const [{ run }, set] = useFilters({ run: '' });
  const stopped = useGet('GET /environments').data?.find(({ name, sends }) => name === env && !sends);
  return (
    <Page title="Outbox" description="Every email and HTTP call that flows have made.">
      <TabLinks
        label="Kinds of message"
        tabs={[
          ['Emails', `/outbox${search({ run })}`],
          ['HTTP calls', `/outbox/requests${search({ run })}`],
        ]}
      />
      {stopped && (
        <Note>
          Nothing leaves {env}: its emails and calls are {stopped.records ? 'only recorded' : 'held'} here.
        </Note>
      )}
      <div className="filters">
        {filters}
        {run && (
          <Button icon={X} onClick={() => set({ run: '' })}>
            Only one run's
          </Button>
        )}
      </div>
      <Card flush>{children}</Card>
    </Page>
  );
}
