kind: flow
name: host
steps: [{stop: true}]
# fragment
