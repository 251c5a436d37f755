// Holds the referee's messages until the screen has shown the ones before.

const MOST_ACTED_OUT = 40; // a screen that is further behind skips to the present

/** @implements {Connection} */
export class Feed {
  /** @param {(request: RefereeRequest) => void} send */
  constructor(send) {
    this.send = send;
    /** @type {Message[]} */
    this.waiting = [];
    this.wake = () => {};
    this.isClosed = false;
  }

  /** @param {Message} message */
  push(message) {
    this.waiting.push(message);
    if (this.waiting.length > MOST_ACTED_OUT && message.type === "update") {
      const updates = this.waiting.filter((each) => each.type === "update");
      const since = updates.slice(
        Math.max(
          0,
          updates.findLastIndex(({ recap }) => recap),
        ),
      );
      this.waiting = [{ ...message, recap: since[0].recap ?? [], events: since.flatMap(({ events }) => events) }];
    }
    this.wake();
  }

  close() {
    this.isClosed = true;
    this.wake();
  }

  async *messages() {
    while (!this.isClosed) {
      const message = this.waiting.shift();
      if (message) yield message;
      else await new Promise((resolve) => (this.wake = () => resolve(null)));
    }
  }
}
