// What this phone keeps across pages and reloads. Where the browser refuses, it lasts for the page.

const DAY = 24 * 3600 * 1000;
const unsaved = new Map();

/** Records under one prefix. Each has the `time` at which it was set, and is dropped a day later. */
export class Stored {
  constructor(prefix) {
    this.prefix = `${prefix}:`;
    for (const [name, { time }] of this.entries())
      if (!(Date.now() - time < DAY)) this.delete(name);
  }

  get(name) {
    try {
      const key = this.prefix + name;
      return JSON.parse(unsaved.get(key) ?? localStorage.getItem(key));
    } catch {
      return null;
    }
  }

  set(name, record) {
    const [key, text] = [this.prefix + name, JSON.stringify({ time: Date.now(), ...record })];
    try {
      localStorage.setItem(key, text);
      unsaved.delete(key);
    } catch {
      unsaved.set(key, text);
    }
  }

  delete(name) {
    unsaved.delete(this.prefix + name);
    try {
      localStorage.removeItem(this.prefix + name);
    } catch {}
  }

  /** Each `[name, record]`, the oldest first. */
  entries() {
    const keys = new Set(unsaved.keys());
    try {
      for (const key of Object.keys(localStorage)) keys.add(key);
    } catch {}
    return [...keys]
      .filter((key) => key.startsWith(this.prefix))
      .map((key) => key.slice(this.prefix.length))
      .map((name) => [name, this.get(name) ?? {}])
      .sort(([, a], [, b]) => a.time - b.time);
  }
}

/** What has been entered in forms and not yet taken by the table. */
export const drafts = new Stored("draft");

/** Tells a game from every other, even from one with its number in another data folder. */
export const stampOf = (game) => (game ? `${game.id}@${game.started}` : "");
