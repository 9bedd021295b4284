#pragma once

#include "ui/diagram/painting/diagram.h"
#include "ui/diagram/painting/marks.h"
#include "ui/diagram/painting/palette.h"

#include <unordered_set>

class QPainter;

namespace pathfront::inline diagram {

/// Paints a diagram in its own coordinates, on any device and thread. Detail too small to see is left out.
/// The diagram and the marks must outlive it.
class DiagramPainter {
public:
    DiagramPainter(QPainter& painter, const Diagram& diagram, const DiagramPalette& colours, const DiagramMarks& marks);

    /// Everything that reaches into `area`, but no background.
    void paint(const QRectF& area, const std::set<ElementId>& leftOut = {});
    /// Some elements alone. Very many edges are only outlined, and still more left out, so that this is quick.
    void paintOnly(const std::set<ElementId>& elements);
    /// An edge that is being drawn.
    void paintPreview(const EdgeShape& edge);
    /// One element again, on top, as it looks under the pointer.
    void paintHovered(ElementId element);

private:
    /// Not in a simulation, where it would look as if it had fired.
    bool stressesTarget(ElementId id) const { return id == marks_.target && marks_.active.empty(); }

    // The zooms below which each kind of detail is left out.
    static constexpr double labelTextZoom = 0.28;
    static constexpr double stateTextZoom = 0.2;
    static constexpr double curveZoom = 0.14;

    static constexpr double badgeHeight = 17;
    static constexpr double largestBadgeScale = 3;

    /// In the order of painting.
    enum class Emphasis { Dimmed, Plain, Hovered, OnPath, Current };

    void followPath();
    void findActive();
    std::optional<Shade> shadeOf(ElementId element) const;
    Emphasis emphasisOfTransition(int index) const;
    Emphasis emphasisOfState(int index) const;
    QColor ink(const QColor& plain, Emphasis emphasis) const;
    QColor shaded(ElementId element, const QColor& plain) const;
    QColor lineColour(const QColor& plain, Emphasis emphasis) const;

    void paintLayers(const std::vector<int>& states, std::vector<int> transitions, const QRectF& area);
    void paintHalo(ElementId element, const QRectF& box, double radius);
    void paintProblem(ElementId element, QPointF corner);
    void paintShade(ElementId element, QPointF corner);
    void paintEdge(int index, Emphasis emphasis);
    void paintTether(int transition, int source);
    void paintTethers(ElementId element);
    void paintClock(QPointF centre, const QColor& colour);
    void paintArrow(const Curve& curve, QPointF tip, const QColor& colour, double width);
    void paintHistory(const EdgeShape& edge, History history, Emphasis emphasis);
    void paintState(int index, Emphasis emphasis);
    void paintBox(int index, Emphasis emphasis);
    void paintMark(int index, Emphasis emphasis);
    void paintArea(int index, Emphasis emphasis);
    void paintDividers(int region);
    void paintLargeTitles(const std::set<ElementId>& leftOut);
    void paintRuns(const Label& label, QPointF corner, const QColor& leading, const QColor& other);
    void paintInitialMark(const QRectF& state, const QColor& colour);
    void paintLabel(int index, Emphasis emphasis);
    void paintBadges(int index);

    QPainter& painter_;
    const Diagram& diagram_;
    const DiagramContent& content_;
    DiagramPalette colours_;
    Typography typography_;
    double zoom_;
    const DiagramMarks& marks_;
    std::unordered_map<ElementId, std::vector<int>> steps_;
    DiagramMarks hidden_; ///< see marksOfHidden()
    std::set<int> active_;
    std::unordered_set<int> visited_;
    std::unordered_set<int> aroundPath_;  ///< the containers of visited states
    std::set<std::pair<int, int>> taken_; ///< transitions with several sources, and from where the path takes them
};

} // namespace pathfront::inline diagram
