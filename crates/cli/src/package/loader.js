// Fetches the game behind a progress bar, and starts it.

const bar = /** @type {HTMLProgressElement} */ (document.querySelector("progress"));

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
