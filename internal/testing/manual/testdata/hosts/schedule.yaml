kind: schedule
name: host
flow: review_case
where: true
# fragment
