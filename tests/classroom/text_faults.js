// Lists the text on the page that is cut off, too small to read, or on top of other text.
() => {
  const faults = [], lines = [], SLACK = 1;
  const scrolls = (box) => getComputedStyle(box).overflowY === "auto";
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode()); ) {
    const owner = node.parentElement, text = node.data.trim(), range = document.createRange();
    if (!text || owner.closest(".spoken") || !owner.checkVisibility({ visibilityProperty: true })) continue;
    const size = parseFloat(getComputedStyle(owner).fontSize);
    if (size < 9) faults.push(`${text}: ${size} px`);
    range.selectNode(node);
    for (const { left, right, top, bottom } of range.getClientRects()) {
      const line = { text, left, right, top: top + size / 6, bottom: bottom - size / 6, pane: null };
      for (let box = owner; box && !line.pane; box = box.parentElement) {
        const style = getComputedStyle(box), edge = box.getBoundingClientRect();
        if (style.display === "contents") continue;
        if (style.overflowX === "visible" && !box.matches("body, header, button, .card")) continue;
        if (scrolls(box)) line.pane = box;
        const beside = left < edge.left - SLACK || right > edge.right + SLACK;
        const floor = line.pane ? edge.top + box.scrollHeight - box.scrollTop : edge.bottom;
        if (beside || line.top < edge.top - box.scrollTop - SLACK || line.bottom > floor + SLACK) faults.push(`${text}: cut off`);
      }
      lines.push(line);
    }
  }
  // Text that is scrolled out of its pane can only collide with its neighbours there.
  const inSight = (line) => {
    const { top, bottom } = (line.pane || document.body).getBoundingClientRect();
    return { ...line, top: Math.max(line.top, top), bottom: Math.min(line.bottom, bottom) };
  };
  lines.forEach((first, place) => lines.slice(0, place).forEach((second) => {
    const [a, b] = first.pane === second.pane ? [first, second] : [first, second].map(inSight);
    const shared = (from, to) => Math.min(a[to], b[to]) - Math.max(a[from], b[from]);
    if (shared("left", "right") > SLACK && shared("top", "bottom") > SLACK) faults.push(`${a.text}: on top of ${b.text}`);
  }));
  return faults;
}
