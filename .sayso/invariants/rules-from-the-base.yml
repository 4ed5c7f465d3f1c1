version: 1
invariant: A change is judged by the policy of its base branch.
reason: A pull request could otherwise switch off the gate that judges it.
protects: [src/review.ts::buildSubject, src/policy/load.ts]
run: npm test -- __tests__/invariants/base-rules.test.ts
files: [__tests__/invariants/base-rules.test.ts, __tests__/support]
timeout: 120
