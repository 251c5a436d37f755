"""`patamat lsp`, through a real client."""

import asyncio
import subprocess
import sys

import pytest
import pytest_lsp
from lsprotocol import types
from support import GAMES, write

pytestmark = pytest.mark.asyncio(loop_scope="module")
HEAD = "patamat: 1\nextends: clovece\n"


@pytest_lsp.fixture(
    config=pytest_lsp.ClientServerConfig([sys.executable, "-m", "patamat", "lsp"]), scope="module", loop_scope="module"
)
async def client(lsp_client: pytest_lsp.LanguageClient):
    await lsp_client.initialize_session(types.InitializeParams(pytest_lsp.client_capabilities("visual-studio-code")))
    yield
    await lsp_client.shutdown_session()


class Tab:
    def __init__(self, client, uri, text):
        self.client, self.uri, self.text, self.version = client, uri, text, 1
        self.id = types.TextDocumentIdentifier(uri)
        client.text_document_did_open(types.DidOpenTextDocumentParams(types.TextDocumentItem(uri, "patamat", 1, text)))

    def type(self, text):
        self.text, self.version = text, self.version + 1
        document = types.VersionedTextDocumentIdentifier(self.version, self.uri)
        change = types.TextDocumentContentChangeWholeDocument(text)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [change]))

    def at(self, marker):
        """Where the marker begins, in UTF-16 units."""
        *above, line = self.text[: self.text.rindex(marker)].split("\n")
        return types.Position(len(above), len(line.encode("utf-16-le")) // 2)

    async def errors(self):
        """Those of the next check."""
        self.client.diagnostics.pop(self.uri, None)
        async with asyncio.timeout(120):
            while self.uri not in self.client.diagnostics:
                await asyncio.sleep(0.02)
        return [each for each in self.client.diagnostics[self.uri] if each.severity == types.DiagnosticSeverity.Error]

    async def fixes(self, error):
        params = types.CodeActionParams(self.id, error.range, types.CodeActionContext([error]))
        return await self.client.text_document_code_action_async(params)

    async def checked(self, marker):
        found = await self.client.text_document_definition_async(types.DefinitionParams(self.id, self.at(marker)))
        return [(each.uri, each.range.start.line) for each in found or ()]

    def close(self):
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(self.id))


@pytest.fixture
def tab(client, tmp_path):
    tabs = []

    def opened(name, text):
        tabs.append(Tab(client, name if ":" in name else (tmp_path / name).as_uri(), text))
        return tabs[-1]

    yield opened
    for each in tabs:
        each.close()


async def test_an_error_is_placed_and_mended_past_emoji_accents_and_crlf(tab):
    text = HEAD + "rules:\n  z\u030cába: {text: 🐸 z\u030ce, forbid: any of my pwans on target}   \n"
    house = tab("naše pravidlo.rules", text.replace("\n", "\r\n"))
    (error,) = await house.errors()
    assert (error.code, error.range) == ("unknown-name", types.Range(house.at("pwans"), house.at(" on target")))
    (fix,) = await house.fixes(error)
    assert list(fix.edit.changes[house.uri]) == [types.TextEdit(error.range, "pawns")]
    house.type("\n" + house.text.replace("pwans", "pawns"))
    assert not await house.fixes(error)
    assert await house.errors() == []


async def test_an_unsaved_change_to_the_base_shows_in_its_house_rule(tab, tmp_path):
    text = HEAD + "replace:\n  lucky: 5\n"
    write(tmp_path, text, "base.rules")
    house = tab("house.rules", "patamat: 1\nextends: base.rules\n")
    assert await house.errors() == []
    base = tab("base.rules", text.replace("5", "fvie"))
    (error,) = await house.errors()
    assert (error.range.start, error.message[:16]) == (house.at("extends"), "In base.rules:4:")
    assert error.related_information[0].location.uri == base.uri
    assert not await house.fixes(error)


async def test_a_file_that_was_never_saved(tab):
    (error,) = await tab("untitled:Untitled-1", "patamat: 1\nextends: clovce\n").errors()
    assert "`clovece`" in error.message


async def test_completion_in_a_half_written_house_rule(client, tab):
    house = tab("half.rules", HEAD + "rules:\n  ours: {text: 🎲, forbid: any vic\n  [")
    found = await client.text_document_completion_async(types.CompletionParams(house.id, house.at("\n  [")))
    (item,) = (item for item in found.items if item.label == "victims")
    assert item.text_edit == types.TextEdit(types.Range(house.at("vic"), house.at("\n  [")), "victims")


async def test_hover(client, tab):
    house = tab("hover.rules", HEAD + "rules:\n  ours:\n    text: Our *own*.\n    after: capture\n    do: play again\n")

    async def hover(marker):
        return (await client.text_document_hover_async(types.HoverParams(house.id, house.at(marker)))).contents.value

    assert r"Our \*own\*." in await hover("ours")
    assert "rule, at clovece.rules:" in await hover("capture")
    assert "`play again`" in await hover("play")


async def test_definition_across_extends_and_use(tab):
    maze = GAMES / "parts/maze.rules"
    line = next(n for n, text in enumerate(maze.read_text("utf-8").splitlines()) if text.startswith("  arrived:"))
    house = tab("maze.rules", "patamat: 1\nextends: uklid\ndefine:\n  done: count of arrived\n")
    assert await house.checked("arrived") == [(maze.as_uri(), line)]
    assert await house.checked("uklid") == [((GAMES / "uklid.rules").as_uri(), 0)]
    assert await house.checked("count") == []


async def test_without_the_extra_it_says_what_to_install():
    script = "import sys; sys.modules['pygls'] = None; sys.argv[1:] = ['lsp']; import patamat.cli.main as m; m.main()"
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
    assert (result.returncode, result.stdout) == (2, "")
    assert 'pip install ".[lsp]"' in result.stderr
