#pragma once

#include "ui/document/selection.h"

#include <QAbstractButton>
#include <QApplication>
#include <QBoxLayout>
#include <QLabel>
#include <QTest>
#include <QWindow>

namespace pathfront::testing {

inline constexpr std::string_view kShop =
    "efsm 1\n"
    "enum Size { small, large }\n"
    "record Order { size: Size, shots: int }\n"
    "var   credit : int = 0   // in cents\n"
    "var orders: Order[2]\n"
    "input coin(value: int in 1..9)\n"
    "input stop\n"
    "output change(amount: int)\n"
    "state Idle initial\n"
    "state Paid\n"
    "pay:   Idle  ->  Paid  on coin  [ (value>1) ]  /  credit+=value  @R1 // why\n"
    "small: Idle -> Idle on coin\n"
    "quit: Paid -> Idle on stop / emit change(credit)\n";

/// One view of a document in a window of its own, which has Undo as the workbench does.
template <typename View>
class ViewFixture {
public:
    explicit ViewFixture(std::string_view source = kShop) : view(new View(document, selection)) {
        load(source);
        auto* undo = new QAction(&window);
        QObject::connect(undo, &QAction::triggered, &document, [this] { document.undo(); });
        undo->setShortcut(QKeySequence::Undo);
        window.addAction(undo);
        (new QVBoxLayout(&window))->addWidget(view);
        window.resize(600, 800);
        window.show();
        window.activateWindow();
        if (!QTest::qWaitForWindowActive(&window)) {
            throw std::runtime_error("the window did not open");
        }
        view->setFocus();
    }

    void load(std::string_view source) {
        const auto tree = std::make_shared<const SyntaxTree>(std::string(source));
        document.replace({{}, tree, std::make_shared<CompileResult>(compileAndCheck(*tree))});
    }

    const std::string& text() const { return document.syntax()->text(); }

    bool has(std::string_view part) const { return text().find(part) != std::string::npos; }

    std::uint32_t offsetOf(std::string_view part) const { return static_cast<std::uint32_t>(text().find(part)); }

    ElementId elementAt(std::string_view part) const { return document.syntax()->entryAt(offsetOf(part))->id; }

    template <typename Widget = QWidget>
    Widget* find(const QString& name) const {
        // Without a window manager, nothing gives the keyboard back after a popup.
        window.windowHandle()->requestActivate();
        QApplication::processEvents();
        for (Widget* widget : window.findChildren<Widget*>()) {
            if (widget->isVisible() && widget->accessibleName() == name) {
                return widget;
            }
        }
        throw std::runtime_error("nothing visible is called '" + name.toStdString() + "'");
    }

    bool shows(const QString& part) const {
        QApplication::processEvents();
        return std::ranges::any_of(window.findChildren<QLabel*>(), [&](const QLabel* label) {
            return label->isVisible() && label->text().contains(part, Qt::CaseInsensitive);
        });
    }

    void click(const QString& name) const {
        QWidget* widget = find(name);
        QTest::mouseClick(widget, Qt::LeftButton, {}, {8, widget->height() / 2});
    }

    static QWidget* keyboard() {
        return QApplication::activePopupWidget() ? QApplication::activePopupWidget() : QApplication::focusWidget();
    }

    static void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
        QTest::keyClick(keyboard(), key, modifiers);
    }

    static void type(std::string_view keys) {
        for (const char key : keys) {
            key == '\n' ? press(Qt::Key_Return) : QTest::keyClick(keyboard(), key);
        }
    }

    Document document;
    Selection selection{document};
    QWidget window;
    View* view;
};

} // namespace pathfront::testing
