// WebGPU with no GPU: Chromium's software adapter, and faults to give it.

import type { Page, PlaywrightWorkerOptions } from "@playwright/test";
import config, { CHROMIUM_FLAGS } from "../../playwright.config";

/** For `test.use`. */
export const SOFTWARE_GPU: Pick<PlaywrightWorkerOptions, "launchOptions"> = {
  launchOptions: {
    ...config.use?.launchOptions,
    args: [...CHROMIUM_FLAGS, "--enable-unsafe-webgpu", "--use-webgpu-adapter=swiftshader"],
  },
};

export type Fault = "lose the device" | "invent a hit" | "refuse a command";

/** Passes the software adapter off as hardware, which the site will mine on. */
export async function installGpu(page: Page): Promise<void> {
  await page.addInitScript(() => {
    if (!isSecureContext) return;
    Object.defineProperty(GPUAdapterInfo.prototype, "isFallbackAdapter", { value: false });
    // More workers would only slow the compiler.
    Object.defineProperty(navigator, "hardwareConcurrency", { value: 1 });

    // oxlint-disable typescript/unbound-method -- each is called with its own `this`
    const { requestDevice } = GPUAdapter.prototype;
    const { submit } = GPUQueue.prototype;
    // oxlint-enable typescript/unbound-method
    let device: GPUDevice | undefined;
    GPUAdapter.prototype.requestDevice = async function (descriptor) {
      return (device = await requestDevice.call(this, descriptor));
    };
    GPUQueue.prototype.submit = function (commands) {
      sessionStorage.dispatches = Number(sessionStorage.dispatches ?? 0) + 1;
      return submit.call(this, commands);
    };
    const faults: Record<Fault, () => void> = {
      "lose the device": () => device?.destroy(),
      "invent a hit": () =>
        (GPUBuffer.prototype.getMappedRange = () => Uint32Array.of(1, 7).buffer),
      "refuse a command": () => (GPUComputePassEncoder.prototype.setBindGroup = () => undefined),
    };
    addEventListener("test:gpu", (event) => faults[(event as CustomEvent<Fault>).detail]());
  });
}

export async function breakGpu(page: Page, fault: Fault): Promise<void> {
  await page.evaluate((detail) => dispatchEvent(new CustomEvent("test:gpu", { detail })), fault);
}

export const dispatches = (page: Page): Promise<number> =>
  page.evaluate(() => Number(sessionStorage.dispatches ?? 0));

/** Does to the shader what a faulty driver might. */
export async function miscompile(page: Page, from: string, to: string): Promise<void> {
  await page.addInitScript(
    (change) => {
      if (!isSecureContext) return;
      // oxlint-disable-next-line typescript/unbound-method -- it is called with its own `this`
      const { createShaderModule } = GPUDevice.prototype;
      GPUDevice.prototype.createShaderModule = function ({ code }) {
        return createShaderModule.call(this, { code: code.replace(change.from, change.to) });
      };
    },
    { from, to },
  );
}
