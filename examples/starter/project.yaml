# yaml-language-server: $schema=morrow.schema.json
#
# A yearly service reminder for each piece of equipment. From this folder:
#
#   morrow test .                           run the tests
#   morrow apply .                          deploy the project to morrow.db
#   morrow import equipment equipment.csv   load the sample records
#   morrow list morrow.pending              see when each reminder is due
#   morrow serve                            run them as they come due

kind: settings
zone: UTC  # where "09:00" is, such as Europe/Berlin or America/New_York
keep_history: 1 year  # how long past runs and emails are kept; without this, for ever
---
# yaml-language-server: $schema=morrow.schema.json
# An object is a table of records. Each also has an id, created_at and updated_at.
kind: object
name: equipment
fields:
  name: {type: text, required: true}
  in_use: {type: boolean, default: true}
  installed_on: date
  owner_email: {type: text, required: true}
---
# yaml-language-server: $schema=morrow.schema.json
# A flow says what to do when a record changes.
kind: flow
name: service
object: equipment
trigger:
  change: [created, updated]
  becomes: record.in_use
# A path runs later. Its timer moves when the date does, and is cancelled once
# the trigger's condition stops holding.
paths:
  - name: remind
    at: 1 year after installed_on
    time: "09:00"
    repeat: 1 year
    steps:
      - email:
          to: ${record.owner_email}
          subject: ${record.name} is due for its yearly service
          body: It was installed on ${record.installed_on}.
