-- Left at 2027-01-02T13:13:13.746491Z with the token morrow_MH6XC7MRRW77XPYTXUSTZ2PDAP
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE trials (id integer PRIMARY KEY, state text NOT NULL, ends_on date);
INSERT INTO trials VALUES(1,'open','2100-02-01');
INSERT INTO trials VALUES(2,'open','2100-02-12');
CREATE TABLE morrow_migrations (version bigint PRIMARY KEY);
INSERT INTO morrow_migrations VALUES(1);
INSERT INTO morrow_migrations VALUES(2);
INSERT INTO morrow_migrations VALUES(3);
INSERT INTO morrow_migrations VALUES(4);
INSERT INTO morrow_migrations VALUES(5);
INSERT INTO morrow_migrations VALUES(6);
INSERT INTO morrow_migrations VALUES(7);
INSERT INTO morrow_migrations VALUES(8);
INSERT INTO morrow_migrations VALUES(9);
INSERT INTO morrow_migrations VALUES(10);
INSERT INTO morrow_migrations VALUES(11);
INSERT INTO morrow_migrations VALUES(12);
CREATE TABLE morrow_environments (
    name       text PRIMARY KEY,
    -- Counts deploys, so that a node can tell whether what it compiled is current.
    generation bigint NOT NULL DEFAULT 0,
    -- Email is kept, and never sent.
    captures   boolean NOT NULL
, prune_at text, sweep_at text, watch_at text, watch text);
INSERT INTO morrow_environments VALUES('production',3,0,NULL,'2027-01-02T14:13:13.057253Z','2027-01-02T13:14:13.340103Z','{"event":{"at":"2027-01-02T12:13:13.340103Z","seq":0},"sampled":"2027-01-02T13:13:13.340103Z","judged":20819}');
INSERT INTO morrow_environments VALUES('sandbox',0,1,NULL,NULL,NULL,NULL);
CREATE TABLE morrow_versions (
    kind         text NOT NULL,
    name         text NOT NULL,
    version      bigint NOT NULL,
    source       text NOT NULL,
    digest       text NOT NULL,
    author       text,
    published_at text NOT NULL,
    PRIMARY KEY (kind, name, version)
);
INSERT INTO morrow_versions VALUES('settings','settings',1,replace('# Every kept database has this project deployed, and was left with its work half done.\n# What follows a date follows one in 2100, so that it does not matter when the database was made.\nkind: settings\nzone: Europe/Berlin\ndefault_user: system@example.com\n','\n',char(10)),'119015196e2fc8da8256ea6ecece0bf68b233880898edade4102ea36e5ba056f',NULL,'2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_versions VALUES('object','note',1,replace('kind: object\nname: note\nfields: {text: text}\n','\n',char(10)),'b2b2cfe5de9c6bbbd50ccf5979d41eb85d4a405170058aa3e706402b524a7f36',NULL,'2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_versions VALUES('object','contract',1,replace('kind: object\nname: contract\nfields: {status: text, end_date: date}\n','\n',char(10)),'2d674d96d5e088584e7ce86a8352cbf5f466c23ee2253dc1bc4c03445ac4273c',NULL,'2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_versions VALUES('flow','renewal',1,replace('kind: flow\nname: renewal\nobject: contract\ntrigger: {change: [created, updated], becomes: record.status == "active"}\nsteps:\n  - email: {to: owner@example.com, subject: "Welcome, ${record.id}", body: "Grüße, it''s in force."}\npaths:\n  - name: check_in\n    after: 3 days\n    steps: [{create: note, fields: {text: "check in ${record.id} as ${run.user}"}}]\n  - name: remind\n    at: 30 days before end_date\n    time: "09:00"\n    steps: [{create: note, fields: {text: "remind ${record.id} of ${record.end_date}"}}]\n','\n',char(10)),'cf67ae6e83709353f8be5a8c67f1ca0b981cb6ed95dd5fe75b4e07c55315fde7',NULL,'2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_versions VALUES('object','bill',1,replace('kind: object\nname: bill\nfields: {amount: decimal, parts: integer, approved: boolean, due: date}\n','\n',char(10)),'018db5bb1d7477a2a0436ae8ed19456bf172246da38de5e1405b321c1b034443',NULL,'2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_versions VALUES('flow','split',1,replace('kind: flow\nname: split\nobject: bill\nretry: [1 hour]\ntrigger: {change: created, if: record.id == "retrying"}\nsteps: [{create: note, fields: {text: "split ${record.amount / record.parts}"}}]\n','\n',char(10)),'4a47fe5663c703817a7a3957291d97cde6b3554e62a45afb3ac48e7c5dca1ab3',NULL,'2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_versions VALUES('flow','split_once',1,replace('kind: flow\nname: split_once\nobject: bill\nretry: []\ntrigger: {change: created, if: record.id == "failed"}\nsteps: [{create: note, fields: {text: "split once ${record.amount / record.parts}"}}]\n','\n',char(10)),'1570af61dfe518f70182d6d1aa5f706798374ed6baa228942c0fd464c6257aa8',NULL,'2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_versions VALUES('event','payment',1,replace('kind: event\nname: payment\nfields: {bill: text, amount: decimal}\n','\n',char(10)),'cc30432b2fd7bcc13d97ee30decf2e2220bf1966e519ca76635243f63d0f51fd',NULL,'2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_versions VALUES('flow','collect',1,replace('kind: flow\nname: collect\nobject: bill\nsteps:\n  - wait:\n      - name: paid\n        event: payment\n        match: event.bill == record.id\n        as: payment\n        then: [{create: note, fields: {text: "paid ${record.id} ${payment.amount}"}}]\n      - {name: approved, becomes: record.approved, then: [{create: note, fields: {text: "approved ${record.id}"}}]}\n      - {name: overdue, at: due, then: [{create: note, fields: {text: "overdue ${record.id} on ${today()}"}}]}\n','\n',char(10)),'8f6dd17f4efafc07fab08bf92cce8fdbe175b271c1e6e460d037756894ce4867',NULL,'2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_versions VALUES('flow','instalments',1,replace('kind: flow\nname: instalments\nobject: bill\noutputs: [total]\nsteps:\n  - set: {total: 0.10, first: "${date(''2100-01-31'')}", since: "${datetime(''2100-01-01T00:00:00Z'')}", label: ''a "b" ü''}\n  - for_each: ${[1, 2, 3]}\n    as: n\n    do:\n      - {call: instalment, with: {n: "${n}"}, as: taken}\n      - set: {total: "${total + taken.share}"}\n  - {create: note, fields: {text: "instalments ${total} ${first + months(1)} ${year(since)} ${label}"}}\n','\n',char(10)),'4fc8410a98d83ebe222b1452b92984f17b3c7795f4a67219af3176e4480f52dd',NULL,'2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_versions VALUES('flow','instalment',1,replace('kind: flow\nname: instalment\nobject: bill\ninputs: {n: integer}\noutputs: [share]\nsteps:\n  - set: {share: "${record.amount * input.n}"}\n  - if: input.n > 1\n    then: [{wait: 2 days}]\n  - {create: note, fields: {text: "instalment ${input.n}"}}\n','\n',char(10)),'0443c0bbe9bc06877c820bfe1ab958fd4defd88e3c8f15d68df3d380970373a7',NULL,'2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_versions VALUES('flow','charge',1,replace('kind: flow\nname: charge\nobject: bill\nsteps:\n  - http:\n      url: ${secret("bank_url")}/charges/${record.id}\n      headers: {Authorization: ''Bearer ${secret("bank_key")}''}\n      body: {amount: "${record.amount}"}\n    as: answer\n    retry: [1 hour]\n  - {create: note, fields: {text: "charged ${record.id} ${answer.status}"}}\n','\n',char(10)),'4d5ff696b50f6aafa0756b19c71333b8ce6d21e8c8967d80268b6b18d3b27093',NULL,'2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_versions VALUES('object','site',1,replace('kind: object\nname: site\nfields: {visits: {type: integer, default: 0}}\n','\n',char(10)),'3fefa819fa7889d3f5c5220e06ca58b91413de9422e0e7c67c23600cc6e9d15b',NULL,'2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_versions VALUES('flow','visit',1,replace('kind: flow\nname: visit\nobject: site\nbatch: 2\nrate: 2 per day\nsteps:\n  - {update: "${record}", fields: {visits: "${record.visits + 1}"}}\n  - tally: {visits: 1}\n','\n',char(10)),'bc8c007e52b712648284b150fcd8a75b9a42f322ad1491364965767478bd7e88',NULL,'2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_versions VALUES('schedule','round',1,replace('kind: schedule\nname: round\nevery: year\nstart: 2100-06-01 08:00\nflow: visit\nwhere: true\n','\n',char(10)),'b6ebba28a4b8e83d8d1387127af866a0c0d20a53aafad28f503602fcd7b2e429',NULL,'2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_versions VALUES('object','trial',1,replace('kind: object\nname: trial\ntable: trials\nfields: {state: text, ends_on: date}\n','\n',char(10)),'9c8d04e0277be4c94ff63a616061f20ab80639d586ef74034e50cb544b716160',NULL,'2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_versions VALUES('flow','expiry',1,replace('kind: flow\nname: expiry\nobject: trial\ntrigger: {change: [created, updated], becomes: record.state == "open"}\npaths:\n  - name: expire\n    at: ends_on\n    steps:\n      - {update: "${record}", fields: {state: expired}}\n      - {create: note, fields: {text: "trial ${record.id} expired on ${today()}"}}\n','\n',char(10)),'63926ce307e65d9c1cbc4b71cfc3a5bea83eb9d2b7ce0a5643e7847fbcf08044',NULL,'2027-01-02T13:13:13.057253Z');
CREATE TABLE morrow_deployments (
    env     text NOT NULL,
    kind    text NOT NULL,
    name    text NOT NULL,
    version bigint NOT NULL,
    live    boolean NOT NULL, paused boolean NOT NULL DEFAULT false,
    PRIMARY KEY (env, kind, name)
);
INSERT INTO morrow_deployments VALUES('production','settings','settings',1,1,0);
INSERT INTO morrow_deployments VALUES('production','object','note',1,1,0);
INSERT INTO morrow_deployments VALUES('production','object','contract',1,1,0);
INSERT INTO morrow_deployments VALUES('production','flow','renewal',1,1,0);
INSERT INTO morrow_deployments VALUES('production','object','bill',1,1,0);
INSERT INTO morrow_deployments VALUES('production','flow','split',1,1,0);
INSERT INTO morrow_deployments VALUES('production','flow','split_once',1,1,0);
INSERT INTO morrow_deployments VALUES('production','event','payment',1,1,0);
INSERT INTO morrow_deployments VALUES('production','flow','collect',1,1,0);
INSERT INTO morrow_deployments VALUES('production','flow','instalments',1,1,0);
INSERT INTO morrow_deployments VALUES('production','flow','instalment',1,1,0);
INSERT INTO morrow_deployments VALUES('production','flow','charge',1,1,0);
INSERT INTO morrow_deployments VALUES('production','object','site',1,1,0);
INSERT INTO morrow_deployments VALUES('production','flow','visit',1,1,0);
INSERT INTO morrow_deployments VALUES('production','schedule','round',1,1,0);
INSERT INTO morrow_deployments VALUES('production','object','trial',1,1,0);
INSERT INTO morrow_deployments VALUES('production','flow','expiry',1,1,0);
CREATE TABLE morrow_deploys (
    id      text PRIMARY KEY,
    env     text NOT NULL,
    kind    text NOT NULL,
    name    text NOT NULL,
    version bigint NOT NULL,
    action  text NOT NULL,
    "user"  text,
    at      text NOT NULL
);
INSERT INTO morrow_deploys VALUES('01mbb8gsk73egs1txxycr5s7hq','production','settings','settings',1,'deployed',NULL,'2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_deploys VALUES('01mbb8gsk73egs1txxyjv8y84y','production','object','note',1,'deployed',NULL,'2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_deploys VALUES('01mbb8gsk73egs1txxyn3xafhf','production','object','contract',1,'deployed',NULL,'2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_deploys VALUES('01mbb8gsk73egs1txxyrx5jpam','production','flow','renewal',1,'deployed',NULL,'2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_deploys VALUES('01mbb8gsk73egs1txxyykbpds6','production','object','bill',1,'deployed',NULL,'2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_deploys VALUES('01mbb8gsk73egs1txxz1fabbrm','production','flow','split',1,'deployed',NULL,'2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_deploys VALUES('01mbb8gsk73egs1txxz80ss7a5','production','flow','split_once',1,'deployed',NULL,'2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_deploys VALUES('01mbb8gsk73egs1txxz9ynwh55','production','event','payment',1,'deployed',NULL,'2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_deploys VALUES('01mbb8gsk73egs1txxzda79vyb','production','flow','collect',1,'deployed',NULL,'2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_deploys VALUES('01mbb8gsk73egs1txxzk78awqe','production','flow','instalments',1,'deployed',NULL,'2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_deploys VALUES('01mbb8gsk73egs1txxzpr2p9nf','production','flow','instalment',1,'deployed',NULL,'2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_deploys VALUES('01mbb8gsk73egs1txxzsnp0a4x','production','flow','charge',1,'deployed',NULL,'2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_deploys VALUES('01mbb8gsk73egs1txy00djgrzq','production','object','site',1,'deployed',NULL,'2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_deploys VALUES('01mbb8gsk73egs1txy04ytstgk','production','flow','visit',1,'deployed',NULL,'2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_deploys VALUES('01mbb8gsk73egs1txy0arzx0hj','production','schedule','round',1,'deployed',NULL,'2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_deploys VALUES('01mbb8gsk73egs1txy0h6m6jsk','production','object','trial',1,'deployed',NULL,'2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_deploys VALUES('01mbb8gsk73egs1txy0mzxyhsc','production','flow','expiry',1,'deployed',NULL,'2027-01-02T13:13:13.057253Z');
CREATE TABLE morrow_lanes (
    id       integer PRIMARY KEY,
    env      text NOT NULL,
    flow     text NOT NULL,
    path     text NOT NULL,
    object   text NOT NULL
, pinned bigint NOT NULL DEFAULT 0, starter text NOT NULL DEFAULT '', held boolean NOT NULL DEFAULT false, not_before text, arms_since text);
INSERT INTO morrow_lanes VALUES(1,'production','visit','','site',1,'firings',0,'2027-01-03T13:13:13.620152Z',NULL);
INSERT INTO morrow_lanes VALUES(2,'production','charge','','bill',0,'',0,NULL,NULL);
INSERT INTO morrow_lanes VALUES(3,'production','charge','','bill',1,'',0,NULL,NULL);
INSERT INTO morrow_lanes VALUES(4,'production','collect','','bill',0,'',0,NULL,NULL);
INSERT INTO morrow_lanes VALUES(5,'production','collect','','bill',1,'',0,NULL,NULL);
INSERT INTO morrow_lanes VALUES(6,'production','expiry','expire','trial',0,'',0,NULL,'2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_lanes VALUES(7,'production','instalment','','bill',0,'',0,NULL,NULL);
INSERT INTO morrow_lanes VALUES(8,'production','instalment','','bill',1,'',0,NULL,NULL);
INSERT INTO morrow_lanes VALUES(9,'production','instalments','','bill',0,'',0,NULL,NULL);
INSERT INTO morrow_lanes VALUES(10,'production','instalments','','bill',1,'',0,NULL,NULL);
INSERT INTO morrow_lanes VALUES(11,'production','renewal','','contract',0,'',0,NULL,NULL);
INSERT INTO morrow_lanes VALUES(12,'production','renewal','check_in','contract',0,'',0,NULL,NULL);
INSERT INTO morrow_lanes VALUES(13,'production','renewal','remind','contract',0,'',0,NULL,'2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_lanes VALUES(14,'production','split','','bill',0,'',0,NULL,NULL);
INSERT INTO morrow_lanes VALUES(15,'production','split_once','','bill',0,'',0,NULL,NULL);
INSERT INTO morrow_lanes VALUES(16,'production','visit','','site',0,'',0,NULL,NULL);
CREATE TABLE morrow_surveys (
    lane  bigint PRIMARY KEY,
    state text NOT NULL,
    done  boolean NOT NULL
);
INSERT INTO morrow_surveys VALUES(6,'{"timers":false,"records":false,"run_past":false,"after_timer":{"due":"0001-01-01T00:00:00Z","record":"","seq":0},"after_record":"2","checked":2,"tally":{"armed":2,"moved":0,"due_now":0,"cancelled":0,"skipped":0,"past":0}}',1);
INSERT INTO morrow_surveys VALUES(13,'{"timers":false,"records":false,"run_past":false,"after_timer":{"due":"0001-01-01T00:00:00Z","record":"","seq":0},"after_record":"","checked":0,"tally":{"armed":0,"moved":0,"due_now":0,"cancelled":0,"skipped":0,"past":0}}',1);
CREATE TABLE morrow_changes (
    id      integer PRIMARY KEY AUTOINCREMENT,
    source  text NOT NULL,
    record  text NOT NULL,
    old_row text,
    new_row text,
    origin  text,
    at      text NOT NULL
    
, txid bigint);
INSERT INTO morrow_changes VALUES(4,'production.contract','unmatched',NULL,'{"id":"unmatched","status":"active","end_date":"2100-05-01","created_at":"2027-01-02T13:13:13.708867Z","updated_at":"2027-01-02T13:13:13.708867Z"}','{}','2027-01-02T13:13:13.708867Z',NULL);
INSERT INTO morrow_changes VALUES(5,'production.trial','2','{"id":"2","state":"open","ends_on":"2100-02-02"}','{"id":"2","state":"open","ends_on":"2100-02-12"}',NULL,'2027-01-02T13:13:13.738000Z',NULL);
CREATE TABLE morrow_work (
    record   text NOT NULL,
    lane     bigint NOT NULL,
    seq      bigint NOT NULL,
    due      text,
    -- Null while it is the same as due.
    nominal  text,
    armed_at text NOT NULL,
    attempt  bigint NOT NULL,
    run      text,
    "user"   text,
    chain    text,
    state    text, retries bigint NOT NULL DEFAULT 0, "key" text, firing text, story text,
    PRIMARY KEY (record, lane, seq)
) WITHOUT ROWID ;
INSERT INTO morrow_work VALUES('',1,19,'2027-01-02T13:13:13.590355Z',NULL,'2027-01-02T13:13:13.590355Z',1,NULL,NULL,NULL,'{"records":["s3","s4"]}',0,NULL,'01mbb8gt3rc4e8d950axx4wanx',NULL);
INSERT INTO morrow_work VALUES('',1,20,'2027-01-02T13:13:13.590355Z',NULL,'2027-01-02T13:13:13.590355Z',1,NULL,NULL,NULL,'{"records":["s5","s6"]}',0,NULL,'01mbb8gt3rc4e8d950axx4wanx',NULL);
INSERT INTO morrow_work VALUES('',1,21,'2027-01-02T13:13:13.590355Z',NULL,'2027-01-02T13:13:13.590355Z',1,NULL,NULL,NULL,'{"records":["s7"]}',0,NULL,'01mbb8gt3rc4e8d950axx4wanx',NULL);
INSERT INTO morrow_work VALUES('1',6,0,'2100-01-31T23:00:00.000000Z',NULL,'2027-01-02T13:13:13.078784Z',1,NULL,NULL,NULL,NULL,0,NULL,NULL,replace('armed	hpnl860em8	deploy					1\n','\n',char(10)));
INSERT INTO morrow_work VALUES('2',6,0,'2100-02-01T23:00:00.000000Z',NULL,'2027-01-02T13:13:13.078784Z',1,NULL,NULL,NULL,NULL,0,NULL,NULL,replace('armed	hpnl860em8	deploy					1\n','\n',char(10)));
INSERT INTO morrow_work VALUES('approved',5,14,'2100-02-28T23:00:00.000000Z','2027-01-02T13:13:13.468051Z','2027-01-02T13:13:13.616448Z',1,'01mbb8gszwwxpd9w727ynv4p4s',NULL,NULL,'{"since":{"at":"2027-01-02T13:13:13.468051Z","seq":0},"run":{"calls":0,"hurried":0,"frames":[{"flow":"collect","version":1,"stop":0,"vars":{}}]}}',0,NULL,NULL,replace('paused	hpnl86bxhc\n','\n',char(10)));
INSERT INTO morrow_work VALUES('kept',12,0,'2027-01-05T13:13:13.286679Z',NULL,'2027-01-02T13:13:13.286679Z',1,NULL,'ana@example.com',NULL,NULL,0,NULL,NULL,replace('armed	hpnl864v13	created	ana@example.com\n','\n',char(10)));
INSERT INTO morrow_work VALUES('kept',13,0,'2100-03-01T08:00:00.000000Z',NULL,'2027-01-02T13:13:13.286679Z',1,NULL,'ana@example.com',NULL,NULL,0,NULL,NULL,replace('armed	hpnl864v13	created	ana@example.com\n','\n',char(10)));
INSERT INTO morrow_work VALUES('loan',10,16,'2027-01-04T13:13:13.617515Z','2027-01-02T13:13:13.516134Z','2027-01-02T13:13:13.617515Z',1,'01mbb8gt1c0ptcp1zjxpsxk1gc',NULL,NULL,'{"since":{"at":"2027-01-02T13:13:13.516134Z","seq":0},"run":{"calls":0,"hurried":0,"frames":[{"flow":"instalments","version":1,"stop":0,"vars":{"first":{"date":"2100-01-31"},"label":"a \"b\" ü","loop 1":[3],"n":2,"since":{"datetime":"2100-01-01T00:00:00Z"},"taken":{"map":{"share":{"decimal":"1.25"}}},"total":{"decimal":"1.35"}}},{"flow":"instalment","version":1,"stop":0,"record":{"id":"loan","amount":1.25,"parts":null,"approved":null,"due":null,"created_at":"2027-01-02T13:13:13.38563Z","updated_at":"2027-01-02T13:13:13.38563Z"},"vars":{"input":{"map":{"n":2}},"share":{"decimal":"2.50"}}}],"route":" /steps/0 /steps/1 /steps/1/do/0 /steps/1/do/1"}}',0,NULL,NULL,replace('paused	hpnl86byaz\n','\n',char(10)));
INSERT INTO morrow_work VALUES('moved',12,0,'2027-01-05T13:13:13.312493Z',NULL,'2027-01-02T13:13:13.312493Z',1,NULL,NULL,NULL,NULL,0,NULL,NULL,replace('armed	hpnl865ey5	created\n','\n',char(10)));
INSERT INTO morrow_work VALUES('moved',13,0,'2100-03-16T08:00:00.000000Z',NULL,'2027-01-02T13:13:13.312493Z',1,NULL,NULL,NULL,NULL,0,NULL,NULL,replace('armed	hpnl865ey5	created\nmoved	hpnl866j2p	updated			14g0g5q4u80	14ggzj72m80end_date	"2100-03-31"	"2100-04-15"	\n','\n',char(10)));
INSERT INTO morrow_work VALUES('overdue',5,15,'2100-02-28T23:00:00.000000Z','2027-01-02T13:13:13.492920Z','2027-01-02T13:13:13.616448Z',1,'01mbb8gt0mke5zqhpj6g9k82r8',NULL,NULL,'{"since":{"at":"2027-01-02T13:13:13.49292Z","seq":0},"run":{"calls":0,"hurried":0,"frames":[{"flow":"collect","version":1,"stop":0,"vars":{}}]}}',0,NULL,NULL,replace('paused	hpnl86bxhc\n','\n',char(10)));
INSERT INTO morrow_work VALUES('paid',5,12,'2100-02-28T23:00:00.000000Z','2027-01-02T13:13:13.417578Z','2027-01-02T13:13:13.616448Z',1,'01mbb8gsy9n8gpn8wzj9qgp95e',NULL,NULL,'{"since":{"at":"2027-01-02T13:13:13.417578Z","seq":0},"run":{"calls":0,"hurried":0,"frames":[{"flow":"collect","version":1,"stop":0,"vars":{}}]}}',0,NULL,NULL,replace('paused	hpnl86bxhc\n','\n',char(10)));
INSERT INTO morrow_work VALUES('paid_early',5,13,'2100-02-28T23:00:00.000000Z','2027-01-02T13:13:13.444599Z','2027-01-02T13:13:13.616448Z',1,'01mbb8gsz4zm74b9vmxhjf2f2k',NULL,NULL,'{"since":{"at":"2027-01-02T13:13:13.444599Z","seq":0},"run":{"calls":0,"hurried":0,"frames":[{"flow":"collect","version":1,"stop":0,"vars":{}}]}}',0,NULL,NULL,replace('paused	hpnl86bxhc\n','\n',char(10)));
INSERT INTO morrow_work VALUES('refused',3,17,'2027-01-02T14:13:13.627803Z','2027-01-02T13:13:13.539918Z','2027-01-02T13:13:13.618439Z',2,'01mbb8gt2394pqkygwyzx1jrjx',NULL,NULL,'{"run":{"calls":1,"hurried":0,"frames":[{"flow":"charge","version":1,"stop":0,"vars":{}}]}}',0,NULL,NULL,replace('paused	hpnl86bz0n\nattempt_failed	hpnl86c68r					hpnmvpoo0r	1\n','\n',char(10)));
INSERT INTO morrow_work VALUES('retrying',14,3,'2027-01-02T14:13:13.614424Z','2027-01-02T13:13:13.385630Z','2027-01-02T13:13:13.385630Z',2,'01mbb8gt4e5edbq879mdb49mey',NULL,NULL,NULL,0,NULL,NULL,replace('triggered	hpnl866zdq	import\nattempt_failed	hpnl86bvx4					hpnmvpodp4	1\n','\n',char(10)));
INSERT INTO morrow_work VALUES('unanswered',3,23,'9999-12-31T23:59:59.999999Z','2027-01-02T13:13:13.658923Z','2027-01-02T13:13:13.681476Z',1,'01mbb8gt5t339rp6gz777bdjw8',NULL,NULL,'{"run":{"calls":1,"hurried":0,"frames":[{"flow":"charge","version":1,"stop":0,"vars":{}}]}}',0,NULL,NULL,replace('paused	hpnl86dbno\n','\n',char(10)));
CREATE TABLE morrow_runs (
    id          text PRIMARY KEY,
    lane        bigint NOT NULL,
    version     bigint NOT NULL,
    record      text,
    status      text NOT NULL,
    reason      text,
    error       text,
    attempts    bigint NOT NULL,
    "user"      text,
    due         text,
    started_at  text,
    finished_at text,
    -- A failed run keeps what it takes to put its work back.
    armed_at    text,
    state       text
, outputs text, firing text, story text, crowded boolean) WITHOUT ROWID;
INSERT INTO morrow_runs VALUES('01mbb8gsvv937xv7bsbf456a6w',11,1,'kept','completed',NULL,NULL,1,'ana@example.com','2027-01-02T13:13:13.286679Z','2027-01-02T13:13:13.338920Z','2027-01-02T13:13:13.338920Z',NULL,NULL,NULL,NULL,replace('triggered	hpnl864v13	created	ana@example.com\n','\n',char(10)),NULL);
INSERT INTO morrow_runs VALUES('01mbb8gsvv937xv7bsbfnsnhr5',11,1,'moved','completed',NULL,NULL,1,'system@example.com','2027-01-02T13:13:13.312493Z','2027-01-02T13:13:13.338920Z','2027-01-02T13:13:13.338920Z',NULL,NULL,NULL,NULL,replace('triggered	hpnl865ey5	created\n','\n',char(10)),NULL);
INSERT INTO morrow_runs VALUES('01mbb8gsy9n8gpn8wzj9qgp95e',5,1,'paid','waiting',NULL,NULL,1,'system@example.com','2027-01-02T13:13:13.417578Z','2027-01-02T13:13:13.417578Z',NULL,NULL,NULL,NULL,NULL,replace('paused	hpnl86bxhc\n','\n',char(10)),NULL);
INSERT INTO morrow_runs VALUES('01mbb8gsz4zm74b9vmxhjf2f2k',5,1,'paid_early','waiting',NULL,NULL,1,'system@example.com','2027-01-02T13:13:13.444599Z','2027-01-02T13:13:13.444599Z',NULL,NULL,NULL,NULL,NULL,replace('paused	hpnl86bxhc\n','\n',char(10)),NULL);
INSERT INTO morrow_runs VALUES('01mbb8gszwwxpd9w727ynv4p4s',5,1,'approved','waiting',NULL,NULL,1,'system@example.com','2027-01-02T13:13:13.468051Z','2027-01-02T13:13:13.468051Z',NULL,NULL,NULL,NULL,NULL,replace('paused	hpnl86bxhc\n','\n',char(10)),NULL);
INSERT INTO morrow_runs VALUES('01mbb8gt0mke5zqhpj6g9k82r8',5,1,'overdue','waiting',NULL,NULL,1,'system@example.com','2027-01-02T13:13:13.492920Z','2027-01-02T13:13:13.492920Z',NULL,NULL,NULL,NULL,NULL,replace('paused	hpnl86bxhc\n','\n',char(10)),NULL);
INSERT INTO morrow_runs VALUES('01mbb8gt1c0ptcp1zjxpsxk1gc',10,1,'loan','waiting',NULL,NULL,1,'system@example.com','2027-01-02T13:13:13.516134Z','2027-01-02T13:13:13.516134Z',NULL,NULL,NULL,NULL,NULL,replace('paused	hpnl86byaz\n','\n',char(10)),NULL);
INSERT INTO morrow_runs VALUES('01mbb8gt2394pqkygwyzx1jrjx',3,1,'refused','retrying',NULL,'POST [secret]:37097 answered 503 Service Unavailable',1,'system@example.com','2027-01-02T13:13:13.539918Z','2027-01-02T13:13:13.539918Z',NULL,NULL,NULL,NULL,NULL,replace('paused	hpnl86bz0n\nattempt_failed	hpnl86c68r					hpnmvpoo0r	1\n','\n',char(10)),NULL);
INSERT INTO morrow_runs VALUES('01mbb8gt4e5edbq879mdb49mey',14,1,'retrying','retrying',NULL,'create note: division by zero, in ${record.amount / record.parts}',1,'system@example.com','2027-01-02T13:13:13.385630Z','2027-01-02T13:13:13.614424Z',NULL,NULL,NULL,NULL,NULL,replace('triggered	hpnl866zdq	import\nattempt_failed	hpnl86bvx4					hpnmvpodp4	1\n','\n',char(10)),NULL);
INSERT INTO morrow_runs VALUES('01mbb8gt4fc3q4ntk2gf3xehga',15,1,'failed','failed',NULL,'create note: division by zero, in ${record.amount / record.parts}',1,'system@example.com','2027-01-02T13:13:13.385630Z','2027-01-02T13:13:13.615592Z','2027-01-02T13:13:13.615592Z','2027-01-02T13:13:13.385630Z',NULL,NULL,NULL,replace('triggered	hpnl866zdq	import\nattempt_failed	hpnl86bwtk						1\n','\n',char(10)),NULL);
INSERT INTO morrow_runs VALUES('01mbb8gt4kstevjy8zf3n646k8',1,1,'s1','completed',NULL,NULL,1,'system@example.com','2027-01-02T13:13:13.590355Z','2027-01-02T13:13:13.619783Z','2027-01-02T13:13:13.619783Z',NULL,NULL,NULL,'01mbb8gt3rc4e8d950axx4wanx',NULL,NULL);
INSERT INTO morrow_runs VALUES('01mbb8gt4kstevjy8zf7e2xkgb',1,1,'s2','completed',NULL,NULL,1,'system@example.com','2027-01-02T13:13:13.590355Z','2027-01-02T13:13:13.619783Z','2027-01-02T13:13:13.619783Z',NULL,NULL,NULL,'01mbb8gt3rc4e8d950axx4wanx',NULL,NULL);
INSERT INTO morrow_runs VALUES('01mbb8gt5t339rp6gz777bdjw8',3,1,'unanswered','waiting',NULL,NULL,1,'system@example.com','2027-01-02T13:13:13.658923Z','2027-01-02T13:13:13.658923Z',NULL,NULL,NULL,NULL,NULL,replace('paused	hpnl86dbno\n','\n',char(10)),NULL);
CREATE TABLE morrow_batches (
    id           text PRIMARY KEY,
    lane         bigint NOT NULL,
    version      bigint NOT NULL,
    size         bigint NOT NULL,
    queries      bigint NOT NULL,
    writes       bigint NOT NULL,
    rows_read    bigint NOT NULL,
    rows_written bigint NOT NULL,
    started_at   text NOT NULL,
    finished_at  text NOT NULL
, failed bigint NOT NULL DEFAULT 0, daily_runs bigint NOT NULL DEFAULT 0, hourly_resumes bigint NOT NULL DEFAULT 0, completed bigint, paused bigint, late_ms bigint, queries_percent bigint, writes_percent bigint, rows_read_percent bigint, rows_written_percent bigint, cpu_percent bigint, state_size_percent bigint) WITHOUT ROWID;
INSERT INTO morrow_batches VALUES('01mbb8gsvv937xv7bsbn5hp90r',11,1,2,0,0,0,0,'2027-01-02T13:13:13.338920Z','2027-01-02T13:13:13.339266Z',0,0,0,2,0,2,0,0,0,0,1,0);
INSERT INTO morrow_batches VALUES('01mbb8gt4e5edbq879mfvdena6',14,1,1,0,0,0,0,'2027-01-02T13:13:13.614424Z','2027-01-02T13:13:13.614657Z',1,0,0,0,0,229,0,0,0,0,0,0);
INSERT INTO morrow_batches VALUES('01mbb8gt4fc3q4ntk2gh71c9m1',15,1,1,0,0,0,0,'2027-01-02T13:13:13.615592Z','2027-01-02T13:13:13.615675Z',1,0,0,0,0,230,0,0,0,0,0,0);
INSERT INTO morrow_batches VALUES('01mbb8gt4gxdtgpz3cfgw0a47d',4,1,4,0,0,0,0,'2027-01-02T13:13:13.616448Z','2027-01-02T13:13:13.616734Z',0,0,0,0,4,199,0,0,0,0,1,1);
INSERT INTO morrow_batches VALUES('01mbb8gt4h2wtx9p8rn34na941',9,1,1,0,1,0,1,'2027-01-02T13:13:13.617515Z','2027-01-02T13:13:13.617856Z',0,0,0,0,1,101,0,1,0,1,1,1);
INSERT INTO morrow_batches VALUES('01mbb8gt4jfh8qms93vmzm6x3z',2,1,1,0,0,0,0,'2027-01-02T13:13:13.618439Z','2027-01-02T13:13:13.618619Z',0,0,0,0,1,79,0,0,0,0,1,1);
INSERT INTO morrow_batches VALUES('01mbb8gt4mjy9nq9jq8mqz2c3c',1,1,2,0,1,0,2,'2027-01-02T13:13:13.619783Z','2027-01-02T13:13:13.620173Z',0,2,0,2,0,29,0,1,0,1,1,0);
INSERT INTO morrow_batches VALUES('01mbb8gt6hg3swbrtjkyj418ba',2,1,1,0,0,0,0,'2027-01-02T13:13:13.681476Z','2027-01-02T13:13:13.681840Z',0,0,0,0,1,23,0,0,0,0,1,1);
CREATE TABLE morrow_emails (
    id         text PRIMARY KEY,
    env        text NOT NULL,
    run        text,
    "to"       text NOT NULL,
    cc         text NOT NULL,
    bcc        text NOT NULL,
    "from"     text,
    reply_to   text,
    subject    text,
    body       text,
    html       text,
    status     text NOT NULL,
    error      text,
    attempts   bigint NOT NULL,
    created_at text NOT NULL,
    sent_at    text,
    -- Those who have it already, where the server took it for only some.
    delivered  text NOT NULL,
    -- When it is next tried, or the lease of whoever is sending it ends.
    due        text
);
INSERT INTO morrow_emails VALUES('01mbb8gsvv937xv7bsbhkvddbv','production','01mbb8gsvv937xv7bsbf456a6w','["owner@example.com"]','[]','[]',NULL,NULL,'Welcome, kept','Grüße, it''s in force.',NULL,'unsent',NULL,0,'2027-01-02T13:13:13.338920Z',NULL,'[]','2027-01-02T13:13:13.338920Z');
INSERT INTO morrow_emails VALUES('01mbb8gsvv937xv7bsbkey3d17','production','01mbb8gsvv937xv7bsbfnsnhr5','["owner@example.com"]','[]','[]',NULL,NULL,'Welcome, moved','Grüße, it''s in force.',NULL,'unsent',NULL,0,'2027-01-02T13:13:13.338920Z',NULL,'[]','2027-01-02T13:13:13.338920Z');
CREATE TABLE morrow_events (
    id           text PRIMARY KEY,
    env          text NOT NULL,
    name         text NOT NULL,
    data         text,
    published_at text NOT NULL
, "key" text, "user" text, chain text, ordered_at text, seq bigint, run text);
INSERT INTO morrow_events VALUES('01mbb8gt4fc3q4ntk2gv88f3zx','production','morrow.run_failed','{"attempts":1,"error":"create note: division by zero, in ${record.amount / record.parts}","flow":"split_once","path":null,"reason":null,"record":"failed","run":"01mbb8gt4fc3q4ntk2gf3xehga"}','2027-01-02T13:13:13.615828Z',NULL,NULL,'split_once','2027-01-02T13:13:13.615828Z',1,'01mbb8gt4fc3q4ntk2gf3xehga');
INSERT INTO morrow_events VALUES('01mbb8gt84jmp3jesme59qj9a5','production','payment','{"amount":2.5,"bill":"paid_early"}','2027-01-02T13:13:13.732558Z','first',NULL,NULL,NULL,NULL,NULL);
CREATE TABLE morrow_tokens (
    hash       text PRIMARY KEY,
    "user"     text NOT NULL,
    created_at text NOT NULL
, kind text NOT NULL DEFAULT 'api', name text, expires_at text);
INSERT INTO morrow_tokens VALUES('07c7bc31c5d1090f57f57c67dcb6dd6e7f2364ec0ae201c70232791c8a7a5e50','ana@example.com','2027-01-02T13:13:13.238793Z','api','',NULL);
CREATE TABLE morrow_origin (id integer PRIMARY KEY, origin text, at text);
CREATE TABLE morrow_seq("last");
INSERT INTO morrow_seq VALUES(23);
CREATE TABLE morrow_arms (
    seq          bigint NOT NULL,
    arm          bigint NOT NULL,
    record       text NOT NULL,
    lane         bigint NOT NULL,
    name         text,
    -- When it is met, or was.
    due          text,
    met          boolean NOT NULL,
    event        text,
    "key"        text,
    -- The environment, until the arm has been checked against earlier events.
    fresh        text,
    source       text,
    watched      text,
    reads        text,
    detail       text,
    PRIMARY KEY (seq, arm)
) WITHOUT ROWID ;
INSERT INTO morrow_arms VALUES(12,0,'paid',5,'paid',NULL,0,'payment','PXm1osJAjkZ9Zts4opP0Y1ho',NULL,NULL,NULL,NULL,'{"exact":true,"since":{"at":"2027-01-02T13:13:13.417578Z","seq":0}}');
INSERT INTO morrow_arms VALUES(12,1,'paid',5,'approved',NULL,0,NULL,NULL,NULL,'production.bill','paid','approved',NULL);
INSERT INTO morrow_arms VALUES(12,2,'paid',5,'overdue','2100-02-28T23:00:00.000000Z',0,NULL,NULL,NULL,'production.bill','paid','due','{"rule":{"field":"due","zone":"Europe/Berlin"}}');
INSERT INTO morrow_arms VALUES(13,0,'paid_early',5,'paid',NULL,0,'payment','Ce6GtVQt6hglKSUCNwOt2jWK',NULL,NULL,NULL,NULL,'{"exact":true,"since":{"at":"2027-01-02T13:13:13.444599Z","seq":0}}');
INSERT INTO morrow_arms VALUES(13,1,'paid_early',5,'approved',NULL,0,NULL,NULL,NULL,'production.bill','paid_early','approved',NULL);
INSERT INTO morrow_arms VALUES(13,2,'paid_early',5,'overdue','2100-02-28T23:00:00.000000Z',0,NULL,NULL,NULL,'production.bill','paid_early','due','{"rule":{"field":"due","zone":"Europe/Berlin"}}');
INSERT INTO morrow_arms VALUES(14,0,'approved',5,'paid',NULL,0,'payment','zCE3r7fF22xqBJqqDCf8Y1wh',NULL,NULL,NULL,NULL,'{"exact":true,"since":{"at":"2027-01-02T13:13:13.468051Z","seq":0}}');
INSERT INTO morrow_arms VALUES(14,1,'approved',5,'approved',NULL,0,NULL,NULL,NULL,'production.bill','approved','approved',NULL);
INSERT INTO morrow_arms VALUES(14,2,'approved',5,'overdue','2100-02-28T23:00:00.000000Z',0,NULL,NULL,NULL,'production.bill','approved','due','{"rule":{"field":"due","zone":"Europe/Berlin"}}');
INSERT INTO morrow_arms VALUES(15,0,'overdue',5,'paid',NULL,0,'payment','8RrKjk9Ic0AVmvfLcFugn3fj',NULL,NULL,NULL,NULL,'{"exact":true,"since":{"at":"2027-01-02T13:13:13.49292Z","seq":0}}');
INSERT INTO morrow_arms VALUES(15,1,'overdue',5,'approved',NULL,0,NULL,NULL,NULL,'production.bill','overdue','approved',NULL);
INSERT INTO morrow_arms VALUES(15,2,'overdue',5,'overdue','2100-02-28T23:00:00.000000Z',0,NULL,NULL,NULL,'production.bill','overdue','due','{"rule":{"field":"due","zone":"Europe/Berlin"}}');
INSERT INTO morrow_arms VALUES(16,0,'loan',10,'wait','2027-01-04T13:13:13.617515Z',0,NULL,NULL,NULL,NULL,NULL,NULL,NULL);
CREATE TABLE morrow_calls (
    seq     bigint PRIMARY KEY,
    record  text NOT NULL,
    lane    bigint NOT NULL,
    -- The environment and the host.
    target  text NOT NULL,
    payload text NOT NULL,
    -- When it was queued, or the lease of whoever is making it ends.
    due     text
);
INSERT INTO morrow_calls VALUES(23,'unanswered',3,'production 4e5347a7dd56228fb01c8c8233eff6896b67586dff18198b10cbeedbeaa797d2','v1.289dcd94.9vK7V0E5PJ8On1YWdaWS7QVM-dvO89p163D4dd29_ytFQI5gBylBZfa4mpJbI-2M-eXOV3XA5241KFkS_GgOzllGGuHbfG8RTYAx6mzlOWC4ORXO8GR-_VjPwln_zxlaDdawJzUlRLU1kn4BMnT1QDdSj0lgwF83VpXZ_ECNFhTIZjiVuX9dvTdz36f3Pj1_SwbbFa0Tva3HAh7jK6ezcZPdgZjXU3PHvG6GbTHeukX0i0RoigTwESteROiwQOWps-NvMUhwLL7eGxLRu_BPlZaRVbByi70Cv1AVBF6pVl00T1-xyuY-LIaHQ4Yxg18ltPO6N76bZicDZ2aj7lekQz1PtzHuIIDfUAAAOtrrH2zTfkaHiNC8dGASIN-rTZ2myGE5OsIGEeyKnya7MbCbQd-EgafCiN54iH6JcjuRKysbBOQCuy5e8dTqz1-6NjJoN1eg4sJIr_IQ2TJmL6_kNm5iPwKFWG5DrePkDBwmuYqYfMqrKhvj_w3-2ABbrDW4tYaNm87JsyLsw4oX4GsYvaeNlzCVePMlV_otVJfWoJ95tLtRokVrpY-tOxvIsMksIj-INg','2027-01-02T13:13:18.684411Z');
CREATE TABLE morrow_requests (
    id           text PRIMARY KEY,
    env          text NOT NULL,
    run          text,
    method       text NOT NULL,
    url          text NOT NULL,
    body         text,
    "key"        text NOT NULL,
    status       bigint,
    error        text,
    milliseconds bigint NOT NULL,
    finished_at  text NOT NULL
);
INSERT INTO morrow_requests VALUES('01mbb8gt4vx0s1dv2rs03vm3ha','production','01mbb8gt2394pqkygwyzx1jrjx','POST','[secret]/charges/refused','{"amount":12.5}','01mbb8gt2394pqkygwyzx1jrjx-1',503,'POST [secret]:37097 answered 503 Service Unavailable',4,'2027-01-02T13:13:13.627803Z');
CREATE TABLE morrow_secrets (
    env        text NOT NULL,
    name       text NOT NULL,
    sealed     text NOT NULL,
    updated_at text NOT NULL,
    PRIMARY KEY (env, name)
);
INSERT INTO morrow_secrets VALUES('production','bank_url','v1.289dcd94.UlC_U8aNvV-8qhB9EMirX0L3qAw50efrsdfoHOBslLaepVPjSsAInE3nE7IEP3-oj6c','2027-01-02T13:13:13.116247Z');
INSERT INTO morrow_secrets VALUES('production','bank_key','v1.289dcd94.KGz7eu7ULwgowQbp9qxSr-avsIUjsb46QdSWFRf9HS-0DdXFOPR7','2027-01-02T13:13:13.153486Z');
CREATE TABLE morrow_starts (
    "key"      text NOT NULL,
    flow       text NOT NULL,
    env        text NOT NULL,
    digest     text NOT NULL,
    run        text NOT NULL,
    created_at text NOT NULL,
    PRIMARY KEY ("key", flow, env)
);
CREATE TABLE morrow_inactive (
    kind text NOT NULL,
    name text NOT NULL,
    PRIMARY KEY (kind, name)
);
CREATE TABLE morrow_schedules (
    name        text NOT NULL,
    env         text NOT NULL,
    deployed_at text NOT NULL,
    since       text,
    due         text,
    stopped     text,
    fired       text,
    PRIMARY KEY (name, env)
);
INSERT INTO morrow_schedules VALUES('round','production','2027-01-02T13:13:13.057253Z','2027-01-02T13:13:12.999999Z','2100-06-01T06:00:00.000000Z',NULL,NULL);
CREATE TABLE morrow_firings (
    id          text PRIMARY KEY,
    env         text NOT NULL,
    schedule    text NOT NULL,
    flow        text,
    version     bigint NOT NULL,
    due         text NOT NULL,
    "user"      text,
    status      text NOT NULL,
    reason      text,
    error       text,
    missed      bigint NOT NULL,
    found       bigint NOT NULL,
    matched     bigint NOT NULL,
    started     bigint NOT NULL,
    skipped     bigint NOT NULL,
    completed   bigint NOT NULL,
    failed      bigint NOT NULL,
    cancelled   bigint NOT NULL,
    waiting     bigint NOT NULL,
    outstanding bigint NOT NULL,
    totals      text,
    "rows"      bigint NOT NULL,
    started_at  text,
    finished_at text,
    plan        text NOT NULL,
    -- Set while it bears on the schedule's other firings.
    is_open     boolean NOT NULL,
    -- Set while the runs of a stopped one are being cancelled.
    stopping    boolean NOT NULL,
    -- When an export is next taken up: at once, or when its lease ends.
    lease       text
);
INSERT INTO morrow_firings VALUES('01mbb8gt3rc4e8d950axx4wanx','production','round','visit',1,'2027-01-02T13:13:13.590355Z',NULL,'running',NULL,NULL,0,7,2,2,0,2,0,0,0,5,'{"visits":2}',0,'2027-01-02T13:13:13.590355Z',NULL,'{"flow":"visit","where":"true","zone":"Europe/Berlin","input":{}}',1,0,NULL);
CREATE TABLE morrow_progress (
    env    text NOT NULL,
    id     text NOT NULL,
    firing text NOT NULL,
    delta  text NOT NULL,
    PRIMARY KEY (env, id)
) WITHOUT ROWID ;
CREATE TABLE morrow_exports (
    firing  text NOT NULL,
    attempt text NOT NULL,
    part    bigint NOT NULL,
    content text NOT NULL,
    PRIMARY KEY (firing, attempt, part)
);
CREATE TABLE morrow_access (id bigint PRIMARY KEY, generation bigint NOT NULL) WITHOUT ROWID;
INSERT INTO morrow_access VALUES(1,2);
CREATE TABLE morrow_users (
    -- In lower case.
    email      text PRIMARY KEY,
    active     boolean NOT NULL DEFAULT true,
    -- Its hash, or null until one is chosen.
    password   text,
    created_at text
);
INSERT INTO morrow_users VALUES('ana@example.com',1,NULL,'2027-01-02T13:13:13.197095Z');
CREATE TABLE morrow_roles (
    name        text PRIMARY KEY,
    permissions text NOT NULL
);
CREATE TABLE morrow_grants (
    email text NOT NULL,
    role  text NOT NULL,
    -- '' for every environment.
    env   text NOT NULL,
    PRIMARY KEY (email, role, env)
);
INSERT INTO morrow_grants VALUES('ana@example.com','developer','');
CREATE TABLE morrow_attempts (
    "key" text PRIMARY KEY,
    count bigint NOT NULL,
    until text NOT NULL
);
CREATE TABLE morrow_audit (
    id      text PRIMARY KEY,
    -- Null for what belongs to no one environment.
    env     text,
    "user"  text,
    action  text NOT NULL,
    subject text,
    detail  text,
    at      text NOT NULL
) WITHOUT ROWID
;
INSERT INTO morrow_audit VALUES('01mbb8gsk2nyhjescvxva96x02',NULL,NULL,'published','settings','version 1','2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_audit VALUES('01mbb8gsk2nyhjescvxza0m0wg',NULL,NULL,'published','object note','version 1','2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_audit VALUES('01mbb8gsk2nyhjescvy13yp3wx',NULL,NULL,'published','object contract','version 1','2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_audit VALUES('01mbb8gsk2nyhjescvy4m87h63',NULL,NULL,'published','flow renewal','version 1','2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_audit VALUES('01mbb8gsk2nyhjescvy79g8dvs',NULL,NULL,'published','object bill','version 1','2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_audit VALUES('01mbb8gsk2nyhjescvy8ewrh8r',NULL,NULL,'published','flow split','version 1','2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_audit VALUES('01mbb8gsk2nyhjescvya5z2eqc',NULL,NULL,'published','flow split_once','version 1','2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_audit VALUES('01mbb8gsk2nyhjescvydgbx088',NULL,NULL,'published','event payment','version 1','2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_audit VALUES('01mbb8gsk62a3z8zbe92epck2a',NULL,NULL,'published','flow collect','version 1','2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_audit VALUES('01mbb8gsk62a3z8zbe92n4fms6',NULL,NULL,'published','flow instalments','version 1','2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_audit VALUES('01mbb8gsk62a3z8zbe95t7184j',NULL,NULL,'published','flow instalment','version 1','2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_audit VALUES('01mbb8gsk62a3z8zbe99nsgns1',NULL,NULL,'published','flow charge','version 1','2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_audit VALUES('01mbb8gsk62a3z8zbe9cryp023',NULL,NULL,'published','object site','version 1','2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_audit VALUES('01mbb8gsk62a3z8zbe9fp2a9fm',NULL,NULL,'published','flow visit','version 1','2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_audit VALUES('01mbb8gsk62a3z8zbe9jbsp1d7',NULL,NULL,'published','schedule round','version 1','2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_audit VALUES('01mbb8gsk62a3z8zbe9n83pfcc',NULL,NULL,'published','object trial','version 1','2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_audit VALUES('01mbb8gsk62a3z8zbe9pe0z702',NULL,NULL,'published','flow expiry','version 1','2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_audit VALUES('01mbb8gsk73egs1txxyezwqrr6','production',NULL,'deployed','settings','version 1','2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_audit VALUES('01mbb8gsk73egs1txxykwdpsdc','production',NULL,'deployed','object note','version 1','2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_audit VALUES('01mbb8gsk73egs1txxyp6d2gz8','production',NULL,'deployed','object contract','version 1','2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_audit VALUES('01mbb8gsk73egs1txxyty6jkry','production',NULL,'deployed','flow renewal','version 1','2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_audit VALUES('01mbb8gsk73egs1txxz02xcgmf','production',NULL,'deployed','object bill','version 1','2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_audit VALUES('01mbb8gsk73egs1txxz5ad430p','production',NULL,'deployed','flow split','version 1','2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_audit VALUES('01mbb8gsk73egs1txxz9ck7gzb','production',NULL,'deployed','flow split_once','version 1','2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_audit VALUES('01mbb8gsk73egs1txxzb612pf7','production',NULL,'deployed','event payment','version 1','2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_audit VALUES('01mbb8gsk73egs1txxzft9bwhb','production',NULL,'deployed','flow collect','version 1','2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_audit VALUES('01mbb8gsk73egs1txxzpbrk93v','production',NULL,'deployed','flow instalments','version 1','2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_audit VALUES('01mbb8gsk73egs1txxzrchpqtf','production',NULL,'deployed','flow instalment','version 1','2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_audit VALUES('01mbb8gsk73egs1txxzxaxkc1g','production',NULL,'deployed','flow charge','version 1','2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_audit VALUES('01mbb8gsk73egs1txy04696f28','production',NULL,'deployed','object site','version 1','2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_audit VALUES('01mbb8gsk73egs1txy07nn1hwt','production',NULL,'deployed','flow visit','version 1','2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_audit VALUES('01mbb8gsk73egs1txy0emqdmee','production',NULL,'deployed','schedule round','version 1','2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_audit VALUES('01mbb8gsk73egs1txy0kbf06g5','production',NULL,'deployed','object trial','version 1','2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_audit VALUES('01mbb8gsk73egs1txy0rbm44sz','production',NULL,'deployed','flow expiry','version 1','2027-01-02T13:13:13.057253Z');
INSERT INTO morrow_audit VALUES('01mbb8gsmwzf2ceyxb5etsnpje','production',NULL,'set secret','secrets/bank_url',NULL,'2027-01-02T13:13:13.116247Z');
INSERT INTO morrow_audit VALUES('01mbb8gsp1d8x6zbnynxj63vq4','production',NULL,'set secret','secrets/bank_key',NULL,'2027-01-02T13:13:13.153486Z');
INSERT INTO morrow_audit VALUES('01mbb8gsqdgfv53xrf22r7re5a',NULL,NULL,'added user','ana@example.com','developer','2027-01-02T13:13:13.197095Z');
INSERT INTO morrow_audit VALUES('01mbb8gsrpy956b4wqt9k32jw7',NULL,'ana@example.com','created token','07c7bc31c5d1','ana@example.com','2027-01-02T13:13:13.238793Z');
INSERT INTO morrow_audit VALUES('01mbb8gst38ywhc64q3byhtp1e','production','ana@example.com','exported','export/contract','false','2027-01-02T13:13:13.283158Z');
INSERT INTO morrow_audit VALUES('01mbb8gstwa3zykdzchhqrw4zw','production',NULL,'exported','export/contract','false','2027-01-02T13:13:13.308254Z');
INSERT INTO morrow_audit VALUES('01mbb8gswg1zsnwcwf4dzn4cre','production',NULL,'exported','export/contract','false','2027-01-02T13:13:13.360667Z');
INSERT INTO morrow_audit VALUES('01mbb8gsx9hkv0q0e3p7xx70k6','production',NULL,'imported','import/bill',NULL,'2027-01-02T13:13:13.385630Z');
INSERT INTO morrow_audit VALUES('01mbb8gt2v8ph4h82n7t4dx81a','production',NULL,'imported','import/site',NULL,'2027-01-02T13:13:13.563176Z');
INSERT INTO morrow_audit VALUES('01mbb8gt3p0gwa3racmxb6zqfz','production',NULL,'fired','schedules/round/fire',NULL,'2027-01-02T13:13:13.590355Z');
INSERT INTO morrow_audit VALUES('01mbb8gt79va86a46653gfw9hz','production',NULL,'exported','export/contract','false','2027-01-02T13:13:13.705393Z');
CREATE TABLE morrow_quotas (
    name  text NOT NULL,
    total bigint NOT NULL,
    at    text NOT NULL,
    PRIMARY KEY (name, total)
) WITHOUT ROWID ;
INSERT INTO morrow_quotas VALUES('production rate of visit',2,'2027-01-02T13:13:13.620152Z');
CREATE TABLE morrow_spreads (
    source text NOT NULL,
    change bigint NOT NULL,
    PRIMARY KEY (source, change)
) WITHOUT ROWID ;
CREATE TABLE morrow_reached (
    source text NOT NULL,
    record text NOT NULL,
    PRIMARY KEY (source, record)
) WITHOUT ROWID ;
CREATE TABLE morrow_attachments (
    env      text NOT NULL,
    object   text NOT NULL,
    snapshot text NOT NULL,
    PRIMARY KEY (env, object)
);
INSERT INTO morrow_attachments VALUES('production','trial','{"name":"trials","columns":[{"name":"id","form":"integer","flexible":true,"defaulted":true},{"name":"state","form":"loose","flexible":true,"not_null":true},{"name":"ends_on","form":"date","flexible":true}],"key":["id"]}');
CREATE TABLE morrow_outcomes (
    env        text NOT NULL,
    id         text NOT NULL,
    hour       text NOT NULL,
    flow       text NOT NULL,
    started    bigint NOT NULL,
    attempts   bigint NOT NULL,
    completed  bigint NOT NULL,
    retried    bigint NOT NULL,
    failed     bigint NOT NULL,
    cancelled  bigint NOT NULL,
    skipped    bigint NOT NULL,
    late_total bigint NOT NULL,
    late_most  bigint NOT NULL,
    PRIMARY KEY (env, id)
) WITHOUT ROWID ;
INSERT INTO morrow_outcomes VALUES('production','01mbb8gt4fc3q4ntk2gcwtmthy','2027-01-02T13:00:00.000000Z','split',1,1,0,1,0,0,0,229,229);
INSERT INTO morrow_outcomes VALUES('production','01mbb8gt4fc3q4ntk2gqakym3h','2027-01-02T13:00:00.000000Z','split_once',1,1,0,0,1,0,0,230,230);
INSERT INTO morrow_outcomes VALUES('production','01mbb8gt4h2wtx9p8rmyc24nt9','2027-01-02T13:00:00.000000Z','collect',4,4,0,0,0,0,0,643,199);
INSERT INTO morrow_outcomes VALUES('production','01mbb8gt4jfh8qms93vk6a2521','2027-01-02T13:00:00.000000Z','instalments',1,1,0,0,0,0,0,101,101);
INSERT INTO morrow_outcomes VALUES('production','01mbb8gt4jfh8qms93vqvbjqdy','2027-01-02T13:00:00.000000Z','charge',1,1,0,0,0,0,0,79,79);
INSERT INTO morrow_outcomes VALUES('production','01mbb8gt4mjy9nq9jq8vbm5rfy','2027-01-02T13:00:00.000000Z','visit',2,2,2,0,0,0,0,58,29);
INSERT INTO morrow_outcomes VALUES('production','01mbb8gt4wd8d9xgvzfmtwk1bz','2027-01-02T13:00:00.000000Z','charge',0,0,0,1,0,0,0,0,0);
INSERT INTO morrow_outcomes VALUES('production','01mbb8gt6jbcyrdpvzbpmmswg1','2027-01-02T13:00:00.000000Z','charge',1,1,0,0,0,0,0,23,23);
CREATE TABLE morrow_hours (
    env        text NOT NULL,
    hour       text NOT NULL,
    flow       text NOT NULL,
    started    bigint NOT NULL,
    attempts   bigint NOT NULL,
    completed  bigint NOT NULL,
    retried    bigint NOT NULL,
    failed     bigint NOT NULL,
    cancelled  bigint NOT NULL,
    skipped    bigint NOT NULL,
    late_total bigint NOT NULL,
    late_most  bigint NOT NULL,
    PRIMARY KEY (env, hour, flow)
) WITHOUT ROWID;
INSERT INTO morrow_hours VALUES('production','2027-01-02T13:00:00.000000Z','renewal',2,2,2,0,0,0,0,4,2);
CREATE TABLE morrow_alerts (
    id          text PRIMARY KEY,
    env         text NOT NULL,
    kind        text NOT NULL,
    subject     text NOT NULL,
    flow        text,
    message     text NOT NULL,
    raised_at   text NOT NULL,
    seen_at     text NOT NULL,
    -- Set once what went wrong has gone right again, while it remains to be seen whether that lasts.
    mended      boolean NOT NULL,
    resolved_at text
);
CREATE TABLE morrow_traces (
    id         text PRIMARY KEY,
    env        text NOT NULL,
    run        text NOT NULL,
    created_at text NOT NULL,
    segment    text NOT NULL
);
INSERT INTO morrow_traces VALUES('01mbb8gt4e5edbq879mgx5bk4q','production','01mbb8gt4e5edbq879mdb49mey','2027-01-02T13:13:13.614424Z',replace('{"at":"2027-01-02T13:13:13.614424Z","attempt":1,"outcome":"failed","error":"create note: division by zero, in ${record.amount / record.parts}","given":[{"name":"record","value":{"object":"bill","id":"retrying","fields":{"amount":9,"approved":null,"created_at":"2027-01-02T13:13:13.38563Z","due":null,"parts":0,"updated_at":"2027-01-02T13:13:13.38563Z"}}}],"steps":[{"flow":"split","version":1,"line":6,"column":9,"address":"/steps/0","step":"create","subject":"note","depth":0,"error":"create note: division by zero, in ${record.amount / record.parts}"}],"failed":{"flow":"split","version":1,"line":6,"column":9,"address":"/steps/0","step":"create","subject":"note","depth":0,"error":"create note: division by zero, in ${record.amount / record.parts}"}}\n','\n',char(10)));
INSERT INTO morrow_traces VALUES('01mbb8gt4fc3q4ntk2gmja2pf2','production','01mbb8gt4fc3q4ntk2gf3xehga','2027-01-02T13:13:13.615592Z',replace('{"at":"2027-01-02T13:13:13.615592Z","attempt":1,"outcome":"failed","error":"create note: division by zero, in ${record.amount / record.parts}","given":[{"name":"record","value":{"object":"bill","id":"failed","fields":{"amount":8,"approved":null,"created_at":"2027-01-02T13:13:13.38563Z","due":null,"parts":0,"updated_at":"2027-01-02T13:13:13.38563Z"}}}],"steps":[{"flow":"split_once","version":1,"line":6,"column":9,"address":"/steps/0","step":"create","subject":"note","depth":0,"error":"create note: division by zero, in ${record.amount / record.parts}"}],"failed":{"flow":"split_once","version":1,"line":6,"column":9,"address":"/steps/0","step":"create","subject":"note","depth":0,"error":"create note: division by zero, in ${record.amount / record.parts}"}}\n','\n',char(10)));
INSERT INTO morrow_traces VALUES('01mbb8gt4vx0s1dv2rs1ycp6an','production','01mbb8gt2394pqkygwyzx1jrjx','2027-01-02T13:13:13.627803Z',replace('{"at":"2027-01-02T13:13:13.627803Z","attempt":1,"outcome":"failed","error":"POST [secret]:37097 answered 503 Service Unavailable","steps":[{"flow":"charge","version":1,"line":5,"column":5,"address":"/steps/0","step":"http","depth":0,"error":"POST [secret]:37097 answered 503 Service Unavailable"}],"failed":{"flow":"charge","version":1,"line":5,"column":5,"address":"/steps/0","step":"http","depth":0,"error":"POST [secret]:37097 answered 503 Service Unavailable"}}\n','\n',char(10)));
CREATE TABLE IF NOT EXISTS "bill" (
		id text PRIMARY KEY DEFAULT (lower(hex(randomblob(16)))) CHECK (id <> ''),
		created_at text NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%f000Z', 'now')),
		updated_at text NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%f000Z', 'now')), "amount" text CHECK ("amount" = CAST("amount" AS numeric) AND abs(CAST("amount" AS real)) < 1e101) DEFAULT NULL, "parts" integer CHECK (typeof("parts") IN ('integer', 'null')) DEFAULT NULL, "approved" integer CHECK ("approved" IN (0, 1)) DEFAULT NULL, "due" text CHECK ("due" IS date("due", '+0 days') AND "due" > '0001-') DEFAULT NULL
	) WITHOUT ROWID;
INSERT INTO bill VALUES('approved','2027-01-02T13:13:13.385630Z','2027-01-02T13:13:13.385630Z','1',NULL,NULL,'2100-03-01');
INSERT INTO bill VALUES('failed','2027-01-02T13:13:13.385630Z','2027-01-02T13:13:13.385630Z','8',0,NULL,NULL);
INSERT INTO bill VALUES('loan','2027-01-02T13:13:13.385630Z','2027-01-02T13:13:13.385630Z','1.25',NULL,NULL,NULL);
INSERT INTO bill VALUES('overdue','2027-01-02T13:13:13.385630Z','2027-01-02T13:13:13.385630Z','1',NULL,NULL,'2100-03-01');
INSERT INTO bill VALUES('paid','2027-01-02T13:13:13.385630Z','2027-01-02T13:13:13.385630Z','1',NULL,NULL,'2100-03-01');
INSERT INTO bill VALUES('paid_early','2027-01-02T13:13:13.385630Z','2027-01-02T13:13:13.385630Z','1',NULL,NULL,'2100-03-01');
INSERT INTO bill VALUES('refused','2027-01-02T13:13:13.385630Z','2027-01-02T13:13:13.385630Z','12.5',NULL,NULL,NULL);
INSERT INTO bill VALUES('retrying','2027-01-02T13:13:13.385630Z','2027-01-02T13:13:13.385630Z','9',0,NULL,NULL);
INSERT INTO bill VALUES('unanswered','2027-01-02T13:13:13.385630Z','2027-01-02T13:13:13.385630Z','7.5',NULL,NULL,NULL);
CREATE TABLE IF NOT EXISTS "contract" (
		id text PRIMARY KEY DEFAULT (lower(hex(randomblob(16)))) CHECK (id <> ''),
		created_at text NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%f000Z', 'now')),
		updated_at text NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%f000Z', 'now')), "status" text DEFAULT NULL, "end_date" text CHECK ("end_date" IS date("end_date", '+0 days') AND "end_date" > '0001-') DEFAULT NULL
	) WITHOUT ROWID;
INSERT INTO contract VALUES('kept','2027-01-02T13:13:13.286679Z','2027-01-02T13:13:13.286679Z','active','2100-03-31');
INSERT INTO contract VALUES('moved','2027-01-02T13:13:13.312493Z','2027-01-02T13:13:13.364497Z','active','2100-04-15');
INSERT INTO contract VALUES('unmatched','2027-01-02T13:13:13.708867Z','2027-01-02T13:13:13.708867Z','active','2100-05-01');
CREATE TABLE IF NOT EXISTS "note" (
		id text PRIMARY KEY DEFAULT (lower(hex(randomblob(16)))) CHECK (id <> ''),
		created_at text NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%f000Z', 'now')),
		updated_at text NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%f000Z', 'now')), "text" text DEFAULT NULL
	) WITHOUT ROWID;
INSERT INTO note VALUES('01mbb8gt4h2wtx9p8rn07wd6pn','2027-01-02T13:13:13.617515Z','2027-01-02T13:13:13.617515Z','instalment 1');
CREATE TABLE IF NOT EXISTS "site" (
		id text PRIMARY KEY DEFAULT (lower(hex(randomblob(16)))) CHECK (id <> ''),
		created_at text NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%f000Z', 'now')),
		updated_at text NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%f000Z', 'now')), "visits" integer CHECK (typeof("visits") IN ('integer', 'null')) DEFAULT 0
	) WITHOUT ROWID;
INSERT INTO site VALUES('s1','2027-01-02T13:13:13.563176Z','2027-01-02T13:13:13.619783Z',1);
INSERT INTO site VALUES('s2','2027-01-02T13:13:13.563176Z','2027-01-02T13:13:13.619783Z',1);
INSERT INTO site VALUES('s3','2027-01-02T13:13:13.563176Z','2027-01-02T13:13:13.563176Z',0);
INSERT INTO site VALUES('s4','2027-01-02T13:13:13.563176Z','2027-01-02T13:13:13.563176Z',0);
INSERT INTO site VALUES('s5','2027-01-02T13:13:13.563176Z','2027-01-02T13:13:13.563176Z',0);
INSERT INTO site VALUES('s6','2027-01-02T13:13:13.563176Z','2027-01-02T13:13:13.563176Z',0);
INSERT INTO site VALUES('s7','2027-01-02T13:13:13.563176Z','2027-01-02T13:13:13.563176Z',0);
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES('morrow_changes',5);
CREATE INDEX morrow_changes_in_order ON morrow_changes (source, id) WHERE id > 0;
CREATE INDEX morrow_work_in_order ON morrow_work (lane, due, record, seq) WHERE due IS NOT NULL;
CREATE INDEX morrow_runs_by_record ON morrow_runs (record);
CREATE INDEX morrow_emails_in_order ON morrow_emails (due, id) WHERE due IS NOT NULL;
CREATE INDEX morrow_changes_by_record ON morrow_changes (record, source);
CREATE UNIQUE INDEX morrow_lanes_by_name ON morrow_lanes (env, flow, path, object, pinned, starter);
CREATE INDEX morrow_work_by_key ON morrow_work ("key", seq) WHERE "key" IS NOT NULL;
CREATE INDEX morrow_work_by_run ON morrow_work (run) WHERE run IS NOT NULL;
CREATE INDEX morrow_runs_failed ON morrow_runs (lane) WHERE status = 'failed';
CREATE INDEX morrow_arms_by_key ON morrow_arms ("key") WHERE "key" IS NOT NULL;
CREATE INDEX morrow_arms_by_watched ON morrow_arms (watched, source) WHERE watched IS NOT NULL;
CREATE INDEX morrow_arms_fresh ON morrow_arms (fresh, seq) WHERE fresh IS NOT NULL;
CREATE UNIQUE INDEX morrow_events_by_key ON morrow_events ("key", name, env) WHERE "key" IS NOT NULL;
CREATE INDEX morrow_events_unmatched ON morrow_events (env, published_at, id) WHERE seq IS NULL;
CREATE INDEX morrow_events_in_order ON morrow_events (env, ordered_at, seq) WHERE seq IS NOT NULL;
CREATE INDEX morrow_calls_in_order ON morrow_calls (target, due, seq) WHERE due IS NOT NULL;
CREATE INDEX morrow_deployments_of_objects ON morrow_deployments (env, name) WHERE kind = 'object';
CREATE INDEX morrow_work_by_firing ON morrow_work (firing) WHERE firing IS NOT NULL;
CREATE INDEX morrow_runs_by_firing ON morrow_runs (firing) WHERE firing IS NOT NULL;
CREATE INDEX morrow_schedules_in_order ON morrow_schedules (env, due) WHERE due IS NOT NULL;
CREATE INDEX morrow_firings_open ON morrow_firings (schedule, env) WHERE is_open;
CREATE INDEX morrow_firings_stopping ON morrow_firings (env) WHERE stopping;
CREATE INDEX morrow_firings_leased ON morrow_firings (lease) WHERE lease IS NOT NULL;
CREATE INDEX morrow_tokens_by_user ON morrow_tokens ("user");
CREATE INDEX morrow_attempts_in_order ON morrow_attempts (until);
CREATE INDEX morrow_quotas_in_time ON morrow_quotas (name, at, total) WHERE total > 0;
CREATE INDEX morrow_batches_in_time ON morrow_batches (lane, started_at);
CREATE INDEX morrow_starts_by_run ON morrow_starts (run)
;
CREATE UNIQUE INDEX morrow_alerts_open ON morrow_alerts (env, kind, subject) WHERE resolved_at IS NULL;
CREATE INDEX morrow_runs_to_retry ON morrow_runs (lane) WHERE status = 'retrying';
CREATE INDEX morrow_firings_errored ON morrow_firings (env, finished_at) WHERE status = 'errored';
CREATE INDEX morrow_emails_failed ON morrow_emails (env, created_at) WHERE status = 'failed'
;
CREATE INDEX morrow_firings_by_schedule ON morrow_firings (schedule, env, id);
CREATE INDEX morrow_events_by_name ON morrow_events (name, env, id);
CREATE INDEX morrow_arms_by_event ON morrow_arms (event, lane, seq) WHERE event IS NOT NULL
;
CREATE INDEX morrow_traces_by_run ON morrow_traces (run, id)
;
CREATE INDEX morrow_work_retries ON morrow_work (lane, due, record, seq) WHERE attempt > 1;
CREATE INDEX morrow_arms_in_order ON morrow_arms (lane, due, seq, arm) WHERE due IS NOT NULL AND NOT met;
CREATE INDEX morrow_runs_by_status ON morrow_runs (lane, status, id) WHERE status <> 'completed';
CREATE INDEX morrow_runs_troubled ON morrow_runs (started_at, id, attempts, status) WHERE attempts > 1 OR attempts > 0 AND status NOT IN ('completed', 'waiting');
CREATE INDEX morrow_runs_by_lane ON morrow_runs (lane, id) WHERE crowded IS NULL;
CREATE INDEX morrow_emails_aside ON morrow_emails (env, id) WHERE env <> 'production';
CREATE INDEX morrow_requests_aside ON morrow_requests (env, id) WHERE env <> 'production';
CREATE INDEX morrow_events_aside ON morrow_events (env, id) WHERE env <> 'production';
CREATE INDEX morrow_firings_aside ON morrow_firings (env, id) WHERE env <> 'production';
CREATE INDEX morrow_audit_aside ON morrow_audit (id) WHERE coalesce(env, '') <> 'production'
;
CREATE TRIGGER "morrow tidy insert bill" AFTER INSERT ON "bill" WHEN CASE WHEN NOT EXISTS (SELECT 1 FROM morrow_origin WHERE id = 1) AND NOT EXISTS (SELECT 1 FROM morrow_origin WHERE origin IN ('unlogged', 'tidying production.bill')) THEN NEW."created_at" IS NOT CASE WHEN NEW."created_at" GLOB '????-??-??T??:??:??.??????Z' THEN NEW."created_at" ELSE strftime('%Y-%m-%dT%H:%M:%f000Z', NEW."created_at") END OR NEW."updated_at" IS NOT CASE WHEN NEW."updated_at" GLOB '????-??-??T??:??:??.??????Z' THEN NEW."updated_at" ELSE strftime('%Y-%m-%dT%H:%M:%f000Z', NEW."updated_at") END END BEGIN INSERT INTO morrow_origin (id, origin) SELECT coalesce(max(id), 1) + 1, 'tidying production.bill' FROM morrow_origin;
			UPDATE "bill" SET "created_at" = CASE WHEN NEW."created_at" GLOB '????-??-??T??:??:??.??????Z' THEN NEW."created_at" ELSE strftime('%Y-%m-%dT%H:%M:%f000Z', NEW."created_at") END, "updated_at" = CASE WHEN NEW."updated_at" GLOB '????-??-??T??:??:??.??????Z' THEN NEW."updated_at" ELSE strftime('%Y-%m-%dT%H:%M:%f000Z', NEW."updated_at") END WHERE id = NEW.id;
			DELETE FROM morrow_origin WHERE origin = 'tidying production.bill'; END;
CREATE TRIGGER "morrow tidy update bill" AFTER UPDATE ON "bill" WHEN CASE WHEN NOT EXISTS (SELECT 1 FROM morrow_origin WHERE id = 1) AND NOT EXISTS (SELECT 1 FROM morrow_origin WHERE origin IN ('unlogged', 'tidying production.bill')) THEN NEW."created_at" IS NOT CASE WHEN NEW."created_at" GLOB '????-??-??T??:??:??.??????Z' THEN NEW."created_at" ELSE strftime('%Y-%m-%dT%H:%M:%f000Z', NEW."created_at") END OR NEW."updated_at" IS NOT CASE WHEN NEW.updated_at = OLD.updated_at AND NOT EXISTS (SELECT 1 FROM morrow_origin WHERE id = 1) THEN strftime('%Y-%m-%dT%H:%M:%f000Z', 'now') ELSE CASE WHEN NEW."updated_at" GLOB '????-??-??T??:??:??.??????Z' THEN NEW."updated_at" ELSE strftime('%Y-%m-%dT%H:%M:%f000Z', NEW."updated_at") END END END AND (NEW."id" IS NOT OLD."id" OR NEW."amount" IS NOT OLD."amount" OR NEW."parts" IS NOT OLD."parts" OR NEW."approved" IS NOT OLD."approved" OR NEW."due" IS NOT OLD."due" OR NEW."created_at" IS NOT OLD."created_at" OR NEW."updated_at" IS NOT OLD."updated_at") BEGIN INSERT INTO morrow_origin (id, origin) SELECT coalesce(max(id), 1) + 1, 'tidying production.bill' FROM morrow_origin;
			UPDATE "bill" SET "created_at" = CASE WHEN NEW."created_at" GLOB '????-??-??T??:??:??.??????Z' THEN NEW."created_at" ELSE strftime('%Y-%m-%dT%H:%M:%f000Z', NEW."created_at") END, "updated_at" = CASE WHEN NEW.updated_at = OLD.updated_at AND 1 THEN strftime('%Y-%m-%dT%H:%M:%f000Z', 'now') ELSE CASE WHEN NEW."updated_at" GLOB '????-??-??T??:??:??.??????Z' THEN NEW."updated_at" ELSE strftime('%Y-%m-%dT%H:%M:%f000Z', NEW."updated_at") END END WHERE id = NEW.id;
			DELETE FROM morrow_origin WHERE origin = 'tidying production.bill'; END;
CREATE TRIGGER "morrow insert bill" AFTER INSERT ON "bill" WHEN NOT EXISTS (SELECT 1 FROM morrow_origin WHERE origin IN ('unlogged', 'tidying production.bill')) BEGIN INSERT INTO morrow_changes (source, record, old_row, new_row, origin, at) VALUES ('production.bill', NEW.id, NULL, '{' || '"id":' || json_quote(NEW."id") || ',' || '"amount":' || json_quote(NEW."amount") || ',' || '"parts":' || json_quote(NEW."parts") || ',' || '"approved":' || json_quote(NEW."approved") || ',' || '"due":' || json_quote(NEW."due") || ',' || '"created_at":' || json_quote(CASE WHEN NEW."created_at" GLOB '????-??-??T??:??:??.??????Z' THEN NEW."created_at" ELSE strftime('%Y-%m-%dT%H:%M:%f000Z', NEW."created_at") END) || ',' || '"updated_at":' || json_quote(CASE WHEN NEW."updated_at" GLOB '????-??-??T??:??:??.??????Z' THEN NEW."updated_at" ELSE strftime('%Y-%m-%dT%H:%M:%f000Z', NEW."updated_at") END) || '}',
			(SELECT origin FROM morrow_origin WHERE id = 1), coalesce((SELECT at FROM morrow_origin WHERE id = 1), strftime('%Y-%m-%dT%H:%M:%f000Z', 'now'))); END;
CREATE TRIGGER "morrow delete bill" AFTER DELETE ON "bill" WHEN NOT EXISTS (SELECT 1 FROM morrow_origin WHERE origin IN ('unlogged', 'tidying production.bill')) BEGIN INSERT INTO morrow_changes (source, record, old_row, new_row, origin, at) VALUES ('production.bill', OLD.id, '{' || '"id":' || json_quote(OLD."id") || ',' || '"amount":' || json_quote(OLD."amount") || ',' || '"parts":' || json_quote(OLD."parts") || ',' || '"approved":' || json_quote(OLD."approved") || ',' || '"due":' || json_quote(OLD."due") || ',' || '"created_at":' || json_quote(OLD."created_at") || ',' || '"updated_at":' || json_quote(OLD."updated_at") || '}', NULL,
			(SELECT origin FROM morrow_origin WHERE id = 1), coalesce((SELECT at FROM morrow_origin WHERE id = 1), strftime('%Y-%m-%dT%H:%M:%f000Z', 'now'))); END;
CREATE TRIGGER "morrow rekey bill" AFTER UPDATE OF id ON "bill" WHEN NEW.id <> OLD.id AND NOT EXISTS (SELECT 1 FROM morrow_origin WHERE origin IN ('unlogged', 'tidying production.bill')) BEGIN INSERT INTO morrow_changes (source, record, old_row, new_row, origin, at) VALUES ('production.bill', OLD.id, '{' || '"id":' || json_quote(OLD."id") || ',' || '"amount":' || json_quote(OLD."amount") || ',' || '"parts":' || json_quote(OLD."parts") || ',' || '"approved":' || json_quote(OLD."approved") || ',' || '"due":' || json_quote(OLD."due") || ',' || '"created_at":' || json_quote(OLD."created_at") || ',' || '"updated_at":' || json_quote(OLD."updated_at") || '}', NULL,
			(SELECT origin FROM morrow_origin WHERE id = 1), coalesce((SELECT at FROM morrow_origin WHERE id = 1), strftime('%Y-%m-%dT%H:%M:%f000Z', 'now')));INSERT INTO morrow_changes (source, record, old_row, new_row, origin, at) VALUES ('production.bill', NEW.id, NULL, '{' || '"id":' || json_quote(NEW."id") || ',' || '"amount":' || json_quote(NEW."amount") || ',' || '"parts":' || json_quote(NEW."parts") || ',' || '"approved":' || json_quote(NEW."approved") || ',' || '"due":' || json_quote(NEW."due") || ',' || '"created_at":' || json_quote(CASE WHEN NEW."created_at" GLOB '????-??-??T??:??:??.??????Z' THEN NEW."created_at" ELSE strftime('%Y-%m-%dT%H:%M:%f000Z', NEW."created_at") END) || ',' || '"updated_at":' || json_quote(CASE WHEN NEW.updated_at = OLD.updated_at AND NOT EXISTS (SELECT 1 FROM morrow_origin WHERE id = 1) THEN strftime('%Y-%m-%dT%H:%M:%f000Z', 'now') ELSE CASE WHEN NEW."updated_at" GLOB '????-??-??T??:??:??.??????Z' THEN NEW."updated_at" ELSE strftime('%Y-%m-%dT%H:%M:%f000Z', NEW."updated_at") END END) || '}',
			(SELECT origin FROM morrow_origin WHERE id = 1), coalesce((SELECT at FROM morrow_origin WHERE id = 1), strftime('%Y-%m-%dT%H:%M:%f000Z', 'now'))); END;
CREATE TRIGGER "morrow update bill" AFTER UPDATE OF "approved", "due" ON "bill" WHEN NEW.id = OLD.id AND (NEW."approved" IS NOT OLD."approved" OR NEW."due" IS NOT OLD."due") AND NOT EXISTS (SELECT 1 FROM morrow_origin WHERE origin IN ('unlogged', 'tidying production.bill')) BEGIN INSERT INTO morrow_changes (source, record, old_row, new_row, origin, at) VALUES ('production.bill', NEW.id, '{' || '"id":' || json_quote(OLD."id") || ',' || '"amount":' || json_quote(OLD."amount") || ',' || '"parts":' || json_quote(OLD."parts") || ',' || '"approved":' || json_quote(OLD."approved") || ',' || '"due":' || json_quote(OLD."due") || ',' || '"created_at":' || json_quote(OLD."created_at") || ',' || '"updated_at":' || json_quote(OLD."updated_at") || '}', '{' || '"id":' || json_quote(NEW."id") || ',' || '"amount":' || json_quote(NEW."amount") || ',' || '"parts":' || json_quote(NEW."parts") || ',' || '"approved":' || json_quote(NEW."approved") || ',' || '"due":' || json_quote(NEW."due") || ',' || '"created_at":' || json_quote(CASE WHEN NEW."created_at" GLOB '????-??-??T??:??:??.??????Z' THEN NEW."created_at" ELSE strftime('%Y-%m-%dT%H:%M:%f000Z', NEW."created_at") END) || ',' || '"updated_at":' || json_quote(CASE WHEN NEW.updated_at = OLD.updated_at AND NOT EXISTS (SELECT 1 FROM morrow_origin WHERE id = 1) THEN strftime('%Y-%m-%dT%H:%M:%f000Z', 'now') ELSE CASE WHEN NEW."updated_at" GLOB '????-??-??T??:??:??.??????Z' THEN NEW."updated_at" ELSE strftime('%Y-%m-%dT%H:%M:%f000Z', NEW."updated_at") END END) || '}',
			(SELECT origin FROM morrow_origin WHERE id = 1), coalesce((SELECT at FROM morrow_origin WHERE id = 1), strftime('%Y-%m-%dT%H:%M:%f000Z', 'now'))); END;
CREATE TRIGGER "morrow tidy insert contract" AFTER INSERT ON "contract" WHEN CASE WHEN NOT EXISTS (SELECT 1 FROM morrow_origin WHERE id = 1) AND NOT EXISTS (SELECT 1 FROM morrow_origin WHERE origin IN ('unlogged', 'tidying production.contract')) THEN NEW."created_at" IS NOT CASE WHEN NEW."created_at" GLOB '????-??-??T??:??:??.??????Z' THEN NEW."created_at" ELSE strftime('%Y-%m-%dT%H:%M:%f000Z', NEW."created_at") END OR NEW."updated_at" IS NOT CASE WHEN NEW."updated_at" GLOB '????-??-??T??:??:??.??????Z' THEN NEW."updated_at" ELSE strftime('%Y-%m-%dT%H:%M:%f000Z', NEW."updated_at") END END BEGIN INSERT INTO morrow_origin (id, origin) SELECT coalesce(max(id), 1) + 1, 'tidying production.contract' FROM morrow_origin;
			UPDATE "contract" SET "created_at" = CASE WHEN NEW."created_at" GLOB '????-??-??T??:??:??.??????Z' THEN NEW."created_at" ELSE strftime('%Y-%m-%dT%H:%M:%f000Z', NEW."created_at") END, "updated_at" = CASE WHEN NEW."updated_at" GLOB '????-??-??T??:??:??.??????Z' THEN NEW."updated_at" ELSE strftime('%Y-%m-%dT%H:%M:%f000Z', NEW."updated_at") END WHERE id = NEW.id;
			DELETE FROM morrow_origin WHERE origin = 'tidying production.contract'; END;
CREATE TRIGGER "morrow tidy update contract" AFTER UPDATE ON "contract" WHEN CASE WHEN NOT EXISTS (SELECT 1 FROM morrow_origin WHERE id = 1) AND NOT EXISTS (SELECT 1 FROM morrow_origin WHERE origin IN ('unlogged', 'tidying production.contract')) THEN NEW."created_at" IS NOT CASE WHEN NEW."created_at" GLOB '????-??-??T??:??:??.??????Z' THEN NEW."created_at" ELSE strftime('%Y-%m-%dT%H:%M:%f000Z', NEW."created_at") END OR NEW."updated_at" IS NOT CASE WHEN NEW.updated_at = OLD.updated_at AND NOT EXISTS (SELECT 1 FROM morrow_origin WHERE id = 1) THEN strftime('%Y-%m-%dT%H:%M:%f000Z', 'now') ELSE CASE WHEN NEW."updated_at" GLOB '????-??-??T??:??:??.??????Z' THEN NEW."updated_at" ELSE strftime('%Y-%m-%dT%H:%M:%f000Z', NEW."updated_at") END END END AND (NEW."id" IS NOT OLD."id" OR NEW."status" IS NOT OLD."status" OR NEW."end_date" IS NOT OLD."end_date" OR NEW."created_at" IS NOT OLD."created_at" OR NEW."updated_at" IS NOT OLD."updated_at") BEGIN INSERT INTO morrow_origin (id, origin) SELECT coalesce(max(id), 1) + 1, 'tidying production.contract' FROM morrow_origin;
			UPDATE "contract" SET "created_at" = CASE WHEN NEW."created_at" GLOB '????-??-??T??:??:??.??????Z' THEN NEW."created_at" ELSE strftime('%Y-%m-%dT%H:%M:%f000Z', NEW."created_at") END, "updated_at" = CASE WHEN NEW.updated_at = OLD.updated_at AND 1 THEN strftime('%Y-%m-%dT%H:%M:%f000Z', 'now') ELSE CASE WHEN NEW."updated_at" GLOB '????-??-??T??:??:??.??????Z' THEN NEW."updated_at" ELSE strftime('%Y-%m-%dT%H:%M:%f000Z', NEW."updated_at") END END WHERE id = NEW.id;
			DELETE FROM morrow_origin WHERE origin = 'tidying production.contract'; END;
CREATE TRIGGER "morrow insert contract" AFTER INSERT ON "contract" WHEN NOT EXISTS (SELECT 1 FROM morrow_origin WHERE origin IN ('unlogged', 'tidying production.contract')) BEGIN INSERT INTO morrow_changes (source, record, old_row, new_row, origin, at) VALUES ('production.contract', NEW.id, NULL, '{' || '"id":' || json_quote(NEW."id") || ',' || '"status":' || json_quote(NEW."status") || ',' || '"end_date":' || json_quote(NEW."end_date") || ',' || '"created_at":' || json_quote(CASE WHEN NEW."created_at" GLOB '????-??-??T??:??:??.??????Z' THEN NEW."created_at" ELSE strftime('%Y-%m-%dT%H:%M:%f000Z', NEW."created_at") END) || ',' || '"updated_at":' || json_quote(CASE WHEN NEW."updated_at" GLOB '????-??-??T??:??:??.??????Z' THEN NEW."updated_at" ELSE strftime('%Y-%m-%dT%H:%M:%f000Z', NEW."updated_at") END) || '}',
			(SELECT origin FROM morrow_origin WHERE id = 1), coalesce((SELECT at FROM morrow_origin WHERE id = 1), strftime('%Y-%m-%dT%H:%M:%f000Z', 'now'))); END;
CREATE TRIGGER "morrow delete contract" AFTER DELETE ON "contract" WHEN NOT EXISTS (SELECT 1 FROM morrow_origin WHERE origin IN ('unlogged', 'tidying production.contract')) BEGIN INSERT INTO morrow_changes (source, record, old_row, new_row, origin, at) VALUES ('production.contract', OLD.id, '{' || '"id":' || json_quote(OLD."id") || ',' || '"status":' || json_quote(OLD."status") || ',' || '"end_date":' || json_quote(OLD."end_date") || ',' || '"created_at":' || json_quote(OLD."created_at") || ',' || '"updated_at":' || json_quote(OLD."updated_at") || '}', NULL,
			(SELECT origin FROM morrow_origin WHERE id = 1), coalesce((SELECT at FROM morrow_origin WHERE id = 1), strftime('%Y-%m-%dT%H:%M:%f000Z', 'now'))); END;
CREATE TRIGGER "morrow rekey contract" AFTER UPDATE OF id ON "contract" WHEN NEW.id <> OLD.id AND NOT EXISTS (SELECT 1 FROM morrow_origin WHERE origin IN ('unlogged', 'tidying production.contract')) BEGIN INSERT INTO morrow_changes (source, record, old_row, new_row, origin, at) VALUES ('production.contract', OLD.id, '{' || '"id":' || json_quote(OLD."id") || ',' || '"status":' || json_quote(OLD."status") || ',' || '"end_date":' || json_quote(OLD."end_date") || ',' || '"created_at":' || json_quote(OLD."created_at") || ',' || '"updated_at":' || json_quote(OLD."updated_at") || '}', NULL,
			(SELECT origin FROM morrow_origin WHERE id = 1), coalesce((SELECT at FROM morrow_origin WHERE id = 1), strftime('%Y-%m-%dT%H:%M:%f000Z', 'now')));INSERT INTO morrow_changes (source, record, old_row, new_row, origin, at) VALUES ('production.contract', NEW.id, NULL, '{' || '"id":' || json_quote(NEW."id") || ',' || '"status":' || json_quote(NEW."status") || ',' || '"end_date":' || json_quote(NEW."end_date") || ',' || '"created_at":' || json_quote(CASE WHEN NEW."created_at" GLOB '????-??-??T??:??:??.??????Z' THEN NEW."created_at" ELSE strftime('%Y-%m-%dT%H:%M:%f000Z', NEW."created_at") END) || ',' || '"updated_at":' || json_quote(CASE WHEN NEW.updated_at = OLD.updated_at AND NOT EXISTS (SELECT 1 FROM morrow_origin WHERE id = 1) THEN strftime('%Y-%m-%dT%H:%M:%f000Z', 'now') ELSE CASE WHEN NEW."updated_at" GLOB '????-??-??T??:??:??.??????Z' THEN NEW."updated_at" ELSE strftime('%Y-%m-%dT%H:%M:%f000Z', NEW."updated_at") END END) || '}',
			(SELECT origin FROM morrow_origin WHERE id = 1), coalesce((SELECT at FROM morrow_origin WHERE id = 1), strftime('%Y-%m-%dT%H:%M:%f000Z', 'now'))); END;
CREATE TRIGGER "morrow update contract" AFTER UPDATE OF "status", "end_date" ON "contract" WHEN NEW.id = OLD.id AND (NEW."status" IS NOT OLD."status" OR NEW."end_date" IS NOT OLD."end_date") AND NOT EXISTS (SELECT 1 FROM morrow_origin WHERE origin IN ('unlogged', 'tidying production.contract')) BEGIN INSERT INTO morrow_changes (source, record, old_row, new_row, origin, at) VALUES ('production.contract', NEW.id, '{' || '"id":' || json_quote(OLD."id") || ',' || '"status":' || json_quote(OLD."status") || ',' || '"end_date":' || json_quote(OLD."end_date") || ',' || '"created_at":' || json_quote(OLD."created_at") || ',' || '"updated_at":' || json_quote(OLD."updated_at") || '}', '{' || '"id":' || json_quote(NEW."id") || ',' || '"status":' || json_quote(NEW."status") || ',' || '"end_date":' || json_quote(NEW."end_date") || ',' || '"created_at":' || json_quote(CASE WHEN NEW."created_at" GLOB '????-??-??T??:??:??.??????Z' THEN NEW."created_at" ELSE strftime('%Y-%m-%dT%H:%M:%f000Z', NEW."created_at") END) || ',' || '"updated_at":' || json_quote(CASE WHEN NEW.updated_at = OLD.updated_at AND NOT EXISTS (SELECT 1 FROM morrow_origin WHERE id = 1) THEN strftime('%Y-%m-%dT%H:%M:%f000Z', 'now') ELSE CASE WHEN NEW."updated_at" GLOB '????-??-??T??:??:??.??????Z' THEN NEW."updated_at" ELSE strftime('%Y-%m-%dT%H:%M:%f000Z', NEW."updated_at") END END) || '}',
			(SELECT origin FROM morrow_origin WHERE id = 1), coalesce((SELECT at FROM morrow_origin WHERE id = 1), strftime('%Y-%m-%dT%H:%M:%f000Z', 'now'))); END;
CREATE TRIGGER "morrow tidy insert note" AFTER INSERT ON "note" WHEN CASE WHEN NOT EXISTS (SELECT 1 FROM morrow_origin WHERE id = 1) AND NOT EXISTS (SELECT 1 FROM morrow_origin WHERE origin IN ('unlogged', 'tidying production.note')) THEN NEW."created_at" IS NOT CASE WHEN NEW."created_at" GLOB '????-??-??T??:??:??.??????Z' THEN NEW."created_at" ELSE strftime('%Y-%m-%dT%H:%M:%f000Z', NEW."created_at") END OR NEW."updated_at" IS NOT CASE WHEN NEW."updated_at" GLOB '????-??-??T??:??:??.??????Z' THEN NEW."updated_at" ELSE strftime('%Y-%m-%dT%H:%M:%f000Z', NEW."updated_at") END END BEGIN INSERT INTO morrow_origin (id, origin) SELECT coalesce(max(id), 1) + 1, 'tidying production.note' FROM morrow_origin;
			UPDATE "note" SET "created_at" = CASE WHEN NEW."created_at" GLOB '????-??-??T??:??:??.??????Z' THEN NEW."created_at" ELSE strftime('%Y-%m-%dT%H:%M:%f000Z', NEW."created_at") END, "updated_at" = CASE WHEN NEW."updated_at" GLOB '????-??-??T??:??:??.??????Z' THEN NEW."updated_at" ELSE strftime('%Y-%m-%dT%H:%M:%f000Z', NEW."updated_at") END WHERE id = NEW.id;
			DELETE FROM morrow_origin WHERE origin = 'tidying production.note'; END;
CREATE TRIGGER "morrow tidy update note" AFTER UPDATE ON "note" WHEN CASE WHEN NOT EXISTS (SELECT 1 FROM morrow_origin WHERE id = 1) AND NOT EXISTS (SELECT 1 FROM morrow_origin WHERE origin IN ('unlogged', 'tidying production.note')) THEN NEW."created_at" IS NOT CASE WHEN NEW."created_at" GLOB '????-??-??T??:??:??.??????Z' THEN NEW."created_at" ELSE strftime('%Y-%m-%dT%H:%M:%f000Z', NEW."created_at") END OR NEW."updated_at" IS NOT CASE WHEN NEW.updated_at = OLD.updated_at AND NOT EXISTS (SELECT 1 FROM morrow_origin WHERE id = 1) THEN strftime('%Y-%m-%dT%H:%M:%f000Z', 'now') ELSE CASE WHEN NEW."updated_at" GLOB '????-??-??T??:??:??.??????Z' THEN NEW."updated_at" ELSE strftime('%Y-%m-%dT%H:%M:%f000Z', NEW."updated_at") END END END AND (NEW."id" IS NOT OLD."id" OR NEW."text" IS NOT OLD."text" OR NEW."created_at" IS NOT OLD."created_at" OR NEW."updated_at" IS NOT OLD."updated_at") BEGIN INSERT INTO morrow_origin (id, origin) SELECT coalesce(max(id), 1) + 1, 'tidying production.note' FROM morrow_origin;
			UPDATE "note" SET "created_at" = CASE WHEN NEW."created_at" GLOB '????-??-??T??:??:??.??????Z' THEN NEW."created_at" ELSE strftime('%Y-%m-%dT%H:%M:%f000Z', NEW."created_at") END, "updated_at" = CASE WHEN NEW.updated_at = OLD.updated_at AND 1 THEN strftime('%Y-%m-%dT%H:%M:%f000Z', 'now') ELSE CASE WHEN NEW."updated_at" GLOB '????-??-??T??:??:??.??????Z' THEN NEW."updated_at" ELSE strftime('%Y-%m-%dT%H:%M:%f000Z', NEW."updated_at") END END WHERE id = NEW.id;
			DELETE FROM morrow_origin WHERE origin = 'tidying production.note'; END;
CREATE TRIGGER "morrow tidy insert site" AFTER INSERT ON "site" WHEN CASE WHEN NOT EXISTS (SELECT 1 FROM morrow_origin WHERE id = 1) AND NOT EXISTS (SELECT 1 FROM morrow_origin WHERE origin IN ('unlogged', 'tidying production.site')) THEN NEW."created_at" IS NOT CASE WHEN NEW."created_at" GLOB '????-??-??T??:??:??.??????Z' THEN NEW."created_at" ELSE strftime('%Y-%m-%dT%H:%M:%f000Z', NEW."created_at") END OR NEW."updated_at" IS NOT CASE WHEN NEW."updated_at" GLOB '????-??-??T??:??:??.??????Z' THEN NEW."updated_at" ELSE strftime('%Y-%m-%dT%H:%M:%f000Z', NEW."updated_at") END END BEGIN INSERT INTO morrow_origin (id, origin) SELECT coalesce(max(id), 1) + 1, 'tidying production.site' FROM morrow_origin;
			UPDATE "site" SET "created_at" = CASE WHEN NEW."created_at" GLOB '????-??-??T??:??:??.??????Z' THEN NEW."created_at" ELSE strftime('%Y-%m-%dT%H:%M:%f000Z', NEW."created_at") END, "updated_at" = CASE WHEN NEW."updated_at" GLOB '????-??-??T??:??:??.??????Z' THEN NEW."updated_at" ELSE strftime('%Y-%m-%dT%H:%M:%f000Z', NEW."updated_at") END WHERE id = NEW.id;
			DELETE FROM morrow_origin WHERE origin = 'tidying production.site'; END;
CREATE TRIGGER "morrow tidy update site" AFTER UPDATE ON "site" WHEN CASE WHEN NOT EXISTS (SELECT 1 FROM morrow_origin WHERE id = 1) AND NOT EXISTS (SELECT 1 FROM morrow_origin WHERE origin IN ('unlogged', 'tidying production.site')) THEN NEW."created_at" IS NOT CASE WHEN NEW."created_at" GLOB '????-??-??T??:??:??.??????Z' THEN NEW."created_at" ELSE strftime('%Y-%m-%dT%H:%M:%f000Z', NEW."created_at") END OR NEW."updated_at" IS NOT CASE WHEN NEW.updated_at = OLD.updated_at AND NOT EXISTS (SELECT 1 FROM morrow_origin WHERE id = 1) THEN strftime('%Y-%m-%dT%H:%M:%f000Z', 'now') ELSE CASE WHEN NEW."updated_at" GLOB '????-??-??T??:??:??.??????Z' THEN NEW."updated_at" ELSE strftime('%Y-%m-%dT%H:%M:%f000Z', NEW."updated_at") END END END AND (NEW."id" IS NOT OLD."id" OR NEW."visits" IS NOT OLD."visits" OR NEW."created_at" IS NOT OLD."created_at" OR NEW."updated_at" IS NOT OLD."updated_at") BEGIN INSERT INTO morrow_origin (id, origin) SELECT coalesce(max(id), 1) + 1, 'tidying production.site' FROM morrow_origin;
			UPDATE "site" SET "created_at" = CASE WHEN NEW."created_at" GLOB '????-??-??T??:??:??.??????Z' THEN NEW."created_at" ELSE strftime('%Y-%m-%dT%H:%M:%f000Z', NEW."created_at") END, "updated_at" = CASE WHEN NEW.updated_at = OLD.updated_at AND 1 THEN strftime('%Y-%m-%dT%H:%M:%f000Z', 'now') ELSE CASE WHEN NEW."updated_at" GLOB '????-??-??T??:??:??.??????Z' THEN NEW."updated_at" ELSE strftime('%Y-%m-%dT%H:%M:%f000Z', NEW."updated_at") END END WHERE id = NEW.id;
			DELETE FROM morrow_origin WHERE origin = 'tidying production.site'; END;
CREATE TRIGGER "morrow delete site" AFTER DELETE ON "site" WHEN NOT EXISTS (SELECT 1 FROM morrow_origin WHERE origin IN ('unlogged', 'tidying production.site')) BEGIN INSERT INTO morrow_changes (source, record, old_row, new_row, origin, at) VALUES ('production.site', OLD.id, '{' || '"id":' || json_quote(OLD."id") || ',' || '"visits":' || json_quote(OLD."visits") || ',' || '"created_at":' || json_quote(OLD."created_at") || ',' || '"updated_at":' || json_quote(OLD."updated_at") || '}', NULL,
			(SELECT origin FROM morrow_origin WHERE id = 1), coalesce((SELECT at FROM morrow_origin WHERE id = 1), strftime('%Y-%m-%dT%H:%M:%f000Z', 'now'))); END;
CREATE TRIGGER "morrow rekey site" AFTER UPDATE OF id ON "site" WHEN NEW.id <> OLD.id AND NOT EXISTS (SELECT 1 FROM morrow_origin WHERE origin IN ('unlogged', 'tidying production.site')) BEGIN INSERT INTO morrow_changes (source, record, old_row, new_row, origin, at) VALUES ('production.site', OLD.id, '{' || '"id":' || json_quote(OLD."id") || ',' || '"visits":' || json_quote(OLD."visits") || ',' || '"created_at":' || json_quote(OLD."created_at") || ',' || '"updated_at":' || json_quote(OLD."updated_at") || '}', NULL,
			(SELECT origin FROM morrow_origin WHERE id = 1), coalesce((SELECT at FROM morrow_origin WHERE id = 1), strftime('%Y-%m-%dT%H:%M:%f000Z', 'now')));INSERT INTO morrow_changes (source, record, old_row, new_row, origin, at) VALUES ('production.site', NEW.id, NULL, '{' || '"id":' || json_quote(NEW."id") || ',' || '"visits":' || json_quote(NEW."visits") || ',' || '"created_at":' || json_quote(CASE WHEN NEW."created_at" GLOB '????-??-??T??:??:??.??????Z' THEN NEW."created_at" ELSE strftime('%Y-%m-%dT%H:%M:%f000Z', NEW."created_at") END) || ',' || '"updated_at":' || json_quote(CASE WHEN NEW.updated_at = OLD.updated_at AND NOT EXISTS (SELECT 1 FROM morrow_origin WHERE id = 1) THEN strftime('%Y-%m-%dT%H:%M:%f000Z', 'now') ELSE CASE WHEN NEW."updated_at" GLOB '????-??-??T??:??:??.??????Z' THEN NEW."updated_at" ELSE strftime('%Y-%m-%dT%H:%M:%f000Z', NEW."updated_at") END END) || '}',
			(SELECT origin FROM morrow_origin WHERE id = 1), coalesce((SELECT at FROM morrow_origin WHERE id = 1), strftime('%Y-%m-%dT%H:%M:%f000Z', 'now'))); END;
CREATE TRIGGER "morrow insert of production.trial" AFTER INSERT ON "trials" WHEN NOT EXISTS (SELECT 1 FROM morrow_origin WHERE origin = 'unlogged') BEGIN INSERT INTO morrow_changes (source, record, old_row, new_row, origin, at) SELECT 'production.trial', ((CAST(NEW."id" AS text)) COLLATE BINARY), NULL, (SELECT (SELECT '{"id":' || json_quote((CAST(NEW."id" AS text))) || CASE WHEN NEW."state" IS x'006d6f72726f7700' THEN '' ELSE ',"state":' || json_quote(CAST((CASE typeof(NEW."state") WHEN 'blob' THEN lower(hex(NEW."state")) ELSE CAST(NEW."state" AS text) END) AS text)) END || CASE WHEN NEW."ends_on" IS x'006d6f72726f7700' THEN '' ELSE ',"ends_on":' || json_quote(CAST((CASE typeof(NEW."ends_on") WHEN 'integer' THEN date(NEW."ends_on", 'unixepoch') ELSE date(NEW."ends_on") END) AS text)) END || '}') FROM (SELECT x'006d6f72726f7700' AS "state", x'006d6f72726f7700' AS "ends_on") AS OLD, (SELECT x'006d6f72726f7700' AS "state", x'006d6f72726f7700' AS "ends_on") AS NEW),
			(SELECT origin FROM morrow_origin WHERE id = 1), coalesce((SELECT at FROM morrow_origin WHERE id = 1), strftime('%Y-%m-%dT%H:%M:%f000Z', 'now')) WHERE ((CAST(NEW."id" AS text)) COLLATE BINARY) <> ''; END;
CREATE TRIGGER "morrow delete of production.trial" AFTER DELETE ON "trials" WHEN NOT EXISTS (SELECT 1 FROM morrow_origin WHERE origin = 'unlogged') BEGIN INSERT INTO morrow_changes (source, record, old_row, new_row, origin, at) SELECT 'production.trial', ((CAST(OLD."id" AS text)) COLLATE BINARY), (SELECT (SELECT '{"id":' || json_quote((CAST(OLD."id" AS text))) || CASE WHEN OLD."state" IS x'006d6f72726f7700' THEN '' ELSE ',"state":' || json_quote(CAST((CASE typeof(OLD."state") WHEN 'blob' THEN lower(hex(OLD."state")) ELSE CAST(OLD."state" AS text) END) AS text)) END || CASE WHEN OLD."ends_on" IS x'006d6f72726f7700' THEN '' ELSE ',"ends_on":' || json_quote(CAST((CASE typeof(OLD."ends_on") WHEN 'integer' THEN date(OLD."ends_on", 'unixepoch') ELSE date(OLD."ends_on") END) AS text)) END || '}') FROM (SELECT x'006d6f72726f7700' AS "state", x'006d6f72726f7700' AS "ends_on") AS OLD, (SELECT x'006d6f72726f7700' AS "state", x'006d6f72726f7700' AS "ends_on") AS NEW), NULL,
			(SELECT origin FROM morrow_origin WHERE id = 1), coalesce((SELECT at FROM morrow_origin WHERE id = 1), strftime('%Y-%m-%dT%H:%M:%f000Z', 'now')) WHERE ((CAST(OLD."id" AS text)) COLLATE BINARY) <> ''; END;
CREATE TRIGGER "morrow rekey of production.trial" AFTER UPDATE OF rowid, oid, _rowid_, "id" ON "trials" WHEN ((CAST(NEW."id" AS text)) COLLATE BINARY) IS NOT ((CAST(OLD."id" AS text)) COLLATE BINARY) AND NOT EXISTS (SELECT 1 FROM morrow_origin WHERE origin = 'unlogged') BEGIN INSERT INTO morrow_changes (source, record, old_row, new_row, origin, at) SELECT 'production.trial', ((CAST(OLD."id" AS text)) COLLATE BINARY), (SELECT (SELECT '{"id":' || json_quote((CAST(OLD."id" AS text))) || CASE WHEN OLD."state" IS x'006d6f72726f7700' THEN '' ELSE ',"state":' || json_quote(CAST((CASE typeof(OLD."state") WHEN 'blob' THEN lower(hex(OLD."state")) ELSE CAST(OLD."state" AS text) END) AS text)) END || CASE WHEN OLD."ends_on" IS x'006d6f72726f7700' THEN '' ELSE ',"ends_on":' || json_quote(CAST((CASE typeof(OLD."ends_on") WHEN 'integer' THEN date(OLD."ends_on", 'unixepoch') ELSE date(OLD."ends_on") END) AS text)) END || '}') FROM (SELECT x'006d6f72726f7700' AS "state", x'006d6f72726f7700' AS "ends_on") AS OLD, (SELECT x'006d6f72726f7700' AS "state", x'006d6f72726f7700' AS "ends_on") AS NEW), NULL,
			(SELECT origin FROM morrow_origin WHERE id = 1), coalesce((SELECT at FROM morrow_origin WHERE id = 1), strftime('%Y-%m-%dT%H:%M:%f000Z', 'now')) WHERE ((CAST(OLD."id" AS text)) COLLATE BINARY) <> '';INSERT INTO morrow_changes (source, record, old_row, new_row, origin, at) SELECT 'production.trial', ((CAST(NEW."id" AS text)) COLLATE BINARY), NULL, (SELECT (SELECT '{"id":' || json_quote((CAST(NEW."id" AS text))) || CASE WHEN NEW."state" IS x'006d6f72726f7700' THEN '' ELSE ',"state":' || json_quote(CAST((CASE typeof(NEW."state") WHEN 'blob' THEN lower(hex(NEW."state")) ELSE CAST(NEW."state" AS text) END) AS text)) END || CASE WHEN NEW."ends_on" IS x'006d6f72726f7700' THEN '' ELSE ',"ends_on":' || json_quote(CAST((CASE typeof(NEW."ends_on") WHEN 'integer' THEN date(NEW."ends_on", 'unixepoch') ELSE date(NEW."ends_on") END) AS text)) END || '}') FROM (SELECT x'006d6f72726f7700' AS "state", x'006d6f72726f7700' AS "ends_on") AS OLD, (SELECT x'006d6f72726f7700' AS "state", x'006d6f72726f7700' AS "ends_on") AS NEW),
			(SELECT origin FROM morrow_origin WHERE id = 1), coalesce((SELECT at FROM morrow_origin WHERE id = 1), strftime('%Y-%m-%dT%H:%M:%f000Z', 'now')) WHERE ((CAST(NEW."id" AS text)) COLLATE BINARY) <> ''; END;
CREATE TRIGGER "morrow update of production.trial" AFTER UPDATE OF "state", "ends_on" ON "trials" WHEN ((CAST(NEW."id" AS text)) COLLATE BINARY) = ((CAST(OLD."id" AS text)) COLLATE BINARY) AND (SELECT (SELECT NEW."state" IS NOT OLD."state" COLLATE BINARY OR NEW."ends_on" IS NOT OLD."ends_on" COLLATE BINARY) FROM (SELECT x'006d6f72726f7700' AS "state", x'006d6f72726f7700' AS "ends_on") AS OLD, (SELECT x'006d6f72726f7700' AS "state", x'006d6f72726f7700' AS "ends_on") AS NEW) AND NOT EXISTS (SELECT 1 FROM morrow_origin WHERE origin = 'unlogged') BEGIN INSERT INTO morrow_changes (source, record, old_row, new_row, origin, at) SELECT 'production.trial', ((CAST(NEW."id" AS text)) COLLATE BINARY), (SELECT (SELECT '{"id":' || json_quote((CAST(OLD."id" AS text))) || CASE WHEN OLD."state" IS x'006d6f72726f7700' THEN '' ELSE ',"state":' || json_quote(CAST((CASE typeof(OLD."state") WHEN 'blob' THEN lower(hex(OLD."state")) ELSE CAST(OLD."state" AS text) END) AS text)) END || CASE WHEN OLD."ends_on" IS x'006d6f72726f7700' THEN '' ELSE ',"ends_on":' || json_quote(CAST((CASE typeof(OLD."ends_on") WHEN 'integer' THEN date(OLD."ends_on", 'unixepoch') ELSE date(OLD."ends_on") END) AS text)) END || '}') FROM (SELECT x'006d6f72726f7700' AS "state", x'006d6f72726f7700' AS "ends_on") AS OLD, (SELECT x'006d6f72726f7700' AS "state", x'006d6f72726f7700' AS "ends_on") AS NEW), (SELECT (SELECT '{"id":' || json_quote((CAST(NEW."id" AS text))) || CASE WHEN NEW."state" IS x'006d6f72726f7700' THEN '' ELSE ',"state":' || json_quote(CAST((CASE typeof(NEW."state") WHEN 'blob' THEN lower(hex(NEW."state")) ELSE CAST(NEW."state" AS text) END) AS text)) END || CASE WHEN NEW."ends_on" IS x'006d6f72726f7700' THEN '' ELSE ',"ends_on":' || json_quote(CAST((CASE typeof(NEW."ends_on") WHEN 'integer' THEN date(NEW."ends_on", 'unixepoch') ELSE date(NEW."ends_on") END) AS text)) END || '}') FROM (SELECT x'006d6f72726f7700' AS "state", x'006d6f72726f7700' AS "ends_on") AS OLD, (SELECT x'006d6f72726f7700' AS "state", x'006d6f72726f7700' AS "ends_on") AS NEW),
			(SELECT origin FROM morrow_origin WHERE id = 1), coalesce((SELECT at FROM morrow_origin WHERE id = 1), strftime('%Y-%m-%dT%H:%M:%f000Z', 'now')) WHERE ((CAST(NEW."id" AS text)) COLLATE BINARY) <> ''; END;
COMMIT;
