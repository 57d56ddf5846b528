package org.ibscope.itests;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.List;

/** One frame of the page's map. A canvas has no elements, so this listens to the calls that draw on it. Places count from the window's corner. */
record MapPicture(List<Label> labels, List<Box> boxes, List<List<Point>> lines) {
    record Point(double x, double y) {}

    record Label(String text, Point at) {}

    record Box(Point middle, double width, double height) {
        boolean holds(Point point, double margin) {
            return Math.abs(point.x - middle.x) < width / 2 + margin
                    && Math.abs(point.y - middle.y) < height / 2 + margin;
        }
    }

    static MapPicture of(Browser browser) {
        browser.awaitDrawing();
        JsonNode frame = browser.run("""
                const canvas = document.querySelector('canvas'), pen = canvas.getContext('2d'), corner = canvas.getBoundingClientRect();
                const at = (x, y) => ({x: corner.x + x, y: corner.y + y});
                let frame, path;
                const listeners = {
                  scale: () => frame = {labels: [], boxes: [], lines: []},
                  beginPath: () => path = [],
                  lineTo: (x, y) => path.push(at(x, y)),
                  closePath: () => path = [],
                  stroke: () => path.length && frame.lines.push(path),
                  roundRect: (x, y, width, height) => frame.boxes.push({middle: at(x + width / 2, y + height / 2), width, height}),
                  fillText: (text, x, y) => frame.labels.push({text, at: at(x, y)}),
                };
                for (const [name, listener] of Object.entries(listeners)) {
                  pen[name] = (...values) => { listener(...values); CanvasRenderingContext2D.prototype[name].apply(pen, values); };
                }
                // The map is drawn anew after each search.
                document.querySelector('.ib-search input').dispatchEvent(new Event('input'));
                document.querySelector('.ib-search input').dispatchEvent(new Event('blur'));
                return (async () => {
                  while (!frame) await new Promise(requestAnimationFrame);
                  Object.keys(listeners).forEach(name => delete pen[name]);
                  return frame;
                })();
                """);
        return new ObjectMapper().convertValue(frame, MapPicture.class);
    }

    List<String> texts() {
        return labels.stream().map(Label::text).toList();
    }

    Point at(String text) {
        return labels.stream()
                .filter(label -> label.text.equals(text))
                .findFirst()
                .orElseThrow(() -> new AssertionError(text + " is not among " + texts()))
                .at;
    }

    /** The outline of a switch that has its name in it. */
    Box box(String name) {
        Point label = at(name);
        return boxes.stream().filter(box -> box.holds(label, 0)).findFirst().orElseThrow();
    }

    /** Whether a switch bears the sign of an error. */
    boolean hasError(String name) {
        Box box = box(name);
        return labels.stream().anyMatch(label -> label.text.equals("×") && box.holds(label.at, 4));
    }
}
