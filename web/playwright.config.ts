import { defineConfig } from "@playwright/test";
import { LAUNCH } from "./tools/browser.ts";

export default defineConfig({
  testDir: "tests",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  // A test that passes only at its second try is listed as flaky.
  retries: process.env.CI ? 1 : 0,
  reporter: "list",
  timeout: 600_000,
  expect: { timeout: 90_000 },
  use: { launchOptions: LAUNCH, locale: "en-GB", viewport: { width: 1366, height: 768 } },
});
