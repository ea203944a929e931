kind: flow
name: renewal
description: Reminds the owner 30 days before an active contract ends.
object: contract
trigger:
  change: [created, updated]
  becomes: record.status == "active"
paths:
  - name: remind
    at: 30 days before end_date
    time: "09:00"
    steps:
      - email:
          to: ${record.owner_email}
          subject: ${record.name} ends on ${record.end_date}
          body: |
            The contract "${record.name}" ends on ${record.end_date}.
            Please decide before then whether to renew it.
      - create: task
        fields:
          subject: Renew ${record.name}
          contract: ${record}
          owner_email: ${record.owner_email}
          due_date: ${record.end_date}
      - update: ${record}
        fields:
          reminded: ${now()}
