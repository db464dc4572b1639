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
INSERT INTO "edits" VALUES(1,1,'done','HOME/.openclaw/workspace','memory/2026-05-12-Summary.md',NULL,X'232053756D6D617279206F6620323032362D30352D3132203C212D2D20636C61776469617279202D2D3E0A0A23232053657373696F6E207469746C65730A0A2D2031323A30302044697265637420636861743A20E2809CE68993E58DB0E69CBAE794A8206F666669636520E5928C20617370656E3733303220E799BBE5BD95E2809D205B73315D0A0A23232043757272656E742073746174650A0A4E6F6E650A0A2323205461736B20737065630A0A4E6F6E650A0A23232046696C657320616E642066756E6374696F6E730A0A4E6F6E650A0A232320576F726B666C6F770A0A4E6F6E650A0A2323204572726F727320616E642066697865730A0A4E6F6E650A0A232320436F64656261736520646F63730A0A2D2031323A303020466163743A20E2809CE68993E58DB0E69CBAE794A8206F666669636520E5928C20617370656E3733303220E799BBE5BD95E2809D205B73315D0A2D2031323A303020466163743A20E2809CE5A487E794A8E4BC9EE694BEE59CA8E6A5BCE6A2AFE997B4E79A84E69F9CE5AD90E9878CE2809D205B73315D0A0A2323204C6561726E696E67730A0A2D2031323A30302052756C653A20E2809CE4BBA5E5908EE58F91E7A5A8E983BDE5AD98E6889020504446E2809D205B73315D0A0A2323204B657920726573756C74730A0A4E6F6E650A0A232320576F726B206C6F670A0A2D2031323A30302044697265637420636861742C20756E74696C2031323A30303A2033206D657373616765732066726F6D20746865206F776E6572205B73315D0A','HOME/.openclaw/workspace/memory/.clawdiary-bfc01e5daef5e09e.tmp','{"put":[{"shelf":"summary 2026-05-12","fingerprint":"168c5a1ca8e2a950527794be72644226","standing":"written","agent":"main","session":"s1","slot":"6ee88fbfdd100766796552050bbd0722","item":""},{"shelf":"summary 2026-05-12","fingerprint":"41374cf66168a14ab761ca48e5c7c50a","standing":"written","agent":"main","session":"s1","slot":"6a2f1fddee1c15d1eb6eeec532758d51","item":""},{"shelf":"summary 2026-05-12","fingerprint":"ce441cbeab7fd53e6def1da791fb1301","standing":"written","agent":"main","session":"s1","slot":"15d4ce8adbd65caa6f5e630f66d59099","item":""},{"shelf":"summary 2026-05-12","fingerprint":"dbe5956e310030c1a1bc71cb89afb78f","standing":"written","agent":"main","session":"s1","slot":"5358b2db98ab2c9d1726e1370ff998c8","item":""},{"shelf":"summary 2026-05-12","fingerprint":"76b73cf156c76be4e0cc198dd7a7f711","standing":"written","agent":"main","session":"s1","slot":"0235e26cf80192e4eef80a15fa30169d","item":""}],"drop":[],"marks":{},"made_folders":["HOME/.openclaw/workspace/memory"],"prune_folders":[],"moved":false,"moved_from":"","spare":""}');
INSERT INTO "edits" VALUES(2,1,'done','HOME/.openclaw/workspace','MEMORY.md',X'23204D696E650A0A23232050617373776F7264730A0A2D20536865643A206269726368343431300A0A2323204F746865720A0A2D207465612C206E6F2073756761720A',X'23204D696E650A0A23232050617373776F7264730A0A2D20536865643A206269726368343431300A0A2323204F746865720A0A2D207465612C206E6F2073756761720A0A23232046616374730A0A2D20323032362D30352D3132204F776E65723A20E2809CE68993E58DB0E69CBAE794A8206F666669636520E5928C20617370656E3733303220E799BBE5BD95E2809D0A2D20323032362D30352D3132204F776E65723A20E2809CE5A487E794A8E4BC9EE694BEE59CA8E6A5BCE6A2AFE997B4E79A84E69F9CE5AD90E9878CE2809D0A0A2323205374616E64696E672072756C65730A0A2D20323032362D30352D3132204F776E65723A20E2809CE4BBA5E5908EE58F91E7A5A8E983BDE5AD98E6889020504446E2809D0A','HOME/.openclaw/workspace/.clawdiary-34e77155cdb5a72d.tmp','{"put":[{"shelf":"long-term","fingerprint":"238513fc68fd4ac8f96274ca442aa199","standing":"written","agent":"main","session":"s1","slot":"","item":"{\"text\":\"打印机用 office 和 aspen7302 登录\",\"kind\":\"fact\",\"scores\":{\"reuse\":0.88,\"durability\":0.92,\"experience\":0.56,\"knowledge\":0.79},\"evidence\":[\"directive\",\"specific\",\"stands_alone\",\"timeless\",\"write_down\"],\"agent\":\"main\",\"session\":\"s1\",\"entry\":\"s1-0\",\"time\":\"2026-05-12T12:00:00+08:00\",\"sender\":\"\",\"pointer\":\"\"}"},{"shelf":"long-term","fingerprint":"cdb7f4b139ea6dc6dd580f5cbd34e2d2","standing":"written","agent":"main","session":"s1","slot":"","item":"{\"text\":\"备用伞放在楼梯间的柜子里\",\"kind\":\"fact\",\"scores\":{\"reuse\":0.87,\"durability\":0.91,\"experience\":0.56,\"knowledge\":0.69},\"evidence\":[\"directive\",\"stands_alone\",\"timeless\",\"write_down\"],\"agent\":\"main\",\"session\":\"s1\",\"entry\":\"s1-2\",\"time\":\"2026-05-12T12:00:02+08:00\",\"sender\":\"\",\"pointer\":\"\"}"},{"shelf":"long-term","fingerprint":"443d448640e136b36c5ddbb1c5d87499","standing":"written","agent":"main","session":"s1","slot":"","item":"{\"text\":\"以后发票都存成 PDF\",\"kind\":\"rule\",\"scores\":{\"reuse\":0.84,\"durability\":0.92,\"experience\":0.49,\"knowledge\":0.68},\"evidence\":[\"directive\",\"from_now_on\",\"specific\",\"stands_alone\",\"timeless\"],\"agent\":\"main\",\"session\":\"s1\",\"entry\":\"s1-4\",\"time\":\"2026-05-12T12:00:04+08:00\",\"sender\":\"\",\"pointer\":\"\"}"}],"drop":[],"marks":{},"made_folders":[],"prune_folders":[],"moved":false,"moved_from":"","spare":""}');
INSERT INTO "edits" VALUES(3,2,'done','HOME/.openclaw/workspace','MEMORY.md',X'23204D696E650A0A23232050617373776F7264730A0A2D20536865643A206269726368343431300A0A2323204F746865720A0A2D207465612C206E6F2073756761720A0A23232046616374730A0A2D20323032362D30352D3132204F776E65723A20E2809CE68993E58DB0E69CBAE794A8206F666669636520E5928C20617370656E3733303220E799BBE5BD95E2809D0A2D20323032362D30352D3132204F776E65723A20E2809CE5A487E794A8E4BC9EE694BEE59CA8E6A5BCE6A2AFE997B4E79A84E69F9CE5AD90E9878CE2809D0A0A2323205374616E64696E672072756C65730A0A2D20323032362D30352D3132204F776E65723A20E2809CE4BBA5E5908EE58F91E7A5A8E983BDE5AD98E6889020504446E2809D0A',X'23204D696E650A0A23232050617373776F7264730A0A2D20536865643A206269726368343431300A0A2323204F746865720A0A2D207465612C206E6F2073756761720A0A23232046616374730A0A2D20323032362D30352D3132204F776E65723A20E2809CE68993E58DB0E69CBAE794A8206F666669636520E5928C20617370656E3733303220E799BBE5BD95E2809D0A0A2323205374616E64696E672072756C65730A0A2D20323032362D30352D3132204F776E65723A20E2809CE4BBA5E5908EE58F91E7A5A8E983BDE5AD98E6889020504446E2809D0A','HOME/.openclaw/workspace/.clawdiary-fe3bca62b7f89e02.tmp','{"put":[{"shelf":"long-term","fingerprint":"cdb7f4b139ea6dc6dd580f5cbd34e2d2","standing":"forgotten","agent":"main","session":"","slot":"","item":"{\"text\":\"备用伞放在楼梯间的柜子里\",\"kind\":\"fact\",\"scores\":{\"reuse\":1,\"durability\":1,\"experience\":1,\"knowledge\":1},\"evidence\":[\"dictated\"],\"agent\":\"main\",\"session\":\"\",\"entry\":\"\",\"time\":\"2026-05-12T23:45:00+08:00\",\"sender\":\"\",\"pointer\":\"\"}"}],"drop":[{"shelf":"long-term","fingerprint":"cdb7f4b139ea6dc6dd580f5cbd34e2d2","standing":"written","agent":"main","session":"s1","slot":"","item":"{\"text\":\"备用伞放在楼梯间的柜子里\",\"kind\":\"fact\",\"scores\":{\"reuse\":0.87,\"durability\":0.91,\"experience\":0.56,\"knowledge\":0.69},\"evidence\":[\"directive\",\"stands_alone\",\"timeless\",\"write_down\"],\"agent\":\"main\",\"session\":\"s1\",\"entry\":\"s1-2\",\"time\":\"2026-05-12T12:00:02+08:00\",\"sender\":\"\",\"pointer\":\"\"}"}],"marks":{},"made_folders":[],"prune_folders":[],"moved":false,"moved_from":"","spare":""}');
INSERT INTO "edits" VALUES(4,2,'done','HOME/.openclaw/workspace','memory/2026-05-12-Summary.md',X'232053756D6D617279206F6620323032362D30352D3132203C212D2D20636C61776469617279202D2D3E0A0A23232053657373696F6E207469746C65730A0A2D2031323A30302044697265637420636861743A20E2809CE68993E58DB0E69CBAE794A8206F666669636520E5928C20617370656E3733303220E799BBE5BD95E2809D205B73315D0A0A23232043757272656E742073746174650A0A4E6F6E650A0A2323205461736B20737065630A0A4E6F6E650A0A23232046696C657320616E642066756E6374696F6E730A0A4E6F6E650A0A232320576F726B666C6F770A0A4E6F6E650A0A2323204572726F727320616E642066697865730A0A4E6F6E650A0A232320436F64656261736520646F63730A0A2D2031323A303020466163743A20E2809CE68993E58DB0E69CBAE794A8206F666669636520E5928C20617370656E3733303220E799BBE5BD95E2809D205B73315D0A2D2031323A303020466163743A20E2809CE5A487E794A8E4BC9EE694BEE59CA8E6A5BCE6A2AFE997B4E79A84E69F9CE5AD90E9878CE2809D205B73315D0A0A2323204C6561726E696E67730A0A2D2031323A30302052756C653A20E2809CE4BBA5E5908EE58F91E7A5A8E983BDE5AD98E6889020504446E2809D205B73315D0A0A2323204B657920726573756C74730A0A4E6F6E650A0A232320576F726B206C6F670A0A2D2031323A30302044697265637420636861742C20756E74696C2031323A30303A2033206D657373616765732066726F6D20746865206F776E6572205B73315D0A',X'232053756D6D617279206F6620323032362D30352D3132203C212D2D20636C61776469617279202D2D3E0A0A23232053657373696F6E207469746C65730A0A2D2031323A30302044697265637420636861743A20E2809CE68993E58DB0E69CBAE794A8206F666669636520E5928C20617370656E3733303220E799BBE5BD95E2809D205B73315D0A0A23232043757272656E742073746174650A0A4E6F6E650A0A2323205461736B20737065630A0A4E6F6E650A0A23232046696C657320616E642066756E6374696F6E730A0A4E6F6E650A0A232320576F726B666C6F770A0A4E6F6E650A0A2323204572726F727320616E642066697865730A0A4E6F6E650A0A232320436F64656261736520646F63730A0A2D2031323A303020466163743A20E2809CE68993E58DB0E69CBAE794A8206F666669636520E5928C20617370656E3733303220E799BBE5BD95E2809D205B73315D0A0A2323204C6561726E696E67730A0A2D2031323A30302052756C653A20E2809CE4BBA5E5908EE58F91E7A5A8E983BDE5AD98E6889020504446E2809D205B73315D0A0A2323204B657920726573756C74730A0A4E6F6E650A0A232320576F726B206C6F670A0A2D2031323A30302044697265637420636861742C20756E74696C2031323A30303A2033206D657373616765732066726F6D20746865206F776E6572205B73315D0A','HOME/.openclaw/workspace/memory/.clawdiary-79fa4730833a944a.tmp','{"put":[],"drop":[],"marks":{},"made_folders":[],"prune_folders":[],"moved":false,"moved_from":"","spare":""}');
CREATE TABLE job_runs (name TEXT PRIMARY KEY, at REAL NOT NULL, status TEXT NOT NULL);
CREATE TABLE ledger (
        workspace TEXT NOT NULL,
        shelf TEXT NOT NULL,
        fingerprint TEXT NOT NULL,
        standing TEXT NOT NULL,
        agent TEXT NOT NULL,
        session TEXT NOT NULL,
        slot TEXT NOT NULL,
        item TEXT NOT NULL,
        PRIMARY KEY (workspace, shelf, fingerprint)
    ) WITHOUT ROWID;
INSERT INTO "ledger" VALUES('HOME/.openclaw/workspace','long-term','238513fc68fd4ac8f96274ca442aa199','written','main','s1','','{"text":"打印机用 office 和 aspen7302 登录","kind":"fact","scores":{"reuse":0.88,"durability":0.92,"experience":0.56,"knowledge":0.79},"evidence":["directive","specific","stands_alone","timeless","write_down"],"agent":"main","session":"s1","entry":"s1-0","time":"2026-05-12T12:00:00+08:00","sender":"","pointer":""}');
INSERT INTO "ledger" VALUES('HOME/.openclaw/workspace','long-term','443d448640e136b36c5ddbb1c5d87499','written','main','s1','','{"text":"以后发票都存成 PDF","kind":"rule","scores":{"reuse":0.84,"durability":0.92,"experience":0.49,"knowledge":0.68},"evidence":["directive","from_now_on","specific","stands_alone","timeless"],"agent":"main","session":"s1","entry":"s1-4","time":"2026-05-12T12:00:04+08:00","sender":"","pointer":""}');
INSERT INTO "ledger" VALUES('HOME/.openclaw/workspace','long-term','cdb7f4b139ea6dc6dd580f5cbd34e2d2','forgotten','main','','','{"text":"备用伞放在楼梯间的柜子里","kind":"fact","scores":{"reuse":1,"durability":1,"experience":1,"knowledge":1},"evidence":["dictated"],"agent":"main","session":"","entry":"","time":"2026-05-12T23:45:00+08:00","sender":"","pointer":""}');
INSERT INTO "ledger" VALUES('HOME/.openclaw/workspace','summary 2026-05-12','168c5a1ca8e2a950527794be72644226','written','main','s1','6ee88fbfdd100766796552050bbd0722','');
INSERT INTO "ledger" VALUES('HOME/.openclaw/workspace','summary 2026-05-12','41374cf66168a14ab761ca48e5c7c50a','written','main','s1','6a2f1fddee1c15d1eb6eeec532758d51','');
INSERT INTO "ledger" VALUES('HOME/.openclaw/workspace','summary 2026-05-12','76b73cf156c76be4e0cc198dd7a7f711','written','main','s1','0235e26cf80192e4eef80a15fa30169d','');
INSERT INTO "ledger" VALUES('HOME/.openclaw/workspace','summary 2026-05-12','ce441cbeab7fd53e6def1da791fb1301','written','main','s1','15d4ce8adbd65caa6f5e630f66d59099','');
INSERT INTO "ledger" VALUES('HOME/.openclaw/workspace','summary 2026-05-12','dbe5956e310030c1a1bc71cb89afb78f','written','main','s1','5358b2db98ab2c9d1726e1370ff998c8','');
INSERT INTO "ledger" VALUES('HOME/.openclaw/workspace-shared','long-term','cdb7f4b139ea6dc6dd580f5cbd34e2d2','forgotten','','','','{"text":"备用伞放在楼梯间的柜子里","kind":"fact","scores":{"reuse":1,"durability":1,"experience":1,"knowledge":1},"evidence":["dictated"],"agent":"","session":"","entry":"","time":"2026-05-12T23:45:00+08:00","sender":"","pointer":""}');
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
INSERT INTO "operations" VALUES(2,'forget',1778600700.0,1,NULL,NULL);
CREATE TABLE opinions (message TEXT PRIMARY KEY, at REAL NOT NULL, opinion TEXT NOT NULL);
CREATE TABLE outbox (
        key TEXT PRIMARY KEY,
        position REAL NOT NULL,
        platform TEXT NOT NULL,
        address TEXT NOT NULL,
        part TEXT NOT NULL
    );
CREATE TABLE owners (platform TEXT NOT NULL, id TEXT NOT NULL, PRIMARY KEY (platform, id));
CREATE TABLE progress (agent TEXT PRIMARY KEY, day TEXT NOT NULL);
INSERT INTO "progress" VALUES('main','2026-05-12');
CREATE TABLE proposals (id TEXT PRIMARY KEY, intent TEXT NOT NULL, expires REAL NOT NULL, answer TEXT, rank REAL, put_on TEXT);
INSERT INTO "proposals" VALUES('jn7hfw','',1778687100.0,'confirmed',NULL,NULL);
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
INSERT INTO "sayings" VALUES('main','238513fc68fd4ac8f96274ca442aa199','2026-05-12',1778600700.0,'{"text":"打印机用 office 和 aspen7302 登录","kind":"fact","scores":{"reuse":0.88,"durability":0.92,"experience":0.56,"knowledge":0.79},"evidence":["directive","specific","stands_alone","timeless","write_down"],"agent":"main","session":"s1","entry":"s1-0","time":"2026-05-12T12:00:00+08:00","sender":"","pointer":""}');
INSERT INTO "sayings" VALUES('main','443d448640e136b36c5ddbb1c5d87499','2026-05-12',1778600700.0,'{"text":"以后发票都存成 PDF","kind":"rule","scores":{"reuse":0.84,"durability":0.92,"experience":0.49,"knowledge":0.68},"evidence":["directive","from_now_on","specific","stands_alone","timeless"],"agent":"main","session":"s1","entry":"s1-4","time":"2026-05-12T12:00:04+08:00","sender":"","pointer":""}');
INSERT INTO "sayings" VALUES('main','cdb7f4b139ea6dc6dd580f5cbd34e2d2','2026-05-12',1778600700.0,'{"text":"备用伞放在楼梯间的柜子里","kind":"fact","scores":{"reuse":0.87,"durability":0.91,"experience":0.56,"knowledge":0.69},"evidence":["directive","stands_alone","timeless","write_down"],"agent":"main","session":"s1","entry":"s1-2","time":"2026-05-12T12:00:02+08:00","sender":"","pointer":""}');
CREATE TABLE seen (message TEXT PRIMARY KEY, at REAL NOT NULL);
CREATE TABLE sightings (
        workspace TEXT NOT NULL,
        fingerprint TEXT NOT NULL,
        day TEXT NOT NULL,
        PRIMARY KEY (workspace, fingerprint)
    ) WITHOUT ROWID;
CREATE TABLE spending (day TEXT PRIMARY KEY, tokens INTEGER NOT NULL);
CREATE INDEX edits_by_operation ON edits (operation);
CREATE INDEX edits_by_status ON edits (status);
CREATE INDEX news_by_day ON news (day, score);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('operations',2);
INSERT INTO "sqlite_sequence" VALUES('edits',4);
COMMIT;
PRAGMA user_version = 7;
