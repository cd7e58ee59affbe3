"""What is wrong with a page, for someone with a phone or a screen reader."""

from axe_playwright_python.base import AXE_SCRIPT

# Axe parses the same few colours again for each piece of text, which is a fifth of its time.
_REMEMBER_COLOURS = """() => {
    const colour = axe.commons.color.Color.prototype;
    const parse = colour.parseString, known = new Map();
    colour.parseString = function (text) {
        if (!known.has(text)) {
            const {r, g, b, alpha} = parse.call(this, text);
            known.set(text, {r, g, b, alpha});
        }
        return Object.assign(this, known.get(text));
    };
}"""

# Colours are judged at rest, not half-way through a fade. The report is sifted in the page, since
# the whole of it takes a long time to hand over.
_FAULTS = """async () => {
    document.querySelectorAll("details").forEach(fold => fold.open = true);
    const still = new CSSStyleSheet();
    still.replaceSync("* {animation: none !important; transition: none !important}");
    document.adoptedStyleSheets = [still];
    const report = await axe.run({resultTypes: ["violations"], selectors: false});
    document.adoptedStyleSheets = [];
    const serious = report.violations
        .filter(violation => ["serious", "critical"].includes(violation.impact))
        .map(violation => `${violation.id}: ${violation.nodes[0].html}`);
    const wide = document.documentElement.scrollWidth > innerWidth ? ["scrolls sideways"] : [];
    const squeezed = [...document.querySelectorAll("h1, h2, h3")]
        .filter(heading => heading.offsetHeight > Math.max(40, heading.offsetWidth))
        .map(heading => `squeezed: ${heading.innerText}`);
    return [...serious, ...wide, ...squeezed];
}"""


def faults(page):
    """What axe finds serious with every fold open, sideways scrolling, and squeezed headings."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
        page.evaluate(_REMEMBER_COLOURS)
    return page.evaluate(_FAULTS)
