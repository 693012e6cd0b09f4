// A button that sends a file to Python, in pieces: Jupyter drops a connection on a 10 MB message.

const PIECE = 2 ** 21;

export default {
  render({ model, el }) {
    const input = Object.assign(document.createElement("input"), { type: "file", hidden: true });
    const button = Object.assign(document.createElement("button"), {
      textContent: "Ouvrir…",
      title: "Ouvre un fichier de motif : RLE, .cells, Life 1.05 ou 1.06",
      onclick: () => input.click(),
    });
    input.onchange = async () => {
      const [file] = input.files;
      if (!file) return;
      const content = await file.slice(0, model.get("limit")).arrayBuffer();
      input.value = ""; // so that the same file can be chosen again
      for (let at = 0; at === 0 || at < content.byteLength; at += PIECE) {
        const last = at + PIECE >= content.byteLength;
        model.send({ name: file.name, at, last }, undefined, [content.slice(at, at + PIECE)]);
      }
    };
    el.append(button, input);
  },
};
