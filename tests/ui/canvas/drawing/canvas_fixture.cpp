#include "tests/ui/canvas/drawing/canvas_fixture.h"

#include "tests/support/elements.h"

#include <QApplication>
#include <QTest>

namespace pathfront::testing {

const char* const placedTriangle = "efsm 1\nvar credit: int = 0\ninput go\ninput giveUp\n"
                                   "state A initial\nstate B\nstate C final\n"
                                   "t1: A -> B on go\nt2: B -> C on go\n\n"
                                   "layout\nstate A at (0, 0)\nstate B at (400, 0)\nstate C at (200, 250)\n";

CanvasFixture::CanvasFixture(const std::string& text) {
    canvas.resize(900, 750);
    canvas.show();
    canvas.activateWindow();
    QVERIFY(QTest::qWaitForWindowActive(&canvas));
    canvas.setFocus();
    const auto tree = std::make_shared<const SyntaxTree>(text);
    document.replace({{}, tree, std::make_shared<CompileResult>(compileAndCheck(*tree))});
    waitForLayout();
}

void CanvasFixture::waitForLayout() const {
    QVERIFY(QTest::qWaitFor([this] { return !canvas.isBusy(); }, 30'000));
}

ElementId CanvasFixture::id(const std::string& name) const {
    return idNamed(*document.syntax(), name);
}

QPoint CanvasFixture::at(const std::string& name) const {
    return onScreen(centreOf(name));
}

QPoint CanvasFixture::rimOf(const std::string& state) const {
    return onScreen(canvas.diagram()->boxOf(id(state)).value().bottomLeft() + QPointF(12, -1));
}

QPointF CanvasFixture::centreOf(const std::string& name) const {
    return canvas.diagram()->boxOf(id(name)).value().center();
}

const EdgeShape& CanvasFixture::edge(const std::string& name) const {
    return canvas.diagram()->edges()[canvas.diagram()->content().transitionIndex.at(id(name))];
}

QPoint CanvasFixture::onScreen(QPointF point) const {
    return canvas.camera().toView(point).toPoint();
}

QString CanvasFixture::text() const {
    return QString::fromStdString(document.syntax()->text());
}

QAction* CanvasFixture::action(const QString& name) const {
    for (QAction* found : actions.findChildren<QAction*>()) {
        if (found->iconText().startsWith(name)) {
            return found;
        }
    }
    throw std::runtime_error("no action is called " + name.toStdString());
}

QLineEdit* CanvasFixture::editor() {
    return qobject_cast<QLineEdit*>(QApplication::focusWidget());
}

void CanvasFixture::click(QPoint point, Qt::KeyboardModifiers modifiers) {
    QTest::mouseClick(canvas.windowHandle(), Qt::LeftButton, modifiers, point);
}

void CanvasFixture::doubleClick(QPoint point) {
    QTest::mouseDClick(canvas.windowHandle(), Qt::LeftButton, {}, point);
}

void CanvasFixture::hold(const QList<QPoint>& points, Qt::KeyboardModifiers modifiers) {
    QTest::mousePress(canvas.windowHandle(), Qt::LeftButton, modifiers, points.first());
    for (const QPoint point : points.mid(1)) {
        QTest::mouseEvent(QTest::MouseMove, canvas.windowHandle(), Qt::NoButton, modifiers, point);
        canvas.repaint();
    }
}

void CanvasFixture::drag(QPoint from, QPoint to, Qt::KeyboardModifiers modifiers) {
    hold({from, from + QPoint(15, 15), to}, modifiers);
    QTest::mouseRelease(canvas.windowHandle(), Qt::LeftButton, modifiers, to);
}

void CanvasFixture::press(Qt::Key key, Qt::KeyboardModifiers modifiers) {
    QTest::keyClick(canvas.windowHandle(), key, modifiers);
}

void CanvasFixture::type(const QString& keys) {
    QVERIFY(editor());
    QTest::keyClicks(editor(), keys);
}

void CanvasFixture::enter(const QString& keys) {
    type(keys);
    press(Qt::Key_Return);
}

void CanvasFixture::retype(const std::string& before, const std::string& after) {
    const auto start = static_cast<std::uint32_t>(document.syntax()->text().find(before));
    QVERIFY(start < document.syntax()->text().size());
    document.edit("Typing", [&](Draft& draft) {
        draft.apply({{start, start + static_cast<std::uint32_t>(before.size())}, after});
    });
}

} // namespace pathfront::testing
