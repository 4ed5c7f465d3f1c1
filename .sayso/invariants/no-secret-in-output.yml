version: 1
invariant: A secret in a log or a change appears in no report.
reason: Comments and artifacts are read by far more people than the log.
protects: [src/report/secrets.ts, src/checks/conclude.ts]
run: npm test -- __tests__/invariants/secrets.test.ts
files: [__tests__/invariants/secrets.test.ts, __tests__/support]
timeout: 120
