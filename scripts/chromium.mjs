// Finds a Chromium for the browser tests, and installs one if there is none.
import { existsSync } from "node:fs";
import { chromium } from "playwright-core";
import { announce, findOnPath, run } from "./shell.mjs";

function findChromium() {
  const downloaded = [chromium.executablePath()].find(existsSync);
  return process.env.CHROMIUM ?? findOnPath("chromium", "chromium-browser", "google-chrome") ?? downloaded;
}

export function installChromium() {
  if (findChromium()) return;
  announce("Installing Chromium");
  if (!existsSync("/etc/debian_version") || existsSync("/etc/lsb-release")) return run("playwright-core", ["install", "chromium"]);
  for (const args of [["update"], ["install", "--yes", "chromium"]]) {
    if (process.getuid?.() === 0) run("apt-get", args);
    else run("sudo", ["apt-get", ...args]);
  }
}

export function launchChromium() {
  return chromium.launch({ executablePath: findChromium(), args: ["--disable-background-networking"] });
}
