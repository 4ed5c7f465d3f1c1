const LARGE_PACKAGES = 'node_modules/(zod/(v4/core/)?index\\.js|openai/index\\.mjs|yaml/dist/index\\.js)$';
const transformer = '<rootDir>/__tests__/support/transform.cjs';

const shared = {
  extensionsToTreatAsEsm: ['.ts', '.md'],
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  modulePathIgnorePatterns: ['<rootDir>/.tools', '<rootDir>/dist'],
  transform: { '\\.(ts|md)$': transformer, [LARGE_PACKAGES]: transformer },
  transformIgnorePatterns: [],
};

export default {
  testTimeout: 120_000,
  maxWorkers: '100%',
  // Starting a process costs 5 ms for each 100 MB of its parent, and a worker grows with every test file.
  workerIdleMemoryLimit: '150MB',
  reporters: ['default', '<rootDir>/__tests__/support/count-reporter.cjs'],
  projects: [
    {
      ...shared,
      displayName: 'core',
      testMatch: ['<rootDir>/__tests__/**/*.test.ts'],
      testPathIgnorePatterns: ['<rootDir>/__tests__/system/'],
    },
    { ...shared, displayName: 'system', testMatch: ['<rootDir>/__tests__/system/**/*.test.ts'] },
  ],
};
