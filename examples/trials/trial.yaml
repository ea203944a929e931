kind: flow
name: trial
description: Warns the owner of a trial that is about to end, and then ends it.
object: account
trigger:
  change: [created, updated]
  becomes: record.status == "trial"
paths:
  - name: warn
    at: 3 days before trial_ends_at
    steps:
      - email:
          to: ${record.owner.email}
          subject: The trial of ${record.name} ends soon
          body: Choose a plan by ${format(record.trial_ends_at, "YYYY-MM-DD")} to keep your work.
  - name: expire
    at: trial_ends_at
    steps:
      - update: ${record}
        fields: {status: expired}
