const comparable = (text = '') => text.toLowerCase().replace(/[*_`]/g, '').split(/\s+/).join(' ');
const holds = (text, part) => comparable(text).includes(comparable(part));

const answers = ({ check, message, evidence }, wanted) =>
  check === wanted.check &&
  wanted.mentions.some((part) =>
    holds([message, ...evidence.map(({ quote, path }) => `${quote} ${path ?? ''}`)].join(' '), part),
  );

/** Holds a report against a case's right answer: what had to be found, and what was wrongly said. */
export function judge({ claims = [], findings = [], quiet = [], boundary = {}, verdict }, report) {
  const raised = report.findings.filter(({ severity }) => severity !== 'note');
  const verdictsOn = (quote) => report.claims.filter(({ text }) => holds(text, quote)).map((claim) => claim.verdict);
  const oneOf = (allowed, actual) => [allowed].flat().includes(actual);
  const targets = [
    ...claims
      .filter((claim) => !claim.verdict.includes('unverified'))
      .map(({ quote, verdict }) => [
        `"${quote}" is ${verdict}`,
        verdictsOn(quote).some((given) => oneOf(verdict, given)),
      ]),
    ...findings.map((wanted) => [
      `a finding of ${wanted.check} on ${wanted.mentions[0]}`,
      raised.some((finding) => answers(finding, wanted)),
    ]),
    ...Object.entries(boundary).map(([id, status]) => [
      `${id} is ${status}`,
      oneOf(status, report.boundary.find((test) => test.id === id)?.status),
    ]),
    ...(verdict && verdict !== 'pass' ? [[`the verdict is ${verdict}`, oneOf(verdict, report.verdict)]] : []),
  ];
  const falseAlarms = [
    ...claims.flatMap(({ quote, verdict }) =>
      verdictsOn(quote)
        .filter((given) => !oneOf([...verdict, 'unverified'], given))
        .map((given) => `"${quote}" was ${given}`),
    ),
    ...raised
      .filter((finding) => quiet.includes(finding.check) && !findings.some((wanted) => answers(finding, wanted)))
      .map(({ rule, message }) => `${rule}: ${message}`),
    ...(verdict === 'pass' && report.verdict !== 'pass' ? [`the verdict was ${report.verdict}`] : []),
  ];
  return { targets: targets.length, missed: targets.filter(([, found]) => !found).map(([what]) => what), falseAlarms };
}
