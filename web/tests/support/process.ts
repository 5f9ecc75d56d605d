// The programs that a test starts.

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

/** Starts the program that an environment variable names, and waits for its first line. */
export async function launch(variable: string, args: string[]): Promise<[ChildProcess, string]> {
  const command = process.env[variable];
  if (!command) throw new Error(`Set ${variable} to a built program, or use scripts/test-web.sh.`);
  const child = spawn(command, args, { stdio: ["ignore", "pipe", "inherit"] });
  const line = await new Promise<string>((resolve, reject) => {
    createInterface(child.stdout).once("line", resolve);
    child.once("error", reject);
    child.once("exit", (code) => reject(new Error(`${command} exited with ${code}`)));
  });
  return [child, line];
}

export async function stop(child: ChildProcess): Promise<void> {
  if (child.kill()) await once(child, "exit");
}
