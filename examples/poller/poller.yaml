# Ask another service about its jobs every 30 seconds, but only while some are unfinished.
kind: object
name: job
fields:
  status: {type: text, default: running}
---
kind: flow
name: watch_job
object: job
trigger: {change: [created, updated], becomes: record.status == "running"}
steps:
  - start_schedule: poll
---
kind: flow
name: poll
# A slow answer must not have two runs ask about the same jobs.
schedule: {every: 30 seconds, enabled: false, overlap: skip}
steps:
  - {get: job, where: row.status == "running", as: jobs}
  - for_each: ${jobs}
    as: job
    do:
      - http:
          url: https://jobs.example.com/jobs/${urlEscape(job.id)}
        as: answer
      - update: ${job}
        fields:
          status: ${answer.body.status}
  # Look again, since a job may have been added during the calls.
  - {get: job, where: row.status == "running", first: true, as: unfinished}
  - if: unfinished == null
    then: [{stop_schedule: poll}]
