// Sets MathJax up as JupyterLab does. It runs in the build's own JavaScript engine: see maths.py.
// JupyterLab's packages, without noerrors and noundefined, which would keep a fault quiet.
const PACKAGES = `action ams amscd bbox boldsymbol braket bussproofs cancel cases centernot color
  colortbl empheq enclose extpfeil gensymb html mathtools mhchem newcommand upgreek unicode verb
  configmacros tagformat textcomp textmacros require`.split(/\s+/);
const ON_REQUEST = [...PACKAGES, "colorv2", "physics", "setoptions"];
const PARTS = ["adaptors/liteDOM", "input/tex-base", "output/svg", "a11y/assistive-mml", "ui/safe"];
const scope = /** @type {any} */ (globalThis);

/** @param {Record<string, string>} files The scripts of the npm packages, by their paths. */
scope.load = (files) => {
  scope.MathJax = {
    loader: {
      paths: { mathjax: "mathjax", fonts: "@mathjax" },
      require: (/** @type {string} */ path) => Function(files[path])(),
      load: [...PARTS, ...PACKAGES.map((name) => `[tex]/${name}`)],
    },
    tex: {
      packages: ["base", ...PACKAGES],
      inlineMath: { "[+]": [["$", "$"]] },
      require: {
        defaultAllow: false,
        allow: Object.fromEntries(ON_REQUEST.map((it) => [it, true])),
      },
    },
    output: { font: "mathjax-tex", fontCache: "none", displayOverflow: "scroll" },
    startup: { typeset: false },
  };
  Function(files["mathjax/startup.js"])();
  return scope.MathJax.startup.promise;
};

/** Returns JSON of the typeset HTML and its style sheet. @param {string} html */
scope.typeset = async (html) => {
  const { adaptor, getDocument, output } = scope.MathJax.startup;
  const page = getDocument(html);
  await page.renderPromise();
  for (const { typesetRoot, start, math, end, isEscaped } of page.math) {
    const tex = isEscaped ? `\\\\${math}` : start.delim + math + end.delim;
    adaptor.setAttribute(typesetRoot, "data-tex", tex);
  }
  const styles = adaptor.cssText(output.styleSheet(page));
  return JSON.stringify([adaptor.innerHTML(adaptor.body(page.document)), styles]);
};
