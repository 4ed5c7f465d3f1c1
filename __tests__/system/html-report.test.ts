import { execFileSync } from 'node:child_process';
import { afterAll, beforeAll, expect, test } from '@jest/globals';
import { renderHtml } from '../../src/render/html/page.js';
import { root } from '../support/cli.js';
import { HOSTILE, reportFullOf } from '../support/report.js';
import { requireTool } from '../support/tools.js';

let browser: any;
let demo: string;

beforeAll(async () => {
  const executablePath = execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
  browser = await requireTool('playwright-core').chromium.launch({ executablePath });
  demo = execFileSync('node', [`${root}scripts/demo.js`, '--format', 'html'], { encoding: 'utf8', stdio: 'pipe' });
});
afterAll(() => browser.close());

async function open(markup: string, options = {}) {
  const page = await browser.newPage({ offline: true, ...options });
  const events: string[] = [];
  for (const name of ['request', 'dialog', 'console']) page.on(name, () => events.push(name));
  await page.setContent(markup);
  return { page, events };
}

const overflow = (page: any) => page.evaluate('document.documentElement.scrollWidth - innerWidth');

function luminance(colour: string) {
  const [red, green, blue] = colour.match(/\d+/g)!.map((part) => ((Number(part) / 255 + 0.055) / 1.055) ** 2.4);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

test.each(['light', 'dark'])('all text has a contrast of 4.5 to 1 in the %s scheme', async (colorScheme) => {
  const { page } = await open(demo, { colorScheme });
  const ground = luminance(await page.evaluate('getComputedStyle(document.body).backgroundColor'));
  expect(ground > 0.5).toBe(colorScheme === 'light');
  const inks = await page.evaluate('[...document.querySelectorAll("body *")].map((it) => getComputedStyle(it).color)');
  for (const ink of inks.map(luminance))
    expect((Math.max(ink, ground) + 0.05) / (Math.min(ink, ground) + 0.05)).toBeGreaterThan(4.5);
});

test('nothing overflows on a narrow screen', async () => {
  const viewport = { width: 320, height: 640 };
  for (const markup of [demo, renderHtml(reportFullOf('w'.repeat(300)))])
    expect(await overflow((await open(markup, { viewport })).page)).toBe(0);
});

test('the keyboard leads from a finding to the step that opened it', async () => {
  const { page } = await open(demo);
  const focused = () =>
    page.evaluate('document.activeElement.closest("article")?.textContent + document.activeElement.textContent');
  for (let presses = 0; presses < 30 && !/5433[^]*step \d+$/.test(await focused()); presses++)
    await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  expect(await page.locator(':target').innerText()).toMatch(/ssh -fN[^]*never closed/i);
});

test('hostile text is shown, and loads and runs nothing', async () => {
  const { page, events } = await open(renderHtml(reportFullOf(HOSTILE.join(' '))));
  expect(await page.locator('body').innerText()).toContain('<script>alert(1)</script>');
  expect(await page.locator('script, img, a:not([href^="#"])').count()).toBe(0);
  expect(events).toEqual([]);
});
