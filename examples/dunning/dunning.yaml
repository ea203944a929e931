# Chases each open invoice until it is paid. From this folder:
#
#   morrow test .                       run the tests
#   morrow apply .                      deploy the project to morrow.db
#   morrow secret set stripe_signing    the signing secret of your Stripe endpoint
#   morrow secret set chat_url          the URL of a chat channel's incoming webhook
#   morrow serve                        Stripe posts to /hooks/production/payment

kind: flow
name: dunning
description: Sends up to three reminders a week apart, and tells the team about the last.
object: invoice
trigger:
  change: [created, updated]
  becomes: record.status == "open"
steps:
  - set: {reminders: 0}
  - label: watch
    wait:
      - name: paid
        event: payment
        match: event.invoice == record.id
        as: payment
        then:
          - update: ${record}
            fields: {status: paid, paid_at: "${now()}"}
          - if: reminders > 0
            then:
              - start: tell_team
                with: {text: "Late invoice ${record.number} is paid: ${payment.amount}"}
          - stop: true
      - name: closed
        becomes: record.status != "open"
        then: [{stop: true}]
      - name: overdue
        if: reminders == 0
        at: 3 days after due_date
        time: "09:00"
      - name: still_overdue
        if: reminders in [1, 2]
        after: 7 days
  - set: {reminders: "${reminders + 1}"}
  - email:
      to: ${record.customer_email}
      subject: "Reminder ${reminders}: invoice ${record.number} is overdue"
      body: We have not yet received ${record.amount}, which was due on ${record.due_date}.
  - if: reminders == 3
    then:
      - start: tell_team
        with: {text: "Invoice ${record.number} has had its last reminder"}
  - goto: watch
---
kind: flow
name: tell_team
description: Posts to the chat. It is a run of its own, so an outage there holds up no invoice.
inputs:
  text: {type: text, required: true}
steps:
  - http:
      url: ${secret("chat_url")}
      body: {text: "${input.text}"}
    retry: [1 minute, 10 minutes, 1 hour]
