"""Speaks the Language Server Protocol on standard input and output."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from lsprotocol import types
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from patamat.cli.editors.lsp import advice
from patamat.cli.editors.lsp.columns import Columns, as_typed
from patamat.cli.editors.lsp.cursor import Cursor
from patamat.cli.editors.lsp.index import Index
from patamat.cli.presentation.phrases.catalogue import LANGUAGES, choose_language
from patamat.dsl.diagnostics import Diagnostic, Source, Span
from patamat.dsl.read.files import Disk
from patamat.interpreter.lint import static_diagnostics

_PAUSE = 0.2  # seconds without a keystroke before the files are checked
_KINDS = {
    "key": types.CompletionItemKind.Property,
    "name": types.CompletionItemKind.Variable,
    "word": types.CompletionItemKind.Function,
    "keyword": types.CompletionItemKind.Keyword,
    "file": types.CompletionItemKind.File,
}


class Desk:
    """The open files at one moment."""

    def __init__(self, server: LanguageServer) -> None:
        documents = list(server.workspace.text_documents.values())
        self.paths = {document.uri: _path(document.uri) for document in documents}
        self.versions = {document.uri: document.version for document in documents}
        self.texts = {self.paths[document.uri].resolve(): document.source for document in documents}
        self.uris = {path.resolve(): uri for uri, path in self.paths.items()}
        self.finder = Disk(self.texts)
        self.encoding = types.PositionEncodingKind(server.workspace.position_encoding or "utf-16").value

    def index(self, uri: str) -> Index:
        path = self.paths[uri]
        return Index(as_typed(str(path), self.texts[path.resolve()]), self.finder)

    def cursor(self, uri: str, at: types.Position) -> Cursor | None:
        if uri not in self.paths:
            return None
        index = self.index(uri)
        source = index.own.source
        return Cursor(index, self.columns(source).offset(source, at.line, at.character))

    def columns(self, source: Source) -> Columns:
        path = Path(source.path).resolve()
        if path not in self.texts:
            with suppress(OSError, UnicodeError):
                return Columns(path.read_text(encoding="utf-8-sig"), self.encoding)
        return Columns(self.texts.get(path, source.text), self.encoding)

    def range(self, span: Span) -> types.Range:
        columns = self.columns(span.source)
        return types.Range(*(types.Position(*columns.position(span.source, at)) for at in (span.start, span.end)))

    def location(self, span: Span) -> types.Location:
        path = Path(span.source.path).resolve()
        return types.Location(self.uris.get(path) or path.as_uri(), self.range(span))

    def diagnostics(self, uri: str) -> list[types.Diagnostic]:
        return [self._converted(uri, found) for found in static_diagnostics(str(self.paths[uri]), self.finder)]

    def _converted(self, uri: str, found: Diagnostic) -> types.Diagnostic:
        span, fix = found.span, found.fix
        message = "\n".join([found.message, *(f"{n.says}\n{n.lines}".strip() for n in found.notes if not n.span)])
        related = [(note.span, note.says) for note in found.notes if note.span]
        if Path(found.file).resolve() != self.paths[uri].resolve():  # it is shown where the other file is named
            own = self.index(uri).own
            link = own.root.child("extends") or own.root.child("use") or own.root
            message = f"In {Path(found.file).name}:{found.line}: {message}"
            related, span, fix = [(span, found.message), *related], link.span, None
        return types.Diagnostic(
            self.range(span),
            message,
            types.DiagnosticSeverity.Error if found.severity == "error" else types.DiagnosticSeverity.Warning,
            found.code,
            source="patamat",
            related_information=[types.DiagnosticRelatedInformation(self.location(at), says) for at, says in related],
            data=None if fix is None else {"fix": fix},
        )


def _path(uri: str) -> Path:
    """A file that was never saved stands in the current folder."""
    path = to_fs_path(uri) if uri.startswith("file:") else None
    return Path(path) if path else Path.cwd() / "".join(c if c.isalnum() else "-" for c in uri[-80:])


class RulesServer(LanguageServer):
    def __init__(self) -> None:
        # Whole texts, as pygls would also split a line at characters such as U+2028, where editors do not.
        super().__init__("patamat", version("patamat"), types.TextDocumentSyncKind.Full)
        self.language = choose_language()
        self.published: dict[str, tuple[int | None, list[types.Diagnostic]]] = {}
        self._checker = ThreadPoolExecutor(1)
        self._checking: asyncio.Task[None] | None = None

    def check_soon(self, first: str) -> None:
        """All open files, since any of them may rest on the one that changed."""
        if self._checking:
            self._checking.cancel()
        self._checking = asyncio.create_task(self._check(first))

    async def _check(self, first: str) -> None:
        await asyncio.sleep(_PAUSE)
        desk = Desk(self)
        for uri in sorted(desk.paths, key=lambda uri: uri != first):
            try:
                found = await asyncio.get_running_loop().run_in_executor(self._checker, desk.diagnostics, uri)
            except Exception as error:  # a fault of ours in one file must leave no stale errors, nor stop the others
                self.window_log_message(types.LogMessageParams(types.MessageType.Error, f"{uri}: {error!r}"))
                found = []
            self.publish(uri, desk.versions[uri], found)

    def publish(self, uri: str, version: int | None, found: list[types.Diagnostic]) -> None:
        self.published[uri] = version, found
        self.text_document_publish_diagnostics(types.PublishDiagnosticsParams(uri, found, version))


server = RulesServer()


@server.feature(types.INITIALIZE)
def _initialize(params: types.InitializeParams) -> None:
    if params.locale and params.locale[:2] in LANGUAGES:
        server.language = params.locale[:2]


@server.feature(types.TEXT_DOCUMENT_DID_OPEN)
def _opened(params: types.DidOpenTextDocumentParams) -> None:
    server.check_soon(params.text_document.uri)


@server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
def _changed(params: types.DidChangeTextDocumentParams) -> None:
    server.check_soon(params.text_document.uri)


@server.feature(types.TEXT_DOCUMENT_DID_SAVE)
def _saved(params: types.DidSaveTextDocumentParams) -> None:
    server.check_soon(params.text_document.uri)


@server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def _changed_on_disk(params: types.DidChangeWatchedFilesParams) -> None:
    server.check_soon("")


@server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
def _closed(params: types.DidCloseTextDocumentParams) -> None:
    server.publish(params.text_document.uri, None, [])
    server.check_soon("")


@server.feature(types.TEXT_DOCUMENT_COMPLETION)
def _complete(params: types.CompletionParams) -> types.CompletionList | None:
    desk = Desk(server)
    if not (cursor := desk.cursor(params.text_document.uri, params.position)):
        return None
    span, found = advice.suggestions(cursor, server.language)
    typed = desk.range(span)
    items = [
        types.CompletionItem(
            each.label,
            kind=_KINDS[each.kind],
            detail=each.detail or None,
            documentation=each.text or None,
            sort_text=f"{number:05}",
            text_edit=types.TextEdit(typed, each.label + each.suffix),
        )
        for number, each in enumerate(found)
    ]
    return types.CompletionList(items=items, is_incomplete=False)


@server.feature(types.TEXT_DOCUMENT_HOVER)
def _hover(params: types.HoverParams) -> types.Hover | None:
    desk = Desk(server)
    cursor = desk.cursor(params.text_document.uri, params.position)
    if not cursor or not (text := advice.hover(cursor, server.language)):
        return None
    return types.Hover(types.MarkupContent(types.MarkupKind.Markdown, text), desk.range(cursor.word))


@server.feature(types.TEXT_DOCUMENT_DEFINITION)
def _define(params: types.DefinitionParams) -> list[types.Location] | None:
    desk = Desk(server)
    if not (cursor := desk.cursor(params.text_document.uri, params.position)):
        return None
    spans = [Span(linked)] if (linked := cursor.link()) else [symbol.span for symbol in cursor.symbols()]
    return [desk.location(span) for span in spans] or None


@server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions([types.CodeActionKind.QuickFix]))
def _mend(params: types.CodeActionParams) -> list[types.CodeAction]:
    uri, lines = params.text_document.uri, range(params.range.start.line, params.range.end.line + 1)
    checked, diagnostics = server.published.get(uri, (None, []))
    if Desk(server).versions.get(uri) != checked:
        return []  # a fix for an older text could land on the wrong word
    return [
        types.CodeAction(
            f"Change to `{found.data['fix']}`" if found.data["fix"] else "Take this out",
            types.CodeActionKind.QuickFix,
            [found],
            is_preferred=True,
            edit=types.WorkspaceEdit({uri: [types.TextEdit(found.range, found.data["fix"])]}),
        )
        for found in diagnostics
        if found.data and found.range.start.line in lines
    ]
