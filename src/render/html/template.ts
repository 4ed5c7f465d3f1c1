import { printable } from '../printable.js';

/** Markup that sayso wrote. Everything else that goes into a page is escaped. */
export class Html {
  constructor(readonly markup: string) {}
}

type Content = Html | string | number | false | undefined | Content[];

export function html(markup: TemplateStringsArray, ...values: Content[]): Html {
  return new Html(markup.reduce((page, part, index) => page + embed(values[index - 1]) + part));
}

function embed(content: Content): string {
  if (content instanceof Html) return content.markup;
  if (Array.isArray(content)) return content.map(embed).join('');
  if (content === false || content === undefined) return '';
  return printable(String(content)).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Text with its names between backticks set as code. */
export const words = (text: string): Html =>
  html`${text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? html`<code>${part}</code>` : part))}`;
