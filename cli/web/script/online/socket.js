// The socket to a table. It comes back by itself when a phone wakes, or a server is started again.

const RETRY_MILLISECONDS = [250, 500, 1000, 2000];
const PING_MILLISECONDS = 15_000;
const PONG_MILLISECONDS = 10_000;
/** Trying again at once would not help. */
const FINAL_REFUSALS = ["no-table", "damaged", "table-full", "idle"];

/**
 * @typedef {object} Listener
 * @property {(message: ServerMessage) => void} received
 * @property {(reason: string | null) => void} lost with a reason, it waits for `connect`
 */

export class Line {
  /**
   * @param {{table: string, device?: string}} tokens
   * @param {Listener} listener
   */
  constructor(tokens, listener) {
    this.tokens = tokens;
    this.listener = listener;
    /** @type {WebSocket | null} */
    this.socket = null;
    this.failures = 0;
    this.silence = 0;
    setInterval(() => this.ping(), PING_MILLISECONDS);
    document.addEventListener("visibilitychange", () => this.ping());
    this.connect();
  }

  connect() {
    const socket = (this.socket = new WebSocket(new URL("socket", location.href).href.replace(/^http/, "ws")));
    socket.onopen = () => this.send({ type: "hello", ...this.tokens });
    socket.onclose = () => this.drop(null);
    socket.onmessage = ({ data }) => {
      /** @type {ServerMessage} */
      const message = JSON.parse(data);
      clearTimeout(this.silence);
      if (message.type === "welcome") [this.tokens.device, this.failures] = [message.device, 0];
      if (message.type === "refused" && FINAL_REFUSALS.includes(message.reason)) this.drop(message.reason);
      else this.listener.received(message);
    };
  }

  /** @param {string | null} reason */
  drop(reason) {
    if (!this.socket) return;
    Object.assign(this.socket, { onclose: null, onmessage: null }).close();
    clearTimeout(this.silence);
    this.socket = null;
    if (!reason) setTimeout(() => this.connect(), RETRY_MILLISECONDS[this.failures++] ?? RETRY_MILLISECONDS.at(-1));
    this.listener.lost(reason);
  }

  /** A socket that has slept may look open though it is dead. */
  ping() {
    if (document.hidden || this.socket?.readyState !== WebSocket.OPEN) return;
    this.send({ type: "ping" });
    clearTimeout(this.silence);
    this.silence = setTimeout(() => this.drop(null), PONG_MILLISECONDS);
  }

  /**
   * What cannot be sent now is dropped: the server asks again when the line is back.
   * @param {object} request
   */
  send(request) {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(request));
  }
}
