// With `--watch`: reloads the page when its server has a newer one.

const WATCH_MILLISECONDS = 400;

async function watch() {
  try {
    const stamp = await (await fetch("/stamp")).text();
    if (stamp !== document.body.dataset.stamp) location.reload();
    else setTimeout(watch, WATCH_MILLISECONDS);
  } catch {
    // The server has been stopped. The game plays on without it.
  }
}

watch();
