// Opens what Python has packed into the page.

/** @param {string} packed zlib's format, in base 64 */
export function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")));
}

/**
 * @param {Setting} setting
 * @param {string} language
 * @param {PageData["images"]} images
 * @returns {Promise<Look>}
 */
export async function lookOf(setting, language, images) {
  const look = (await unpack(setting.looks).json())[language];
  return { ...look, scene: { ...look.scene, images } };
}
