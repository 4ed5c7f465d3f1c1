import type { ChangedFile } from '../../../change/types.js';

const TEMPLATES = /\.(html?|jinja2?|j2|twig|njk|hbs|erb|ejs|vue|svelte|tmpl|gohtml|jsp|cshtml)$/;

export const isProduction = ({ role }: ChangedFile) => role !== 'test' && role !== 'docs';
export const isTemplate = (file: ChangedFile) => isProduction(file) && TEMPLATES.test(file.path);
