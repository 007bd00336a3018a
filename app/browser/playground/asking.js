// Asking the server again whenever the state changes, without flooding it.
import { pause, request } from "../server.js";
import { config, state, watch } from "./state.js";

export const ask = (name, body) => request("POST", `${config.url}/${name}`, body);

/**
 * Runs `work(isStale)` after any of `keys` changes, but only while `tab` is open, never twice at
 * once, and only when the state has been still for `calm` milliseconds.
 */
export function keepFresh({ keys, tab, calm = 0 }, work) {
  let stale = false;
  let busy = false;
  watch([...keys, "tab"], async (changed) => {
    stale ||= keys.some((key) => changed.includes(key));
    if (busy) return;
    busy = true;
    try {
      while (stale && state.tab === tab) {
        stale = false;
        await pause(calm);
        if (stale && calm) continue;
        const start = performance.now();
        await work(() => stale);
        // During a drag, the server gets as much rest as work.
        if (stale) await pause(Math.min(performance.now() - start, 100));
      }
    } finally {
      busy = false;
    }
  });
}
