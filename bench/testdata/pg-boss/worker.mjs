// A pg-boss worker for the job of docs/guide/job-queues.md. It prints "ready", and then each job's invoice.
import * as library from "pg-boss";

const PgBoss = library.PgBoss ?? library.default;
const boss = new PgBoss(process.argv[2]);
await boss.start();
await boss.createQueue("collect-invoice");
await boss.work("collect-invoice", { batchSize: 10, pollingIntervalSeconds: 0.5 }, async (jobs) => {
  for (const job of jobs) console.log(JSON.stringify(job.data.invoiceId));
});
console.log("ready");
