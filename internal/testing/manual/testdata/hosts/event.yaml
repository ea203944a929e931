kind: event
name: host
fields: {invoice: text, amount: decimal}
# fragment
