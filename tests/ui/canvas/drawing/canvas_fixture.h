#pragma once

#include "ui/canvas/drawing/canvas_actions.h"

#include <QLineEdit>

namespace pathfront::testing {

/// A canvas on screen with a document of its own, and a user's hands. Points are in the canvas's pixels.
struct CanvasFixture {
    explicit CanvasFixture(const std::string& text);

    ElementId id(const std::string& name) const;
    QPoint at(const std::string& name) const;
    QPoint rimOf(const std::string& state) const;
    QPointF centreOf(const std::string& name) const;
    const EdgeShape& edge(const std::string& name) const;
    QPoint onScreen(QPointF point) const;
    QString text() const;
    QAction* action(const QString& name) const;
    /// The line being typed in, if there is one.
    static QLineEdit* editor();

    void click(QPoint point, Qt::KeyboardModifiers modifiers = {});
    void doubleClick(QPoint point);
    void drag(QPoint from, QPoint to, Qt::KeyboardModifiers modifiers = {});
    /// By way of some other points, without letting go.
    void hold(const QList<QPoint>& points, Qt::KeyboardModifiers modifiers = {});
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    static void type(const QString& keys);
    void enter(const QString& keys);
    /// As the text view would.
    void retype(const std::string& before, const std::string& after);
    void waitForLayout() const;

    Document document;
    Selection selection{document};
    Highlight highlight;
    Canvas canvas{document, selection, highlight};
    CanvasActions actions{canvas};
};

/// A, B and C in a triangle, with `t1: A -> B on go` and `t2: B -> C on go`, all placed.
extern const char* const placedTriangle;

} // namespace pathfront::testing
