#include "ui/diagram/painting/large_titles.h"

#include <algorithm>

namespace pathfront::inline diagram {

std::vector<LargeTitle> largeTitlesOf(const Diagram& diagram, double zoom) {
    constexpr double sizeOnScreen = 0.75;
    const std::vector<StateContent>& states = diagram.content().states;
    std::vector<LargeTitle> titles;
    for (int i = 0; i < std::ssize(states) && zoom < largeTitleZoom; ++i) {
        const QRectF& box = diagram.states()[i];
        const QSizeF size(states[i].captionWidth + 10, 19);
        const double scale = std::min(sizeOnScreen / zoom, (box.width() - 8) / size.width());
        if (!states[i].isArea() || (zoom < largeTitleZoom / 2 && scale * zoom < largeTitleZoom)) {
            continue;
        }
        QRectF title(box.topLeft() + QPointF(4, 2), size * scale);
        for (const LargeTitle& other : titles) {
            title.moveTop(title.intersects(other.box) ? other.box.bottom() : title.top());
        }
        const auto covers = [&](const LargeTitle& other) { return grown(title, -1).intersects(other.box); };
        if (title.bottom() <= box.center().y() && std::ranges::none_of(titles, covers)) {
            titles.push_back({i, title, scale});
        }
    }
    return titles;
}

} // namespace pathfront::inline diagram
