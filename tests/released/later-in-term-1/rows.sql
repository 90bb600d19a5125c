-- What release 0.1.0 wrote to format-1's gradebook for the tables that are empty there: a voided part, a total that was
-- set, a staff link, and a quiz with a running clock and a draft. Only the clock's and the draft's day was moved back.
INSERT OR REPLACE INTO "cases" VALUES('quiz1','plus.plus','7e82a11c214d497b0366febc0f7b6b708b638b9072b057543b62fa46e527f682','{"cases": [[{"x": 0}, 1], [{"x": 1}, 2], [{"x": 5}, 6], [{"x": 8}, 9], [{"x": 9}, 10], [{"x": 9}, 10]], "groups": [[[0, 1, 2, 3, 4], [], 5]], "recipes": ["[[\"x\"], {\"x\": \"integers(0, 9)\"}, [], 5]"], "mistakes": [], "unexposed": []}');
INSERT OR REPLACE INTO "draft_files" VALUES('quiz1','s3','mine.py',X'64656620706C75732878293A2072657475726E2078202B20310A');
INSERT OR REPLACE INTO "drafts" VALUES('quiz1','s3','{"answers": {"sample.precision": "0.847"}, "code": ""}','2026-10-12T10:14:53+00:00',0);
INSERT OR REPLACE INTO "issued" VALUES('quiz1','007','sample','{"caught": 40, "missed": 23, "blocked": 21}','16c1');
INSERT OR REPLACE INTO "issued" VALUES('quiz1','007','plus','{}','4413');
INSERT OR REPLACE INTO "issued" VALUES('quiz1','s2','sample','{"caught": 86, "missed": 18, "blocked": 21}','9fc4');
INSERT OR REPLACE INTO "issued" VALUES('quiz1','s2','plus','{}','4413');
INSERT OR REPLACE INTO "issued" VALUES('quiz1','s3','sample','{"caught": 50, "missed": 27, "blocked": 9}','d816');
INSERT OR REPLACE INTO "issued" VALUES('quiz1','s3','plus','{}','4413');
INSERT OR REPLACE INTO "links" VALUES('65546d25a6fe2ebc64719a78bca34077a5202fc1e9ecce0e7a1bbf621fdbccfc',NULL,'ta1','2026-12-26T10:14:28+00:00');
INSERT OR REPLACE INTO "log" VALUES(28,'2026-12-26T10:14:25+00:00','root','quiz1','007','issued sample, variant 16c1');
INSERT OR REPLACE INTO "log" VALUES(29,'2026-12-26T10:14:25+00:00','root','quiz1','007','issued plus');
INSERT OR REPLACE INTO "log" VALUES(30,'2026-12-26T10:14:25+00:00','root','quiz1','s2','issued sample, variant 9fc4');
INSERT OR REPLACE INTO "log" VALUES(31,'2026-12-26T10:14:25+00:00','root','quiz1','s2','issued plus');
INSERT OR REPLACE INTO "log" VALUES(32,'2026-12-26T10:14:25+00:00','root','quiz1','s3','issued sample, variant d816');
INSERT OR REPLACE INTO "log" VALUES(33,'2026-12-26T10:14:25+00:00','root','quiz1','s3','issued plus');
INSERT OR REPLACE INTO "log" VALUES(34,'2026-12-26T10:14:26+00:00','root','hw1','','sample.worse was voided');
INSERT OR REPLACE INTO "log" VALUES(35,'2026-12-26T10:14:26+00:00','root','hw1','007','mark 10.5/11 -> 9.5/10 (sample.worse was voided)');
INSERT OR REPLACE INTO "log" VALUES(36,'2026-12-26T10:14:26+00:00','root','hw1','s2','mark 8.1/11 -> 7.2/10 (sample.worse was voided)');
INSERT OR REPLACE INTO "log" VALUES(37,'2026-12-26T10:14:27+00:00','root','hw1','s2','the total set to 9: Agreed at the board');
INSERT OR REPLACE INTO "log" VALUES(38,'2026-12-26T10:14:27+00:00','root','hw1','s2','mark 7.2/10 -> 9/10 (override)');
INSERT OR REPLACE INTO "log" VALUES(39,'2026-12-26T10:14:53+00:00','root','quiz1','s3','started the quiz');
INSERT OR REPLACE INTO "logged_marks" VALUES('hw1','007','9.5/10');
INSERT OR REPLACE INTO "logged_marks" VALUES('hw1','s2','9/10');
INSERT OR REPLACE INTO "sittings" VALUES('quiz1','s3','2026-10-12T10:14:53.297369+00:00',NULL,0);
INSERT OR REPLACE INTO "totals" VALUES('hw1','s2',9.0,10.0,1,'Agreed at the board');
INSERT OR REPLACE INTO "voided" VALUES('hw1','sample.worse');
