// Fetches the game behind a progress bar, and starts it.

const bar = /** @type {HTMLProgressElement} */ (document.querySelector("progress"));

// The game cancels every key that reaches its canvas, so the browser's own are stopped on the way there.
addEventListener(
  "keydown",
  (event) => {
    const chord = (event.ctrlKey || event.metaKey) && /^(Key[LR]|Minus|Equal|Digit0)$/.test(event.code);
    if (chord || event.code === "F11" || event.code === "F12") event.stopPropagation();
  },
  { capture: true },
);

try {
  const response = await fetch("game_bg.wasm");
  if (!response.ok || !response.body) throw new Error(`game_bg.wasm: ${response.status}`);
  /** @type {TransformStream<Uint8Array, Uint8Array>} */
  const counter = new TransformStream({
    transform(chunk, out) {
      bar.value += chunk.length;
      out.enqueue(chunk);
    },
  });
  const bytes = await new Response(response.body.pipeThrough(counter)).arrayBuffer();
  /** @type {{ default: (options: { module_or_path: ArrayBuffer }) => Promise<unknown> }} */
  const game = await import(new URL("game.js", import.meta.url).href);
  await game.default({ module_or_path: bytes });
} catch (error) {
  document.getElementById("messages")?.append(`The game cannot start: ${String(error)}\n`);
} finally {
  bar.remove();
}

export {};
