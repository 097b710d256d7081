"""Works an Explorer's controls without a browser."""

import re
from base64 import b64decode
from html import unescape

QUICK = {"method": "thesis", "n_sim": 5}


def open_tab(explorer, name):
    explorer.tabs.buttons.value = name
    return explorer.wait().tabs.pages[name]


def files_in(explorer, view):
    explorer.wait()
    links = re.findall(r'download="([^"]*)" href="[^,]*,([^"]*)"', view.value)
    return {name: b64decode(content) for name, content in links}


def downloads(explorer):
    files = files_in(explorer, open_tab(explorer, "Download").links)
    return {name.rpartition(".")[2]: content for name, content in files.items()}


def code_on_show(explorer):
    return unescape(re.sub("</?pre>", "", open_tab(explorer, "Show code").words.value))


def send(explorer, name, content, to=None):
    file = {"name": name, "type": "", "size": len(content), "content": memoryview(content)}
    (to or explorer.source).upload.button.set_state({"value": [file | {"last_modified": 0}]})
    return explorer.wait()
