// Places the sentences so that linked ones sit together. The start is fixed, so the result is too.
function placeNodes(count, edges, width, height) {
  const points = Array.from({ length: count }, (_, index) => {
    const [radius, angle] = [Math.sqrt((index + 0.5) / count) / 2, index * 2.39996];
    return { x: width * radius * Math.cos(angle), y: height * radius * Math.sin(angle) };
  });
  const gap = 0.6 * Math.sqrt((width * height) / count);
  for (let heat = 20; heat > 0.2; heat *= 0.97) {
    const moves = points.map(({ x, y }) => ({ x: -x * 0.7, y: (-y * 0.7 * width * width) / (height * height) }));
    const push = (a, b, force) => {
      const [dx, dy] = [points[a].x - points[b].x, points[a].y - points[b].y];
      const distance = Math.hypot(dx, dy) || 0.1;
      const share = force(distance) / distance;
      moves[a].x += dx * share; moves[a].y += dy * share;
      moves[b].x -= dx * share; moves[b].y -= dy * share;
    };
    for (let a = 0; a < count; a++) for (let b = 0; b < a; b++) push(a, b, (distance) => (gap * gap) / distance);
    for (const [a, b] of edges) push(a, b, (distance) => (-distance * distance) / gap / Math.max(1, edges.length / count));
    points.forEach((point, index) => {
      const { x, y } = moves[index];
      const share = Math.min(1, heat / (Math.hypot(x, y) || 1));
      point.x += x * share; point.y += y * share;
    });
  }
  for (const [axis, size] of [["x", width], ["y", height]]) {
    const values = points.map((point) => point[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    for (const point of points) point[axis] = high - low < 1 ? size / 2 : 14 + ((point[axis] - low) / (high - low)) * (size - 28);
  }
  return points;
}

// Draws an ad's network, and returns a circle for each sentence.
function drawNetwork(svg, { nodes, edges }) {
  const shape = (name, attributes) => {
    const node = document.createElementNS(svg.namespaceURI, name);
    for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, value);
    return svg.appendChild(node);
  };
  const { width, height } = svg.viewBox.baseVal;
  const points = placeNodes(nodes.length, edges, width, height);
  svg.replaceChildren();
  for (const [a, b] of edges) shape("line", { x1: points[a].x, y1: points[a].y, x2: points[b].x, y2: points[b].y });
  return points.map(({ x, y }, index) => {
    const degree = edges.filter((edge) => edge.includes(index)).length;
    return shape("circle", { cx: x, cy: y, r: Math.min(11, 3.5 + 1.4 * Math.sqrt(degree)) });
  });
}
