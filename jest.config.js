const shared = {
  extensionsToTreatAsEsm: ['.ts', '.md'],
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  modulePathIgnorePatterns: ['<rootDir>/.tools', '<rootDir>/dist'],
  transform: { '\\.(ts|md)$': '<rootDir>/__tests__/support/transform.cjs' },
};

export default {
  testTimeout: 120_000,
  maxWorkers: '100%',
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
