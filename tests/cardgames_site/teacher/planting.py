"""Makes a teacher's files with a marker in every place that a reader cannot see, and in some that
a reader can."""

import json
from base64 import b64encode
from io import BytesIO
from itertools import count, product
from random import Random

from nbformat import v4
from PIL import ExifTags, Image, ImageCms
from PIL.PngImagePlugin import PngInfo

from tests.cardgames_site.writing import code, notebook, text

HIDING_HTML = [
    "<!-- {} -->",
    "<div hidden>{}</div>",
    "<div hidden/>{}</div>",
    '<div style="DISPLAY : none !important">{}</div>',
    '<div style="visibility:/**/hidden">{}</div>',
    '<div style="opacity:0">{}</div>',
    '<div style="font-size:0px">{}</div>',
    '<div style="position:absolute;left:-9999px">{}</div>',
    "<div><template>{}</template></div>",
    "<div><noscript>{}</noscript></div>",
    "<div><video>{}</video></div>",
    "<dialog>{}</dialog>",
]
IN_MARKUP = [
    "<script>// {}</script>",
    "<style>/* {0} */ .{0} {{color: red}}</style>",
    '<b class="{0}" data-{0}="{0}" itemprop="{0}" style="/* {0} */ --a: {0}; {0}: 1">a</b>',
    '<input type="hidden" value="{0}"><meta name="author" content="{0}">',
    '<img src="/Users/{0}/x.png"><img src="file:///C:/Users/{0}/x.png"><a href="C:\\{0}">a</a>',
    "<svg><metadata>{0}</metadata><desc>{0}</desc><g>{0}</g></svg>",
    "<?note {0} ?>",
]
IN_MARKDOWN = [
    "[//]: # ({})",
    "[oanvänd]: {}.csv",
    "| a |\n|---|\n| b | {} |",
    "```python {}\na\n```",
    "```{}\na\n```",
    "![](/Users/{}/x.png)",
    "$a % {}$",
    "$$a % {}\n+ b$$",
]
HIDES_SOURCE = [
    {"tags": ["hidden"]},
    {"tags": ["Hide_input"]},
    {"tags": ["remove-input"]},
    {"jupyter": {"source_hidden": True}},
    {"cellView": "form"},
]
HIDES_OUTPUT = [
    {"tags": ["remove-output"]},
    {"jupyter": {"outputs_hidden": True}},
    {"collapsed": True},
]
HIDES_BOTH = [{"tags": ["remove-cell"]}, {"tags": ["Jupyter only"]}]
OUTPUTS = ["print({})", "{}", "HTML({})", "Markdown({})", "Latex({})", "JSON([{}])"]
PICTURES = {
    "jpg": "JPEG",
    "png": "PNG",
    "gif": "GIF",
    "webp": "WEBP",
    "avif": "AVIF",
    "tif": "TIFF",
}


def photo(kind: str, secret: str = "") -> bytes:
    exif, words, saved = Image.Exif(), PngInfo(), BytesIO()
    exif[ExifTags.Base.Artist] = secret
    words.add_text("Author", secret, zip=True)
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes() + secret.encode()
    options = {"exif": exif, "pnginfo": words, "comment": secret, "xmp": secret.encode()}
    Image.new("RGB", (4, 2), "red").save(saved, kind, icc_profile=profile, **options)
    return saved.getvalue()


def base64(content: bytes) -> str:
    return b64encode(content).decode()


class Planter:
    def __init__(self, seed: int) -> None:
        self._random, self._numbers = Random(seed), count()
        self.seen: set[str] = set()  # the markers that must be published

    def marker(self, is_seen: bool = False) -> str:
        marker = f"{'shown' if is_seen else 'secret'}{next(self._numbers)}x"
        self.seen |= {marker} if is_seen else set()
        return marker

    def _shuffled(self, items: list) -> list:
        return self._random.sample(items, len(items))

    def html(self) -> str:
        def nested() -> str:
            return self._random.choice(["{}", "<b>{}</b>", "<div>a</div>{}"]).format(self.marker())

        hidden = [form.format(nested()) for form in HIDING_HTML]
        hidden += [form.format(self.marker()) for form in IN_MARKUP]
        hidden.append(f'<img src="data:image/png;base64,{base64(photo("PNG", self.marker()))}">')
        return "\n\n".join(self._shuffled([*hidden, f"<p>{self.marker(True)}</p>"]))

    def markdown(self) -> str:
        forms = [form.format(self.marker()) for form in IN_MARKDOWN]
        return "\n\n".join(self._shuffled([*forms, self.html(), self.marker(True)]))

    def svg(self) -> str:
        return """<?xml version="1.0"?><!DOCTYPE svg [<!ENTITY e "{0}">]><!-- {0} -->
<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:i="{0}"
  i:export-filename="/home/{0}/a.png" viewBox="0 0 9 9"><title>{0}</title><i:note>{0}</i:note>
<style>.a {{display: none}} /* {0} */</style><metadata><text>{0}</text></metadata>
<defs><text id="b">{0}</text><linearGradient id="{0}"/></defs><symbol><text>{0}</text></symbol>
<g id="{0}2" data-name="{0}" class="{0}"><text fill="url(#{0})">{1}</text>{0}</g>
<text class="a">{0}</text><g display="none"><text>{0}</text></g><text opacity="0">{0}</text>
<image xlink:href="data:image/jpeg;base64,{2}"/><image href="/home/{0}/b.png"/></svg>""".format(
            self.marker(), self.marker(True), base64(photo("JPEG", self.marker()))
        )

    def _cells(self, is_live: bool) -> list:
        cells = [text(self.markdown())]
        cells += [text(self.marker(), **metadata) for metadata in HIDES_SOURCE + HIDES_BOTH]
        ways = [{}, *HIDES_SOURCE, *HIDES_OUTPUT, *HIDES_BOTH]
        for way, output in product(ways, OUTPUTS):
            shows_code = is_live and way not in HIDES_SOURCE + HIDES_BOTH
            shown = self.marker(way not in HIDES_OUTPUT + HIDES_BOTH)
            made = output.format(f"{shown[::-1]!r}[::-1]")
            source = f"elever = {self.marker(shows_code)!r}  # {self.marker(shows_code)}\n{made}"
            cells.append(code(source, **way))
        made = [
            f"%%time\n# {self.marker()}\npass",
            f"HTML({self.html() + f'<style>i {{display: none}}</style><i>{self.marker()}</i>'!r})",
            f"HTML('<style>@media screen {{ i {{display: none}} }}</style><i>{self.marker()}</i>')",
            f"Markdown({self.markdown()!r})",
            f"SVG({self.svg()!r})",
            f"Image({photo('PNG', self.marker())!r})",
            f"display({{'text/html': 'a', 'text/plain': {self.marker()!r}}}, raw=True)",
            f"print({self.marker()!r}, file=sys.stderr)",
            f"print({self.marker()!r}); clear_output()",
            f"import ipywidgets\nwith ipywidgets.Output(): print({self.marker()!r})",
            f"print({self.marker()!r}, end='\\r' + 20 * '.')",
            "print(os.getcwd()); HTML(f'<b title={os.getcwd()!r}>{os.getcwd()}</b>')",
            f"# {self.marker()}\nelever = {self.marker()!r}\n"
            + "play(Hearts(seed=1))" * (not is_live),
        ]
        cells += [code(source, "hidden") for source in made]
        cells.append(code("from hjelp import nothing", "raises-exception", "hidden"))
        cells.append(v4.new_raw_cell(self.marker()))
        pasted = {"image/png": base64(photo("PNG", self.marker()))}
        cells.append(text(f"![](attachment:{(name := self.marker())})"))
        cells[-1].attachments = {name: pasted, "b": {"text/plain": self.marker()}}
        return self._shuffled(cells)

    def notebook(self, is_live: bool) -> str:
        imports = code("import os, sys\nfrom IPython.display import *", "hidden")
        folded = [
            text(f"## {self.marker(True)}", **{"jp-MarkdownHeadingCollapsed": True}),
            text(f"### {self.marker()}"),
            code(f"print({self.marker()!r})"),
            text(f"## {self.marker(True)}"),
        ]
        cells = [imports, *self._cells(is_live), *folded, *[code("", "live")] * is_live]
        if is_live:  # a shown cell that needed a hidden import would leave the page no download
            cells[0] = code(imports.source)
        for cell in cells:
            cell.metadata.update(
                author=self.marker(), tags=[*cell.metadata.get("tags", ()), self.marker()]
            )
            if cell.cell_type == "code":
                cell.outputs = [v4.new_output("stream", text=self.marker())]
        saved = json.loads(notebook(*cells))
        kernel = {"name": "python3", "display_name": self.marker()}
        return json.dumps(saved | {"metadata": {"kernelspec": kernel, "title": self.marker()}})

    def pictures(self) -> dict[str, bytes | str]:
        files = {f"foto.{suffix}": photo(kind, self.marker()) for suffix, kind in PICTURES.items()}
        files["cut.jpg"] = photo("JPEG", self.marker())[:-2]
        files["tail.png"] = photo("PNG") + self.marker().encode()
        files["misnamed.dat"] = photo("JPEG", self.marker())
        return files | {"drawing.svg": self.svg()}
