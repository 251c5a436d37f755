// What the browser keeps, and files to take away.

/**
 * What this browser has kept, or null. Private windows and some viewers keep nothing.
 * @param {string} key
 */
export function recall(key) {
  try {
    return localStorage.getItem(`patamat:${key}`);
  } catch {
    return null;
  }
}

/**
 * Gives whether it could be kept.
 * @param {string} key
 * @param {string} text
 */
export function remember(key, text) {
  try {
    localStorage.setItem(`patamat:${key}`, text);
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: name.endsWith(".json") ? "application/json" : "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
