// Handing files to the user. This comes before each widget's own script.
const escaped = (text) => String(text).replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`).replace(/[\0-\x08\x0b-\x1f]/g, "\ufffd");
const scriptJson = (value) => JSON.stringify(value).replaceAll("<", "\\u003c");

function saveAs(download, content) {
  const href = URL.createObjectURL(new Blob([content]));
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function savePage(name, paper, body) {
  const head = `<!doctype html><meta charset="utf-8"><title>embedviz ${name}</title>`;
  saveAs(`${name}.html`, `${head}<body style="font-family: sans-serif; background: ${paper}">${body}`);
}
