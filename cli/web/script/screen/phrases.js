// Fills the phrases of the catalogue, whose format cli/presentation/phrases/catalogue.py describes.

/**
 * @param {string} language
 * @param {Record<string, Phrase>} section
 * @returns {Say}
 */
export function speaker(language, section) {
  const plurals = new Intl.PluralRules(language);
  return (key, gaps = {}) => {
    let phrase = section[key];
    while (typeof phrase !== "string") {
      const value = gaps[String(phrase.by)];
      const form = typeof value === "number" ? plurals.select(value) : String(value);
      phrase = Object.hasOwn(phrase, form) ? phrase[form] : phrase.other;
    }
    return phrase.replace(/\{(\w+)\}/g, (_, gap) => String(gaps[gap]));
  };
}
