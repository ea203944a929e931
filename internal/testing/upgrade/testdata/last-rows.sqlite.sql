-- Left at 2027-01-02T15:37:34.176251948Z with the token none
PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE leases(id text primary key, stage text, paid boolean, code text unique, day date);
INSERT INTO leases VALUES('live','reminded',0,'live','2020-01-01');
INSERT INTO leases VALUES('x1','reminded',0,'x1','2020-01-01');
INSERT INTO leases VALUES('z_clash',NULL,0,NULL,'2020-01-01');
INSERT INTO leases VALUES('reused',NULL,NULL,NULL,NULL);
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
INSERT INTO morrow_environments VALUES('production',1,0,NULL,'2027-01-02T16:37:33.062380Z','2027-01-02T15:38:33.725380Z','{"event":{"at":"2027-01-02T15:37:33.719761Z","seq":3},"sampled":"2027-01-02T15:37:33.72538Z","judged":20819}');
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
INSERT INTO morrow_versions VALUES('event','go',1,replace('{kind: event, name: go}\n','\n',char(10)),'782623e3f0467b586ba83a39d423fe9b81d0c5bb92e9a0d03d7ad58e8f24fc53',NULL,'2027-01-02T15:37:33.062380Z');
INSERT INTO morrow_versions VALUES('object','bill',1,replace('{kind: object, name: bill, fields: {stage: text, paid: boolean, code: {type: text, unique: true}, day: date}}\n','\n',char(10)),'a0285abdd54133999a96dac116235e2f89e69c42f8ebd9678d66b7e3cf197054',NULL,'2027-01-02T15:37:33.062380Z');
INSERT INTO morrow_versions VALUES('object','lease',1,replace('{kind: object, name: lease, table: leases, fields: {stage: text, paid: boolean, code: text, day: date}}\n','\n',char(10)),'cc3ead46bea21171986c2aa59d43d35a000760460c5206cd07195056c1e9d20e',NULL,'2027-01-02T15:37:33.062380Z');
INSERT INTO morrow_versions VALUES('flow','close_bill',1,replace('kind: flow\nname: close_bill\nobject: bill\nretry: []\ntrigger: {change: created}\npaths:\n  - name: close\n    at: day\n    steps:\n      - {update: "${record}", fields: {stage: reminded, code: "${record.id == ''z_clash'' ? ''live'' : record.id}"}}\n      - wait: [{name: go, event: go, if: record.id != "failed"}, {name: now, after: 0 seconds, if: record.id == "failed"}]\n      - {if: record.id == "failed" and record.paid != true, then: [{fail: unpaid}]}\n      - {update: "${record}", fields: {stage: "paid ${record.paid}"}}\n','\n',char(10)),'2962b961d6be68790b8f92ee1ebc9092a00444ff3ec550f8d4193f407912d515',NULL,'2027-01-02T15:37:33.062380Z');
INSERT INTO morrow_versions VALUES('flow','close_lease',1,replace('kind: flow\nname: close_lease\nobject: lease\nretry: []\ntrigger: {change: created}\npaths:\n  - name: close\n    at: day\n    steps:\n      - {update: "${record}", fields: {stage: reminded, code: "${record.id == ''z_clash'' ? ''live'' : record.id}"}}\n      - wait: [{event: go}]\n      - {update: "${record}", fields: {stage: "paid ${record.paid}"}}\n','\n',char(10)),'4357f002f509811d2b5f9dc9fefdee7cb01f6d06abd76dc4897cf9ede0cf3920',NULL,'2027-01-02T15:37:33.062380Z');
INSERT INTO morrow_versions VALUES('flow','lease_gone',1,replace('kind: flow\nname: lease_gone\nobject: lease\ntrigger: {change: deleted}\nsteps:\n  - wait: [{event: go}]\n  - {update: "${record}", fields: {stage: haunted}}\n','\n',char(10)),'0d79f49368e646bc901bbecf5ae0729bdc9f708a57cbe11803df8d62a9337e5f',NULL,'2027-01-02T15:37:33.062380Z');
CREATE TABLE morrow_deployments (
    env     text NOT NULL,
    kind    text NOT NULL,
    name    text NOT NULL,
    version bigint NOT NULL,
    live    boolean NOT NULL, paused boolean NOT NULL DEFAULT false,
    PRIMARY KEY (env, kind, name)
);
INSERT INTO morrow_deployments VALUES('production','event','go',1,1,0);
INSERT INTO morrow_deployments VALUES('production','object','bill',1,1,0);
INSERT INTO morrow_deployments VALUES('production','object','lease',1,1,0);
INSERT INTO morrow_deployments VALUES('production','flow','close_bill',1,1,0);
INSERT INTO morrow_deployments VALUES('production','flow','close_lease',1,1,0);
INSERT INTO morrow_deployments VALUES('production','flow','lease_gone',1,1,0);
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
INSERT INTO morrow_deploys VALUES('01mbbgs2m70h6a0zrmxg1k6sh7','production','event','go',1,'deployed',NULL,'2027-01-02T15:37:33.062380Z');
INSERT INTO morrow_deploys VALUES('01mbbgs2m70h6a0zrmxq7dtfa1','production','object','bill',1,'deployed',NULL,'2027-01-02T15:37:33.062380Z');
INSERT INTO morrow_deploys VALUES('01mbbgs2m70h6a0zrmxsd3haqd','production','object','lease',1,'deployed',NULL,'2027-01-02T15:37:33.062380Z');
INSERT INTO morrow_deploys VALUES('01mbbgs2m70h6a0zrmxxk1kd75','production','flow','close_bill',1,'deployed',NULL,'2027-01-02T15:37:33.062380Z');
INSERT INTO morrow_deploys VALUES('01mbbgs2m70h6a0zrmy16x25gn','production','flow','close_lease',1,'deployed',NULL,'2027-01-02T15:37:33.062380Z');
INSERT INTO morrow_deploys VALUES('01mbbgs2m70h6a0zrmy502aret','production','flow','lease_gone',1,'deployed',NULL,'2027-01-02T15:37:33.062380Z');
CREATE TABLE morrow_lanes (
    id       integer PRIMARY KEY,
    env      text NOT NULL,
    flow     text NOT NULL,
    path     text NOT NULL,
    object   text NOT NULL
, pinned bigint NOT NULL DEFAULT 0, starter text NOT NULL DEFAULT '', held boolean NOT NULL DEFAULT false, not_before text, arms_since text);
INSERT INTO morrow_lanes VALUES(1,'production','close_bill','close','bill',0,'',0,NULL,'2027-01-02T15:37:33.062380Z');
INSERT INTO morrow_lanes VALUES(2,'production','close_bill','close','bill',1,'',0,NULL,NULL);
INSERT INTO morrow_lanes VALUES(3,'production','close_lease','close','lease',0,'',0,NULL,'2027-01-02T15:37:33.062380Z');
INSERT INTO morrow_lanes VALUES(4,'production','close_lease','close','lease',1,'',0,NULL,NULL);
INSERT INTO morrow_lanes VALUES(5,'production','lease_gone','','lease',0,'',0,NULL,NULL);
INSERT INTO morrow_lanes VALUES(6,'production','lease_gone','','lease',1,'',0,NULL,NULL);
CREATE TABLE morrow_surveys (
    lane  bigint PRIMARY KEY,
    state text NOT NULL,
    done  boolean NOT NULL
);
INSERT INTO morrow_surveys VALUES(1,'{"timers":false,"records":false,"run_past":false,"after_timer":{"due":"0001-01-01T00:00:00Z","record":"","seq":0},"after_record":"","checked":0,"tally":{"armed":0,"moved":0,"due_now":0,"cancelled":0,"skipped":0,"past":0}}',1);
INSERT INTO morrow_surveys VALUES(3,'{"timers":false,"records":false,"run_past":false,"after_timer":{"due":"0001-01-01T00:00:00Z","record":"","seq":0},"after_record":"","checked":0,"tally":{"armed":0,"moved":0,"due_now":0,"cancelled":0,"skipped":0,"past":0}}',1);
CREATE TABLE morrow_changes (
    id      integer PRIMARY KEY AUTOINCREMENT,
    source  text NOT NULL,
    record  text NOT NULL,
    old_row text,
    new_row text,
    origin  text,
    at      text NOT NULL
    
, txid bigint);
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
INSERT INTO morrow_work VALUES('deleted',2,1,'9999-12-31T23:59:59.999999Z','2020-01-01T00:00:00.000000Z','2027-01-02T15:37:33.703807Z',1,'01mbbgs388b7a9tgkdeg6tzsbc',NULL,NULL,'{"last":{"id":"deleted","stage":"reminded","paid":false,"code":"deleted","day":"2020-01-01","created_at":"2027-01-02T15:37:33.176231Z","updated_at":"2027-01-02T15:37:33.703807Z"},"since":{"at":"2027-01-02T15:37:33.703807Z","seq":0},"run":{"calls":0,"hurried":0,"frames":[{"flow":"close_bill","version":1,"stop":0,"vars":{}}],"route":" /paths/0/steps/0"}}',0,NULL,NULL,replace('armed	hpnp7e0ckn	created\npaused	hpnp7ebnnj\n','\n',char(10)));
INSERT INTO morrow_work VALUES('deleted',4,8,'9999-12-31T23:59:59.999999Z','2020-01-01T00:00:00.000000Z','2027-01-02T15:37:33.710112Z',1,'01mbbgs38e533bpn4hj9g7mxxm',NULL,NULL,'{"last":{"id":"deleted","stage":"reminded","paid":false,"code":"deleted","day":"2020-01-01"},"since":{"at":"2027-01-02T15:37:33.710112Z","seq":0},"run":{"calls":0,"hurried":0,"frames":[{"flow":"close_lease","version":1,"stop":0,"vars":{}}],"route":" /paths/0/steps/0"}}',0,NULL,NULL,replace('armed	hpnp7ea1xk	created\npaused	hpnp7ebsio\n','\n',char(10)));
INSERT INTO morrow_work VALUES('deleted',6,13,'9999-12-31T23:59:59.999999Z','2027-01-02T15:37:33.875000Z','2027-01-02T15:37:33.951620Z',1,'01mbbgs3fzqcpb0tqeeh1dpqg6',NULL,NULL,'{"last":{"id":"deleted","stage":"reminded","paid":false,"code":"deleted","day":"2020-01-01"},"since":{"at":"2027-01-02T15:37:33.875Z","seq":3},"run":{"calls":0,"hurried":0,"frames":[{"flow":"lease_gone","version":1,"stop":0,"vars":{"prior":{"ref":"lease","id":"deleted","row":{"id":"deleted","stage":"reminded","paid":false,"code":"deleted","day":"2020-01-01"}}}}]}}',0,NULL,NULL,replace('triggered	hpnp7efbqw	deleted\npaused	hpnp7egyv8\n','\n',char(10)));
INSERT INTO morrow_work VALUES('live',2,3,'9999-12-31T23:59:59.999999Z','2020-01-01T00:00:00.000000Z','2027-01-02T15:37:33.703807Z',1,'01mbbgs388b7a9tgkdepc8gr5x',NULL,NULL,'{"last":{"id":"live","stage":"reminded","paid":false,"code":"live","day":"2020-01-01","created_at":"2027-01-02T15:37:33.323859Z","updated_at":"2027-01-02T15:37:33.703807Z"},"since":{"at":"2027-01-02T15:37:33.703807Z","seq":0},"run":{"calls":0,"hurried":0,"frames":[{"flow":"close_bill","version":1,"stop":0,"vars":{}}],"route":" /paths/0/steps/0"}}',0,NULL,NULL,replace('armed	hpnp7e3ihf	created\npaused	hpnp7ebnnj\n','\n',char(10)));
INSERT INTO morrow_work VALUES('live',4,9,'9999-12-31T23:59:59.999999Z','2020-01-01T00:00:00.000000Z','2027-01-02T15:37:33.710112Z',1,'01mbbgs38e533bpn4hjctdfn0n',NULL,NULL,'{"last":{"id":"live","stage":"reminded","paid":false,"code":"live","day":"2020-01-01"},"since":{"at":"2027-01-02T15:37:33.710112Z","seq":0},"run":{"calls":0,"hurried":0,"frames":[{"flow":"close_lease","version":1,"stop":0,"vars":{}}],"route":" /paths/0/steps/0"}}',0,NULL,NULL,replace('armed	hpnp7ea1xk	created\npaused	hpnp7ebsio\n','\n',char(10)));
INSERT INTO morrow_work VALUES('reused',2,4,'9999-12-31T23:59:59.999999Z','2020-01-01T00:00:00.000000Z','2027-01-02T15:37:33.703807Z',1,'01mbbgs388b7a9tgkdeqqhmhsj',NULL,NULL,'{"last":{"id":"reused","stage":"reminded","paid":false,"code":"reused","day":"2020-01-01","created_at":"2027-01-02T15:37:33.379294Z","updated_at":"2027-01-02T15:37:33.703807Z"},"since":{"at":"2027-01-02T15:37:33.703807Z","seq":0},"run":{"calls":0,"hurried":0,"frames":[{"flow":"close_bill","version":1,"stop":0,"vars":{}}],"route":" /paths/0/steps/0"}}',0,NULL,NULL,replace('armed	hpnp7e4p9a	created\npaused	hpnp7ebnnj\n','\n',char(10)));
INSERT INTO morrow_work VALUES('reused',6,14,'9999-12-31T23:59:59.999999Z','2027-01-02T15:37:33.875000Z','2027-01-02T15:37:33.951620Z',1,'01mbbgs3fzqcpb0tqeemgs4jca',NULL,NULL,'{"last":{"id":"reused","stage":null,"paid":null,"code":null,"day":null},"since":{"at":"2027-01-02T15:37:33.875Z","seq":3},"run":{"calls":0,"hurried":0,"frames":[{"flow":"lease_gone","version":1,"stop":0,"vars":{"prior":{"ref":"lease","id":"reused","row":{"id":"reused","stage":null,"paid":null,"code":null,"day":null}}}}]}}',0,NULL,NULL,replace('triggered	hpnp7efbqw	deleted\npaused	hpnp7egyv8\n','\n',char(10)));
INSERT INTO morrow_work VALUES('x1',2,5,'9999-12-31T23:59:59.999999Z','2020-01-01T00:00:00.000000Z','2027-01-02T15:37:33.703807Z',1,'01mbbgs388b7a9tgkdevax6hjw',NULL,NULL,'{"last":{"id":"x1","stage":"reminded","paid":false,"code":"x1","day":"2020-01-01","created_at":"2027-01-02T15:37:33.425158Z","updated_at":"2027-01-02T15:37:33.703807Z"},"since":{"at":"2027-01-02T15:37:33.703807Z","seq":0},"run":{"calls":0,"hurried":0,"frames":[{"flow":"close_bill","version":1,"stop":0,"vars":{}}],"route":" /paths/0/steps/0"}}',0,NULL,NULL,replace('armed	hpnp7e5ona	created\npaused	hpnp7ebnnj\n','\n',char(10)));
INSERT INTO morrow_work VALUES('x1',4,10,'9999-12-31T23:59:59.999999Z','2020-01-01T00:00:00.000000Z','2027-01-02T15:37:33.710112Z',1,'01mbbgs38e533bpn4hjdfmx9qs',NULL,NULL,'{"since":{"at":"2027-01-02T15:37:33.710112Z","seq":0},"run":{"calls":0,"hurried":0,"frames":[{"flow":"close_lease","version":1,"stop":0,"vars":{}}],"route":" /paths/0/steps/0"}}',0,NULL,NULL,replace('armed	hpnp7ea1xk	created\npaused	hpnp7ebsio\n','\n',char(10)));
INSERT INTO morrow_work VALUES('x2',2,6,'9999-12-31T23:59:59.999999Z','2020-01-01T00:00:00.000000Z','2027-01-02T15:37:33.703807Z',1,'01mbbgs388b7a9tgkdeyn6mp59',NULL,NULL,'{"last":{"id":"x2","stage":"reminded","paid":false,"code":"x2","day":"2020-01-01","created_at":"2027-01-02T15:37:33.478984Z","updated_at":"2027-01-02T15:37:33.703807Z"},"since":{"at":"2027-01-02T15:37:33.703807Z","seq":0},"run":{"calls":0,"hurried":0,"frames":[{"flow":"close_bill","version":1,"stop":0,"vars":{}}],"route":" /paths/0/steps/0"}}',0,NULL,NULL,replace('armed	hpnp7e6u6g	created\npaused	hpnp7ebnnj\n','\n',char(10)));
INSERT INTO morrow_work VALUES('x3',2,7,'9999-12-31T23:59:59.999999Z','2020-01-01T00:00:00.000000Z','2027-01-02T15:37:33.703807Z',1,'01mbbgs388b7a9tgkdeyv0tx7e',NULL,NULL,'{"last":{"id":"x3","stage":"reminded","paid":false,"code":"x3","day":"2020-01-01","created_at":"2027-01-02T15:37:33.54596Z","updated_at":"2027-01-02T15:37:33.703807Z"},"since":{"at":"2027-01-02T15:37:33.703807Z","seq":0},"run":{"calls":0,"hurried":0,"frames":[{"flow":"close_bill","version":1,"stop":0,"vars":{}}],"route":" /paths/0/steps/0"}}',0,NULL,NULL,replace('armed	hpnp7e89uw	created\npaused	hpnp7ebnnj\n','\n',char(10)));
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
INSERT INTO morrow_runs VALUES('01mbbgs388b7a9tgkdeg6tzsbc',2,1,'deleted','waiting',NULL,NULL,1,'admin@localhost','2020-01-01T00:00:00.000000Z','2027-01-02T15:37:33.703807Z',NULL,NULL,NULL,NULL,NULL,replace('armed	hpnp7e0ckn	created\npaused	hpnp7ebnnj\n','\n',char(10)),NULL);
INSERT INTO morrow_runs VALUES('01mbbgs388b7a9tgkdem19t1b6',2,1,'failed','failed',NULL,'unpaid',1,'admin@localhost','2020-01-01T00:00:00.000000Z','2027-01-02T15:37:33.703807Z','2027-01-02T15:37:33.719175Z','2027-01-02T15:37:33.703807Z','{"last":{"id":"failed","stage":"reminded","paid":false,"code":"failed","day":"2020-01-01","created_at":"2027-01-02T15:37:33.239073Z","updated_at":"2027-01-02T15:37:33.703807Z"},"since":{"at":"2027-01-02T15:37:33.703807Z","seq":-1},"run":{"calls":0,"hurried":1,"frames":[{"flow":"close_bill","version":1,"stop":0,"vars":{}}],"route":" /paths/0/steps/0"},"wake":{"arm":1}}',NULL,NULL,replace('armed	hpnp7e1p29	created\npaused	hpnp7ebnnj\nattempt_failed	hpnp7ebzif						1\n','\n',char(10)),NULL);
INSERT INTO morrow_runs VALUES('01mbbgs388b7a9tgkdepc8gr5x',2,1,'live','waiting',NULL,NULL,1,'admin@localhost','2020-01-01T00:00:00.000000Z','2027-01-02T15:37:33.703807Z',NULL,NULL,NULL,NULL,NULL,replace('armed	hpnp7e3ihf	created\npaused	hpnp7ebnnj\n','\n',char(10)),NULL);
INSERT INTO morrow_runs VALUES('01mbbgs388b7a9tgkdeqqhmhsj',2,1,'reused','waiting',NULL,NULL,1,'admin@localhost','2020-01-01T00:00:00.000000Z','2027-01-02T15:37:33.703807Z',NULL,NULL,NULL,NULL,NULL,replace('armed	hpnp7e4p9a	created\npaused	hpnp7ebnnj\n','\n',char(10)),NULL);
INSERT INTO morrow_runs VALUES('01mbbgs388b7a9tgkdevax6hjw',2,1,'x1','waiting',NULL,NULL,1,'admin@localhost','2020-01-01T00:00:00.000000Z','2027-01-02T15:37:33.703807Z',NULL,NULL,NULL,NULL,NULL,replace('armed	hpnp7e5ona	created\npaused	hpnp7ebnnj\n','\n',char(10)),NULL);
INSERT INTO morrow_runs VALUES('01mbbgs388b7a9tgkdeyn6mp59',2,1,'x2','waiting',NULL,NULL,1,'admin@localhost','2020-01-01T00:00:00.000000Z','2027-01-02T15:37:33.703807Z',NULL,NULL,NULL,NULL,NULL,replace('armed	hpnp7e6u6g	created\npaused	hpnp7ebnnj\n','\n',char(10)),NULL);
INSERT INTO morrow_runs VALUES('01mbbgs388b7a9tgkdeyv0tx7e',2,1,'x3','waiting',NULL,NULL,1,'admin@localhost','2020-01-01T00:00:00.000000Z','2027-01-02T15:37:33.703807Z',NULL,NULL,NULL,NULL,NULL,replace('armed	hpnp7e89uw	created\npaused	hpnp7ebnnj\n','\n',char(10)),NULL);
INSERT INTO morrow_runs VALUES('01mbbgs388b7a9tgkdf2evhq5e',1,1,'z_clash','failed',NULL,'update bill: code: "live" is already taken by bill live',1,'admin@localhost','2020-01-01T00:00:00.000000Z','2027-01-02T15:37:33.703807Z','2027-01-02T15:37:33.703807Z','2027-01-02T15:37:33.600471Z',NULL,NULL,NULL,replace('armed	hpnp7e9fx3	created\nattempt_failed	hpnp7ebnnj						1\n','\n',char(10)),NULL);
INSERT INTO morrow_runs VALUES('01mbbgs38e533bpn4hj9g7mxxm',4,1,'deleted','waiting',NULL,NULL,1,'admin@localhost','2020-01-01T00:00:00.000000Z','2027-01-02T15:37:33.710112Z',NULL,NULL,NULL,NULL,NULL,replace('armed	hpnp7ea1xk	created\npaused	hpnp7ebsio\n','\n',char(10)),NULL);
INSERT INTO morrow_runs VALUES('01mbbgs38e533bpn4hjctdfn0n',4,1,'live','waiting',NULL,NULL,1,'admin@localhost','2020-01-01T00:00:00.000000Z','2027-01-02T15:37:33.710112Z',NULL,NULL,NULL,NULL,NULL,replace('armed	hpnp7ea1xk	created\npaused	hpnp7ebsio\n','\n',char(10)),NULL);
INSERT INTO morrow_runs VALUES('01mbbgs38e533bpn4hjdfmx9qs',4,1,'x1','waiting',NULL,NULL,1,'admin@localhost','2020-01-01T00:00:00.000000Z','2027-01-02T15:37:33.710112Z',NULL,NULL,NULL,NULL,NULL,replace('armed	hpnp7ea1xk	created\npaused	hpnp7ebsio\n','\n',char(10)),NULL);
INSERT INTO morrow_runs VALUES('01mbbgs38e533bpn4hjeygr3b5',3,1,'z_clash','failed',NULL,'update lease: constraint failed: UNIQUE constraint failed: leases.code (2067)',1,'admin@localhost','2020-01-01T00:00:00.000000Z','2027-01-02T15:37:33.710112Z','2027-01-02T15:37:33.710112Z','2027-01-02T15:37:33.629000Z',NULL,NULL,NULL,replace('armed	hpnp7ea1xk	created\nattempt_failed	hpnp7ebsio						1\n','\n',char(10)),NULL);
INSERT INTO morrow_runs VALUES('01mbbgs3fzqcpb0tqeeh1dpqg6',6,1,'deleted','waiting',NULL,NULL,1,'admin@localhost','2027-01-02T15:37:33.875000Z','2027-01-02T15:37:33.951620Z',NULL,NULL,NULL,NULL,NULL,replace('triggered	hpnp7efbqw	deleted\npaused	hpnp7egyv8\n','\n',char(10)),NULL);
INSERT INTO morrow_runs VALUES('01mbbgs3fzqcpb0tqeemgs4jca',6,1,'reused','waiting',NULL,NULL,1,'admin@localhost','2027-01-02T15:37:33.875000Z','2027-01-02T15:37:33.951620Z',NULL,NULL,NULL,NULL,NULL,replace('triggered	hpnp7efbqw	deleted\npaused	hpnp7egyv8\n','\n',char(10)),NULL);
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
INSERT INTO morrow_batches VALUES('01mbbgs38a5nb04gtzp596f1nr',1,1,8,0,1,0,7,'2027-01-02T15:37:33.703807Z','2027-01-02T15:37:33.706804Z',1,8,0,0,7,527,0,1,0,1,1,1);
INSERT INTO morrow_batches VALUES('01mbbgs38hs84w9yk6zdxn7tk0',3,1,4,0,2,0,3,'2027-01-02T15:37:33.710112Z','2027-01-02T15:37:33.713300Z',1,4,0,0,3,81,0,1,0,1,1,1);
INSERT INTO morrow_batches VALUES('01mbbgs38qgwjqthspk9t39bzs',2,1,1,0,0,0,0,'2027-01-02T15:37:33.719175Z','2027-01-02T15:37:33.719574Z',1,0,1,0,0,16,0,0,0,0,0,0);
INSERT INTO morrow_batches VALUES('01mbbgs3g01hkvdxpx5g38p3ky',5,1,2,0,0,0,0,'2027-01-02T15:37:33.951620Z','2027-01-02T15:37:33.952298Z',0,0,0,0,2,2,0,0,0,0,1,1);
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
CREATE TABLE morrow_events (
    id           text PRIMARY KEY,
    env          text NOT NULL,
    name         text NOT NULL,
    data         text,
    published_at text NOT NULL
, "key" text, "user" text, chain text, ordered_at text, seq bigint, run text);
INSERT INTO morrow_events VALUES('01mbbgs38bj4s6vajjh4hgk7sd','production','morrow.run_failed','{"attempts":1,"error":"update bill: code: \"live\" is already taken by bill live","flow":"close_bill","path":"close","reason":null,"record":"z_clash","run":"01mbbgs388b7a9tgkdf2evhq5e"}','2027-01-02T15:37:33.707629Z',NULL,NULL,'close_bill','2027-01-02T15:37:33.707629Z',1,'01mbbgs388b7a9tgkdf2evhq5e');
INSERT INTO morrow_events VALUES('01mbbgs38jjdaat67w9bqkss1e','production','morrow.run_failed','{"attempts":1,"error":"update lease: constraint failed: UNIQUE constraint failed: leases.code (2067)","flow":"close_lease","path":"close","reason":null,"record":"z_clash","run":"01mbbgs38e533bpn4hjeygr3b5"}','2027-01-02T15:37:33.714506Z',NULL,NULL,'close_lease','2027-01-02T15:37:33.714506Z',2,'01mbbgs38e533bpn4hjeygr3b5');
INSERT INTO morrow_events VALUES('01mbbgs38qgwjqthspkb3kxwpq','production','morrow.run_failed','{"attempts":1,"error":"unpaid","flow":"close_bill","path":"close","reason":null,"record":"failed","run":"01mbbgs388b7a9tgkdem19t1b6"}','2027-01-02T15:37:33.719761Z',NULL,NULL,'close_bill','2027-01-02T15:37:33.719761Z',3,'01mbbgs388b7a9tgkdem19t1b6');
CREATE TABLE morrow_tokens (
    hash       text PRIMARY KEY,
    "user"     text NOT NULL,
    created_at text NOT NULL
, kind text NOT NULL DEFAULT 'api', name text, expires_at text);
CREATE TABLE morrow_origin (id integer PRIMARY KEY, origin text, at text);
CREATE TABLE morrow_seq("last");
INSERT INTO morrow_seq VALUES(14);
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
INSERT INTO morrow_arms VALUES(1,0,'deleted',2,'go',NULL,0,'go','l34aQS1wbrf8VfYPoD1gBjMJ',NULL,NULL,NULL,NULL,'{"exact":true,"since":{"at":"2027-01-02T15:37:33.703807Z","seq":0}}');
INSERT INTO morrow_arms VALUES(3,0,'live',2,'go',NULL,0,'go','l34aQS1wbrf8VfYPoD1gBjMJ',NULL,NULL,NULL,NULL,'{"exact":true,"since":{"at":"2027-01-02T15:37:33.703807Z","seq":0}}');
INSERT INTO morrow_arms VALUES(4,0,'reused',2,'go',NULL,0,'go','l34aQS1wbrf8VfYPoD1gBjMJ',NULL,NULL,NULL,NULL,'{"exact":true,"since":{"at":"2027-01-02T15:37:33.703807Z","seq":0}}');
INSERT INTO morrow_arms VALUES(5,0,'x1',2,'go',NULL,0,'go','l34aQS1wbrf8VfYPoD1gBjMJ',NULL,NULL,NULL,NULL,'{"exact":true,"since":{"at":"2027-01-02T15:37:33.703807Z","seq":0}}');
INSERT INTO morrow_arms VALUES(6,0,'x2',2,'go',NULL,0,'go','l34aQS1wbrf8VfYPoD1gBjMJ',NULL,NULL,NULL,NULL,'{"exact":true,"since":{"at":"2027-01-02T15:37:33.703807Z","seq":0}}');
INSERT INTO morrow_arms VALUES(7,0,'x3',2,'go',NULL,0,'go','l34aQS1wbrf8VfYPoD1gBjMJ',NULL,NULL,NULL,NULL,'{"exact":true,"since":{"at":"2027-01-02T15:37:33.703807Z","seq":0}}');
INSERT INTO morrow_arms VALUES(8,0,'deleted',4,'wait',NULL,0,'go','l34aQS1wbrf8VfYPoD1gBjMJ',NULL,NULL,NULL,NULL,'{"exact":true,"since":{"at":"2027-01-02T15:37:33.710112Z","seq":0}}');
INSERT INTO morrow_arms VALUES(9,0,'live',4,'wait',NULL,0,'go','l34aQS1wbrf8VfYPoD1gBjMJ',NULL,NULL,NULL,NULL,'{"exact":true,"since":{"at":"2027-01-02T15:37:33.710112Z","seq":0}}');
INSERT INTO morrow_arms VALUES(10,0,'x1',4,'wait',NULL,0,'go','l34aQS1wbrf8VfYPoD1gBjMJ',NULL,NULL,NULL,NULL,'{"exact":true,"since":{"at":"2027-01-02T15:37:33.710112Z","seq":0}}');
INSERT INTO morrow_arms VALUES(13,0,'deleted',6,'wait',NULL,0,'go','l34aQS1wbrf8VfYPoD1gBjMJ',NULL,NULL,NULL,NULL,'{"exact":true,"since":{"at":"2027-01-02T15:37:33.875Z","seq":3}}');
INSERT INTO morrow_arms VALUES(14,0,'reused',6,'wait',NULL,0,'go','l34aQS1wbrf8VfYPoD1gBjMJ',NULL,NULL,NULL,NULL,'{"exact":true,"since":{"at":"2027-01-02T15:37:33.875Z","seq":3}}');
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
CREATE TABLE morrow_secrets (
    env        text NOT NULL,
    name       text NOT NULL,
    sealed     text NOT NULL,
    updated_at text NOT NULL,
    PRIMARY KEY (env, name)
);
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
INSERT INTO morrow_access VALUES(1,0);
CREATE TABLE morrow_users (
    -- In lower case.
    email      text PRIMARY KEY,
    active     boolean NOT NULL DEFAULT true,
    -- Its hash, or null until one is chosen.
    password   text,
    created_at text
);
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
INSERT INTO morrow_audit VALUES('01mbbgs2m70h6a0zrmx0nae573',NULL,NULL,'published','event go','version 1','2027-01-02T15:37:33.062380Z');
INSERT INTO morrow_audit VALUES('01mbbgs2m70h6a0zrmx43hcc02',NULL,NULL,'published','object bill','version 1','2027-01-02T15:37:33.062380Z');
INSERT INTO morrow_audit VALUES('01mbbgs2m70h6a0zrmx5jw6w8y',NULL,NULL,'published','object lease','version 1','2027-01-02T15:37:33.062380Z');
INSERT INTO morrow_audit VALUES('01mbbgs2m70h6a0zrmx94j2n2s',NULL,NULL,'published','flow close_bill','version 1','2027-01-02T15:37:33.062380Z');
INSERT INTO morrow_audit VALUES('01mbbgs2m70h6a0zrmxan6cy20',NULL,NULL,'published','flow close_lease','version 1','2027-01-02T15:37:33.062380Z');
INSERT INTO morrow_audit VALUES('01mbbgs2m70h6a0zrmxe6zyec8',NULL,NULL,'published','flow lease_gone','version 1','2027-01-02T15:37:33.062380Z');
INSERT INTO morrow_audit VALUES('01mbbgs2m70h6a0zrmxkg5545k','production',NULL,'deployed','event go','version 1','2027-01-02T15:37:33.062380Z');
INSERT INTO morrow_audit VALUES('01mbbgs2m70h6a0zrmxsby4pfz','production',NULL,'deployed','object bill','version 1','2027-01-02T15:37:33.062380Z');
INSERT INTO morrow_audit VALUES('01mbbgs2m70h6a0zrmxskdwp7y','production',NULL,'deployed','object lease','version 1','2027-01-02T15:37:33.062380Z');
INSERT INTO morrow_audit VALUES('01mbbgs2m70h6a0zrmy0cdynsc','production',NULL,'deployed','flow close_bill','version 1','2027-01-02T15:37:33.062380Z');
INSERT INTO morrow_audit VALUES('01mbbgs2m70h6a0zrmy1qr4bdf','production',NULL,'deployed','flow close_lease','version 1','2027-01-02T15:37:33.062380Z');
INSERT INTO morrow_audit VALUES('01mbbgs2m70h6a0zrmy85x9dd4','production',NULL,'deployed','flow lease_gone','version 1','2027-01-02T15:37:33.062380Z');
INSERT INTO morrow_audit VALUES('01mbbgs2qax117fh8swyww4vqb','production',NULL,'exported','export/bill','false','2027-01-02T15:37:33.162110Z');
INSERT INTO morrow_audit VALUES('01mbbgs2s8f6vv34t6aw60hgf4','production',NULL,'exported','export/bill','false','2027-01-02T15:37:33.224514Z');
INSERT INTO morrow_audit VALUES('01mbbgs2w26bfm3fm59226gr9a','production',NULL,'exported','export/bill','false','2027-01-02T15:37:33.314169Z');
INSERT INTO morrow_audit VALUES('01mbbgs2xw0d7pqzsvy9a485z1','production',NULL,'exported','export/bill','false','2027-01-02T15:37:33.372436Z');
INSERT INTO morrow_audit VALUES('01mbbgs2za9gf9x05wrrb416wg','production',NULL,'exported','export/bill','false','2027-01-02T15:37:33.418567Z');
INSERT INTO morrow_audit VALUES('01mbbgs30rbgcq8akwhhfx2ee0','production',NULL,'exported','export/bill','false','2027-01-02T15:37:33.464064Z');
INSERT INTO morrow_audit VALUES('01mbbgs3322br49s10xw776fbe','production',NULL,'exported','export/bill','false','2027-01-02T15:37:33.537986Z');
INSERT INTO morrow_audit VALUES('01mbbgs34qz7gf11crtxva96bt','production',NULL,'exported','export/bill','false','2027-01-02T15:37:33.591754Z');
INSERT INTO morrow_audit VALUES('01mbbgs3j4smckfawv0ctbxm82','production',NULL,'exported','export/bill','false','2027-01-02T15:37:34.020359Z');
CREATE TABLE morrow_quotas (
    name  text NOT NULL,
    total bigint NOT NULL,
    at    text NOT NULL,
    PRIMARY KEY (name, total)
) WITHOUT ROWID ;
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
INSERT INTO morrow_attachments VALUES('production','lease','{"name":"leases","columns":[{"name":"id","form":"loose","flexible":true},{"name":"stage","form":"loose","flexible":true},{"name":"paid","form":"boolean","flexible":true},{"name":"code","form":"loose","flexible":true},{"name":"day","form":"date","flexible":true}],"key":["id"]}');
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
INSERT INTO morrow_outcomes VALUES('production','01mbbgs3g1tscxqcypv2taa9nt','2027-01-02T15:00:00.000000Z','lease_gone',2,2,0,0,0,0,0,4,2);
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
INSERT INTO morrow_hours VALUES('production','2027-01-02T15:00:00.000000Z','close_bill',8,9,0,0,2,0,0,2475,527);
INSERT INTO morrow_hours VALUES('production','2027-01-02T15:00:00.000000Z','close_lease',4,4,0,0,1,0,0,324,81);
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
INSERT INTO morrow_traces VALUES('01mbbgs38bj4s6vajjgxtgq9am','production','01mbbgs388b7a9tgkdf2evhq5e','2027-01-02T15:37:33.703807Z',replace('{"at":"2027-01-02T15:37:33.703807Z","attempt":1,"outcome":"failed","error":"update bill: code: \"live\" is already taken by bill live","given":[{"name":"record","value":{"object":"bill","id":"z_clash","fields":{"code":null,"created_at":"2027-01-02T15:37:33.600471Z","day":"2020-01-01","paid":false,"stage":null,"updated_at":"2027-01-02T15:37:33.600471Z"}}}],"steps":[{"flow":"close_bill","version":1,"line":10,"column":9,"address":"/paths/0/steps/0","step":"update","subject":"bill","depth":0,"error":"update bill: code: \"live\" is already taken by bill live"}],"failed":{"flow":"close_bill","version":1,"line":10,"column":9,"address":"/paths/0/steps/0","step":"update","subject":"bill","depth":0,"error":"update bill: code: \"live\" is already taken by bill live"}}\n','\n',char(10)));
INSERT INTO morrow_traces VALUES('01mbbgs38hs84w9yk6zgpb7hw9','production','01mbbgs38e533bpn4hjeygr3b5','2027-01-02T15:37:33.710112Z',replace('{"at":"2027-01-02T15:37:33.710112Z","attempt":1,"outcome":"failed","error":"update lease: constraint failed: UNIQUE constraint failed: leases.code (2067)","given":[{"name":"record","value":{"object":"lease","id":"z_clash","fields":{"code":null,"day":"2020-01-01","paid":false,"stage":null}}}],"steps":[{"flow":"close_lease","version":1,"line":10,"column":9,"address":"/paths/0/steps/0","step":"update","subject":"lease","depth":0,"error":"update lease: constraint failed: UNIQUE constraint failed: leases.code (2067)"}],"failed":{"flow":"close_lease","version":1,"line":10,"column":9,"address":"/paths/0/steps/0","step":"update","subject":"lease","depth":0,"error":"update lease: constraint failed: UNIQUE constraint failed: leases.code (2067)"}}\n','\n',char(10)));
INSERT INTO morrow_traces VALUES('01mbbgs38qgwjqthspkaq0w0t0','production','01mbbgs388b7a9tgkdem19t1b6','2027-01-02T15:37:33.719175Z',replace('{"at":"2027-01-02T15:37:33.719175Z","attempt":1,"outcome":"failed","error":"unpaid","given":[{"name":"record","value":{"object":"bill","id":"failed","fields":{"code":"failed","created_at":"2027-01-02T15:37:33.239073Z","day":"2020-01-01","paid":false,"stage":"reminded","updated_at":"2027-01-02T15:37:33.703807Z"}}}],"before":[{"flow":"close_bill","version":1,"line":10,"column":9,"address":"/paths/0/steps/0","step":"update","subject":"bill","depth":0}],"steps":[{"flow":"close_bill","version":1,"line":11,"column":9,"address":"/paths/0/steps/1","step":"wait","depth":0,"values":[{"name":"took","value":"now"}]},{"flow":"close_bill","version":1,"line":12,"column":9,"address":"/paths/0/steps/2","step":"if","depth":0,"values":[{"name":"record.id == \"failed\" and record.paid != true","value":true}]},{"flow":"close_bill","version":1,"line":12,"column":68,"address":"/paths/0/steps/2/then/0","step":"fail","depth":0,"error":"unpaid"}],"failed":{"flow":"close_bill","version":1,"line":12,"column":68,"address":"/paths/0/steps/2/then/0","step":"fail","depth":0,"error":"unpaid"}}\n','\n',char(10)));
CREATE TABLE IF NOT EXISTS "bill" (
		id text PRIMARY KEY DEFAULT (lower(hex(randomblob(16)))) CHECK (id <> ''),
		created_at text NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%f000Z', 'now')),
		updated_at text NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%f000Z', 'now')), "stage" text DEFAULT NULL, "paid" integer CHECK ("paid" IN (0, 1)) DEFAULT NULL, "code" text DEFAULT NULL, "day" text CHECK ("day" IS date("day", '+0 days') AND "day" > '0001-') DEFAULT NULL
	) WITHOUT ROWID;
INSERT INTO bill VALUES('failed','2027-01-02T15:37:33.239073Z','2027-01-02T15:37:33.703807Z','reminded',0,'failed','2020-01-01');
INSERT INTO bill VALUES('live','2027-01-02T15:37:33.323859Z','2027-01-02T15:37:33.703807Z','reminded',0,'live','2020-01-01');
INSERT INTO bill VALUES('reused','2027-01-02T15:37:34.032744Z','2027-01-02T15:37:34.032744Z',NULL,NULL,NULL,NULL);
INSERT INTO bill VALUES('x1','2027-01-02T15:37:33.425158Z','2027-01-02T15:37:33.703807Z','reminded',0,'x1','2020-01-01');
INSERT INTO bill VALUES('x2','2027-01-02T15:37:33.478984Z','2027-01-02T15:37:33.703807Z','reminded',0,'x2','2020-01-01');
INSERT INTO bill VALUES('x3','2027-01-02T15:37:33.545960Z','2027-01-02T15:37:33.703807Z','reminded',0,'x3','2020-01-01');
INSERT INTO bill VALUES('z_clash','2027-01-02T15:37:33.600471Z','2027-01-02T15:37:33.600471Z',NULL,0,NULL,'2020-01-01');
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES('morrow_changes',19);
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
CREATE UNIQUE INDEX "bill.code index feac2e31" ON "bill" ("code");
CREATE TRIGGER "morrow tidy insert bill" AFTER INSERT ON "bill" WHEN CASE WHEN NOT EXISTS (SELECT 1 FROM morrow_origin WHERE id = 1) AND NOT EXISTS (SELECT 1 FROM morrow_origin WHERE origin IN ('unlogged', 'tidying production.bill')) THEN NEW."created_at" IS NOT CASE WHEN NEW."created_at" GLOB '????-??-??T??:??:??.??????Z' THEN NEW."created_at" ELSE strftime('%Y-%m-%dT%H:%M:%f000Z', NEW."created_at") END OR NEW."updated_at" IS NOT CASE WHEN NEW."updated_at" GLOB '????-??-??T??:??:??.??????Z' THEN NEW."updated_at" ELSE strftime('%Y-%m-%dT%H:%M:%f000Z', NEW."updated_at") END END BEGIN INSERT INTO morrow_origin (id, origin) SELECT coalesce(max(id), 1) + 1, 'tidying production.bill' FROM morrow_origin;
			UPDATE "bill" SET "created_at" = CASE WHEN NEW."created_at" GLOB '????-??-??T??:??:??.??????Z' THEN NEW."created_at" ELSE strftime('%Y-%m-%dT%H:%M:%f000Z', NEW."created_at") END, "updated_at" = CASE WHEN NEW."updated_at" GLOB '????-??-??T??:??:??.??????Z' THEN NEW."updated_at" ELSE strftime('%Y-%m-%dT%H:%M:%f000Z', NEW."updated_at") END WHERE id = NEW.id;
			DELETE FROM morrow_origin WHERE origin = 'tidying production.bill'; END;
CREATE TRIGGER "morrow tidy update bill" AFTER UPDATE ON "bill" WHEN CASE WHEN NOT EXISTS (SELECT 1 FROM morrow_origin WHERE id = 1) AND NOT EXISTS (SELECT 1 FROM morrow_origin WHERE origin IN ('unlogged', 'tidying production.bill')) THEN NEW."created_at" IS NOT CASE WHEN NEW."created_at" GLOB '????-??-??T??:??:??.??????Z' THEN NEW."created_at" ELSE strftime('%Y-%m-%dT%H:%M:%f000Z', NEW."created_at") END OR NEW."updated_at" IS NOT CASE WHEN NEW.updated_at = OLD.updated_at AND NOT EXISTS (SELECT 1 FROM morrow_origin WHERE id = 1) THEN strftime('%Y-%m-%dT%H:%M:%f000Z', 'now') ELSE CASE WHEN NEW."updated_at" GLOB '????-??-??T??:??:??.??????Z' THEN NEW."updated_at" ELSE strftime('%Y-%m-%dT%H:%M:%f000Z', NEW."updated_at") END END END AND (NEW."id" IS NOT OLD."id" OR NEW."stage" IS NOT OLD."stage" OR NEW."paid" IS NOT OLD."paid" OR NEW."code" IS NOT OLD."code" OR NEW."day" IS NOT OLD."day" OR NEW."created_at" IS NOT OLD."created_at" OR NEW."updated_at" IS NOT OLD."updated_at") BEGIN INSERT INTO morrow_origin (id, origin) SELECT coalesce(max(id), 1) + 1, 'tidying production.bill' FROM morrow_origin;
			UPDATE "bill" SET "created_at" = CASE WHEN NEW."created_at" GLOB '????-??-??T??:??:??.??????Z' THEN NEW."created_at" ELSE strftime('%Y-%m-%dT%H:%M:%f000Z', NEW."created_at") END, "updated_at" = CASE WHEN NEW.updated_at = OLD.updated_at AND 1 THEN strftime('%Y-%m-%dT%H:%M:%f000Z', 'now') ELSE CASE WHEN NEW."updated_at" GLOB '????-??-??T??:??:??.??????Z' THEN NEW."updated_at" ELSE strftime('%Y-%m-%dT%H:%M:%f000Z', NEW."updated_at") END END WHERE id = NEW.id;
			DELETE FROM morrow_origin WHERE origin = 'tidying production.bill'; END;
CREATE TRIGGER "morrow insert bill" AFTER INSERT ON "bill" WHEN NOT EXISTS (SELECT 1 FROM morrow_origin WHERE origin IN ('unlogged', 'tidying production.bill')) BEGIN INSERT INTO morrow_changes (source, record, old_row, new_row, origin, at) VALUES ('production.bill', NEW.id, NULL, '{' || '"id":' || json_quote(NEW."id") || ',' || '"stage":' || json_quote(NEW."stage") || ',' || '"paid":' || json_quote(NEW."paid") || ',' || '"code":' || json_quote(NEW."code") || ',' || '"day":' || json_quote(NEW."day") || ',' || '"created_at":' || json_quote(CASE WHEN NEW."created_at" GLOB '????-??-??T??:??:??.??????Z' THEN NEW."created_at" ELSE strftime('%Y-%m-%dT%H:%M:%f000Z', NEW."created_at") END) || ',' || '"updated_at":' || json_quote(CASE WHEN NEW."updated_at" GLOB '????-??-??T??:??:??.??????Z' THEN NEW."updated_at" ELSE strftime('%Y-%m-%dT%H:%M:%f000Z', NEW."updated_at") END) || '}',
			(SELECT origin FROM morrow_origin WHERE id = 1), coalesce((SELECT at FROM morrow_origin WHERE id = 1), strftime('%Y-%m-%dT%H:%M:%f000Z', 'now'))); END;
CREATE TRIGGER "morrow delete bill" AFTER DELETE ON "bill" WHEN NOT EXISTS (SELECT 1 FROM morrow_origin WHERE origin IN ('unlogged', 'tidying production.bill')) BEGIN INSERT INTO morrow_changes (source, record, old_row, new_row, origin, at) VALUES ('production.bill', OLD.id, '{' || '"id":' || json_quote(OLD."id") || ',' || '"stage":' || json_quote(OLD."stage") || ',' || '"paid":' || json_quote(OLD."paid") || ',' || '"code":' || json_quote(OLD."code") || ',' || '"day":' || json_quote(OLD."day") || ',' || '"created_at":' || json_quote(OLD."created_at") || ',' || '"updated_at":' || json_quote(OLD."updated_at") || '}', NULL,
			(SELECT origin FROM morrow_origin WHERE id = 1), coalesce((SELECT at FROM morrow_origin WHERE id = 1), strftime('%Y-%m-%dT%H:%M:%f000Z', 'now'))); END;
CREATE TRIGGER "morrow rekey bill" AFTER UPDATE OF id ON "bill" WHEN NEW.id <> OLD.id AND NOT EXISTS (SELECT 1 FROM morrow_origin WHERE origin IN ('unlogged', 'tidying production.bill')) BEGIN INSERT INTO morrow_changes (source, record, old_row, new_row, origin, at) VALUES ('production.bill', OLD.id, '{' || '"id":' || json_quote(OLD."id") || ',' || '"stage":' || json_quote(OLD."stage") || ',' || '"paid":' || json_quote(OLD."paid") || ',' || '"code":' || json_quote(OLD."code") || ',' || '"day":' || json_quote(OLD."day") || ',' || '"created_at":' || json_quote(OLD."created_at") || ',' || '"updated_at":' || json_quote(OLD."updated_at") || '}', NULL,
			(SELECT origin FROM morrow_origin WHERE id = 1), coalesce((SELECT at FROM morrow_origin WHERE id = 1), strftime('%Y-%m-%dT%H:%M:%f000Z', 'now')));INSERT INTO morrow_changes (source, record, old_row, new_row, origin, at) VALUES ('production.bill', NEW.id, NULL, '{' || '"id":' || json_quote(NEW."id") || ',' || '"stage":' || json_quote(NEW."stage") || ',' || '"paid":' || json_quote(NEW."paid") || ',' || '"code":' || json_quote(NEW."code") || ',' || '"day":' || json_quote(NEW."day") || ',' || '"created_at":' || json_quote(CASE WHEN NEW."created_at" GLOB '????-??-??T??:??:??.??????Z' THEN NEW."created_at" ELSE strftime('%Y-%m-%dT%H:%M:%f000Z', NEW."created_at") END) || ',' || '"updated_at":' || json_quote(CASE WHEN NEW.updated_at = OLD.updated_at AND NOT EXISTS (SELECT 1 FROM morrow_origin WHERE id = 1) THEN strftime('%Y-%m-%dT%H:%M:%f000Z', 'now') ELSE CASE WHEN NEW."updated_at" GLOB '????-??-??T??:??:??.??????Z' THEN NEW."updated_at" ELSE strftime('%Y-%m-%dT%H:%M:%f000Z', NEW."updated_at") END END) || '}',
			(SELECT origin FROM morrow_origin WHERE id = 1), coalesce((SELECT at FROM morrow_origin WHERE id = 1), strftime('%Y-%m-%dT%H:%M:%f000Z', 'now'))); END;
CREATE TRIGGER "morrow update bill" AFTER UPDATE OF "day" ON "bill" WHEN NEW.id = OLD.id AND (NEW."day" IS NOT OLD."day") AND NOT EXISTS (SELECT 1 FROM morrow_origin WHERE origin IN ('unlogged', 'tidying production.bill')) BEGIN INSERT INTO morrow_changes (source, record, old_row, new_row, origin, at) VALUES ('production.bill', NEW.id, '{' || '"id":' || json_quote(OLD."id") || ',' || '"stage":' || json_quote(OLD."stage") || ',' || '"paid":' || json_quote(OLD."paid") || ',' || '"code":' || json_quote(OLD."code") || ',' || '"day":' || json_quote(OLD."day") || ',' || '"created_at":' || json_quote(OLD."created_at") || ',' || '"updated_at":' || json_quote(OLD."updated_at") || '}', '{' || '"id":' || json_quote(NEW."id") || ',' || '"stage":' || json_quote(NEW."stage") || ',' || '"paid":' || json_quote(NEW."paid") || ',' || '"code":' || json_quote(NEW."code") || ',' || '"day":' || json_quote(NEW."day") || ',' || '"created_at":' || json_quote(CASE WHEN NEW."created_at" GLOB '????-??-??T??:??:??.??????Z' THEN NEW."created_at" ELSE strftime('%Y-%m-%dT%H:%M:%f000Z', NEW."created_at") END) || ',' || '"updated_at":' || json_quote(CASE WHEN NEW.updated_at = OLD.updated_at AND NOT EXISTS (SELECT 1 FROM morrow_origin WHERE id = 1) THEN strftime('%Y-%m-%dT%H:%M:%f000Z', 'now') ELSE CASE WHEN NEW."updated_at" GLOB '????-??-??T??:??:??.??????Z' THEN NEW."updated_at" ELSE strftime('%Y-%m-%dT%H:%M:%f000Z', NEW."updated_at") END END) || '}',
			(SELECT origin FROM morrow_origin WHERE id = 1), coalesce((SELECT at FROM morrow_origin WHERE id = 1), strftime('%Y-%m-%dT%H:%M:%f000Z', 'now'))); END;
CREATE TRIGGER "morrow insert of production.lease" AFTER INSERT ON "leases" WHEN NOT EXISTS (SELECT 1 FROM morrow_origin WHERE origin = 'unlogged') BEGIN INSERT INTO morrow_changes (source, record, old_row, new_row, origin, at) SELECT 'production.lease', ((CAST(NEW."id" AS text)) COLLATE BINARY), NULL, (SELECT (SELECT '{"id":' || json_quote((CAST(NEW."id" AS text))) || CASE WHEN NEW."stage" IS x'006d6f72726f7700' THEN '' ELSE ',"stage":' || json_quote(CAST((CASE typeof(NEW."stage") WHEN 'blob' THEN lower(hex(NEW."stage")) ELSE CAST(NEW."stage" AS text) END) AS text)) END || CASE WHEN NEW."paid" IS x'006d6f72726f7700' THEN '' ELSE ',"paid":' || json_quote(CAST((CASE WHEN lower(NEW."paid") IN ('1', 't', 'true') THEN 1 WHEN lower(NEW."paid") IN ('0', 'f', 'false') THEN 0 END) AS text)) END || CASE WHEN NEW."code" IS x'006d6f72726f7700' THEN '' ELSE ',"code":' || json_quote(CAST((CASE typeof(NEW."code") WHEN 'blob' THEN lower(hex(NEW."code")) ELSE CAST(NEW."code" AS text) END) AS text)) END || CASE WHEN NEW."day" IS x'006d6f72726f7700' THEN '' ELSE ',"day":' || json_quote(CAST((CASE typeof(NEW."day") WHEN 'integer' THEN date(NEW."day", 'unixepoch') ELSE date(NEW."day") END) AS text)) END || '}') FROM (SELECT x'006d6f72726f7700' AS "stage", x'006d6f72726f7700' AS "paid", x'006d6f72726f7700' AS "code", x'006d6f72726f7700' AS "day") AS OLD, (SELECT x'006d6f72726f7700' AS "stage", x'006d6f72726f7700' AS "paid", x'006d6f72726f7700' AS "code", x'006d6f72726f7700' AS "day") AS NEW),
			(SELECT origin FROM morrow_origin WHERE id = 1), coalesce((SELECT at FROM morrow_origin WHERE id = 1), strftime('%Y-%m-%dT%H:%M:%f000Z', 'now')) WHERE ((CAST(NEW."id" AS text)) COLLATE BINARY) <> ''; END;
CREATE TRIGGER "morrow delete of production.lease" AFTER DELETE ON "leases" WHEN NOT EXISTS (SELECT 1 FROM morrow_origin WHERE origin = 'unlogged') BEGIN INSERT INTO morrow_changes (source, record, old_row, new_row, origin, at) SELECT 'production.lease', ((CAST(OLD."id" AS text)) COLLATE BINARY), (SELECT (SELECT '{"id":' || json_quote((CAST(OLD."id" AS text))) || CASE WHEN OLD."stage" IS x'006d6f72726f7700' THEN '' ELSE ',"stage":' || json_quote(CAST((CASE typeof(OLD."stage") WHEN 'blob' THEN lower(hex(OLD."stage")) ELSE CAST(OLD."stage" AS text) END) AS text)) END || CASE WHEN OLD."paid" IS x'006d6f72726f7700' THEN '' ELSE ',"paid":' || json_quote(CAST((CASE WHEN lower(OLD."paid") IN ('1', 't', 'true') THEN 1 WHEN lower(OLD."paid") IN ('0', 'f', 'false') THEN 0 END) AS text)) END || CASE WHEN OLD."code" IS x'006d6f72726f7700' THEN '' ELSE ',"code":' || json_quote(CAST((CASE typeof(OLD."code") WHEN 'blob' THEN lower(hex(OLD."code")) ELSE CAST(OLD."code" AS text) END) AS text)) END || CASE WHEN OLD."day" IS x'006d6f72726f7700' THEN '' ELSE ',"day":' || json_quote(CAST((CASE typeof(OLD."day") WHEN 'integer' THEN date(OLD."day", 'unixepoch') ELSE date(OLD."day") END) AS text)) END || '}') FROM (SELECT x'006d6f72726f7700' AS "stage", x'006d6f72726f7700' AS "paid", x'006d6f72726f7700' AS "code", x'006d6f72726f7700' AS "day") AS OLD, (SELECT x'006d6f72726f7700' AS "stage", x'006d6f72726f7700' AS "paid", x'006d6f72726f7700' AS "code", x'006d6f72726f7700' AS "day") AS NEW), NULL,
			(SELECT origin FROM morrow_origin WHERE id = 1), coalesce((SELECT at FROM morrow_origin WHERE id = 1), strftime('%Y-%m-%dT%H:%M:%f000Z', 'now')) WHERE ((CAST(OLD."id" AS text)) COLLATE BINARY) <> ''; END;
CREATE TRIGGER "morrow rekey of production.lease" AFTER UPDATE OF rowid, oid, _rowid_, "id" ON "leases" WHEN ((CAST(NEW."id" AS text)) COLLATE BINARY) IS NOT ((CAST(OLD."id" AS text)) COLLATE BINARY) AND NOT EXISTS (SELECT 1 FROM morrow_origin WHERE origin = 'unlogged') BEGIN INSERT INTO morrow_changes (source, record, old_row, new_row, origin, at) SELECT 'production.lease', ((CAST(OLD."id" AS text)) COLLATE BINARY), (SELECT (SELECT '{"id":' || json_quote((CAST(OLD."id" AS text))) || CASE WHEN OLD."stage" IS x'006d6f72726f7700' THEN '' ELSE ',"stage":' || json_quote(CAST((CASE typeof(OLD."stage") WHEN 'blob' THEN lower(hex(OLD."stage")) ELSE CAST(OLD."stage" AS text) END) AS text)) END || CASE WHEN OLD."paid" IS x'006d6f72726f7700' THEN '' ELSE ',"paid":' || json_quote(CAST((CASE WHEN lower(OLD."paid") IN ('1', 't', 'true') THEN 1 WHEN lower(OLD."paid") IN ('0', 'f', 'false') THEN 0 END) AS text)) END || CASE WHEN OLD."code" IS x'006d6f72726f7700' THEN '' ELSE ',"code":' || json_quote(CAST((CASE typeof(OLD."code") WHEN 'blob' THEN lower(hex(OLD."code")) ELSE CAST(OLD."code" AS text) END) AS text)) END || CASE WHEN OLD."day" IS x'006d6f72726f7700' THEN '' ELSE ',"day":' || json_quote(CAST((CASE typeof(OLD."day") WHEN 'integer' THEN date(OLD."day", 'unixepoch') ELSE date(OLD."day") END) AS text)) END || '}') FROM (SELECT x'006d6f72726f7700' AS "stage", x'006d6f72726f7700' AS "paid", x'006d6f72726f7700' AS "code", x'006d6f72726f7700' AS "day") AS OLD, (SELECT x'006d6f72726f7700' AS "stage", x'006d6f72726f7700' AS "paid", x'006d6f72726f7700' AS "code", x'006d6f72726f7700' AS "day") AS NEW), NULL,
			(SELECT origin FROM morrow_origin WHERE id = 1), coalesce((SELECT at FROM morrow_origin WHERE id = 1), strftime('%Y-%m-%dT%H:%M:%f000Z', 'now')) WHERE ((CAST(OLD."id" AS text)) COLLATE BINARY) <> '';INSERT INTO morrow_changes (source, record, old_row, new_row, origin, at) SELECT 'production.lease', ((CAST(NEW."id" AS text)) COLLATE BINARY), NULL, (SELECT (SELECT '{"id":' || json_quote((CAST(NEW."id" AS text))) || CASE WHEN NEW."stage" IS x'006d6f72726f7700' THEN '' ELSE ',"stage":' || json_quote(CAST((CASE typeof(NEW."stage") WHEN 'blob' THEN lower(hex(NEW."stage")) ELSE CAST(NEW."stage" AS text) END) AS text)) END || CASE WHEN NEW."paid" IS x'006d6f72726f7700' THEN '' ELSE ',"paid":' || json_quote(CAST((CASE WHEN lower(NEW."paid") IN ('1', 't', 'true') THEN 1 WHEN lower(NEW."paid") IN ('0', 'f', 'false') THEN 0 END) AS text)) END || CASE WHEN NEW."code" IS x'006d6f72726f7700' THEN '' ELSE ',"code":' || json_quote(CAST((CASE typeof(NEW."code") WHEN 'blob' THEN lower(hex(NEW."code")) ELSE CAST(NEW."code" AS text) END) AS text)) END || CASE WHEN NEW."day" IS x'006d6f72726f7700' THEN '' ELSE ',"day":' || json_quote(CAST((CASE typeof(NEW."day") WHEN 'integer' THEN date(NEW."day", 'unixepoch') ELSE date(NEW."day") END) AS text)) END || '}') FROM (SELECT x'006d6f72726f7700' AS "stage", x'006d6f72726f7700' AS "paid", x'006d6f72726f7700' AS "code", x'006d6f72726f7700' AS "day") AS OLD, (SELECT x'006d6f72726f7700' AS "stage", x'006d6f72726f7700' AS "paid", x'006d6f72726f7700' AS "code", x'006d6f72726f7700' AS "day") AS NEW),
			(SELECT origin FROM morrow_origin WHERE id = 1), coalesce((SELECT at FROM morrow_origin WHERE id = 1), strftime('%Y-%m-%dT%H:%M:%f000Z', 'now')) WHERE ((CAST(NEW."id" AS text)) COLLATE BINARY) <> ''; END;
CREATE TRIGGER "morrow update of production.lease" AFTER UPDATE OF "day" ON "leases" WHEN ((CAST(NEW."id" AS text)) COLLATE BINARY) = ((CAST(OLD."id" AS text)) COLLATE BINARY) AND (SELECT (SELECT NEW."day" IS NOT OLD."day" COLLATE BINARY) FROM (SELECT x'006d6f72726f7700' AS "day") AS OLD, (SELECT x'006d6f72726f7700' AS "day") AS NEW) AND NOT EXISTS (SELECT 1 FROM morrow_origin WHERE origin = 'unlogged') BEGIN INSERT INTO morrow_changes (source, record, old_row, new_row, origin, at) SELECT 'production.lease', ((CAST(NEW."id" AS text)) COLLATE BINARY), (SELECT (SELECT '{"id":' || json_quote((CAST(OLD."id" AS text))) || CASE WHEN OLD."stage" IS x'006d6f72726f7700' THEN '' ELSE ',"stage":' || json_quote(CAST((CASE typeof(OLD."stage") WHEN 'blob' THEN lower(hex(OLD."stage")) ELSE CAST(OLD."stage" AS text) END) AS text)) END || CASE WHEN OLD."paid" IS x'006d6f72726f7700' THEN '' ELSE ',"paid":' || json_quote(CAST((CASE WHEN lower(OLD."paid") IN ('1', 't', 'true') THEN 1 WHEN lower(OLD."paid") IN ('0', 'f', 'false') THEN 0 END) AS text)) END || CASE WHEN OLD."code" IS x'006d6f72726f7700' THEN '' ELSE ',"code":' || json_quote(CAST((CASE typeof(OLD."code") WHEN 'blob' THEN lower(hex(OLD."code")) ELSE CAST(OLD."code" AS text) END) AS text)) END || CASE WHEN OLD."day" IS x'006d6f72726f7700' THEN '' ELSE ',"day":' || json_quote(CAST((CASE typeof(OLD."day") WHEN 'integer' THEN date(OLD."day", 'unixepoch') ELSE date(OLD."day") END) AS text)) END || '}') FROM (SELECT x'006d6f72726f7700' AS "stage", x'006d6f72726f7700' AS "paid", x'006d6f72726f7700' AS "code", x'006d6f72726f7700' AS "day") AS OLD, (SELECT x'006d6f72726f7700' AS "stage", x'006d6f72726f7700' AS "paid", x'006d6f72726f7700' AS "code", x'006d6f72726f7700' AS "day") AS NEW), (SELECT (SELECT '{"id":' || json_quote((CAST(NEW."id" AS text))) || CASE WHEN NEW."stage" IS x'006d6f72726f7700' THEN '' ELSE ',"stage":' || json_quote(CAST((CASE typeof(NEW."stage") WHEN 'blob' THEN lower(hex(NEW."stage")) ELSE CAST(NEW."stage" AS text) END) AS text)) END || CASE WHEN NEW."paid" IS x'006d6f72726f7700' THEN '' ELSE ',"paid":' || json_quote(CAST((CASE WHEN lower(NEW."paid") IN ('1', 't', 'true') THEN 1 WHEN lower(NEW."paid") IN ('0', 'f', 'false') THEN 0 END) AS text)) END || CASE WHEN NEW."code" IS x'006d6f72726f7700' THEN '' ELSE ',"code":' || json_quote(CAST((CASE typeof(NEW."code") WHEN 'blob' THEN lower(hex(NEW."code")) ELSE CAST(NEW."code" AS text) END) AS text)) END || CASE WHEN NEW."day" IS x'006d6f72726f7700' THEN '' ELSE ',"day":' || json_quote(CAST((CASE typeof(NEW."day") WHEN 'integer' THEN date(NEW."day", 'unixepoch') ELSE date(NEW."day") END) AS text)) END || '}') FROM (SELECT x'006d6f72726f7700' AS "stage", x'006d6f72726f7700' AS "paid", x'006d6f72726f7700' AS "code", x'006d6f72726f7700' AS "day") AS OLD, (SELECT x'006d6f72726f7700' AS "stage", x'006d6f72726f7700' AS "paid", x'006d6f72726f7700' AS "code", x'006d6f72726f7700' AS "day") AS NEW),
			(SELECT origin FROM morrow_origin WHERE id = 1), coalesce((SELECT at FROM morrow_origin WHERE id = 1), strftime('%Y-%m-%dT%H:%M:%f000Z', 'now')) WHERE ((CAST(NEW."id" AS text)) COLLATE BINARY) <> ''; END;
COMMIT;
