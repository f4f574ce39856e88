/** The parts of an OpenAPI 3.1 document that the page shows. */

/**
 * @typedef {object} Schema
 * @property {string} [$ref]
 * @property {string | string[]} [type]
 * @property {string} [description]
 * @property {Record<string, Schema>} [properties]
 * @property {string[]} [required]
 * @property {Schema} [items]
 * @property {Schema[]} [oneOf]
 * @property {Schema[]} [anyOf]
 * @property {Schema[]} [allOf]
 * @property {unknown[]} [enum]
 * @property {unknown} [default]
 * @property {number} [minimum]
 * @property {number} [maximum]
 */

/** @typedef {{summary?: string, value: object}} Example */
/** @typedef {{schema?: Schema, examples?: Record<string, Example>}} Media */
/** @typedef {{description?: string, content?: Record<string, Media>}} Body */
/** @typedef {{summary?: string, description?: string, requestBody?: Body, responses: Record<string, Body>}} Operation */

/**
 * @typedef {object} OpenApi
 * @property {{title: string, version: string, description?: string}} info
 * @property {Record<string, Record<string, Operation>>} paths
 * @property {{schemas?: Record<string, Schema>}} [components]
 */

/** @param {string} reference */
export function nameOf(reference) {
  return reference.slice(reference.lastIndexOf("/") + 1);
}

/**
 * Follows references, and merges the parts of an `allOf` into one schema.
 * @param {OpenApi} api
 * @param {Schema} schema
 * @returns {Schema}
 */
export function resolve(api, { $ref, allOf = [], ...own }) {
  const target = $ref && api.components?.schemas?.[nameOf($ref)];
  const parts = [...(target ? [target] : []), ...allOf].map((part) => resolve(api, part));
  return [...parts, own].reduce((merged, part) => ({
    ...merged,
    ...part,
    properties: { ...merged.properties, ...part.properties },
    required: [...(merged.required ?? []), ...(part.required ?? [])],
  }));
}

/**
 * @param {OpenApi} api
 * @param {Media} media
 * @returns {Required<Example>[]}
 */
export function examplesOf(api, { schema = {}, examples = {} }) {
  const fields = Object.keys(resolve(api, schema).properties ?? {});
  return Object.entries(examples).map(([name, { summary, value }]) => {
    // The document sorts an example's fields by name; the schema has them in reading order.
    const ordered = Object.entries(value).sort(([a], [b]) => fields.indexOf(a) - fields.indexOf(b));
    return { summary: summary || name, value: Object.fromEntries(ordered) };
  });
}
