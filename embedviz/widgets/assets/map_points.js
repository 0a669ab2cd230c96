// Hands a map's points to word_map.js, which may have been mounted before or after this.
export default function ({ data }) {
  const store = (window.embedvizPoints ??= new Map());
  const points = store.get(data.key) ?? JSON.parse(data.json);
  store.delete(data.key); // Setting it again makes it the newest, and the oldest is dropped below.
  store.set(data.key, points);
  if (store.size > 12) store.delete(store.keys().next().value);
  window.dispatchEvent(new Event("embedviz-points"));
}
