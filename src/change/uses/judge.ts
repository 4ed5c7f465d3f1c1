import type { ParsedFile } from '../parsed-file.js';
import type { Sources } from '../sources.js';
import { ownerName } from '../syntax/declarations.js';
import { REQUIRE } from '../syntax/paths.js';
import type { CodeSymbol } from '../types.js';
import { covers } from './bindings.js';
import { guess } from './guess.js';
import type { Mention } from './mentions.js';
import { Modules } from './modules.js';
import { amongOverloads } from './overloads.js';
import { Resolver } from './resolver.js';
import type { Certainty, Target } from './target.js';
import type { Value } from './value.js';

/** Whether a mention of a name is a use of the target. */
export async function judge(sources: Sources, file: ParsedFile, written: Mention, target: Target): Promise<Certainty> {
  const { symbol } = target;
  const mention = symbol.shortName.endsWith('=') ? asSetter(file, written) : written;
  if (!mention) return undefined;
  const resolver = new Resolver(sources, target.isGhost ? symbol : undefined);
  const value = await valueOf(resolver, file, mention);
  if (target.constructs) {
    const isClass =
      value.is === 'definition' &&
      value.name === ownerName(symbol) &&
      (value.file === symbol.file || target.language.openClasses);
    return isClass && creates(file, mention) ? amongOverloads(sources, file, mention, target) : undefined;
  }
  if (value.binding && symbol.nameIndex === value.binding.index && symbol.file === value.binding.file.path)
    return 'certain';
  // A variable that holds an instance is no use of its class.
  if (value.binding && (value.is !== 'definition' || value.symbol?.kind === 'class')) return undefined;
  if (value.is === 'definition' && value.symbol) {
    return value.symbol.id === symbol.id
      ? amongOverloads(sources, file, mention, target)
      : overrides(resolver, value.symbol, target);
  }
  const name = mention.path.at(-1)!;
  return name.startsWith(REQUIRE) || name === 'require' ? undefined : guess(file, mention, value, target);
}

const textAfter = ({ text }: ParsedFile, { index, path }: Mention) =>
  text.slice(index + path.at(-1)!.length).slice(0, 80);

/** Ruby calls `total=` for `order.total = 3`. */
function asSetter(file: ParsedFile, mention: Mention): Mention | undefined {
  const { path } = mention;
  const assigns = path.length > 1 && /^ *[-+*/|&]{0,2}=(?![=~>])/.test(textAfter(file, mention));
  return assigns ? { ...mention, path: path.with(-1, `${path.at(-1)}=`) } : undefined;
}

/** `Door(3)`, Ruby's `Door.new`, or C++'s `Door front(3);`. */
function creates(file: ParsedFile, mention: Mention): boolean {
  const after = textAfter(file, mention);
  const isDeclared =
    file.language === 'cpp' && /^ \w+[({;]/.test(after) && file.around(mention.index)[0]?.kind !== 'class';
  return mention.kind === 'call' || after.startsWith('.new') || isDeclared;
}

function valueOf(resolver: Resolver, file: ParsedFile, { kind, index, path }: Mention): Promise<Value> {
  const imported =
    kind === 'import' && file.imports().find((it) => covers(it, index) && [it.name, it.local].includes(path[0]));
  return imported ? new Modules(resolver).imported(imported, file) : resolver.resolve(file, index, path);
}

/** A call of a base class's or an interface's method may run the target. */
async function overrides(
  resolver: Resolver,
  called: CodeSymbol,
  { symbol, namesakes, isGhost }: Target,
): Promise<Certainty> {
  const home = await resolver.sources.get(symbol.file);
  if (symbol.kind !== 'method' || called.kind !== 'method' || !home || isGhost) return undefined;
  const self = await resolver.selfAt(home, [symbol]);
  const { classes = [] } = self?.symbol ? await resolver.lineage(self.symbol) : {};
  const inherits = classes.slice(1).some(({ name }) => name === ownerName(called));
  if (!inherits && !home.text.includes(`${ownerName(called)} for ${ownerName(symbol)}`)) return undefined;
  const isAbstract = called.text.endsWith(called.signature) || /abstractmethod|NotImplemented/.test(called.text);
  return isAbstract && namesakes.every(({ id }) => id === called.id) ? 'certain' : 'possible';
}
