// Texts that make a backtracking matcher work hardest on a pattern: a prefix, a pump to repeat, and a suffix.
//
// Time grows faster than the text when a repeat reads the same stretch again and again: from each place where the
// search starts anew, or for each length of an earlier or enclosing repeat. So an attack walks the pattern to one
// repeat, and pumps what it spelt since the start, since an earlier repeat, or in that repeat alone.
import { parseRegExpLiteral, visitRegExpAST } from '@eslint-community/regexpp';

const WALKS = 24;
const USUAL = [...' \n\r\taA1_-./"(\0'];

/** `reach` is the longest bounded repeat: a shorter text cannot tell it from an unbounded one. */
export function attacksOn(regex) {
  const repeats = [];
  const characters = new Set(USUAL);
  const refusals = [];
  let reach = 0;
  visitRegExpAST(parseRegExpLiteral(regex), {
    onQuantifierEnter: (node) => (node.max === Infinity ? repeats.push(node) : (reach = Math.max(reach, node.max))),
    onAssertionEnter: (node) => node.kind === 'lookahead' && node.negate && refusals.push(node),
    onCharacterEnter: ({ value }) => characters.add(String.fromCodePoint(value)),
  });
  const speller = new Speller([...characters], refusals, regex.flags.replace(/[dgy]/g, ''));
  const attacks = new Map();
  for (const repeat of repeats) {
    for (let walk = 0; walk < WALKS; walk++) {
      for (const attack of speller.attacksThrough(repeat)) if (attack.pump) attacks.set(JSON.stringify(attack), attack);
    }
  }
  return { attacks: [...attacks.values()], reach };
}

class Speller {
  seed = 1;
  members = new Map();

  constructor(characters, refusals, flags) {
    this.refusals = refusals;
    this.characters = characters;
    this.flags = flags;
  }

  pick(items) {
    this.seed = (this.seed * 48271) % 0x7fffffff;
    return items[this.seed % items.length];
  }

  attacksThrough(repeat) {
    const own = this.membersOf(this.pick(leavesOf(repeat)));
    // The same few characters are used wherever they fit, which is what makes two repeats overlap.
    this.favourites = [this.pick(own), this.pick(USUAL), this.pick(USUAL)].slice(this.pick([0, 0, 1]));
    this.text = '';
    this.cuts = [0];
    this.walkTo(repeat);
    const { text: path } = this;
    const cuts = [0, this.pick(this.cuts), this.cuts.at(-1), path.length];
    this.spell(repeat.element);
    const { text } = this;
    return cuts.map((cut) => ({
      prefix: text.slice(0, cut) || this.pick(['', '', 'a']),
      pump: cut === path.length ? text.slice(cut) : this.pick([path, text, text]).slice(cut) + this.gap(own),
      suffix: this.spoiler(own),
    }));
  }

  /** An ending that may make the match fail, and so try every way. */
  spoiler(own) {
    const foreign = this.pick(this.characters.filter((it) => !own.includes(it))) ?? '';
    this.text = '';
    if (this.refusals.length > 0) this.spellOneOf(this.pick(this.refusals));
    return this.pick(['', 'a', '\n\0', '\n\0', `${foreign}\0`, `${foreign}a`, this.text]);
  }

  /** What may have to part two pumps, for a `\b`, a `^` or a lookbehind to hold again. */
  gap(own) {
    return this.pick(['', '', '', ' ', '\n', '-', this.pick(own) ?? '']);
  }

  walkTo(node) {
    const { parent } = node;
    if (parent.type !== 'Pattern') this.walkTo(parent);
    if (parent.max === Infinity) this.cuts.push(this.text.length);
    if (parent.type !== 'Alternative') return;
    for (const earlier of parent.elements.slice(0, parent.elements.indexOf(node))) this.spell(earlier);
  }

  spell(node) {
    if (node.type === 'Quantifier') {
      if (node.max === Infinity) this.cuts.push(this.text.length);
      const times = Math.min(node.max, node.min + this.pick([0, 0, 1]));
      for (let time = 0; time < times; time++) this.spell(node.element);
    } else if (node.type === 'Backreference') {
      this.spell([node.resolved].flat()[0]);
    } else if (node.type === 'Assertion') {
      if (node.kind === 'lookbehind' && !node.negate && !this.text) this.spellOneOf(node);
    } else if (node.alternatives) {
      this.spellOneOf(node);
    } else {
      const members = this.membersOf(node);
      this.text += this.favourites.find((it) => members.includes(it)) ?? this.pick(members) ?? '';
    }
  }

  spellOneOf({ alternatives }) {
    for (const element of this.pick(alternatives).elements) this.spell(element);
  }

  membersOf(node) {
    if (!node) return [];
    if (node.type === 'Character') return [String.fromCodePoint(node.value)];
    if (!this.members.has(node.raw)) {
      const set = new RegExp(node.raw, this.flags);
      this.members.set(
        node.raw,
        this.characters.filter((it) => set.test(it)),
      );
    }
    return this.members.get(node.raw);
  }
}

function leavesOf(node) {
  if (node.type === 'Assertion' || node.type === 'Backreference') return [];
  if (node.type.startsWith('Character')) return [node];
  return (node.alternatives ?? node.elements ?? [node.element]).flatMap(leavesOf);
}
