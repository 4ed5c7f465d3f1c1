import { testCases } from '../support/cases.js';

testCases('__tests__/system/cases');
