#pragma once

#include <QList>
#include <QRectF>
#include <QString>

#include <optional>
#include <vector>

namespace pathfront::inline widgets {

/// What a Plot draws. Places are in the units of the axes.
struct ChartContent {
    /// Drawn as stairs that go on to the right edge.
    struct Line {
        QString label;
        QList<QPointF> places;
    };

    struct Marker {
        QPointF at;
        int points = 1; ///< that share this place
        bool hovered = false;
        bool selected = false;
        bool compared = false;
        bool picked = false;
        bool flagged = false;
        bool dotted = false;
        QString label; ///< left out where it would run into another
    };

    QString across;
    QString up;
    QRectF range{0, 0, 1, 1};
    bool wholeNumbers = true; ///< up; across, they always are
    std::vector<Line> lines;  ///< the first is the subject; if there are more, labels make a legend
    std::vector<Marker> markers;
    QList<QPointF> faint;
    std::optional<double> ceiling;
    QString ceilingLabel;
    QString dotLabel;             ///< what a dot in a marker means
    std::optional<double> cursor; ///< a place across
};

} // namespace pathfront::inline widgets
