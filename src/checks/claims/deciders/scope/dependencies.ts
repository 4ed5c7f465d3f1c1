import { changedLines } from '../diff.js';
import { citeFile, confirmed, listed, refuted, unverified, type Decider } from '../verdicts.js';

const UNREAD_MANIFEST =
  /(^|\/)(Package\.swift|Podfile|mix\.exs|pubspec\.yaml|deno\.jsonc?|environment\.ya?ml|conanfile\.\w+|vcpkg\.json|build\.sbt|\.gitmodules)$/;

/** Python takes `Flask_Login` and `flask-login` for one package, and a new major version in Go is no new module. */
const identity = (name: string) =>
  name
    .toLowerCase()
    .replace(/[_.]/g, '-')
    .replace(/\/v\d+$/, '');

export const decideNoNewDependencies: Decider<'noNewDependencies'> = async ({ runtimeOnly }, _, { change }) => {
  // Loaded on demand: few reviews need the TOML and XML parsers.
  const { dependenciesIn, isManifest } = await import('./manifests.js');
  const files = change.files.filter(({ path }) => isManifest(path) && !/(^|\/)(fixtures?|testdata)\//.test(path));
  const manifests = await Promise.all(
    files.map(async (file) => {
      const [old, next] = await Promise.all([change.base.tree.read(file.oldPath), change.head.tree.read(file.path)]);
      return { file, old, before: dependenciesIn(file.oldPath, old), after: dependenciesIn(file.path, next) };
    }),
  );
  const unread =
    manifests.find(({ before, after }) => !before || !after)?.file ??
    change.files.find(({ path }) => UNREAD_MANIFEST.test(path));
  const known = new Set(manifests.flatMap(({ before = [] }) => before.map(({ name }) => identity(name))));
  const gained = manifests.flatMap(({ file, old, before, after = [] }) =>
    after
      .filter(({ name, development }) => before && !known.has(identity(name)) && !(runtimeOnly && development))
      .filter(({ name }) => !old?.includes(`${name} v`)) // It was an indirect module already.
      .map(({ name }) => ({ name, file })),
  );

  const others = (await change.base.tree.filesWith(gained.map(({ name }) => name))).filter(isManifest);
  const declared = await Promise.all(
    others.map(async (path) => dependenciesIn(path, await change.base.tree.read(path)) ?? []),
  );
  const fresh = gained.filter(({ name }) => !declared.flat().some((it) => it.name === name));
  if (fresh[0]) {
    const evidence = fresh.flatMap(({ name, file }) =>
      changedLines([file], 'added', (text) => text.includes(name)).slice(0, 1),
    );
    const reason = `${listed(fresh.map(({ file }) => file.path))} gains ${listed(fresh.map(({ name }) => name))}.`;
    return refuted('dependency-added', reason, evidence);
  }
  if (gained[0])
    return unverified(
      `\`${gained[0].file.path}\` gains \`${gained[0].name}\`, which the repository already uses elsewhere.`,
    );
  if (unread) return unverified(`\`${unread.path}\` changed and could not be read.`);
  const reason = files[0] ? `${listed(files.map(({ path }) => path))} gains no dependency.` : 'No manifest changed.';
  return confirmed(reason, files.flatMap(citeFile).slice(0, 1));
};
