kind: test
name: host
steps:
# fragment
