"""Opens further notebooks beside the one that the browser tests share."""

from contextlib import contextmanager

_OPEN = """async ([path, shouldStart]) => {
  const kernelPreference = {shouldStart, canStart: shouldStart};
  const panel = await jupyterapp.commands.execute('docmanager:open', {path, kernelPreference});
  await panel.revealed;
  await panel.sessionContext.ready;
  jupyterapp.shell.activateById(panel.id);
  return panel.id;
}"""
_CLOSE = """async () => {
  const panel = jupyterapp.shell.currentWidget;
  await panel.sessionContext.shutdown();
  panel.dispose();
  await jupyterapp.commands.execute('docmanager:open', {path: 'widgets.ipynb'});
}"""
_CURRENT = "path => jupyterapp.shell.currentWidget?.context.path === path"


@contextmanager
def opened(lab, path, kernel):
    notebook = lab.page.locator(f'[id="{lab.page.evaluate(_OPEN, [path, kernel])}"]')
    lab.page.wait_for_function(_CURRENT, arg=path)
    try:
        yield notebook
    finally:
        lab.page.evaluate(_CLOSE)
        lab.page.wait_for_function(_CURRENT, arg="widgets.ipynb")
