version: 1
invariant: A verdict or finding counts only if its quote stands in the source that it names.
reason: A model that invents a line would block honest work.
protects: [src/report/evidence.ts, src/checks/conclude.ts, src/checks/findings.ts]
run: npm test -- __tests__/invariants/quotes.test.ts
files: [__tests__/invariants/quotes.test.ts, __tests__/support]
timeout: 120
