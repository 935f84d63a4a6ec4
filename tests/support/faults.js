// Returns the legibility faults of a cell output: overflow, clipped text, small fonts and low contrast.
// If the output is in presentation mode, it must fill the window and no text may be under 20 px.
output => {
  const presentation = output.querySelector(".ninegrid-presenting");
  output = presentation ?? output;
  const MIN_FONT_SIZE = presentation ? 19.95 : 12.95, MIN_CONTRAST = 4.5, faults = [];
  const getBox = element => element.getBoundingClientRect();
  const addFault = (fault, element) => faults.push(`${fault}: ${element.textContent.slice(0, 50) || element.className}`);
  const findVisible = selector =>
    [...output.querySelectorAll(selector)].filter(e => getBox(e).width > 1 && getComputedStyle(e).visibility === "visible");
  const isInside = (inner, outer) =>
    inner.left >= outer.left - 1 && inner.right <= outer.right + 1 &&
    inner.top >= outer.top - 1 && inner.bottom <= outer.bottom + 1;

  const parseColor = color => color.match(/[\d.]+/g).map(Number);
  function getBackground(element) {
    const [red, green, blue, alpha = 1] = parseColor(getComputedStyle(element).backgroundColor);
    return alpha > 0.5 ? [red, green, blue] : getBackground(element.parentElement);
  }
  function computeLuminance(rgb) {
    const [red, green, blue] = rgb.map(value => (value / 255) ** 2.2);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  }
  function measureText(text, style) {
    const context = document.createElement("canvas").getContext("2d");
    context.font = `${style.fontSize} ${style.fontFamily}`;
    return context.measureText(text).width;
  }

  const viewport = new DOMRect(0, 0, innerWidth, innerHeight);
  const notebook = presentation ? viewport : getBox(output.closest(".jp-WindowedPanel-outer"));
  if (presentation && !isInside(viewport, getBox(output))) faults.push("does not fill the window");
  if (getBox(output).height > notebook.height) faults.push(`${getBox(output).height} px is taller than the window`);
  if (getBox(output).right > notebook.right) faults.push("wider than the window");
  for (const part of findVisible("button, select, input, label, img, div > svg, table, .noUi-base"))
    if (!isInside(getBox(part), getBox(output))) addFault("outside the output", part);

  const hasText = element => [...element.childNodes].some(node => node.nodeType === Node.TEXT_NODE && node.data.trim());
  for (const element of [...findVisible("*").filter(hasText), ...findVisible("select, input[type=text]")]) {
    const style = getComputedStyle(element), isSvg = element instanceof SVGElement;
    const size = parseFloat(style.fontSize) * (isSvg ? element.getScreenCTM().a : 1);
    if (size < MIN_FONT_SIZE) addFault("too small", element);
    if (isSvg) { // a tree viewport is a nested svg, which may clip its content
      const svg = element.ownerSVGElement;
      const { left, right, top, bottom } = getBox(element), middle = (top + bottom) / 2;
      const glyphBox = { left, right, top: middle - size / 2, bottom: middle + size / 2 }; // without the leading
      if (!svg.ownerSVGElement && !isInside(glyphBox, getBox(svg))) addFault("clipped", element);
      continue;
    }
    const selectedText = element.selectedOptions?.[0]?.text;
    const availableWidth = element.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight);
    const overflows = style.display !== "inline" && element.scrollWidth > element.clientWidth + 1;
    if (selectedText ? measureText(selectedText, style) > availableWidth + 1 : overflows)
      addFault("clipped", element.selectedOptions?.[0] ?? element);
    const ratio = computeLuminance(parseColor(style.color)) / computeLuminance(getBackground(element));
    if (Math.max(ratio, 1 / ratio) < MIN_CONTRAST) addFault("low contrast", element);
  }
  return faults;
}
