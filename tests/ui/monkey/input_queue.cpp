#include "tests/ui/monkey/input_queue.h"

#include <QApplication>
#include <QTest>
#include <QWheelEvent>
#include <QWindow>

namespace pathfront::testing {
namespace {

QPoint placeIn(const QWindow* window, QPoint place) {
    const QPoint local = window->mapFromGlobal(place);
    return {std::clamp(local.x(), 1, std::max(window->width() - 1, 1)),
            std::clamp(local.y(), 1, std::max(window->height() - 1, 1))};
}

} // namespace

QWidget* InputQueue::front() {
    for (QWidget* window :
         {QApplication::activePopupWidget(), QApplication::activeModalWidget(), QApplication::activeWindow()}) {
        if (window != nullptr && window->isVisible()) {
            return window;
        }
    }
    return nullptr;
}

void InputQueue::click(QPoint place, Qt::MouseButton button, Qt::KeyboardModifiers modifiers) {
    moves_.emplace_back([=](QWindow* window) { QTest::mouseMove(window, placeIn(window, place)); });
    moves_.emplace_back([=](QWindow* window) { QTest::mouseClick(window, button, modifiers, placeIn(window, place)); });
}

void InputQueue::doubleClick(QPoint place) {
    moves_.emplace_back(
        [=](QWindow* window) { QTest::mouseDClick(window, Qt::LeftButton, {}, placeIn(window, place)); });
}

void InputQueue::drag(QPoint from, QPoint to, Qt::MouseButton button) {
    moves_.emplace_back([=](QWindow* window) { QTest::mouseMove(window, placeIn(window, from)); });
    moves_.emplace_back([=](QWindow* window) { QTest::mousePress(window, button, {}, placeIn(window, from)); });
    for (const QPoint place : {(from + to) / 2, to}) {
        moves_.emplace_back([=](QWindow* window) { QTest::mouseMove(window, placeIn(window, place)); });
    }
    moves_.emplace_back([=](QWindow* window) { QTest::mouseRelease(window, button, {}, placeIn(window, to)); });
}

void InputQueue::wheel(QPoint place, int notches) {
    moves_.emplace_back([=](QWindow* window) {
        QWheelEvent event(placeIn(window, place), place, {}, {0, notches * QWheelEvent::DefaultDeltasPerStep}, {}, {},
                          Qt::NoScrollPhase, false);
        QCoreApplication::sendEvent(window, &event);
    });
}

void InputQueue::press(const QKeySequence& keys) {
    moves_.emplace_back([keys](QWindow* window) { QTest::keySequence(window, keys); });
}

void InputQueue::type(const QString& text) {
    for (const QChar letter : text) {
        moves_.emplace_back([letter](QWindow* window) {
            const Qt::Key key = letter.unicode() < 128 ? QTest::asciiToKey(letter.toLatin1()) : Qt::Key_unknown;
            QTest::sendKeyEvent(QTest::Click, window, key, QString(letter), {});
        });
    }
}

void InputQueue::makeNextMove() {
    const auto move = std::move(moves_.front());
    moves_.pop_front();
    if (const QWidget* window = front()) {
        move(window->windowHandle());
    }
}

} // namespace pathfront::testing
