import { AxeBuilder } from '@axe-core/playwright';
import { findProgram } from '@tutorgauge/testing';
import { chromium, type BrowserContextOptions, type Page } from 'playwright-core';

const WAIT_MS = 30_000;
export const PHONE = { width: 375, height: 740 };
export const TABLET = { width: 768, height: 1024 };

export interface BrowserSession {
  /** A new visitor, with storage of their own, at this address. Relative addresses then work in `page.goto`. */
  visit(url: string, options?: BrowserContextOptions): Promise<Page>;
  /** Closes every page. Returns their uncaught errors, policy breaches, dialogs and requests to another host. */
  leave(): Promise<string[]>;
  close(): Promise<void>;
}

export async function startBrowser(): Promise<BrowserSession> {
  const browser = await chromium.launch({ executablePath: findProgram('chromium') });
  const faults: string[] = [];
  return {
    async visit(url, options) {
      const context = await browser.newContext({ baseURL: url, locale: 'en-GB', reducedMotion: 'reduce', ...options });
      context.setDefaultTimeout(WAIT_MS);
      const own = url.startsWith('file:') ? url.split('#')[0]! : `${new URL(url).origin}/`;
      context.on('request', (request) => {
        if (![own, 'data:', 'blob:'].some((start) => request.url().startsWith(start)))
          faults.push(`A request to ${request.url()}`);
      });
      context.on('weberror', (error) => faults.push(error.error().message));
      context.on('console', (message) => {
        if (/Content.Security.Policy/i.test(message.text())) faults.push(message.text());
      });
      context.on('dialog', (dialog) => {
        faults.push(`A dialog: ${dialog.message()}`);
        void dialog.dismiss();
      });
      const page = await context.newPage();
      await page.goto(url);
      return page;
    },
    async leave() {
      await Promise.all(browser.contexts().map((context) => context.close()));
      return faults.splice(0);
    },
    close: () => browser.close(),
  };
}

/** Has the page read again what it shows, as it does when its tab comes to the front. */
export async function returnToTab(page: Page): Promise<void> {
  await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange', { bubbles: true })));
}

/** Waits until the view has a heading and nothing in it is still loading. */
export async function waitUntilIdle(page: Page): Promise<void> {
  await page.waitForFunction(() => document.querySelector('h1') && !document.querySelector('.mantine-Skeleton-root'));
}

/** What axe finds serious or critical, in light and in dark, and whether the page is wider than its window. */
export async function accessFaults(page: Page): Promise<string[]> {
  await waitUntilIdle(page);
  const faults: string[] = [];
  for (const colorScheme of ['light', 'dark'] as const) {
    await page.emulateMedia({ colorScheme });
    await page.locator(`html[data-mantine-color-scheme=${colorScheme}]`).waitFor();
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ['violations'], preload: false });
    // Only colours differ in the dark.
    if (colorScheme === 'dark') axe.withRules(['color-contrast', 'link-in-text-block']);
    for (const { id, impact, nodes } of (await axe.analyze()).violations) {
      if (impact === 'serious' || impact === 'critical') faults.push(`${colorScheme}: ${id}: ${nodes[0]?.html}`);
    }
  }
  if (await page.evaluate(() => document.documentElement.scrollWidth > innerWidth))
    faults.push('The page scrolls sideways');
  return faults;
}

/** The text of each of a table's rows, with single spaces. */
export async function readTableRows(page: Page, table: string): Promise<string[]> {
  const rows = page.getByRole('table', { name: table, exact: true }).locator('tbody tr');
  await rows.first().waitFor();
  return (await rows.allInnerTexts()).map((text) => text.replace(/\s+/g, ' ').trim());
}
