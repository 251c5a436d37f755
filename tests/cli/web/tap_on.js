// Taps at random until the game is over or `most` taps are made, and gives their number.
// Each tap goes to whatever is on top at that point of the screen, as a finger's would.
async ({ most, seed }) => {
  const below = (count) => (seed = (seed * 48271) % 2147483647) % count;
  const prompt = () => document.querySelector(".table")?.dataset.prompt;
  const nextTask = () =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = resolve;
      port2.postMessage(null);
    });
  for (let taps = 0; ; taps++) {
    do await nextTask();
    while ([undefined, "wait"].includes(prompt()));
    if (taps === most || ["over", "broken"].includes(prompt())) return taps;
    const marked = document.querySelectorAll("[data-tap]:not([data-held], [data-aside])");
    const target = marked[below(marked.length)];
    if (!target) throw new Error("nothing can be tapped");
    const hit = () => {
      const { left, top, width, height } = target.getBoundingClientRect();
      return document.elementFromPoint(left + width / 2, top + height / 2);
    };
    if (!target.contains(hit())) target.scrollIntoView({ block: "start" });
    if (!target.contains(hit()))
      throw new Error(`${target.dataset.tap} is covered by ${hit()?.outerHTML.slice(0, 200)}`);
    hit().dispatchEvent(new MouseEvent("click", { bubbles: true }));
  }
};
