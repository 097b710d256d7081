// Copies each Sandbox drawing into the metadata of its cell, which a kernel cannot write.
// Clearing outputs and restarting the kernel leave that alone, and JupyterLab sends it to the
// kernel along with the cell's code.
(() => {
  const FIELD = "paretok_drawings"; // as in saved_drawings.py

  // A drawing's key is the id of its cell, a space, and its place in that cell.
  function drawingsIn(output) {
    return Object.entries(output.metadata?.[FIELD] ?? {}).map(([key, drawing]) => {
      const [cellId, ...place] = key.split(" ");
      return { cellId, place: place.join(" "), drawing };
    });
  }

  function keep(cell, place, drawing) {
    cell.setMetadata(FIELD, { ...cell.getMetadata(FIELD), [place]: drawing });
  }

  function keepFromKernel(notebook, message) {
    for (const { cellId, place, drawing } of drawingsIn(message.content)) {
      const cell = [...notebook.cells].find((each) => each.id === cellId);
      if (cell) keep(cell, place, drawing);
    }
  }

  // A notebook that was saved without this extension has its drawings in the outputs.
  function keepFromOutputs(cell) {
    const outputs = cell.outputs?.toJSON() ?? [];
    for (const { place, drawing } of outputs.flatMap(drawingsIn)) {
      const kept = cell.getMetadata(FIELD)?.[place];
      if (!kept || drawing.edits > (kept.edits ?? 1)) keep(cell, place, drawing);
    }
  }

  function watch(_, { model, ready, sessionContext }) {
    ready.then(() => [...model.cells].forEach(keepFromOutputs));
    sessionContext.iopubMessage.connect((_, message) => keepFromKernel(model, message));
  }

  const plugin = {
    id: "paretok-widgets:keep-drawings",
    autoStart: true,
    activate: (app) => void app.docRegistry.addWidgetExtension("Notebook", { createNew: watch }),
  };

  // JupyterLab loads a module federation container. This one imports nothing, so needs no build.
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["paretok-widgets"] = {
    init() {},
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
})();
