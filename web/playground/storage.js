/** Text that lasts as long as the tab. A browser may block storage or have no room, and then throws. */

const PREFIX = "slide-solver-";

/** @param {string} name */
export function recall(name) {
  try {
    return sessionStorage.getItem(PREFIX + name);
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {string} text
 * @returns {boolean} Whether it was stored.
 */
export function store(name, text) {
  try {
    sessionStorage.setItem(PREFIX + name, text);
    return true;
  } catch {
    return false;
  }
}
