BEGIN TRANSACTION;
CREATE TABLE answers (fingerprint TEXT PRIMARY KEY, kept INTEGER NOT NULL, item TEXT NOT NULL);
CREATE TABLE dismissals (finding TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE edits (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        operation INTEGER NOT NULL REFERENCES operations ON DELETE CASCADE,
        status TEXT NOT NULL,
        workspace TEXT NOT NULL,
        relative TEXT NOT NULL,
        before BLOB,
        after BLOB,
        temporary TEXT NOT NULL,
        effects TEXT NOT NULL
    );
INSERT INTO "edits" VALUES(1,1,'done','HOME/.openclaw/workspace','memory/2026-05-12-Summary.md',NULL,X'232053756D6D617279206F6620323032362D30352D3132203C212D2D20636C61776469617279202D2D3E0A0A23232053657373696F6E207469746C65730A0A2D2031323A30302044697265637420636861743A20E2809CE4BBA5E5908EE58F91E7A5A8E983BDE5AD98E6889020504446E2809D205B73315D0A0A23232043757272656E742073746174650A0A4E6F6E650A0A2323205461736B20737065630A0A4E6F6E650A0A23232046696C657320616E642066756E6374696F6E730A0A4E6F6E650A0A232320576F726B666C6F770A0A4E6F6E650A0A2323204572726F727320616E642066697865730A0A4E6F6E650A0A232320436F64656261736520646F63730A0A4E6F6E650A0A2323204C6561726E696E67730A0A2D2031323A30302052756C653A20E2809CE4BBA5E5908EE58F91E7A5A8E983BDE5AD98E6889020504446E2809D205B73315D0A0A2323204B657920726573756C74730A0A4E6F6E650A0A232320576F726B206C6F670A0A2D2031323A30302044697265637420636861742C20756E74696C2031323A30303A2031206D6573736167652066726F6D20746865206F776E6572205B73315D0A','HOME/.openclaw/workspace/memory/.clawdiary-0984426f10d4f7ef.tmp','{"put":[{"shelf":"summary 2026-05-12","fingerprint":"e0580514ab4be34f554743c304f36e6f","standing":"written","agent":"main","session":"s1","slot":"6ee88fbfdd100766796552050bbd0722","item":"","entry":""},{"shelf":"summary 2026-05-12","fingerprint":"a065b61dc62fa738daa9e7b93ec04a01","standing":"written","agent":"main","session":"s1","slot":"6a2f1fddee1c15d1eb6eeec532758d51","item":"","entry":""},{"shelf":"summary 2026-05-12","fingerprint":"76b73cf156c76be4e0cc198dd7a7f711","standing":"written","agent":"main","session":"s1","slot":"0235e26cf80192e4eef80a15fa30169d","item":"","entry":""}],"drop":[],"marks":{},"made_folders":["HOME/.openclaw/workspace/memory"],"prune_folders":[],"moved":false,"moved_from":"","spare":""}');
INSERT INTO "edits" VALUES(2,1,'done','HOME/.openclaw/workspace','MEMORY.md',NULL,X'23204C6F6E672D7465726D206D656D6F72790A0A2323205374616E64696E672072756C65730A0A2D20323032362D30352D3132204F776E65723A20E2809CE4BBA5E5908EE58F91E7A5A8E983BDE5AD98E6889020504446E2809D0A','HOME/.openclaw/workspace/.clawdiary-7b5473024da0d14d.tmp','{"put":[{"shelf":"long-term","fingerprint":"443d448640e136b36c5ddbb1c5d87499","standing":"written","agent":"main","session":"s1","slot":"","item":"{\"text\":\"以后发票都存成 PDF\",\"kind\":\"rule\",\"scores\":{\"reuse\":0.58,\"durability\":0.85,\"experience\":0.49,\"knowledge\":0.6},\"evidence\":[\"directive\",\"firm\",\"from_now_on\",\"said_outright\",\"short\",\"specific\",\"statement\",\"timeless\"],\"agent\":\"main\",\"session\":\"s1\",\"entry\":\"s1-0\",\"time\":\"2026-05-12T12:00:00+08:00\",\"sender\":\"\",\"pointer\":\"\",\"saved_in\":\"\",\"original\":\"\"}","entry":""}],"drop":[],"marks":{},"made_folders":[],"prune_folders":[],"moved":false,"moved_from":"","spare":""}');
CREATE TABLE exposures (key TEXT PRIMARY KEY, exposure TEXT NOT NULL, told_on TEXT);
CREATE TABLE job_days (
        day TEXT NOT NULL,
        agent TEXT NOT NULL,
        job TEXT NOT NULL,
        failed INTEGER NOT NULL,
        PRIMARY KEY (day, agent, job)
    ) WITHOUT ROWID;
CREATE TABLE job_runs (name TEXT PRIMARY KEY, at REAL NOT NULL, status TEXT NOT NULL);
CREATE TABLE ledger (
        workspace TEXT NOT NULL,
        shelf TEXT NOT NULL,
        fingerprint TEXT NOT NULL,
        standing TEXT NOT NULL,
        agent TEXT NOT NULL,
        session TEXT NOT NULL,
        slot TEXT NOT NULL,
        item TEXT NOT NULL, entry TEXT NOT NULL DEFAULT '',
        PRIMARY KEY (workspace, shelf, fingerprint)
    ) WITHOUT ROWID;
INSERT INTO "ledger" VALUES('HOME/.openclaw/workspace','long-term','443d448640e136b36c5ddbb1c5d87499','written','main','s1','','{"text":"以后发票都存成 PDF","kind":"rule","scores":{"reuse":0.58,"durability":0.85,"experience":0.49,"knowledge":0.6},"evidence":["directive","firm","from_now_on","said_outright","short","specific","statement","timeless"],"agent":"main","session":"s1","entry":"s1-0","time":"2026-05-12T12:00:00+08:00","sender":"","pointer":"","saved_in":"","original":""}','');
INSERT INTO "ledger" VALUES('HOME/.openclaw/workspace','summary 2026-05-12','76b73cf156c76be4e0cc198dd7a7f711','written','main','s1','0235e26cf80192e4eef80a15fa30169d','','');
INSERT INTO "ledger" VALUES('HOME/.openclaw/workspace','summary 2026-05-12','a065b61dc62fa738daa9e7b93ec04a01','written','main','s1','6a2f1fddee1c15d1eb6eeec532758d51','','');
INSERT INTO "ledger" VALUES('HOME/.openclaw/workspace','summary 2026-05-12','e0580514ab4be34f554743c304f36e6f','written','main','s1','6ee88fbfdd100766796552050bbd0722','','');
CREATE TABLE news (id TEXT PRIMARY KEY, day TEXT NOT NULL, score REAL NOT NULL, vote INTEGER, story TEXT NOT NULL);
CREATE TABLE news_seen (key TEXT PRIMARY KEY, day TEXT NOT NULL) WITHOUT ROWID;
CREATE TABLE notes (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE occurrences (
        agent TEXT NOT NULL,
        kind TEXT NOT NULL,
        signature TEXT NOT NULL,
        day TEXT NOT NULL,
        session TEXT NOT NULL,
        at REAL NOT NULL,
        count INTEGER NOT NULL,
        text TEXT NOT NULL,
        PRIMARY KEY (agent, kind, signature, day, session)
    ) WITHOUT ROWID;
CREATE TABLE operations (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        command TEXT NOT NULL,
        at REAL NOT NULL,
        undoable INTEGER NOT NULL,
        first_day TEXT,
        last_day TEXT
    );
INSERT INTO "operations" VALUES(1,'run',1778600700.0,1,'2026-05-11','2026-05-12');
CREATE TABLE opinions (message TEXT PRIMARY KEY, at REAL NOT NULL, opinion TEXT NOT NULL);
CREATE TABLE outbox (
        key TEXT PRIMARY KEY,
        position REAL NOT NULL,
        platform TEXT NOT NULL,
        address TEXT NOT NULL,
        part TEXT NOT NULL
    );
CREATE TABLE owners (platform TEXT NOT NULL, id TEXT NOT NULL, PRIMARY KEY (platform, id));
CREATE TABLE passwords (digest BLOB PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE progress (agent TEXT PRIMARY KEY, day TEXT NOT NULL);
INSERT INTO "progress" VALUES('main','2026-05-12');
CREATE TABLE proposals (id TEXT PRIMARY KEY, intent TEXT NOT NULL, expires REAL NOT NULL, answer TEXT, rank REAL, put_on TEXT);
CREATE TABLE retrievals (
        workspace TEXT NOT NULL,
        fingerprint TEXT NOT NULL,
        day TEXT NOT NULL,
        PRIMARY KEY (workspace, fingerprint)
    ) WITHOUT ROWID;
CREATE TABLE sayings (
        agent TEXT NOT NULL,
        fingerprint TEXT NOT NULL,
        day TEXT NOT NULL,
        noted REAL NOT NULL,
        item TEXT NOT NULL,
        PRIMARY KEY (agent, fingerprint, day)
    ) WITHOUT ROWID;
INSERT INTO "sayings" VALUES('main','443d448640e136b36c5ddbb1c5d87499','2026-05-12',1778600700.0,'{"text":"以后发票都存成 PDF","kind":"rule","scores":{"reuse":0.58,"durability":0.85,"experience":0.49,"knowledge":0.6},"evidence":["directive","firm","from_now_on","said_outright","short","specific","statement","timeless"],"agent":"main","session":"s1","entry":"s1-0","time":"2026-05-12T12:00:00+08:00","sender":"","pointer":"","saved_in":"","original":""}');
CREATE TABLE seen (message TEXT PRIMARY KEY, at REAL NOT NULL);
CREATE TABLE senders (channel TEXT NOT NULL, id TEXT NOT NULL, PRIMARY KEY (channel, id)) WITHOUT ROWID;
CREATE TABLE shown (chat TEXT PRIMARY KEY, at REAL NOT NULL, last TEXT NOT NULL);
CREATE TABLE sightings (
        workspace TEXT NOT NULL,
        fingerprint TEXT NOT NULL,
        day TEXT NOT NULL,
        PRIMARY KEY (workspace, fingerprint)
    ) WITHOUT ROWID;
CREATE TABLE spending (day TEXT PRIMARY KEY, tokens INTEGER NOT NULL);
CREATE TABLE task_days (agent TEXT NOT NULL, day TEXT NOT NULL, tasks TEXT NOT NULL, PRIMARY KEY (agent, day));
INSERT INTO "task_days" VALUES('main','2026-05-05','{"agent":"main","day":"2026-05-05","read_at":1778600700.0,"stamp":"d56f6107d21642a21edb80d6a99cc93b","sessions":[],"tasks":[]}');
INSERT INTO "task_days" VALUES('main','2026-05-06','{"agent":"main","day":"2026-05-06","read_at":1778600700.0,"stamp":"d56f6107d21642a21edb80d6a99cc93b","sessions":[],"tasks":[]}');
INSERT INTO "task_days" VALUES('main','2026-05-07','{"agent":"main","day":"2026-05-07","read_at":1778600700.0,"stamp":"d56f6107d21642a21edb80d6a99cc93b","sessions":[],"tasks":[]}');
INSERT INTO "task_days" VALUES('main','2026-05-08','{"agent":"main","day":"2026-05-08","read_at":1778600700.0,"stamp":"d56f6107d21642a21edb80d6a99cc93b","sessions":[],"tasks":[]}');
INSERT INTO "task_days" VALUES('main','2026-05-09','{"agent":"main","day":"2026-05-09","read_at":1778600700.0,"stamp":"d56f6107d21642a21edb80d6a99cc93b","sessions":[],"tasks":[]}');
INSERT INTO "task_days" VALUES('main','2026-05-10','{"agent":"main","day":"2026-05-10","read_at":1778600700.0,"stamp":"d56f6107d21642a21edb80d6a99cc93b","sessions":[],"tasks":[]}');
INSERT INTO "task_days" VALUES('main','2026-05-11','{"agent":"main","day":"2026-05-11","read_at":1778600700.0,"stamp":"d56f6107d21642a21edb80d6a99cc93b","sessions":[],"tasks":[]}');
INSERT INTO "task_days" VALUES('main','2026-05-12','{"agent":"main","day":"2026-05-12","read_at":1778600700.0,"stamp":"d56f6107d21642a21edb80d6a99cc93b","sessions":["s1"],"tasks":[]}');
CREATE TABLE usage (
        day TEXT NOT NULL,
        agent TEXT NOT NULL,
        source TEXT NOT NULL,
        tokens INTEGER NOT NULL,
        PRIMARY KEY (day, agent, source)
    ) WITHOUT ROWID;
CREATE TABLE workspaces (agent TEXT PRIMARY KEY, path TEXT NOT NULL);
INSERT INTO "workspaces" VALUES('main','HOME/.openclaw/workspace');
INSERT INTO "workspaces" VALUES('','HOME/.openclaw/workspace-shared');
CREATE INDEX edits_by_operation ON edits (operation);
CREATE INDEX edits_by_status ON edits (status);
CREATE INDEX news_by_day ON news (day, score);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('operations',1);
INSERT INTO "sqlite_sequence" VALUES('edits',2);
COMMIT;
PRAGMA user_version = 10;
