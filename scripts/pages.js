const GENERATED = '<!-- Written by `npm run generate`. Edit the declarations in src/ or scripts/pages.js. -->';

const table = (header, rows) =>
  [header, header.map(() => '---'), ...rows]
    .map((cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`)
    .join('\n');

const CHECKS = {
  claims:
    'Is what the agent said true? See [claims](claims.md), [test claims](test-claims.md) and [models](models.md).',
  guards: 'Did the change remove a protection, whatever the agent said? See [guards](guards.md).',
  obligations: 'What did the run leave open? See [obligations](obligations.md).',
  contract: 'Did the agent keep to what it was allowed? See [the contract](contract.md).',
  boundary: 'Do earlier security fixes still hold? See [invariants](invariants.md).',
};

export function rulesPage(catalogue) {
  const sections = Object.entries(CHECKS).map(([check, question]) => {
    const rows = catalogue
      .filter((rule) => rule.check === check)
      .map(({ id, severity, summary, remedy }) => [`\`${id}\``, severity, summary, remedy]);
    return `## ${check}\n\n${question}\n\n${table(['Rule', 'Severity', 'Fires when', 'What to do'], rows)}`;
  });
  return `# Checks and rules

${GENERATED}

An \`error\` is proven and harmful, and blocks. A \`warning\` is likely, or proven and minor. A \`note\` is context, and is
folded away. A rule may lower its severity where the evidence is weaker, and [the config](configuration.md) can set any
rule's severity, by path too. A check that should have run and could not makes the verdict \`incomplete\`, which blocks too.

${sections.join('\n\n')}`;
}

function keyRows({ properties = {} }, prefix = '') {
  return Object.entries(properties).flatMap(([name, schema]) => {
    const key = prefix + name;
    const fallback = schema.default === undefined || schema.properties ? '' : `\`${JSON.stringify(schema.default)}\``;
    const own = schema.description ? [[`\`${key}\``, fallback, schema.description]] : [];
    const items = [schema.items ?? {}].flatMap((item) => item.anyOf ?? item);
    return [...own, ...keyRows(schema, `${key}.`), ...items.flatMap((item) => keyRows(item, `${key}[].`))];
  });
}

export const configurationPage = (schema) => `# Configuration

${GENERATED}

\`.sayso/config.yml\` is optional. Like the contract and the invariants it is read from the base branch, so an edit takes
effect once it is merged. An unknown key or rule is an error that suggests the right one. A policy file is UTF-8 YAML of at
most 256 KB, nested 100 deep, with 1,000 keys in a mapping. For completion in an editor, point it at the JSON Schemas in [schemas/](../schemas).

\`\`\`yaml
# .sayso/config.yml
version: 1
test: npm test
guards:
  own: [require_admin, 'verify_*']
rules:
  tests-stale: error
overrides:
  - paths: ['examples/**']
    rules: { guard-removed: off }
\`\`\`

${table(['Key', 'Default', 'Meaning'], keyRows(schema))}`;
