// A summary on the terminal can be printed by the code under test. These make each runner report its cases itself,
// in the folder SAYSO_REPORTS, whatever script or task starts it.

/** Runs as Python starts, and records what unittest is told of each test. */
export const PYTHON_HOOK = `
import os, sys

# pytest expands this in the name of its report, so that a second run does not overwrite the first.
os.environ["SAYSO_PROCESS"] = os.urandom(4).hex()

def watch(result):
    import json
    path = os.path.join(os.environ["SAYSO_REPORTS"], "%d.jsonl" % os.getpid())
    descriptor, write = os.open(path, os.O_WRONLY | os.O_APPEND | os.O_CREAT), os.write

    def record(method, outcome):
        original = getattr(result.TestResult, method)
        def recording(self, test, *details):
            error = details[-1] if details and isinstance(details[-1], tuple) else None
            if method != "addSubTest" or error:
                unloaded = type(test).__name__ in ("_FailedTest", "_ErrorHolder")
                case = {"name": getattr(test, "test_case", test).id(), "outcome": "unrun" if unloaded else outcome}
                if error:
                    text = str(error[1]).strip()
                    case["message"] = text.splitlines()[-1] if unloaded and text else error[0].__name__ + ": " + text
                write(descriptor, (json.dumps(case) + "\\n").encode())
            return original(self, test, *details)
        setattr(result.TestResult, method, recording)

    for method, outcome in dict(
        startTest="started", addSuccess="passed", addFailure="failed", addError="failed", addSubTest="failed",
        addSkip="skipped", addExpectedFailure="skipped", addUnexpectedSuccess="failed",
    ).items():
        record(method, outcome)

class OnImport:
    def find_spec(self, name, path=None, target=None):
        if name == "unittest.case" and "SAYSO_REPORTS" in os.environ:
            sys.meta_path.remove(self)
            watch(sys.modules["unittest.result"])

sys.meta_path.insert(0, OnImport())
`;

/** Runs as Node starts, and asks Jest, Vitest or Mocha for a report. */
export const NODE_HOOK = `
const { appendFileSync } = require('node:fs');
const [, program = '', ...args] = process.argv;
const report = process.env.SAYSO_REPORTS + '/' + process.pid;
const runner = process.env.SAYSO_REPORTS && /\\/_?(jest|vitest|mocha)(\\.[cm]?js)?$/.exec(program)?.[1];
const has = (flag) => args.some((arg) => arg.startsWith(flag));
const add = (...flags) => process.argv.splice(args.includes('--') ? args.indexOf('--') + 2 : Infinity, 0, ...flags);

if (runner === 'jest' && !has('--outputFile')) add('--json', '--outputFile=' + report + '.json');
if (runner === 'vitest' && !has('--outputFile')) {
  add(...(has('--reporter') ? [] : ['--reporter=default']), '--reporter=json', '--outputFile.json=' + report + '.json');
}
if (runner === 'mocha') {
  const outcomes = { test: 'started', pass: 'passed', fail: 'failed', pending: 'skipped' };
  const events = require('node:events').prototype;
  const emit = events.emit;
  events.emit = function (event, test, error) {
    if (Object.hasOwn(outcomes, event) && typeof test?.fullTitle === 'function') {
      const outcome = test.type === 'hook' ? 'unrun' : outcomes[event];
      appendFileSync(report + '.jsonl', JSON.stringify({ name: test.fullTitle(), outcome, message: error && String(error) }) + '\\n');
    }
    return emit.apply(this, arguments);
  };
}
`;

/** Runs as Ruby starts, and listens to the reporter of Minitest or RSpec once that is defined. */
export const RUBY_HOOK = `
record = lambda do |name, outcome, error = nil|
  require "json"
  line = { name: name, outcome: outcome }
  line[:message] = "#{error.class}: #{error.message}".scrub if error
  File.write("#{ENV["SAYSO_REPORTS"]}/#{Process.pid}.jsonl", JSON.generate(line) + "\\n", mode: "a")
end
minitest = Module.new do
  define_method(:record) do |result|
    # A spec's number changes when one is added above it.
    name = "#{result.klass}##{result.name.sub(/^test_\\d{4}_/, "")}"
    outcome = result.skipped? ? "skipped" : result.passed? ? "passed" : "failed"
    record.call(name, outcome, result.failure&.error)
    super(result)
  end
end
rspec = Module.new do
  { example_passed: "passed", example_failed: "failed", example_pending: "skipped" }.each do |event, outcome|
    define_method(event) do |example|
      record.call(example.full_description, outcome, example.exception)
      super(example)
    end
  end
end
listeners = { "Minitest::CompositeReporter" => minitest, "RSpec::Core::Reporter" => rspec }
name_of = Module.instance_method(:name)
TracePoint.new(:end) do |point|
  listener = listeners.delete(name_of.bind(point.self).call)
  point.self.prepend(listener) if listener
end.enable
`;
