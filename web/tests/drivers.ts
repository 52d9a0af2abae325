/**
 * Firefox and Safari's engine, as Debian ships them. Playwright drives only its own builds of those,
 * so each is spoken to in its own protocol, just enough to open an address and run a script.
 */

import { spawn } from "node:child_process";
import { on, once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { type AddressInfo, connect, createServer } from "node:net";
import { expect } from "@playwright/test";
import { onPath } from "../tools/browser.ts";

export interface Driver {
  open(address: string): Promise<unknown>;
  /** `script` is an expression, which may give a promise. */
  run(script: string): Promise<unknown>;
  close(): unknown;
}

export const FIREFOX = onPath("firefox-esr") ?? onPath("firefox");
export const WEBKIT = onPath("xvfb-run") && onPath("WebKitWebDriver");

const TIMEOUTS = { script: 280_000 };

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

/** Starts a program, and tries `begin` until the program answers. Closing ends all its processes. */
async function launch(
  program: string,
  words: string[],
  begin: () => Promise<Omit<Driver, "close">>,
): Promise<Driver> {
  const { pid } = spawn(program, words, { detached: true, stdio: "ignore" });
  const close = (): void => {
    process.off("exit", close);
    if (pid) process.kill(-pid);
  };
  // A test that is interrupted never reaches its own `close`.
  process.once("exit", close);
  let session: Omit<Driver, "close"> | undefined;
  try {
    await expect(async () => {
      session = await begin();
    }).toPass({ timeout: 120_000 });
  } catch (error) {
    close();
    throw error;
  }
  return { ...(session as Driver), close };
}

/** Marionette's messages are JSON, each after its length in bytes and a colon. */
async function* messages(chunks: AsyncIterable<Buffer[]>): AsyncGenerator<unknown[]> {
  let held = Buffer.alloc(0);
  for await (const chunk of chunks) {
    held = Buffer.concat([held, ...chunk]);
    const start = held.indexOf(":") + 1;
    if (start === 0 || held.length < start + Number(held.subarray(0, start - 1))) continue;
    yield JSON.parse(held.subarray(start).toString());
    held = Buffer.alloc(0);
  }
}

/** `folder` gets the browser's profile. */
export async function startFirefox(folder: string): Promise<Driver> {
  const [port, profile] = [await freePort(), `${folder}/profile`];
  mkdirSync(profile);
  writeFileSync(`${profile}/user.js`, `user_pref("marionette.port", ${port});`);
  return launch(
    FIREFOX ?? "firefox",
    ["--headless", "--marionette", "--profile", profile],
    async () => {
      const socket = connect(port, "127.0.0.1");
      const replies = messages(on(socket, "data"));
      await replies.next();
      const send = async (command: string, parameters: object): Promise<unknown> => {
        const json = JSON.stringify([0, 1, `WebDriver:${command}`, parameters]);
        socket.write(`${Buffer.byteLength(json)}:${json}`);
        const [, , error, result] = (await replies.next()).value;
        if (error) throw new Error(error.message);
        return result?.value;
      };
      await send("NewSession", { timeouts: TIMEOUTS });
      return {
        open: (url) => send("Navigate", { url }),
        run: (script) => send("ExecuteScript", { script: `return ${script}`, args: [] }),
      };
    },
  );
}

export async function startWebKit(): Promise<Driver> {
  const port = await freePort();
  const send = async (path: string, body: object): Promise<unknown> => {
    const request = { method: "POST", body: JSON.stringify(body) };
    const response = await fetch(`http://127.0.0.1:${port}/session${path}`, request);
    const { value } = (await response.json()) as { value: unknown };
    if (!response.ok) throw new Error(JSON.stringify(value));
    return value;
  };
  return launch("xvfb-run", ["--auto-servernum", "WebKitWebDriver", `--port=${port}`], async () => {
    const capabilities = { alwaysMatch: { timeouts: TIMEOUTS } };
    const { sessionId } = (await send("", { capabilities })) as { sessionId: string };
    return {
      open: (url) => send(`/${sessionId}/url`, { url }),
      run: (script) => send(`/${sessionId}/execute/sync`, { script: `return ${script}`, args: [] }),
    };
  });
}
