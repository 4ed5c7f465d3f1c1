/** How a program reads its arguments. A program with no entry is read as getopt would, with no synonyms. */
export interface Dialect {
  /** The options that take a value. */
  valued?: string;
  /** Spellings of one option or word, joined by `=`. */
  same?: string;
  /** `-name` is one option. */
  singleDash?: boolean;
  /** It takes the beginning of a long option for the whole. */
  abbreviates?: boolean;
  /** Words that have their meaning only as the subcommand: `npm run publish` does not publish. */
  subcommands?: string;
}

const FORCE = '--force=-f';
const RECURSIVE = '--recursive=-r=-R';

const NPM: Dialect = {
  valued: '-w -C -F --workspace --prefix --tag --registry --loglevel --access --otp --filter --dir --userconfig',
  same: `${FORCE} --global=-g install=i=in=add uninstall=un=remove=rm=r publish=pub=publ=publi=publis run=run-script`,
  abbreviates: true,
  subcommands: 'publish unpublish install uninstall update version login link exec test ci audit deprecate',
};

const KUBECTL: Dialect = {
  valued: '-n -f -l -o -c -p --namespace --context --kubeconfig --filename --selector --output --container --cluster',
  same: '--namespace=-n --all-namespaces=-A --filename=-f namespace=namespaces=ns secret=secrets pod=pods=po',
  subcommands: 'delete apply create exec edit patch scale drain replace get logs run install uninstall upgrade',
};

/** By program, or by a program and its subcommand, which adds to the program's. */
const DIALECTS: Record<string, Dialect> = {
  git: {
    valued: '-C -c --git-dir --work-tree --namespace --message --grep --author --format --push-option',
    same: FORCE,
    abbreviates: true,
    subcommands: `push pull fetch clone commit reset rebase merge clean checkout switch restore add rm mv tag branch
      stash config remote apply revert`,
  },
  'git push': { valued: '-o', same: '--delete=-d --set-upstream=-u --dry-run=-n' },
  'git commit': { valued: '-m -F', same: '--no-verify=-n --all=-a --message=-m' },
  'git add': { same: '--all=-A' },
  'git branch': { same: '--delete=-d' },
  'git tag': { valued: '-m', same: '--delete=-d' },
  'git clean': { valued: '-e' },
  'git rebase': { same: '--interactive=-i' },
  'git log': { valued: '-S -G -n' },
  'npm pnpm': NPM,
  'yarn bun': { ...NPM, subcommands: undefined },
  pip: {
    valued: '-r -i -e -c --requirement --index-url',
    same: '--upgrade=-U --index-url=-i --editable=-e --requirement=-r',
    abbreviates: true,
    subcommands: 'install uninstall download config',
  },
  cargo: { valued: '-p --package', subcommands: 'publish install yank add update' },
  rm: { same: `${FORCE} ${RECURSIVE}`, abbreviates: true },
  'cp mv ln': { valued: '-t', same: `${FORCE} ${RECURSIVE}`, abbreviates: true },
  'chmod chown chgrp': { same: '--recursive=-R 777=0777=a+rwx=ugo+rwx', abbreviates: true },
  sed: { valued: '-e -f', same: '--in-place=-i', abbreviates: true },
  curl: {
    valued: '-X -H -d -o -u -F -T -A -b -w -m -x --request --header --data --output --user --form --upload-file',
    same: '--insecure=-k --request=-X --data=-d --upload-file=-T --form=-F --user=-u --location=-L --output=-o',
    abbreviates: true,
  },
  wget: { valued: '-O -P', same: '--recursive=-r --output-document=-O', abbreviates: true },
  'docker podman': {
    valued: '-v -e -p -w -u --volume --env --publish --name --network --user',
    same: `${FORCE} --volume=-v --publish=-p --all=-a --network=--net --user=-u`,
  },
  'kubectl oc helm': KUBECTL,
  gh: { valued: '-X -b -t -R --method --body --title --repo', same: '--method=-X --repo=-R' },
  'terraform tofu': { singleDash: true, subcommands: 'apply destroy import taint' },
  'find java go openssl ffmpeg xcodebuild': { singleDash: true },
};

const byName = new Map(
  Object.entries(DIALECTS).flatMap(([names, dialect]) =>
    (names.startsWith('git ') ? [names] : names.split(' ')).map((name) => [name, dialect] as const),
  ),
);

export function dialectOf(program: string, subcommand?: string): Dialect {
  const [general = {}, special = {}] = [byName.get(program), byName.get(`${program} ${subcommand}`)];
  const both = (key: 'valued' | 'same') => `${general[key] ?? ''} ${special[key] ?? ''}`.trim();
  return { ...general, valued: both('valued'), same: both('same') };
}
